"""Finish a deletion. The row goes last, so that a purge that fails or is interrupted is tried again."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from oarlock.store import layout, open_store
from oarlock_platform.context import Platform
from oarlock_platform.db.tables import AttemptRow, JobRow
from oarlock_platform.team.projects import all_projects

DELETED_JOBS = select(JobRow.key).where(JobRow.deleted_at.is_not(None))


def erase_job(platform: Platform, key: int) -> None:
    with platform.database.read() as session:
        job = session.get(JobRow, key)
        if job is None or job.deleted_at is None:  # SQLite may have given the key to a new job
            return
        if not all(attempt.closed_at for attempt in job.attempts) or not all(pod.removed_at for pod in job.pods):
            return
        # From the plans, since the platform may have been given other storage since.
        roots = {
            attempt.plan["storage"].removesuffix(layout.attempt_prefix(job.id, attempt.number))
            for attempt in job.attempts
        }
        archives = _own_code(session, platform, job) if job.purge else set()
    for root in roots if job.purge else ():
        open_store(root).delete(layout.job_prefix(job.id))
    for uri in archives:
        parent, _, name = uri.rpartition("/")
        open_store(parent).remove([name])
    with platform.database.write() as session:
        session.execute(delete(JobRow).where(JobRow.id == job.id))


def _own_code(session: Session, platform: Platform, job: JobRow) -> set[str]:
    """The archives that the job has used, and that no other job of its project has."""
    archives = {uri for attempt in job.attempts if (uri := attempt.plan.get("code"))}
    if code := job.spec.get("code"):
        store = platform.store_of(all_projects(session)[job.project])
        archives.add(store.uri(layout.code(code.removeprefix("sha256:"))))
    others = select(JobRow.key).where(JobRow.project == job.project, JobRow.key != job.key, ~JobRow.purge)
    theirs = select(AttemptRow.id).where(AttemptRow.job_key.in_(others))

    def is_shared(uri: str) -> bool:
        code = f"sha256:{uri.rpartition('/')[2].partition('.')[0]}"
        uses = (
            others.where(JobRow.spec["code"].as_string() == code),
            theirs.where(AttemptRow.plan["code"].as_string() == uri),
        )
        return any(session.scalar(select(query.exists())) for query in uses)

    return {uri for uri in archives if not is_shared(uri)}
