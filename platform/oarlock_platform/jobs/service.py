import secrets
from pathlib import Path

from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session, selectinload

from oarlock.errors import FieldProblem, SpecError
from oarlock.spec import JobSpec
from oarlock.wire.job import Job, Page
from oarlock.wire.reasons import Cause, Phase, Reason
from oarlock_platform.attempts.lifecycle import end_attempt
from oarlock_platform.auth.callers import User
from oarlock_platform.db.database import announce
from oarlock_platform.db.tables import AttemptRow, JobRow, now
from oarlock_platform.errors import ConflictError
from oarlock_platform.jobs.phases import add_event, move
from oarlock_platform.jobs.queries import find_job, visible_jobs
from oarlock_platform.jobs.views import show_job
from oarlock_platform.paging import page

_LETTERS = "bcdfghjkmnpqrstvwxz"


def submit_job(session: Session, user: User, spec: JobSpec, *, idempotency_key: str | None, local_paths: bool) -> Job:
    _check_dataset_path(spec, local_paths)
    job = JobRow(
        id=_new_id(),
        name=spec.name,
        project=user.project,
        owner=user.name,
        idempotency_key=idempotency_key,
        spec=spec.model_dump(mode="json"),
        phase=Phase.QUEUED,
        reason=Reason.SUBMITTED,
        message="The job is in the queue.",
    )
    try:
        with session.begin_nested():
            session.add(job)
    except IntegrityError:
        if idempotency_key is None:
            raise
        return _replay(session, user, spec, idempotency_key)
    add_event(session, job, Reason.SUBMITTED, f"Submitted by {user.name}.")
    announce(session)
    return show_job(job)


def get_job(session: Session, user: User, job_id: str) -> Job:
    return show_job(find_job(session, user, job_id))


def list_jobs(
    session: Session, user: User, *, limit: int, cursor: int | None, name: str | None = None, phase: Phase | None = None
) -> Page[Job]:
    query = visible_jobs(user).options(selectinload(JobRow.attempts).selectinload(AttemptRow.ledgers))
    if name is not None:
        query = query.where(JobRow.name == name)
    if phase is not None:
        query = query.where(JobRow.phase == phase)
    if cursor is not None:
        query = query.where(JobRow.key < cursor)
    rows = session.scalars(query.order_by(JobRow.key.desc()).limit(limit + 1)).all()
    return page(rows, limit, show=show_job, cursor=lambda job: job.key)


def cancel_job(session: Session, user: User, job_id: str) -> Job:
    job = find_job(session, user, job_id, lock=True)
    if job.phase in (Phase.SUCCEEDED, Phase.FAILED):
        raise ConflictError(f"Job {job.id} has already {job.phase.lower()}, so there is nothing to cancel.")
    cause = Cause(reason=Reason.CANCELLED, message=f"Cancelled by {user.name}. Submit the job again to start over.")
    for attempt in job.attempts:
        end_attempt(session, attempt, cause)
    move(session, job, Phase.CANCELLED, cause)
    return show_job(job)


def delete_job(session: Session, user: User, job_id: str, *, purge: bool) -> int:
    """Hide the job, and return its key. `erase_job` does the rest, once the job's pods are gone."""
    job = find_job(session, user, job_id, lock=True)
    if not Phase(job.phase).is_final:
        raise ConflictError(f"Job {job.id} is {job.phase.lower()}. Cancel it before you delete it.")
    job.deleted_at, job.purge, job.idempotency_key = now(), purge, None
    return job.key


def _new_id() -> str:
    """Starts with a letter, as the name of a Kubernetes Service must. With no vowels, it spells no word."""
    return secrets.choice(_LETTERS) + "".join(secrets.choice(_LETTERS + "23456789") for _ in range(9))


def _replay(session: Session, user: User, spec: JobSpec, idempotency_key: str) -> Job:
    earlier = visible_jobs(user).where(JobRow.owner == user.name, JobRow.idempotency_key == idempotency_key)
    job = session.scalars(earlier).one()
    if job.spec != spec.model_dump(mode="json"):
        raise ConflictError(f"That Idempotency-Key was used for job {job.id}, which has another spec. Use a new key.")
    return show_job(job)


def _check_dataset_path(spec: JobSpec, local_paths: bool) -> None:
    if not spec.dataset.is_local:
        return
    if not local_paths:
        suggestion = "Submit with the CLI, which uploads the folder, or give an s3:// prefix."
        raise SpecError(FieldProblem("dataset.uri", "is a local path, which this platform cannot read", suggestion))
    if not Path(spec.dataset.uri).is_absolute():
        raise SpecError(FieldProblem("dataset.uri", "is a relative path", "Give the whole path, from /."))
