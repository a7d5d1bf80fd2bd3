"""One timed run of a training loop that saves 300 MB, or 1.2 GB from a GPU. Prints a JSON result.

python checkpoints.py WAY FOLDER [gpu]
"""

import json
import os
import sys
import time
import warnings
from concurrent.futures import Future
from pathlib import Path
from types import SimpleNamespace

import torch
import torch.distributed as dist
import torch.distributed.checkpoint as dcp
from torch import nn
from torch.distributed.checkpoint.staging import DefaultStager, StagingOptions
from torch.distributed.checkpoint.state_dict_saver import AsyncCheckpointerType

from oarlock_trainer.checkpoint.attributes import Attributes
from oarlock_trainer.checkpoint.state import State
from oarlock_trainer.checkpoint.writer import CheckpointWriter, Moment
from oarlock_trainer.device import open_device
from oarlock_trainer.distributed.gang import Gang
from oarlock_trainer.runtime.channel import Channel
from oarlock_trainer.sync.base import Stepping, SyncStrategy
from oarlock_trainer.sync.replica import Replica, Traits
from oarlock_trainer.task import Context
from oarlock_trainer.telemetry.metrics import Standing, Tally
from support.servers import free_port
from support.trainer.ranks import pod_setup

IS_ON_GPU = sys.argv[3:] == ["gpu"]
DEVICE = open_device(gpus_in_pod=int(IS_ON_GPU), local_rank=0, precision="fp32")
LAYERS, WIDTH, BATCH = (24, 2496, 32_768) if IS_ON_GPU else (24, 1250, 32)
SAVES, STEPS_BETWEEN = 4, 12


class Nothing:
    def __init__(self, model, optimizer, folder):
        self.model, self.optimizer, self.folder = model, optimizer, folder

    def state(self):
        return {"model": self.model.state_dict(), "optimizer": self.optimizer.state_dict()}

    def save(self, step):
        pass

    def finish(self):
        pass


class TorchSave(Nothing):
    def save(self, step):
        with (self.folder / str(step)).open("wb") as file:
            torch.save(self.state(), file)
            os.fsync(file.fileno())


class AsyncSave(Nothing):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        os.environ |= {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(free_port()), "GLOO_SOCKET_IFNAME": "lo"}
        dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)
        self.pending = None

    def options(self):
        return {}

    def save(self, step):
        self.finish()
        self.pending = dcp.async_save(self.state(), checkpoint_id=self.folder / str(step), **self.options())

    def finish(self):
        if self.pending:
            self.pending.result()


class KeptBuffers(AsyncSave):
    """A stager that keeps its buffers, and a planner that keeps its plan."""

    is_in_process = False

    def __init__(self, *arguments):
        super().__init__(*arguments)
        options = {"use_pinned_memory": IS_ON_GPU, "use_async_staging": False, "use_non_blocking_copy": IS_ON_GPU}
        self.kept = {
            "async_stager": DefaultStager(StagingOptions(use_shared_memory=self.is_in_process, **options)),
            "planner": dcp.DefaultSavePlanner(enable_plan_caching=True),
            "async_checkpointer_type": AsyncCheckpointerType("process" if self.is_in_process else "thread"),
        }

    def options(self):
        return self.kept


class InProcess(KeptBuffers):
    """Also shared memory, and a process of its own to write from."""

    is_in_process = True


class Oarlock(Nothing):
    def __init__(self, model, optimizer, folder):
        setup, device = pod_setup(folder, {}), DEVICE
        context = Context(setup.plan, Gang(device), device, folder, setup.cache, print, print)
        channel = Channel(os.open(os.devnull, os.O_WRONLY))
        self.writer = CheckpointWriter(context, channel, total_steps=10**6, description={})
        sync = SyncStrategy(Replica(model, context.gang, Traits()), Stepping(model, context.gang.ranks))
        attributes = Attributes(SimpleNamespace(context=context), model, optimizer, {})
        self.parts = State(sync, optimizer, device.scaler(), device, attributes).parts
        self.tally, self.standing = Tally(device), Future()
        self.standing.set_result(Standing({}, True))

    def save(self, step):
        self.writer.save(Moment(step, None, self.standing), self.parts(self.tally))

    def finish(self):
        self.writer.background.finish()


WAYS = {way.__name__: way for way in (Nothing, TorchSave, AsyncSave, KeptBuffers, InProcess, Oarlock)}


def main():
    warnings.simplefilter("ignore")
    model = nn.Sequential(*(nn.Linear(WIDTH, WIDTH, bias=False) for _ in range(LAYERS))).to(DEVICE.torch)
    for layer in model:
        nn.init.orthogonal_(layer.weight) if layer is model[0] else layer.weight.data.copy_(model[0].weight)
    optimizer = torch.optim.SGD(model.parameters(), 1e-5, momentum=0.9, fused=True)
    inputs = torch.randn(BATCH, WIDTH, device=DEVICE.torch)
    saver = WAYS[sys.argv[1]](model, optimizer, Path(sys.argv[2]))

    def train(steps):
        started = time.perf_counter()
        for _ in range(steps):
            model(inputs).square().mean().backward()
            optimizer.step()
            optimizer.zero_grad(set_to_none=False)
        DEVICE.wait()
        return time.perf_counter() - started

    train(2)
    saver.save(0)  # so that nobody's first-time costs count
    saver.finish()
    pauses, added = [], []
    for step in range(1, SAVES + 1):
        # The same steps, with and without a checkpoint, back to back: this machine's speed drifts.
        without, started = train(STEPS_BETWEEN), time.perf_counter()
        saver.save(step)
        DEVICE.wait()
        pauses.append(time.perf_counter() - started)
        train(STEPS_BETWEEN)
        saver.finish()
        added.append(time.perf_counter() - started - without)
    print(json.dumps({"pause": pauses, "added": added}))


if __name__ == "__main__":
    main()
