"""Jobs that the local platform gives its GPU to."""

import pytest

from oarlock import load_spec
from support.cli import oarlock_up
from support.inputs.examples import EXAMPLES


@pytest.fixture
def up(tmp_path):
    with oarlock_up(tmp_path / "home") as running:
        yield running


def test_a_job_that_leaves_out_gpus_gets_one_and_predicts_on_the_cpu(up, tmp_path, digits):
    job = up.run({"model": "convnet", "dataset": str(digits), "epochs": 20})
    assert job.phase == "Succeeded", up.log(job)
    assert "gpus was left out, so each rank got one" in up.log(job)
    assert job.metrics["val/accuracy"] > 0.95
    up.client.download(job.id, tmp_path / "model")
    image = next(digits.glob("*/7/*.png"))
    assert up.cli.json("predict", tmp_path / "model", image)[0]["label"] == "7"


@pytest.mark.parametrize(
    ("script", "saved"),
    [("with_ddp.py", "model.pt"), ("with_lightning.py", "last.ckpt"), ("with_transformers.py", "model.safetensors")],
)
def test_a_script(up, tmp_path, script, saved):
    changes = [f"command=python {script} $OARLOCK_OUTPUT_DIR", "nodes=1", "gpus=1", "env={HF_HUB_OFFLINE: 1}"]
    job = up.run(load_spec(EXAMPLES / "scripts/job.yaml", overrides=changes))
    assert job.phase == "Succeeded", up.log(job)
    up.client.download(job.id, tmp_path / "out")
    assert (tmp_path / "out" / saved).exists()
