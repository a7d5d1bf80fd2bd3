"""Every lookup starts from the jobs that the caller may see."""

import re

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from oarlock.wire.job import JOB_ID_PATTERN
from oarlock.wire.team import Role
from oarlock_platform.db.tables import JobRow
from oarlock_platform.errors import NotFoundError
from oarlock_platform.state.callers import User


def visible_jobs(user: User) -> Select[JobRow]:
    query = select(JobRow).where(JobRow.deleted_at.is_(None))
    return query if user.is_admin else query.where(JobRow.project.in_(user.roles))


def find_job(session: Session, user: User, job_id: str) -> JobRow:
    return _one(session, visible_jobs(user), job_id)


def job_to_change(session: Session, user: User, job_id: str) -> JobRow:
    """Locked, and only for a member."""
    job = _one(session, visible_jobs(user).with_for_update(), job_id)
    user.require(Role.MEMBER, job.project)
    return job


def _one(session: Session, query: Select[JobRow], job_id: str) -> JobRow:
    job = session.scalar(query.where(JobRow.id == job_id)) if re.fullmatch(JOB_ID_PATTERN, job_id) else None
    if job is None:
        raise NotFoundError(f"There is no job with the id {job_id[:100]!r}.")
    return job
