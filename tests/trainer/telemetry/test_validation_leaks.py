import pytest

from support.inputs.datasets import encoded, noise, write
from support.trainer.ranks import train


@pytest.mark.parametrize("fields", [{}, {"decodeSize": "full"}])
def test_copies_are_found_whichever_rank_reads_them(tmp_path, fields):
    files = {f"train/{seed % 2}/{seed}.png": encoded(noise(seed)) for seed in range(40)}
    files |= {f"val/{seed % 2}/copy-{seed}.png": encoded(noise(seed)) for seed in range(34, 50)}
    dataset = {"uri": str(write(tmp_path / "data", files)), **fields}
    run = train(tmp_path / "run", {"dataset": dataset, "ranks": 2, "epochs": 2, "batchSize": 8})
    [leakage] = [message.leakage for message in run.messages if message.leakage]
    assert (leakage.leaked, leakage.checked) == (6, 16)
    assert leakage.example.validation.replace("val/", "train/").replace("copy-", "") == leakage.example.train
    [facts] = [message.facts for message in run.messages if message.facts]
    assert (facts.chance["val"].accuracy, facts.steps_per_epoch) == (0.5, 5)
