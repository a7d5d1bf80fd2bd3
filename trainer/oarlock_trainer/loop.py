"""The training loop: step, sync, evaluate, save. It knows nothing of what a sample is."""

from collections.abc import Iterator
from pathlib import Path

import torch
from torch import nn

from oarlock.spec.units import Span
from oarlock.store import open_store
from oarlock.text import plural
from oarlock.wire.plan import Plan
from oarlock.wire.reasons import LedgerPart
from oarlock_trainer.channel import Channel
from oarlock_trainer.checkpoint.state import parts_of_rank
from oarlock_trainer.checkpoint.writer import CheckpointWriter
from oarlock_trainer.control import Control
from oarlock_trainer.device import Device
from oarlock_trainer.errors import BadDataError
from oarlock_trainer.evaluate import Evaluator
from oarlock_trainer.gang import Gang
from oarlock_trainer.ledger import Ledger
from oarlock_trainer.loading.loader import Share, load, share_of
from oarlock_trainer.loading.order import Order
from oarlock_trainer.metrics import Recorder, Tally
from oarlock_trainer.progress import Ticker
from oarlock_trainer.recipe import Schedule
from oarlock_trainer.step import Stepper
from oarlock_trainer.sync import choose_strategy
from oarlock_trainer.task import Splits, Task

_LEAST_POINTS = 200
_MOST_STEPS_PER_POINT = 20


class Training:
    def __init__(self, task: Task, plan: Plan, gang: Gang, device: Device, channel: Channel, scratch: Path) -> None:
        spec = self._spec = plan.spec
        self._gang, self._device, self._channel, self._say = gang, device, channel, task.context.say
        self._splits = _open_samples(task, gang)
        self._order = Order(samples=len(self._splits.train), batch_size=spec.batch_size, seed=spec.seed)
        total_steps = self._total_steps = spec.steps or (spec.epochs or 0) * self._order.steps_per_epoch
        lengths = {"steps_per_epoch": self._order.steps_per_epoch, "total_steps": total_steps}
        warmup_steps = Span.parse(spec.schedule.warmup).steps(**lengths)
        self._schedule = Schedule(spec.schedule.name, spec.optimizer.lr, warmup_steps, total_steps)
        self._ledger = Ledger()
        self._model = _build_model(task, spec.seed, gang, device)
        at_once = spec.micro_batch_size or -(-spec.batch_size // gang.size)
        self._evaluator = Evaluator(task, self._model, self._splits.validation, gang, device, at_once)
        self._sync = choose_strategy(self._model, spec.sync_interval, gang, device, self._ledger)
        self._stepper = Stepper(task, self._sync, spec, device, self._ledger)
        self._recorder = Recorder(gang, device, channel, total_steps=total_steps)
        self._writer = CheckpointWriter(
            open_store(plan.storage),
            scratch,
            gang,
            device,
            channel,
            total_steps=total_steps,
            description=task.describe(),
        )
        self._control = Control({"save": spec.checkpoint.every, "evaluate": spec.evaluate.every}, gang, **lengths)

    def run(self) -> None:
        self._introduce()
        ticker = Ticker(self._gang, self._ledger, self._recorder, self._channel, total_steps=self._total_steps)
        pieces = (piece.indices for share in self._shares() for piece in share.pieces)
        batches = load(self._splits.train, pieces, self._device)
        steps_per_point = max(1, min(self._total_steps // _LEAST_POINTS, _MOST_STEPS_PER_POINT))
        tally = Tally(self._device)
        for step, share in enumerate(self._shares(), 1):
            is_last, rate = step == self._total_steps, self._schedule.rate(step)
            self._stepper.step(share, batches, rate, tally)
            if step % steps_per_point == 0 or step == 1 or is_last:
                self._recorder.record("train", step, tally, lr=rate)
                tally = Tally(self._device)
            self._ledger.switch(LedgerPart.SYNC)
            self._sync.after_step(step, is_last=is_last)
            due = self._control.due(step)
            ticker.count(step, share.samples_of_all_ranks)
            if "evaluate" in due:
                self._evaluate(step)
            if "save" in due:
                self._save(step)
            self._ledger.switch(LedgerPart.DATA)
            self._recorder.background.check()
            self._writer.background.check()
        self._ledger.switch(LedgerPart.CHECKPOINT)
        self._recorder.background.finish()
        self._writer.background.finish()
        ticker.stop()

    def _shares(self) -> Iterator[Share]:
        gang, micro_batch_size = self._gang, self._spec.micro_batch_size
        for step in range(1, self._total_steps + 1):
            yield share_of(self._order.batch(step), rank=gang.rank, ranks=gang.size, micro_batch_size=micro_batch_size)

    def _evaluate(self, step: int) -> None:
        self._ledger.switch(LedgerPart.EVALUATE)
        self._recorder.record("val", step, self._evaluator.evaluate(self._sync.agreement))

    def _save(self, step: int) -> None:
        self._ledger.switch(LedgerPart.CHECKPOINT)
        optimizer, scaler = self._stepper.optimizer, self._stepper.scaler
        parts = parts_of_rank(self._gang.rank, self._sync.agreement, self._model, optimizer, scaler, self._device)
        self._writer.save(step, parts, after=self._recorder.background.so_far())

    def _introduce(self) -> None:
        spec, parameters = self._spec, sum(parameter.numel() for parameter in self._model.parameters())
        self._say(f"Model: {spec.model.name}, {plural(parameters, 'parameter')}; {self._sync}.")
        self._say(
            f"Recipe: {plural(self._total_steps, 'step')} of {spec.batch_size} samples"
            f" ({self._order.steps_per_epoch:,} an epoch), {spec.optimizer.name} at {spec.optimizer.lr:g},"
            f" {spec.schedule.name} after {plural(self._schedule.warmup_steps, 'warm-up step')}."
        )


def _open_samples(task: Task, gang: Gang) -> Splits:
    splits = task.samples()
    sizes = [len(samples) for samples in splits]
    if not sizes[0]:
        raise BadDataError(f"The dataset {task.context.spec.dataset.uri} has no samples to train on.")
    if any(theirs != sizes for theirs in gang.gather("sizes", sizes)):
        raise BadDataError("The pods see different numbers of samples: the dataset changed while the job started.")
    task.context.say(f"Dataset: {sizes[0]:,} training and {plural(sizes[1], 'validation sample')}.")
    return splits


def _build_model(task: Task, seed: int, gang: Gang, device: Device) -> nn.Module:
    """The same weights on every rank, and then a random stream of its own for each, as dropout needs."""
    torch.manual_seed(seed)
    model = device.place(task.model()).train()
    torch.manual_seed((seed + 1_000_003 * (gang.rank + 1)) % 2**32)
    return model
