"""Prunes checkpoints. Restore points stay, since a resume starts from them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from oarlock._internal.formatting import plural
from oarlock.store import StoreError, layout, open_store
from oarlock.wire.reasons import Phase
from oarlock.wire.usage import ItemKind, StoredItem
from oarlock_platform.artifacts.contents import Contents
from oarlock_platform.artifacts.items import is_in_transfer, is_unchanged, lock_item, new_version, step_key
from oarlock_platform.checkpoints.cleanup import erase_dropped
from oarlock_platform.db.database import Database
from oarlock_platform.db.tables import AttemptRow, CheckpointRow, JobRow
from oarlock_platform.state.audit import record
from oarlock_platform.state.checkpoint_records import drop_checkpoints, has_diverged, prunable, stored
from oarlock_platform.state.phases import add_event
from oarlock_platform.storage.needs import Needs
from oarlock_platform.storage.request import LATELY, USED_MEANWHILE, Outcome, PruneRequest

_HAS_ENDED = JobRow.phase.in_((Phase.SUCCEEDED, Phase.FAILED, Phase.CANCELLED)) & ~JobRow.attempts.any(
    AttemptRow.closed_at.is_(None)
)
_BATCH = 500


def prune_checkpoints(database: Database, request: PruneRequest, project: str, needs: Needs, outcome: Outcome) -> None:
    several = select(CheckpointRow.job_key).filter_by(is_dropped=False).group_by(CheckpointRow.job_key)
    with database.read() as session:
        query = select(JobRow.id).filter_by(project=project).where(JobRow.key.in_(several.having(func.count() > 1)))
        job_ids = session.scalars(query.where(JobRow.id == request.job if request.job else _HAS_ENDED)).all()
    for job_id in job_ids:
        with outcome.noting_problems():
            _prune_job(database, request, job_id, needs, outcome)


def _prune_job(database: Database, request: PruneRequest, job_id: str, needs: Needs, outcome: Outcome) -> None:
    with database.read() as session:
        job, old = _old_ones(session, request, job_id)
        if not (job and old):
            return
        every = session.scalars(stored(job)).all()
    by_reason: dict[str | None, list[CheckpointRow]] = defaultdict(list)
    is_in_doubt = not request.job and job.sound_step is None and has_diverged(job)
    doubt = f"The job has diverged, and none is known to be sound. Run `oarlock prune {job.id}` to remove them."
    for row in old:
        by_reason[doubt if is_in_doubt else _why_kept(job, row, needs)].append(row)
    unneeded = by_reason.pop(None, [])
    for why, rows in by_reason.items():
        outcome.add(_as_item(job, rows, every), why)
    if not unneeded:
        return
    item = _as_item(job, unneeded, every)
    if outcome.is_for_real and not _drop(database, request, job_id, unneeded, needs):
        outcome.add(item, USED_MEANWHILE)
        return
    if outcome.is_for_real:
        erase_dropped(database, job.key)
    outcome.add(item)


def _old_ones(
    session: Session, request: PruneRequest, job_id: str, *, lock: bool = False
) -> tuple[JobRow | None, list[CheckpointRow]]:
    query = select(JobRow).filter_by(id=job_id, deleted_at=None)
    query = query if request.job else query.where(_HAS_ENDED)
    if (job := session.scalar(query.with_for_update() if lock else query)) is None:
        return None, []
    rows = prunable(session, job, keep=request.keep, is_named=bool(request.job))
    # An attempt that has yet to say where it began may fall back on any checkpoint in its plan.
    starting = (attempt for attempt in job.attempts if attempt.closed_at is None and attempt.first_step is None)
    planned = {point["uri"] for attempt in starting for point in attempt.plan["resumeFrom"]}
    return job, [row for row in rows if row.uri not in planned and request.is_old_enough(job.ended_at, row.time)]


def _why_kept(job: JobRow, row: CheckpointRow, needs: Needs) -> str | None:
    key = step_key(job.id, row.step)
    if holder := needs.holds.holder_of(key):
        return f"It is needed by {holder}."
    if key in needs.rows and is_in_transfer(needs.rows[key]):
        return f"It was being downloaded {LATELY}."
    root, folder, rest = row.uri.rpartition(layout.job_prefix(job.id))
    return "A link leads to it." if open_store(root).is_linked(folder + rest) else None


def _drop(database: Database, request: PruneRequest, job_id: str, rows: list[CheckpointRow], needs: Needs) -> bool:
    with database.write() as session:
        job, old = _old_ones(session, request, job_id, lock=True)
        ids = [row.id for row in rows]
        if job is None or not {row.id for row in old}.issuperset(ids):
            return False
        keys = sorted({layout.job_prefix(job_id), *(step_key(job_id, row.step) for row in rows)})
        locked = [lock_item(session, job.project, key) for key in keys]
        if not all(is_unchanged(item, needs.rows.get(item.key)) for item in locked):
            return False
        for item in locked[1:]:
            item.is_removed = True
            new_version(item)
        for start in range(0, len(ids), _BATCH):
            drop_checkpoints(session, job, CheckpointRow.id.in_(ids[start : start + _BATCH]))
        count = plural(len(ids), "checkpoint")
        record(session, request.user, "job.prune", job.id, project=job.project, detail=count)
        add_event(session, job, "Pruned", f"{request.user.name} removed {count}.")
    return True


def _as_item(job: JobRow, rows: Sequence[CheckpointRow], every: Sequence[CheckpointRow]) -> StoredItem:
    """A file that checkpoints share counts once, and only if none that stays lists it."""
    size = sum(file.size for row in rows for file in open_store(row.uri).list())
    if shared := dict(_shared_files(rows)):
        going = {row.id for row in rows}
        staying = dict(_shared_files([row for row in every if row.id not in going]))
        size += sum(count for key, count in shared.items() if key not in staying)
    steps, uri = sorted(row.step for row in rows), layout.job_uri(rows[0].uri)
    return StoredItem(
        kind=ItemKind.CHECKPOINTS, project=job.project, name=job.id, job_name=job.name, uri=uri, bytes=size, steps=steps
    )


def _shared_files(rows: Sequence[CheckpointRow]) -> Iterator[tuple[str, int]]:
    for row in rows:
        with suppress(StoreError):  # a damaged one can be pruned too
            yield from ((file.stored, file.size) for file in Contents(row.uri).manifest.files if file.stored)
