"""Jobs with one fault each, and jobs with none."""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass

import numpy as np
import psutil
from PIL import Image

from oarlock import load_spec
from support.inputs.datasets import encoded, upload, write
from support.servers import ROOT
from support.waiting import wait_for

RECORD_BYTES = 3073
ENDLESS = {"steps": 100_000, "schedule": {"warmup": 20}, "evaluate": {"every": 100_000}}
SMALL = {"model": {"name": "mlp", "args": {"hidden": [64]}}, "augment": "none", "optimizer": {"lr": 0.01}}


@dataclass
class Case:
    spec: dict
    seconds: float | None = None
    """How long it trains. Left out: to its end."""
    surroundings: Callable = lambda up: nullcontext()
    """Entered once the job runs."""
    seconds_after_change: float = 20


class Data:
    def __init__(self, cifar10, work, bucket):
        self.cifar10, self.work, self.bucket = str(cifar10), work, bucket
        self.train, self.test = (
            np.concatenate([np.fromfile(path, np.uint8) for path in sorted(cifar10.glob(pattern))]).reshape(
                -1, RECORD_BYTES
            )
            for pattern in ("data_batch_*.bin", "test_batch.bin")
        )

    def batches(self, name, train, test):
        return str(write(self.work / name, {"data_batch_1.bin": train.tobytes(), "test_batch.bin": test.tobytes()}))

    def pictures(self, name, count, side):
        images = (Image.fromarray(row[1:].reshape(3, 32, 32).transpose(1, 2, 0)) for row in self.train[:count])
        files = {
            f"{self.train[at, 0]}/{at}.png": encoded(image.resize((side, side)), compress_level=1)
            for at, image in enumerate(images)
        }
        return write(self.work / name, files)


@contextmanager
def slow_network(_):
    limit = ["tc", "qdisc", "add", "dev", "lo", "root", "tbf", "rate", "100mbit", "burst", "16kb", "latency", "100ms"]
    subprocess.run(limit, check=True)
    try:
        yield
    finally:
        subprocess.run(["tc", "qdisc", "delete", "dev", "lo", "root"], check=True)


@contextmanager
def busy_neighbours(up):
    """Each rank is tied to a core, and two other processes share rank 1's."""

    def ranks():
        family = psutil.Process(up.process.pid).children(recursive=True)
        numbers = {each: each.name().removeprefix("oarlock-rank") for each in family}
        found = {each: int(number) for each, number in numbers.items() if number.isdigit()}
        return [(number, each) for rank, number in found.items() for each in (rank, *rank.children())]

    cores = sorted(os.sched_getaffinity(0))
    for rank, process in wait_for(ranks):
        for thread in process.threads():
            os.sched_setaffinity(thread.id, {cores[rank]})
    with ExitStack() as stack:
        for _ in range(2):
            neighbour = stack.enter_context(
                subprocess.Popen([sys.executable, "-c", "while True: pass"], start_new_session=True)
            )
            stack.callback(neighbour.kill)
            os.sched_setaffinity(neighbour.pid, {cores[1]})
        yield


def storage_bound(data):
    uri = upload(data.pictures("small", 1000, 32), data.bucket)
    # With no random crop, so small a dataset would stay on the device after its first epoch.
    spec = {"dataset": uri, "augment": {"crop": "resized"}, "resources": {"cache": 0}, **ENDLESS}
    return Case(spec, 30, seconds_after_change=45)


def decode_bound(data):
    dataset = {"uri": str(data.pictures("large", 400, 640)), "imageSize": 32, "decodeSize": "full"}
    return Case({"dataset": dataset, "augment": {"crop": "resized"}, **ENDLESS}, 20)


def shuffled_labels(data):
    train = data.train.copy()
    np.random.default_rng(0).shuffle(train[:, 0])
    return Case({"dataset": data.batches("shuffled", train, data.test[:2000]), "epochs": 3, **SMALL})


def leak(data):
    dataset = data.batches("leaky", np.concatenate([data.train, data.test[:400]]), data.test[:2000])
    return Case({"dataset": dataset, "epochs": 1, **SMALL})


def example(name, *changes):
    return load_spec(ROOT / "examples" / name, overrides=changes).model_dump(mode="json")


WIDE = {"name": "mlp", "args": {"hidden": [4096, 1024]}}
FAULTS = {
    "StorageBound": storage_bound,
    "DecodeBound": decode_bound,
    "SyncBound": lambda data: Case({"nodes": 2, **ENDLESS}, 20, slow_network),
    "CheckpointBound": lambda data: Case(
        {**SMALL, "model": WIDE, "checkpoint": {"every": 1, "keepLast": 1}, **ENDLESS}, 20
    ),
    "EvaluationBound": lambda data: Case(ENDLESS | {"evaluate": {"every": 20}}, 25),
    "Straggler": lambda data: Case({"ranks": 2, **ENDLESS}, 20, busy_neighbours),
    "NotLearning": shuffled_labels,
    "Plateau": lambda data: Case(
        {
            **SMALL,
            "augment": "auto",
            "schedule": "constant",
            "optimizer": {"lr": 0.03, "weightDecay": 0.01},
            "epochs": 8,
        }
    ),
    "Overfitting": lambda data: Case(
        {
            **SMALL,
            "dataset": data.batches("few", data.train[:2000], data.test[:2000]),
            "epochs": 60,
            "evaluate": {"every": "3 epochs"},
        }
    ),
    "ValidationLeak": leak,
    "Diverged": lambda data: Case({**SMALL, "optimizer": {"lr": 1e4}, "epochs": 1}),
}
HEALTHY = {
    "convnet on one rank": lambda data: Case({"steps": 300}),
    "convnet with DDP": lambda data: Case({"ranks": 2, "steps": 300}),
    "convnet on two pods, with auto": lambda data: Case({"nodes": 2, "syncInterval": "auto", "steps": 300}),
    "mlp for 8 epochs": lambda data: Case({**SMALL, "augment": "auto", "epochs": 8}),
    "the example of an own task": lambda data: Case(example("own-task/job.yaml")),
}
