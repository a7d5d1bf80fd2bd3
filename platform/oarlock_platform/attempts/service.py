"""What the operator is told to do, and what follows from what it saw."""

import hashlib
import logging
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Row, select
from sqlalchemy.orm import Session

from oarlock.spec.fields.units import seconds
from oarlock.wire.base import is_newer_format
from oarlock.wire.plan import Plan
from oarlock.wire.reasons import Cause, Phase, Reason
from oarlock.wire.work import Assignment, Observation, Sight, Work
from oarlock_platform.attempts import deadlines
from oarlock_platform.auth.tokens import pod_token
from oarlock_platform.db.database import announce
from oarlock_platform.db.tables import AttemptRow, JobRow, now
from oarlock_platform.state.attempt_lifecycle import end_attempt, lock_attempt, note_cause
from oarlock_platform.state.callers import Operator
from oarlock_platform.state.phases import move

log = logging.getLogger(__name__)

_MOST_LAUNCHES = 500  # in one answer
_PREPARING = Cause(reason=Reason.PREPARING, message="The pods are getting the code and the data ready.")
_LAUNCHING = Cause(reason=Reason.LAUNCHING, message="Waiting for the pods to start.")


def work_revision(session: Session, _: Operator) -> str:
    """Changes whenever the operator has something new to do."""
    query = select(AttemptRow.id, AttemptRow.ended_at).where(AttemptRow.removed_at.is_(None)).order_by(AttemptRow.id)
    return hashlib.sha256(repr(session.execute(query).all()).encode()).hexdigest()[:16]


def get_work(session: Session, operator: Operator) -> Work:
    revision = work_revision(session, operator)
    query = select(AttemptRow.id, AttemptRow.ended_at, AttemptRow.launched).where(AttemptRow.removed_at.is_(None))
    rows = session.execute(query).all()
    return Work(
        revision=revision,
        wanted=list(_assignments(session, operator)),
        launched=[row.id for row in rows if row.launched and not row.ended_at],
        ended=[row.id for row in rows if row.ended_at],
    )


def _assignments(session: Session, operator: Operator) -> Iterator[Assignment]:
    """A plan that a newer replica made is left to such a one, and must not hold up the others."""
    new = select(AttemptRow.id, AttemptRow.plan).filter_by(removed_at=None, ended_at=None, launched=False)
    for attempt_id, plan in session.execute(new.order_by(AttemptRow.created_at).limit(_MOST_LAUNCHES)):
        try:
            yield Assignment(plan=Plan.model_validate(plan), token=pod_token(operator, attempt_id))
        except ValidationError as error:
            which = "a newer Oarlock. Upgrade this one" if is_newer_format(error) else "another release of Oarlock"
            log.warning("Attempt %s is not launched, since its plan is from %s.", attempt_id, which)


def news_among(session: Session, _: Operator, sights: list[Observation], timeout_seconds: float) -> list[Observation]:
    """Without those that would change nothing, so that a quiet cluster costs one query however large it is."""
    columns = (AttemptRow.id, AttemptRow.began_at, AttemptRow.gpus, AttemptRow.pods, AttemptRow.nodes)
    waiting = (AttemptRow.waiting_reason, AttemptRow.waiting_since, AttemptRow.first_seen_at)
    query = select(*columns, *waiting, JobRow.reason, JobRow.message).join(JobRow)
    query = query.where(AttemptRow.removed_at.is_(None), AttemptRow.ended_at.is_(None), AttemptRow.launched)
    known = {row.id: row for row in session.execute(query)}

    def is_news(seen: Observation) -> bool:
        if (row := known.get(seen.attempt_id)) is None or _has_moved(row, seen):
            return True
        if seen.sight == Sight.RUNNING:
            return row.began_at is None and row.reason != Reason.PREPARING
        cause = seen.cause or _LAUNCHING
        is_told = cause.reason == row.reason == row.waiting_reason and (not seen.cause or cause.message == row.message)
        return not (seen.sight == Sight.PENDING and is_told) or _give_up(row, cause, timeout_seconds) is not None

    return list(filter(is_news, sights))


def _has_moved(attempt: AttemptRow | Row[*tuple[Any, ...]], seen: Observation) -> bool:
    """The scheduler has the last word on where pods go."""
    is_scheduled = attempt.gpus and len(seen.nodes) == attempt.pods
    return bool(is_scheduled and sorted(seen.nodes) != sorted(attempt.nodes))


def observe(session: Session, _: Operator, seen: Observation, *, start_timeout_seconds: float) -> None:
    """Deadlines are judged here and nowhere else: an operator that says nothing ends no attempt."""
    attempt = lock_attempt(session, seen.attempt_id)
    if attempt is None:
        return
    attempt.first_seen_at = attempt.first_seen_at or now()
    if attempt.ended_at is not None:
        _observe_ended(session, attempt, seen)
        return
    attempt.launched |= seen.sight.is_launched
    if _has_moved(attempt, seen):
        attempt.nodes = seen.nodes
    match seen.sight:
        # With a cause, it is a second operator's launch that failed, and says nothing of the first's.
        case Sight.ABSENT | Sight.PARTIAL if attempt.launched and not seen.cause:
            end_attempt(session, attempt, deadlines.LOST)
        case Sight.ABSENT | Sight.PARTIAL | Sight.PENDING:
            _wait(session, attempt, seen.cause, start_timeout_seconds)
        case Sight.RUNNING:
            move(session, attempt.job, Phase.STARTING, _PREPARING)
        case Sight.SUCCEEDED | Sight.FAILED:
            if seen.cause and seen.cause.reason == attempt.reason == Reason.TERMINATED:
                attempt.message = seen.cause.message  # a pod knows that it was stopped, and the operator knows why
            end_attempt(session, attempt, seen.cause)


def _observe_ended(session: Session, attempt: AttemptRow, seen: Observation) -> None:
    if seen.sight == Sight.ABSENT:
        if attempt.removed_at is None:
            attempt.removed_at, attempt.needs_sweep = now(), attempt.is_listed
            announce(session)
        return
    attempt.removed_at = None  # a second operator may have launched it again, from a stale list
    if seen.sight == Sight.FAILED:
        note_cause(attempt, seen.cause)
    if seen.sight != Sight.PARTIAL:
        return  # its pods have not been told yet, so their grace period has not begun
    attempt.stopping_since = attempt.stopping_since or now()
    patience = seconds(attempt.plan["spec"]["gracePeriod"]) + deadlines.REMOVAL_MARGIN_SECONDS
    if not attempt.is_given_up and (now() - attempt.stopping_since).total_seconds() > patience:
        attempt.is_given_up = True
        announce(session)


def _wait(session: Session, attempt: AttemptRow, cause: Cause | None, timeout_seconds: float) -> None:
    if attempt.began_at is not None:
        return
    if cause or attempt.job.reason != Reason.LAUNCHING:  # a trouble that has passed is no longer shown
        move(session, attempt.job, Phase.STARTING, cause or _LAUNCHING)
    cause = cause or _LAUNCHING
    if attempt.waiting_since is None or attempt.waiting_reason != cause.reason:
        attempt.waiting_reason, attempt.waiting_since = cause.reason, now()
    if failure := _give_up(attempt, cause, timeout_seconds):
        end_attempt(session, attempt, failure)


def _give_up(attempt: AttemptRow | Row[*tuple[Any, ...]], cause: Cause, timeout_seconds: float) -> Cause | None:
    return deadlines.give_up(
        cause,
        seconds_for_cause=(now() - (attempt.waiting_since or now())).total_seconds(),
        seconds_in_all=(now() - (attempt.first_seen_at or now())).total_seconds(),
        timeout_seconds=timeout_seconds,
    )
