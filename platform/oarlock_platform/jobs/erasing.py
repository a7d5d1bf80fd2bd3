"""Finish a deletion. The row goes last, so that a purge that fails or is interrupted is tried again."""

from sqlalchemy import delete, select

from oarlock import layout
from oarlock.store import open_store
from oarlock_platform.db.database import Database
from oarlock_platform.db.tables import JobRow


def deleted_jobs(database: Database) -> list[int]:
    with database.read() as session:
        return list(session.scalars(select(JobRow.key).where(JobRow.deleted_at.is_not(None))))


def erase_job(database: Database, key: int) -> None:
    with database.read() as session:
        job = session.get(JobRow, key)
        if job is None or job.deleted_at is None:  # SQLite may have given the key to a new job
            return
        if not all(attempt.removed_at and attempt.closed_at for attempt in job.attempts):
            return
        # From the plans, since the platform may have been given other storage since.
        roots = {
            attempt.plan["storage"].removesuffix(layout.attempt_prefix(job.id, attempt.number))
            for attempt in job.attempts
        }
    for root in roots if job.purge else ():
        open_store(root).delete(layout.job_prefix(job.id))
    with database.write() as session:
        session.execute(delete(JobRow).where(JobRow.id == job.id))
