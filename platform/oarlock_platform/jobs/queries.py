"""Every lookup starts from the jobs that the caller may see."""

import re

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from oarlock.wire.job import JOB_ID_PATTERN
from oarlock_platform.auth.callers import User
from oarlock_platform.db.tables import JobRow
from oarlock_platform.errors import NotFoundError


def visible_jobs(user: User) -> Select[JobRow]:
    return select(JobRow).where(JobRow.project == user.project, JobRow.deleted_at.is_(None))


def find_job(session: Session, user: User, job_id: str, *, lock: bool = False) -> JobRow:
    query = visible_jobs(user).where(JobRow.id == job_id)
    job = session.scalar(query.with_for_update() if lock else query) if re.fullmatch(JOB_ID_PATTERN, job_id) else None
    if job is None:
        raise NotFoundError(f"There is no job with the id {job_id[:100]!r}.")
    return job
