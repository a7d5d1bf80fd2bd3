from typing import Annotated

from fastapi import APIRouter, Query

from oarlock._internal.formatting import plural
from oarlock.spec.fields.kinds import JobKind
from oarlock.wire.job import Checkpoint, Page
from oarlock.wire.reasons import Phase
from oarlock_platform.auth.guards import AsUser
from oarlock_platform.checkpoints.cleanup import UNSWEPT_ATTEMPTS, erase_dropped, sweep_attempt
from oarlock_platform.context import Here
from oarlock_platform.db.tables import CheckpointRow
from oarlock_platform.paging import Cursor, JobId
from oarlock_platform.state.audit import record
from oarlock_platform.state.checkpoint_records import prune
from oarlock_platform.state.job_queries import find_job, job_to_change
from oarlock_platform.state.phases import add_event
from oarlock_platform.state.restore_points import drop_restore_points
from oarlock_platform.telemetry.reports.service import list_records

router = APIRouter(tags=["records"])


@router.get("/jobs/{id}/checkpoints")
def list_checkpoints(
    platform: Here,
    user: AsUser,
    job_id: JobId,
    cursor: Cursor = None,
    limit: Annotated[int, Query(ge=1, le=10_000)] = 1000,
    with_set_aside: Annotated[bool, Query(alias="all", description="Also those that were set aside.")] = False,
) -> Page[Checkpoint]:
    """Each step once. A script's snapshots are all listed, since no two have one number."""
    with platform.database.read() as session:
        is_whole = with_set_aside or find_job(session, user, job_id).kind == JobKind.SCRIPT
        filters = [] if is_whole else [~CheckpointRow.is_set_aside]
        return list_records(session, user, job_id, Checkpoint, *filters, cursor=cursor, limit=limit)


@router.post("/jobs/{id}/prune")
def prune_checkpoints(
    platform: Here, user: AsUser, job_id: JobId, keep: Annotated[int, Query(ge=1, lt=2**31)] = 1
) -> Page[Checkpoint]:
    """Remove all checkpoints but the best, the latest, and the newest `keep` that can be resumed. Lists the removed.

    A job that has stopped also loses its restore points.
    """
    with platform.database.write() as session:
        job = job_to_change(session, user, job_id)
        if not Phase(job.phase).is_live:
            drop_restore_points(session, job)
        removed = [Checkpoint.model_validate(row, from_attributes=True) for row in prune(session, job, keep=keep)]
        record(session, user, "job.prune", job.id, project=job.project, detail=plural(len(removed), "checkpoint"))
        if removed:
            add_event(session, job, "Pruned", f"{user.name} removed {plural(len(removed), 'checkpoint')}.")
    erase_dropped(platform.database, job.key)
    with platform.database.read() as session:
        unswept = session.scalars(UNSWEPT_ATTEMPTS.filter_by(job_key=job.key)).all()
    for attempt in unswept:
        sweep_attempt(platform.database, attempt)
    return Page(items=sorted(removed, key=lambda checkpoint: checkpoint.id))
