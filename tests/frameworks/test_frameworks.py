"""Lightning's and Hugging Face's trainers, on two pods, with no edit."""

import pytest

from oarlock import load_spec
from support.inputs.scripts import files_in, kill_in_mid_save
from support.servers import ROOT

CASES = {
    "with_lightning.py": (
        {"first_saves": 2, "doomed_save": 4, "awaited": "last.ckpt"},
        "Restored all states",
        "last.ckpt",
    ),
    "with_transformers.py": (
        {"first_saves": 4, "doomed_save": 6, "awaited": "checkpoint-200/trainer_state.json"},
        "Restored snapshot",
        "checkpoint-600/rng_state_1.pth",
    ),
}


@pytest.mark.parametrize("script", CASES)
def test_killed_in_mid_save_it_gets_back_a_whole_folder(up, tmp_path, script):
    saves, words, last_file = CASES[script]
    spec = load_spec(ROOT / "examples/scripts/job.yaml", overrides=[f"command=python {script} $OARLOCK_OUTPUT_DIR"])
    job = kill_in_mid_save(up, tmp_path, spec.model_dump(mode="json"), **saves)
    assert (job.phase, [attempt.reason for attempt in job.attempts]) == ("Succeeded", ["Crashed", None]), up.log(job)
    assert words in up.log(job)
    up.client.download(job.id, tmp_path / "out")
    found = files_in(tmp_path / "out")
    assert last_file in found
    assert b"PK half" not in found.values()
