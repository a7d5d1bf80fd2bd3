"""The GPU path, as far as it can be tried with no GPU."""

import subprocess
import sys

import pytest
import torch

from oarlock_trainer.device import Device
from oarlock_trainer.gang import Gang
from oarlock_trainer.ledger import Ledger
from oarlock_trainer.loading.order import Order
from oarlock_trainer.loading.shares import share_of
from oarlock_trainer.metrics import Tally
from oarlock_trainer.step import Stepper
from oarlock_trainer.supervisor.gpus import GpuMeter, read_gpu
from oarlock_trainer.sync import choose_strategy
from oarlock_trainer.task import Context
from oarlock_trainer.tasks.classification import Classification
from support.ranks import pod_setup


class Meta(Device):
    """Its tensors have no values, so a step that asks the host for one fails, as does a stray CPU tensor."""

    def __init__(self):
        super().__init__("fp32")
        self.torch = torch.device("meta")

    def autocast(self):
        return torch.enable_grad()

    def send(self, batch):
        return lambda: {name: tensor.to(self.torch) for name, tensor in batch.items()}


@pytest.mark.parametrize(
    "fields",
    [
        {"model": "convnet", "augment": {"shift": 1, "flip": True}, "microBatchSize": 5, "labelSmoothing": 0.1},
        {
            "model": "resnet9",
            "optimizer": "adamw",
            "syncInterval": 2,
            "sync": {"method": "diloco", "bits": 8, "overlapSteps": 1},
        },
    ],
    ids=["resident images", "8-bit syncs"],
)
def test_a_step_stays_on_the_device_and_never_waits_for_it(tmp_path, digits, fields):
    setup, device = pod_setup(tmp_path, {"dataset": str(digits), "batchSize": 16, **fields}), Meta()
    context = Context(setup.plan, Gang(device), device, tmp_path, setup.cache, lambda _: None, lambda _: None)
    task, ledger, tally = Classification(context), Ledger(), Tally(device)
    try:
        feed = task.samples().train
        sync = choose_strategy(device.place(task.model()), context.spec, context.gang, ledger, print)
        stepper, order = Stepper(task, sync, ledger), Order(samples=len(feed), batch_size=16, seed=0)
        shares = [share_of(order, step, rank=0, ranks=1, at_once=context.at_once) for step in range(1, 6)]
        batches = feed.stream(request for share in shares for request in share.requests)
        for step, share in enumerate(shares, 1):
            stepper.step(step, share, batches, 0.1, tally)
            sync.after_step(step)
    finally:
        task.close()
    assert tally.samples == 80
    assert {name: pair.device.type for name, pair in tally.sums.items()} == {"loss": "meta", "accuracy": "meta"}
    with pytest.raises(RuntimeError, match="meta"):
        task.score(
            sync.model, (torch.zeros(2, 8, 8, 1, device="meta"), torch.zeros(2, device="meta").long())
        ).loss.item()


def test_gpu_readings_become_means_at_most_once_a_step():
    readings = iter([0.0, 0.3, 0.9, 0.5, 0.7])
    meter = GpuMeter(3, "GPU-x", lambda _: {"utilisation": next(readings)})
    points = [meter.look(step, now) for step, now in ((0, 0), (4, 5), (9, 10), (9, 25), (10, 26))]
    assert [[(p.name, p.step, round(p.value, 6)) for p in found] for found in points] == [
        [], [], [("gpu/3/utilisation", 9, 0.4)], [], [("gpu/3/utilisation", 10, 0.6)],
    ]  # fmt: skip


def test_with_no_such_gpu_there_are_no_readings():
    assert read_gpu("GPU-none") == {}


def test_gpu_check_says_that_there_is_no_gpu_and_its_checks_run_on_the_cpu():
    command = [sys.executable, "-m", "oarlock_trainer.gpu_check"]
    refused = subprocess.run(command, capture_output=True, text=True)
    assert (refused.returncode, "finds no GPU" in refused.stderr) == (2, True)
    done = subprocess.run([*command, "--cpu", "--only", "resuming"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "resumed weights differ by 0.0e+00" in done.stdout
