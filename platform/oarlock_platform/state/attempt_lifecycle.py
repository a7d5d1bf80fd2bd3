"""Changes to an attempt. All are made under its job's lock."""

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session
from sqlalchemy.orm.attributes import set_committed_value

from oarlock.wire.reasons import Cause, Phase, Reason, root_cause
from oarlock_platform.db.database import announce
from oarlock_platform.db.tables import AttemptRow, JobRow, now
from oarlock_platform.state.phases import move

_JOB_KEY = select(AttemptRow.job_key).where(AttemptRow.id == bindparam("id")).scalar_subquery()
_LOCK = select(JobRow).where(JobRow.key == _JOB_KEY).with_for_update()
_ATTEMPT = select(AttemptRow).where(AttemptRow.id == bindparam("id"))


def lock_attempt(session: Session, attempt_id: str) -> AttemptRow | None:
    if (job := session.scalar(_LOCK, {"id": attempt_id})) is None:
        return None
    # Read only now, so that it shows what the lock's last holder wrote.
    attempt = session.scalars(_ATTEMPT, {"id": attempt_id}).one()
    set_committed_value(attempt, "job", job)
    return attempt


def cause_of(attempt: AttemptRow) -> Cause | None:
    if not attempt.reason:
        return None
    return Cause(
        reason=Reason(attempt.reason),
        message=attempt.message or "",
        time=attempt.cause_time,
        traceback=attempt.traceback,
    )


def note_cause(attempt: AttemptRow, cause: Cause | None) -> None:
    if attempt.closed_at is None and (root := root_cause(cause_of(attempt), cause)):
        attempt.reason, attempt.message, attempt.cause_time = root.reason, root.message, root.time
        attempt.traceback = root.traceback


def end_attempt(session: Session, attempt: AttemptRow, cause: Cause | None) -> None:
    """Stop wanting the attempt. The operator removes it, and then it is closed."""
    note_cause(attempt, cause)
    if attempt.ended_at is None:
        attempt.ended_at = now()
        announce(session)


def stop_attempt(session: Session, attempt: AttemptRow, cause: Cause) -> None:
    """The platform's own decision. The job says why while it saves, and the restart policy says what follows."""
    if attempt.ended_at is None:
        end_attempt(session, attempt, cause.at(now()))
        move(session, attempt.job, Phase(attempt.job.phase), cause)
