"""The training loop: restore, then step, sync, evaluate, save. It knows nothing of what a sample is."""

import hashlib
import json
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import chain
from typing import Any

from oarlock._internal.formatting import plural
from oarlock.wire.manifest import Manifest
from oarlock.wire.reasons import LedgerPart
from oarlock.wire.report import Notice, Start
from oarlock_trainer.checkpoint.manifests import DESCRIPTION_VERSION
from oarlock_trainer.checkpoint.reader import Found, find_checkpoint, is_exact
from oarlock_trainer.checkpoint.rescue import Rescue
from oarlock_trainer.checkpoint.whole_step import Position, WholeStep
from oarlock_trainer.checkpoint.writer import CheckpointWriter, Evaluation, Moment
from oarlock_trainer.data.loading.rank_shares import Share, share_of
from oarlock_trainer.data.loading.sample_order import Order
from oarlock_trainer.errors import BadCodeError, BadSpecError
from oarlock_trainer.model_state.random_state import seed_all
from oarlock_trainer.runtime.channel import Channel, Message
from oarlock_trainer.runtime.stop import Stop
from oarlock_trainer.task import Context, Task
from oarlock_trainer.telemetry.ledger import Ledger
from oarlock_trainer.telemetry.metrics import Recorder, Tally
from oarlock_trainer.telemetry.progress import Ticker
from oarlock_trainer.telemetry.unreadable_samples import SkippedSamples
from oarlock_trainer.telemetry.validation_leaks import LeakSearch
from oarlock_trainer.training.cadence import Control
from oarlock_trainer.training.feeds import open_feeds
from oarlock_trainer.training.learner import Learner
from oarlock_trainer.training.optimizer import Schedule
from oarlock_trainer.training.validation import Validation

_LEAST_POINTS = 200
_MOST_STEPS_PER_POINT = 20


class Training:
    """Once it is made, it is ready for its next step."""

    def __init__(self, task: Task, channel: Channel, stop: Stop) -> None:
        context, spec = task.context, task.context.spec
        self._task, self._channel, self._gang, self._device = task, channel, context.gang, context.device
        self._stop, self._ledger = stop, Ledger(self._device)
        self._train, validation = open_feeds(task)
        self._has_validation = len(validation) > 0
        self._order = Order(
            samples=len(self._train), batch_size=spec.batch_size, seed=spec.seed, run_length=self._train.run_length
        )
        total_steps = self._total_steps = spec.steps or (spec.epochs or 0) * self._order.steps_per_epoch
        self._lengths = {"steps_per_epoch": self._order.steps_per_epoch, "total_steps": total_steps}
        self._steps_per_point = max(1, min(total_steps // _LEAST_POINTS, _MOST_STEPS_PER_POINT))
        self._learner = Learner(task, validation)
        self._model = self._learner.model
        found = find_checkpoint(context)
        self._start = found.start if found else Start()
        self.step = self._saved_step = self._start.step
        leaks = LeakSearch(
            self._train,
            validation,
            self._gang,
            channel,
            first_step=self.step,
            steps_per_epoch=self._order.steps_per_epoch,
        )
        self._prepare_steps()
        self._tally = self._restore(found)
        self._evaluation: Evaluation = found.manifest.evaluation if found else None
        sizes, most_skipped = (
            {"train": len(self._train), "val": len(validation)},
            spec.dataset.max_unreadable if spec.dataset else 0,
        )
        skipped = SkippedSamples(sizes, most_skipped, found.manifest.unreadable if found else {})
        self._recorder = Recorder(task, channel, skipped, total_steps=total_steps)
        self._writer = CheckpointWriter(context, channel, total_steps=total_steps, description=_describe(task))
        if found:
            self._writer.resume(found)
        self._validation = Validation(context, self._learner, self._recorder, self._writer, leaks)
        self._whole = WholeStep(self._state, stop, lambda: Position(self.step, self._evaluation, self._tally))
        self.rescue = Rescue(self._state, self._whole, self._writer, self._recorder, stop)

    @property
    def is_finished(self) -> bool:
        return self.step == self._total_steps and self._evaluation != "interrupted"

    def run(self) -> None:
        """To the last step, or to the one that a stop is agreed on. Either is in storage when this returns."""
        spec, start = self._task.context.spec, self._start
        cadences = {"save": spec.checkpoint.every, "evaluate": spec.evaluate.every}
        control = Control(cadences, self._gang, first_step=start.step + 1, **self._lengths)
        ticker = Ticker(
            self._gang,
            self._ledger,
            self._train,
            self._recorder,
            self._channel,
            start=start,
            total_steps=self._total_steps,
        )
        with self._whole.finishing():
            self._finish_restored_step()
        for step, share in enumerate(self._shares(), start.step + 1):
            if self._evaluation == "interrupted" or not self._stop.may_begin(step):
                break
            self._step(step, share)
            due = control.due(step)
            ticker.count(step, share.samples_of_all_ranks)
            with self._whole.finishing():
                self._finish_step(due)
        if self._saved_step != self.step:
            with self._whole.finishing():
                self._save()
        self._ledger.switch(LedgerPart.CHECKPOINT)
        self._recorder.background.finish()
        self._writer.background.finish()
        self._sync.finish()
        control.finish()
        self._gang.share("saved", None)  # or an error in one rank's `close` could end rank 0 before it has published
        ticker.stop()

    def _step(self, step: int, share: Share) -> None:
        self._whole.begin_step()
        self._stepper.step(step, share, self._batches, self._schedule.rate(step), self._tally)
        self._whole.begin_update()
        self._ledger.switch(LedgerPart.SYNC)
        self._sync.after_step(step)
        self.step, self._evaluation = step, None

    def _finish_step(self, due: set[str]) -> None:
        step, wanted = self.step, self._task.context.spec.checkpoint
        # `keepBest` can only choose among checkpoints that have a score.
        scored_on = wanted.metric.partition("/")[0] if wanted.keep_best and "save" in due else None
        if self._has_validation and ("evaluate" in due or scored_on == "val") and self._evaluation != "done":
            self._evaluation = "interrupted"  # until it is done, so that a resume makes it after any error here
        if step == self._total_steps:
            with self._whole.averaging():
                self._sync.average()
        if step % self._steps_per_point == 0 or step in (1, self._total_steps) or scored_on == "train":
            self._record()
        if self._evaluation == "interrupted":
            self._evaluate(will_save="save" in due)
        if "save" in due:
            self._save()
        elif step == self._start.step + 1:
            self._writer.prepare(self._state.parts(self._tally))
        self._writer.upload_best_if_due(self._recorder.step)
        self._ledger.switch(LedgerPart.DATA)
        self._recorder.background.check()
        self._writer.background.check()

    def _finish_restored_step(self) -> None:
        """A stop may have cut its evaluation short, or a resume may have made it the last. Step 0 scores `initFrom`."""
        if self.step == self._total_steps:
            self._finish_step({"evaluate", "save"})
        elif self._evaluation == "interrupted" or (not self.step and self._task.context.spec.init_from):
            self._evaluate(will_save=False)

    def _record(self) -> None:
        if self.step == self._start.step and not self._gang.any(bool(self._tally.sums)):
            return  # the attempt before made this point
        self._recorder.record("train", self.step, self._tally, lr=self._schedule.rate(self.step))
        self._tally = Tally(self._device)

    def _evaluate(self, *, will_save: bool) -> None:
        if self._has_validation:
            self._ledger.switch(LedgerPart.EVALUATE)
            step, has_checkpoint = self.step, will_save or 0 < self.step == self._saved_step
            is_done = self._validation.run(
                step, self._stop, is_last=step == self._total_steps, has_checkpoint=has_checkpoint
            )
            self._evaluation = "done" if is_done else "interrupted"

    def _save(self) -> None:
        self._ledger.switch(LedgerPart.CHECKPOINT)
        moment = Moment(self.step, self._evaluation, self._recorder.settle(self.step, self._tally))
        self._writer.save(moment, self._state.parts(self._tally))
        self._saved_step = self.step

    def _restore(self, found: Found | None) -> Tally:
        context = self._task.context
        _seed_rank(context, self._start.step)
        if not found:
            return Tally(self._device)
        start, manifest, saved = found
        if start.step > self._total_steps:
            raise BadSpecError(
                f"The job is to end at step {self._total_steps:,}, and its checkpoint is of step {start.step:,}."
                " Resume it with more `epochs` or `steps`."
            )
        context.say(_describe_resume(manifest, context))
        return self._state.load(start.step, saved, is_exact=is_exact(manifest, context))

    def _shares(self) -> Iterator[Share]:
        place = {"rank": self._gang.rank, "ranks": self._gang.size, "at_once": self._task.context.at_once}
        return (share_of(self._order, step, **place) for step in range(self._start.step + 1, self._total_steps + 1))

    def _prepare_steps(self) -> None:
        spec = self._task.context.spec
        batches = self._train.stream(request for share in self._shares() for request in share.requests)
        first = next(batches, None)
        self._batches = chain([first] if first else [], batches)
        self._learner.prepare(self._start.step + 1, first, self._ledger, self._tell_of_pace)
        self._sync, self._stepper, self._state = self._learner.sync, self._learner.stepper, self._learner.state
        self._schedule = Schedule.of(spec, self._stepper.peak_rate, **self._lengths)
        self._introduce()
        self._tell_facts()

    def _tell_of_pace(self, message: str) -> None:
        self._task.context.say(message)
        if self._gang.is_leader:
            self._channel.send(Message(events=[Notice(time=datetime.now(UTC), reason="SyncInterval", message=message)]))

    def _tell_facts(self) -> None:
        facts = self._task.context.facts
        facts.steps_per_epoch, facts.has_own_optimizer = self._order.steps_per_epoch, self._stepper.has_own_optimizer
        facts.weight_bytes = sum(weights.nbytes for weights in self._model.parameters() if weights.requires_grad)
        if self._gang.is_leader:
            self._channel.send(Message(facts=facts))

    def _introduce(self) -> None:
        spec, say = self._task.context.spec, self._task.context.say
        parameters = sum(parameter.numel() for parameter in self._model.parameters())
        optimizer = type(self._stepper.optimizer).__name__ if self._stepper.has_own_optimizer else spec.optimizer.name
        name = spec.model.name if spec.model else type(self._model).__name__
        say(f"Model: {name}, {plural(parameters, 'parameter')}; {self._sync}.")
        say(
            f"Recipe: {plural(self._total_steps, 'step')} of {spec.batch_size} samples"
            f" ({self._order.steps_per_epoch:,} an epoch), {optimizer} at {self._stepper.peak_rate:g},"
            f" {spec.schedule.name} after {plural(self._schedule.warmup_steps, 'warm-up step')}."
        )


def _describe_resume(manifest: Manifest, context: Context) -> str:
    why = manifest.why_inexact or (None if is_exact(manifest, context) else "the ranks or how they sync have changed")
    is_averaged = not is_exact(manifest, context) and manifest.ranks > 1
    how = f", with the mean of its {manifest.ranks} ranks' states" if is_averaged else ""
    caveat = f" This resume is not exact: {why}." if why else ""
    return f"Going on from the checkpoint of step {manifest.step:,}{how}.{caveat}"


def _describe(task: Task) -> dict[str, Any]:
    spec, description = task.context.spec, task.describe()
    try:
        json.dumps(description, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise BadCodeError(f"`describe` must return what JSON can hold: {error}.") from None
    digest = hashlib.sha256(json.dumps(description, sort_keys=True).encode()).hexdigest()
    if any(theirs != digest for theirs in task.context.gang.gather("description", digest)):
        raise BadCodeError("`describe` differs between the ranks, so they may not agree on what the outputs mean.")
    code = {"code": spec.code} if spec.code else {}
    return {"task": spec.task, **description, "formatVersion": DESCRIPTION_VERSION, **code}


def _seed_rank(context: Context, step: int) -> None:
    """A stream of its own for each rank, as dropout needs. A checkpoint that has the rank's own then replaces it."""
    seed_all(context.spec.seed + 1_000_003 * (context.gang.rank + 1) + 7_919 * step)
