"""Real jobs that lose a pod, go on without it, and grow back."""

from collections import Counter

from safetensors.numpy import load_file

from oarlock_trainer.data.loading.sample_order import Order
from support.backend_contract import ENDLESS
from support.faults import Victim

SAMPLES, BATCH = 4096, 8
# Each step adds exactly 1 to the weight of each sample that it sees.
TASK = f"""
import torch
from oarlock_trainer.api import Score, Splits, Task

class Rows:
    def __len__(self):
        return {SAMPLES}

    def batch(self, indices):
        return torch.as_tensor(indices)

class Tally(Task):
    def samples(self):
        return Splits(Rows())

    def model(self):
        return torch.nn.Embedding.from_pretrained(torch.zeros({SAMPLES}, 1), freeze=False)

    def score(self, model, batch):
        return Score(-model(batch).sum())
"""
SPEC = {
    "task": "tally:Tally",
    "gpus": 0,
    "nodes": 2,
    "minNodes": 1,
    "batchSize": BATCH,
    "optimizer": {"name": "sgd", "lr": BATCH, "momentum": 0, "weightDecay": 0},
    "schedule": {"name": "constant", "warmup": 0},
    "checkpoint": {"every": "1s"},
}
SCRIPT = """
import os, pathlib, time
sizes = pathlib.Path(os.environ["OARLOCK_OUTPUT_DIR"], "sizes.txt")
if os.environ["RANK"] == "0":
    sizes.write_text((sizes.read_text() if sizes.exists() else "") + os.environ["WORLD_SIZE"])
time.sleep(3600)
"""


def test_no_sample_is_lost_or_repeated(up, tmp_path):
    (tmp_path / "tally.py").write_text(TASK)
    victim = Victim(up, up.client.submit(ENDLESS | SPEC | {"code": str(tmp_path)}).id)
    victim.await_checkpoint()
    victim.supervisors()[0].kill()
    victim.until(lambda job: job.shortfall)
    assert "It runs in 1 of its 2 pods." in up.cli("status", victim.id).stdout
    victim.until(lambda job: len(job.attempts) == 3)
    victim.await_checkpoint()
    job = up.client.wait(up.client.suspend(victim.id).id)
    _, shrunk, grown = job.attempts
    assert [(item.placement.nodes, item.reason) for item in job.attempts] == [
        (2, "Crashed"),
        (1, "Resized"),
        (2, "Suspended"),
    ]
    assert 0 < shrunk.first_step < shrunk.last_step == grown.first_step < grown.last_step

    steps = up.client.download(job.id, tmp_path / "model").step
    order = Order(samples=SAMPLES, batch_size=BATCH, seed=0)
    due = Counter(sample for step in range(1, steps + 1) for sample in order.batch(step).tolist())
    assert load_file(tmp_path / "model/model.safetensors")["weight"][:, 0].tolist() == [
        due[at] for at in range(SAMPLES)
    ]
    victim.assert_nothing_is_left()


def test_a_script_goes_on_from_its_output_with_another_world_size(up, tmp_path):
    (tmp_path / "train.py").write_text(SCRIPT)
    spec = {"command": "python train.py", "gpus": 0, "nodes": 2, "minNodes": 1, "preemptible": True}
    victim = Victim(up, up.client.submit(spec | {"code": str(tmp_path)}).id)
    victim.await_checkpoint()
    victim.supervisors()[1].terminate()
    victim.until(lambda job: len(job.attempts) == 3)
    victim.await_checkpoint()
    up.client.download(up.client.wait(up.client.cancel(victim.id).id).id, tmp_path / "output")
    assert (tmp_path / "output/sizes.txt").read_text() == "212"
