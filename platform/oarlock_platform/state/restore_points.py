"""A job's restore points. Each attempt lists its own, and changes are made under the job's lock.

They are never shown among the checkpoints. One is kept only while it is newer than the job's newest checkpoint.
"""

from collections.abc import Callable, Iterator, Sequence

from sqlalchemy.orm import Session

from oarlock.store import layout
from oarlock.wire.plan import Placement, ResumePoint
from oarlock.wire.reasons import Reason
from oarlock_platform.db.database import announce
from oarlock_platform.db.tables import AttemptRow, JobRow, PodRow

_CRASHES = (Reason.CRASHED, Reason.STALLED, Reason.PEER_LOST)
_CRASHES_TO_SKIP = 2
_SHORT_OF_MEMORY = (Reason.OUT_OF_MEMORY, Reason.EVICTED_FOR_USAGE)


def note_in_memory(attempt: AttemptRow, step: int) -> None:
    attempt.memory_step = max(attempt.memory_step or 0, step)
    _note_reached(attempt, step)


def note_stored(session: Session, attempt: AttemptRow, steps: list[int]) -> None:
    attempt.stored_steps = sorted({*attempt.stored_steps, *steps})
    _note_reached(attempt, max(steps))
    drop_superseded(session, attempt.job)


def take_listing(session: Session, attempt: AttemptRow, steps: list[int]) -> None:
    """As the attempt is closed. The listing knows better than the reports what its pod has written and removed."""
    attempt.stored_steps = []
    if steps:
        note_stored(session, attempt, steps)


def drop_superseded(session: Session, job: JobRow) -> None:
    kept = {(point.attempt, point.step) for point in _kept(job)}
    drop_restore_points(session, job, lambda attempt, step: (attempt, step) not in kept)


def drop_restore_points(session: Session, job: JobRow, which: Callable[[int, int], bool] = lambda *_: True) -> None:
    """`which` gets an attempt's number and a step. An attempt that is still open is swept once it has been closed."""
    for attempt in job.attempts:
        if attempt.memory_step and which(attempt.number, attempt.memory_step):
            attempt.memory_step = None
        if (left := [step for step in attempt.stored_steps if not which(attempt.number, step)]) != attempt.stored_steps:
            attempt.stored_steps = left
            if attempt.is_listed:
                attempt.needs_sweep = True
                announce(session)


def leave_memory(job: JobRow) -> None:
    """The job's pods have gone."""
    for attempt in job.attempts:
        attempt.memory_step = None


def leave_memory_unless_kept(job: JobRow, kept: Sequence[PodRow], placement: Placement) -> None:
    """Before `kept` are given their places in a new attempt. A point in memory needs each pod in its old place."""
    places = sorted(pod.index for pod in kept[: placement.nodes] if not pod.is_spare)
    if places != list(range(placement.nodes)) or job.attempts[-1].pods != placement.nodes:
        leave_memory(job)


def restore_steps(job: JobRow) -> set[int]:
    return {point.step for point in _kept(job)}


def usable_restore_points(job: JobRow) -> list[ResumePoint]:
    """Newest first. One that has crashed the job again and again is left out, since its state may be the cause."""
    points = [point for point in _kept(job) if point.kind == "stored" or takes_memory_points(job)]
    return [point for point in points if _crashes_from(job, point) < _CRASHES_TO_SKIP]


def takes_memory_points(job: JobRow) -> bool:
    """Not once it has run out of the memory that it has now."""
    return not any(
        attempt.reason in _SHORT_OF_MEMORY and attempt.plan["spec"].get("resources") == job.spec.get("resources")
        for attempt in job.attempts
    )


def has_held_memory(attempt: AttemptRow) -> bool:
    """Whether restore points may have taken memory that the job lacked."""
    was_given_one = any(point.get("kind") == "memory" for point in attempt.plan["resumeFrom"])
    return attempt.plan.get("takesMemoryPoints", False) and (was_given_one or attempt.point_step is not None)


def count_as_progress(attempt: AttemptRow) -> bool:
    """As it is closed: whether its newest point is the job's furthest. A job that fell back must get past that again,
    or one that always crashes at the same step would restart for ever."""
    job, before = attempt.job, attempt.job.furthest_point_step
    job.furthest_point_step = max(before, attempt.point_step or 0)
    return job.furthest_point_step > before


def _note_reached(attempt: AttemptRow, step: int) -> None:
    attempt.point_step, attempt.last_step = max(attempt.point_step or 0, step), max(attempt.last_step or 0, step)


def _kept(job: JobRow) -> list[ResumePoint]:
    """The newest in storage, and before them the one in memory, if that is newer still."""
    if job.resume_limit is not None:
        return []
    points = list(_since_checkpoint(job))
    stored = [point for point in points if point.kind == "stored"][: layout.RESTORE_POINTS_KEPT]
    return [point for point in points[:1] if point.kind == "memory"] + stored


def _since_checkpoint(job: JobRow) -> Iterator[ResumePoint]:
    for attempt in reversed(job.attempts):
        number, saved = attempt.number, attempt.saved_step or 0
        stored = [step for step in attempt.stored_steps if step > saved]
        if attempt.memory_step and attempt.memory_step > saved and attempt.memory_step >= max(stored, default=0):
            yield ResumePoint(attempt=number, step=attempt.memory_step, uri="", kind="memory")
        for step in reversed(stored):
            uri = f"{attempt.plan['storage']}/{layout.restore_point_prefix(step)}"
            yield ResumePoint(attempt=number, step=step, uri=uri, kind="stored")
        if saved:
            return


def _crashes_from(job: JobRow, point: ResumePoint) -> int:
    return sum(
        _start_of(attempt) == point.step
        for attempt in job.attempts[point.attempt :]
        if attempt.reason in _CRASHES and attempt.point_step is None
    )


def _start_of(attempt: AttemptRow) -> int | None:
    """Its ranks may have had to fall back. One that crashed before it could tell counts for what it tried first."""
    if attempt.first_step is not None:
        return attempt.first_step
    return next((point["step"] for point in attempt.plan["resumeFrom"]), None)
