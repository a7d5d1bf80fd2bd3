"""The training loop: step, sync, evaluate, save. It knows nothing of what a sample is."""

from collections.abc import Iterator
from itertools import chain

import torch
from torch import nn

from oarlock.spec.units import Span
from oarlock.text import plural
from oarlock.wire.reasons import LedgerPart
from oarlock_trainer.channel import Channel
from oarlock_trainer.checkpoint.state import parts_of_rank
from oarlock_trainer.checkpoint.writer import CheckpointWriter
from oarlock_trainer.control import Control
from oarlock_trainer.errors import BadDataError
from oarlock_trainer.evaluate import Evaluator
from oarlock_trainer.ledger import Ledger
from oarlock_trainer.loading.feed import Feed, Loaded, ThreadFeed
from oarlock_trainer.loading.order import Order
from oarlock_trainer.loading.shares import Share, share_of
from oarlock_trainer.metrics import Recorder, Tally
from oarlock_trainer.preflight import preflight
from oarlock_trainer.progress import Ticker
from oarlock_trainer.recipe import Schedule
from oarlock_trainer.step import Stepper
from oarlock_trainer.sync import choose_strategy
from oarlock_trainer.task import Task
from oarlock_trainer.unreadable import SkippedSamples

_LEAST_POINTS = 200
_MOST_STEPS_PER_POINT = 20


class Training:
    def __init__(self, task: Task, channel: Channel) -> None:
        context, spec = task.context, task.context.spec
        self._task, self._channel, self._gang, self._device = task, channel, context.gang, context.device
        self._train, validation = _open_feeds(task)
        self._order = Order(
            samples=len(self._train), batch_size=spec.batch_size, seed=spec.seed, run_length=self._train.run_length
        )
        total_steps = self._total_steps = spec.steps or (spec.epochs or 0) * self._order.steps_per_epoch
        lengths = {"steps_per_epoch": self._order.steps_per_epoch, "total_steps": total_steps}
        warmup_steps = Span.parse(spec.schedule.warmup).steps(**lengths)
        self._schedule = Schedule(spec.schedule.name, spec.optimizer.lr, warmup_steps, total_steps)
        self._ledger = Ledger()
        self._model = _build_model(task)
        self._evaluator = Evaluator(task, self._model, validation)
        self._has_validation = len(validation) > 0
        self._sync = choose_strategy(self._model, spec.sync_interval, self._gang, self._device, self._ledger)
        self._stepper = Stepper(task, self._sync, self._ledger)
        skipped = SkippedSamples({"train": len(self._train), "val": len(validation)}, spec.dataset.max_unreadable)
        self._recorder = Recorder(self._gang, self._device, channel, skipped, total_steps=total_steps)
        self._writer = CheckpointWriter(context, channel, total_steps=total_steps, description=task.describe())
        self._control = Control({"save": spec.checkpoint.every, "evaluate": spec.evaluate.every}, self._gang, **lengths)

    def run(self) -> None:
        self._introduce()
        batches = self._start_loading()
        ticker = Ticker(self._gang, self._ledger, self._recorder, self._channel, total_steps=self._total_steps)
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
            if "evaluate" in due and self._has_validation:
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
        place = {"rank": self._gang.rank, "ranks": self._gang.size, "at_once": self._task.context.at_once}
        return (share_of(self._order, step, **place) for step in range(1, self._total_steps + 1))

    def _start_loading(self) -> Iterator[Loaded]:
        batches = self._train.stream(request for share in self._shares() for request in share.requests)
        first = next(batches)
        preflight(self._task, self._evaluator.copy, first.batch, self._device)
        return chain([first], batches)

    def _evaluate(self, step: int) -> None:
        self._ledger.switch(LedgerPart.EVALUATE)
        self._recorder.record("val", step, self._evaluator.evaluate(self._sync.agreement))

    def _save(self, step: int) -> None:
        self._ledger.switch(LedgerPart.CHECKPOINT)
        optimizer, scaler = self._stepper.optimizer, self._stepper.scaler
        parts = parts_of_rank(self._gang.rank, self._sync.agreement, self._model, optimizer, scaler, self._device)
        self._writer.save(step, parts, after=self._recorder.background.so_far())

    def _introduce(self) -> None:
        spec, say = self._task.context.spec, self._task.context.say
        parameters = sum(parameter.numel() for parameter in self._model.parameters())
        say(f"Model: {spec.model.name}, {plural(parameters, 'parameter')}; {self._sync}.")
        say(
            f"Recipe: {plural(self._total_steps, 'step')} of {spec.batch_size} samples"
            f" ({self._order.steps_per_epoch:,} an epoch), {spec.optimizer.name} at {spec.optimizer.lr:g},"
            f" {spec.schedule.name} after {plural(self._schedule.warmup_steps, 'warm-up step')}."
        )


def _open_feeds(task: Task) -> tuple[Feed, Feed]:
    context = task.context
    train, validation = (
        split if isinstance(split, Feed) else ThreadFeed(split, context.device) for split in task.samples()
    )
    sizes = [len(train), len(validation)]
    if not len(train):
        raise BadDataError(f"The dataset {context.spec.dataset.uri} has no samples to train on.")
    if any(theirs != sizes for theirs in context.gang.gather("sizes", sizes)):
        raise BadDataError("The ranks see different numbers of samples: the dataset changed while the job started.")
    for line in (
        f"Dataset: {len(train):,} training and {plural(len(validation), 'validation sample')}.",
        *context.notes,
    ):
        context.say(line)
    return train, validation


def _build_model(task: Task) -> nn.Module:
    """The same weights on every rank, and then a random stream of its own for each, as dropout needs."""
    context = task.context
    torch.manual_seed(context.spec.seed)
    model = context.device.place(task.model()).train()
    torch.manual_seed((context.spec.seed + 1_000_003 * (context.gang.rank + 1)) % 2**32)
    return model
