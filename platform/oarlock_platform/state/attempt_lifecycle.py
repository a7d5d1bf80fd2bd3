"""Changes to an attempt. All are made under its job's lock."""

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session
from sqlalchemy.orm.attributes import set_committed_value

from oarlock.wire.reasons import Cause, Phase, Reason, root_cause
from oarlock_platform.db.database import announce
from oarlock_platform.db.tables import AttemptRow, JobRow, PodRow, now
from oarlock_platform.state.phases import move
from oarlock_platform.state.pods import retire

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


def lock_pod(session: Session, pod_id: str) -> tuple[PodRow, AttemptRow] | None:
    """With the newest attempt that it has a place in."""
    job_key = select(PodRow.job_key).filter_by(id=pod_id).scalar_subquery()
    if (job := session.scalar(select(JobRow).where(JobRow.key == job_key).with_for_update())) is None:
        return None
    pod = next(pod for pod in job.pods if pod.id == pod_id)
    attempt = session.get_one(AttemptRow, pod.attempt_id)
    set_committed_value(attempt, "job", job)
    return pod, attempt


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
    causes = [known for known in (cause_of(attempt), cause) if known]
    # Once a node has fallen silent, a script may fail in any way, and that must not count against the job.
    if lost := next((known for known in causes if known.reason == Reason.LOST and known.time), None):
        causes = [lost, *(known for known in causes if known.time and lost.time and known.time < lost.time)]
    if attempt.closed_at is None and (root := root_cause(*causes)):
        attempt.reason, attempt.message, attempt.cause_time = root.reason, root.message, root.time
        attempt.traceback = root.traceback


def end_attempt(session: Session, attempt: AttemptRow, cause: Cause | None, *, keep_pods: bool = False) -> None:
    """Stop wanting the attempt. Its pods save, and then wait for the next or are removed. Then it is closed."""
    note_cause(attempt, cause)
    if attempt.ended_at is None:
        attempt.ended_at = now()
        announce(session)
    if not keep_pods and attempt.closed_at is None:
        retire(session, attempt.job.pods)


def stop_attempt(session: Session, attempt: AttemptRow, cause: Cause, *, keep_pods: bool = False) -> None:
    """The platform's own decision. The job says why while it saves, and the restart policy says what follows."""
    is_first = attempt.ended_at is None
    end_attempt(session, attempt, cause.at(cause.time), keep_pods=keep_pods)
    if is_first:
        move(session, attempt.job, Phase(attempt.job.phase), cause)
