"""A rank's restore points of both kinds, as the loop and its clock see them."""

import time
from collections.abc import Collection

from oarlock_trainer.checkpoint.pod_memory import Slots
from oarlock_trainer.checkpoint.reader import Found
from oarlock_trainer.checkpoint.state import Part, State
from oarlock_trainer.checkpoint.whole_step import Position
from oarlock_trainer.checkpoint.writer import CheckpointWriter, Moment
from oarlock_trainer.restore_points.in_memory import InMemory
from oarlock_trainer.restore_points.in_storage import InStorage
from oarlock_trainer.restore_points.keeper import Keeper, Occasion
from oarlock_trainer.runtime.channel import Channel
from oarlock_trainer.task import Context
from oarlock_trainer.telemetry.metrics import Recorder


class RestorePoints:
    def __init__(
        self,
        context: Context,
        channel: Channel,
        state: State,
        recorder: Recorder,
        writer: CheckpointWriter,
        found: Found | None,
    ) -> None:
        self._state, self._recorder, self._writer = state, recorder, writer
        slots, is_from_memory = Slots.inherited(), found is not None and found.point.kind == "memory"
        waited = found.manifest.waited_seconds.get(InStorage.kind, 0.0) if found and is_from_memory else 0.0
        self._stored = InStorage(context, channel, writer, slots, waited)
        has_memory = slots is not None and context.plan.takes_memory_points
        self._memory = InMemory(context, channel, writer, slots, found) if slots and has_memory else None
        self._keepers: list[Keeper] = [self._memory, self._stored] if self._memory else [self._stored]
        self._owed: set[str] = set()

    def prepare(self, parts: list[Part]) -> None:
        for keeper in self._keepers:
            keeper.prepare(parts)

    def plan(self, earliest: float, latest: float) -> dict[str, float]:
        """On rank 0. The kinds that fall due within a stretch of time, and when."""
        planned = {}
        for keeper in self._keepers:
            if keeper.is_due_by(latest):
                planned[keeper.kind] = keeper.pace.last_at = max(earliest, keeper.pace.due_at)
        return planned

    def note_checkpoint(self) -> None:
        """It serves as a restore point of either kind."""
        self._owed.clear()
        for keeper in self._keepers:
            keeper.pace.last_at = max(keeper.pace.last_at, time.monotonic())

    def is_due(self, kinds: Collection[str], *, is_best: bool) -> bool:
        """After each step, and all ranks get the same answer.

        A point waits for a step that has not just scored best. Those weights would have to be published first, and a
        stop or an error may yet give that very step a checkpoint.
        """
        for keeper in self._keepers:
            keeper.background.check()
        if self._memory:
            self._memory.give_back_if_needed()
        self._owed.update(kinds)
        return bool(self._owed) and not is_best

    def take(self, position: Position, waited_seconds: dict[str, float]) -> None:
        metrics = self._recorder.background
        moment = Moment(position.step, position.evaluation, metrics.submit(self._recorder.standing))
        waited = waited_seconds | {InStorage.kind: max(0.0, time.monotonic() - self._stored.pace.last_at)}
        occasion = Occasion(moment, self._writer.begun_step, waited, lambda: not metrics.has_failed)
        for keeper in (keeper for keeper in self._keepers if keeper.kind in self._owed):
            keeper.take(occasion, lambda: self._state.parts_with_shared(position.tally))
        self._owed.clear()

    def finish(self) -> None:
        """After the last checkpoint, which makes a point that is under way needless."""
        self._stored.close()
        for keeper in self._keepers:
            keeper.background.finish()
