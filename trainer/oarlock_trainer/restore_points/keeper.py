"""How all ranks take a restore point together, wherever it is kept.

The training thread only copies its state, and never waits for another rank. A thread checks the copy and votes on the
side. Rank 0 commits the point if all have voted for it, and once the metrics, the checkpoints and the best weights that
came before it have reached its supervisor. So a job that resumes from it has the record of an unbroken run.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from datetime import UTC, datetime
from functools import partial
from typing import ClassVar, NamedTuple

from oarlock._internal.formatting import duration
from oarlock.wire.manifest import CheckpointFile, Manifest
from oarlock.wire.report import Notice
from oarlock_trainer.checkpoint.staging import StagedFile
from oarlock_trainer.checkpoint.state import Part
from oarlock_trainer.checkpoint.writer import CheckpointWriter, Moment, Uploaded
from oarlock_trainer.restore_points.pace import Pace
from oarlock_trainer.runtime.background import Background
from oarlock_trainer.runtime.channel import Channel, Message, say
from oarlock_trainer.task import Context
from oarlock_trainer.telemetry.metrics import Standing

_SETTLED_AFTER = 3


class ObstacleError(Exception):
    """It costs the job a restore point, and no more."""


class Occasion(NamedTuple):
    moment: Moment
    checkpoint_step: int
    """Of the newest checkpoint that was begun before it."""
    waited_seconds: dict[str, float]
    is_record_whole: Callable[[], bool]
    """Once the moment's standing is known: whether all the metrics before it were sent."""


class Vote(NamedTuple):
    files: list[dict[str, object]] | None = None
    """None if the rank has no whole and finite copy."""
    seconds: float = 0.0
    obstacle: str | None = None


class Keeper(ABC):
    """Of one kind of restore point."""

    kind: ClassVar[str]
    place: ClassVar[str]

    def __init__(self, context: Context, channel: Channel, writer: CheckpointWriter, pace: Pace) -> None:
        self._context, self._gang, self._device = context, context.gang, context.device
        self._channel, self._writer, self.pace = channel, writer, pace
        self.background = Background(f"{self.kind}-point")
        self._chore: Future[None] | None = None
        self._setup_seconds = 0.0
        """Of the copy under way: work that later ones will not repeat, and that does not count."""
        self._has_told_of_obstacle = False

    @property
    def is_idle(self) -> bool:
        return self._chore is None or self._chore.done()

    def is_due_by(self, moment: float) -> bool:
        """On rank 0."""
        return self.pace.due_at <= moment

    def take(self, occasion: Occasion, parts: Callable[[], list[Part]]) -> None:
        """All ranks call this at the same steps. One that is still busy with the last point votes against this one."""
        began, own_cpu, self._setup_seconds = self._device.mark(), time.thread_time(), 0.0
        files, obstacle = None, None
        try:
            files = self._copy(parts()) if self.is_idle else None
        except ObstacleError as error:
            obstacle = str(error)
        ended, wait, setup_seconds = self._device.mark(), self._device.fetch({}), self._setup_seconds
        own_cpu = time.thread_time() - own_cpu

        def vote() -> Vote:
            wait()
            # The host also waits for earlier work of the device, and a CPU's clock also runs while other threads do.
            seconds = max(0.0, min(self._device.seconds_between(began, ended) or 0.0, own_cpu) - setup_seconds)
            return Vote(seconds=seconds, obstacle=obstacle) if files is None else self._vote(occasion, files, seconds)

        self._writer.hold_best(occasion.moment.step)
        self._chore = self.background.submit(partial(self._agree, occasion, vote))

    @abstractmethod
    def prepare(self, parts: list[Part]) -> None:
        """After the attempt's first step. It gives the pace an estimate."""

    @abstractmethod
    def _copy(self, parts: list[Part]) -> list[StagedFile] | None:
        """In the training thread. None, or an `ObstacleError`, if this rank cannot join in."""

    @abstractmethod
    def _put_away(self, occasion: Occasion, files: list[StagedFile]) -> tuple[list[CheckpointFile] | None, float]:
        """The files, unless they are not finite, and the seconds that this cost beside the thread's own CPU time."""

    @abstractmethod
    def _conclude(self, step: int, manifest: Manifest | None) -> None:
        """On rank 0, with the manifest if the point counts."""

    def _note_outcome(self, *, is_committed: bool, has_obstacle: bool) -> None:  # noqa: B027
        """On every rank."""

    def _manifest(self, occasion: Occasion, files: list[CheckpointFile], standing: Standing) -> Manifest:
        moment = occasion.moment
        manifest = self._writer.manifest(moment.step, Uploaded(files, is_finite=True), standing, moment.evaluation)
        manifest.description, manifest.waited_seconds = {}, occasion.waited_seconds
        return manifest

    def _vote(self, occasion: Occasion, files: list[StagedFile], seconds: float) -> Vote:
        began = time.thread_time()
        try:
            described, more_seconds = self._put_away(occasion, files)
        except ObstacleError as error:
            return Vote(seconds=seconds, obstacle=str(error))
        listed = None if described is None else [file.model_dump(exclude_defaults=True) for file in described]
        return Vote(listed, seconds + more_seconds + time.thread_time() - began)

    def _agree(self, occasion: Occasion, vote: Callable[[], Vote]) -> None:
        topic = f"{self.kind}-point/{occasion.moment.step}"
        own, began = vote(), time.thread_time()
        votes = [Vote(*theirs) for theirs in self._gang.gather(topic, own)]
        if self._gang.is_leader:
            outcome = [self._count(occasion, votes, time.thread_time() - began), any(vote.obstacle for vote in votes)]
            self._gang.announce(topic, outcome)
        else:
            outcome = self._gang.hear(topic)
        self._writer.release_best(occasion.moment.step)
        self._note_outcome(is_committed=outcome[0], has_obstacle=outcome[1])

    def _count(self, occasion: Occasion, votes: list[Vote], gathering_seconds: float) -> bool:
        step, standing, manifest = occasion.moment.step, occasion.moment.standing.result(), None
        if obstacle := next((vote.obstacle for vote in votes if vote.obstacle), None):
            self._tell_of(obstacle)
        seconds = max(vote.seconds for vote in votes) + gathering_seconds
        if all(vote.files is not None for vote in votes):
            best_seconds = self._writer.publish_all_before(step, checkpoint_step=occasion.checkpoint_step)
            self._note_cost(seconds + (best_seconds or 0.0))
            if best_seconds is not None and standing.is_loss_finite and occasion.is_record_whole():
                files = [CheckpointFile.model_validate(file) for vote in votes for file in vote.files or ()]
                manifest = self._manifest(occasion, files, standing)
        elif seconds > self.pace.cost_seconds:  # even a try that finds no room has read all the frozen weights
            self.pace.note_cost(seconds)
        self._conclude(step, manifest)
        return manifest is not None

    def _note_cost(self, seconds: float) -> None:
        self.pace.note_cost(seconds)
        if self.pace.measurements == _SETTLED_AFTER:
            cost, gap = self.pace.cost_seconds, duration(self.pace.gap_seconds)
            say(f"A restore point {self.place} costs {1000 * cost:,.1f} ms, so one is taken about every {gap}.")

    def _tell_of(self, obstacle: str) -> None:
        if not self._has_told_of_obstacle:
            self._has_told_of_obstacle = True
            say(message := f"No restore point can be kept {self.place} for now, so a fault costs more work. {obstacle}")
            notice = Notice(time=datetime.now(UTC), reason="FewerRestorePoints", message=message)
            self._channel.send(Message(events=[notice]))


def size_of(parts: list[Part]) -> int:
    return sum(tensor.nbytes for part in parts for tensor in part.tensors.values())
