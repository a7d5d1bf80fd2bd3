"""`timeout` counts from each attempt's first step, over all attempts since the job was submitted or resumed."""

from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from oarlock.spec.fields.units import seconds
from oarlock.wire.reasons import Cause, Reason
from oarlock_platform.db.database import Database
from oarlock_platform.db.tables import AttemptRow, now
from oarlock_platform.state.attempt_lifecycle import lock_attempt, stop_attempt


def start_clock(attempt: AttemptRow) -> None:
    if attempt.began_at and (timeout := attempt.job.spec.get("timeout")):
        attempt.deadline = attempt.began_at + timedelta(seconds=seconds(timeout) - attempt.job.run_seconds)


def stop_clock(attempt: AttemptRow) -> None:
    if attempt.began_at:
        attempt.job.run_seconds += max(0, ((attempt.ended_at or now()) - attempt.began_at).total_seconds())


def stop_overdue(database: Database) -> None:
    is_live = AttemptRow.closed_at.is_(None) & AttemptRow.ended_at.is_(None)
    with database.read() as session:
        overdue = session.scalars(select(AttemptRow.id).where(is_live, AttemptRow.deadline <= now())).all()
    for attempt_id in overdue:
        with database.write() as session:
            _stop(session, attempt_id)


def _stop(session: Session, attempt_id: str) -> None:
    if attempt := lock_attempt(session, attempt_id):
        job = attempt.job
        message = (
            f"The job has run for its `timeout` of {job.spec['timeout']}. For as long again: oarlock resume {job.id}"
        )
        stop_attempt(session, attempt, Cause(reason=Reason.TIMED_OUT, message=message))
