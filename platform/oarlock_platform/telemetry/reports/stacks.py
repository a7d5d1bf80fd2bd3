"""Asks a job's pods for their ranks' stacks. Nothing can call a pod, so the request rides on answers to its calls."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from oarlock.wire.job import RankStacks
from oarlock.wire.reasons import Phase
from oarlock.wire.report import Stacks
from oarlock_platform.db.tables import AttemptRow, StacksRow, now
from oarlock_platform.errors import ConflictError
from oarlock_platform.state.callers import User
from oarlock_platform.state.job_queries import job_to_change


class StacksRequest(NamedTuple):
    attempt_id: str
    number: int
    processes: int


def ask_for_stacks(session: Session, user: User, job_id: str, *, wait_seconds: float) -> StacksRequest:
    job = job_to_change(session, user, job_id)
    attempt = job.attempts[-1] if job.attempts else None
    if attempt is None or attempt.closed_at or job.phase == Phase.QUEUED:
        raise ConflictError(f"Job {job.id} is {job.phase}, so it has no processes. See: oarlock logs {job.id}")
    attempt.stacks_request += 1
    attempt.stacks_wanted_until = now() + timedelta(seconds=wait_seconds)
    in_pod = 1 if attempt.plan["spec"].get("launch") == "perPod" else attempt.plan["placement"]["ranksPerNode"]
    return StacksRequest(attempt.id, attempt.stacks_request, attempt.pods * in_pod)


def open_request(attempt: AttemptRow) -> int | None:
    is_wanted = attempt.stacks_wanted_until is not None and now() < attempt.stacks_wanted_until
    return attempt.stacks_request if is_wanted else None


def take_stacks(session: Session, attempt: AttemptRow, answers: list[Stacks]) -> None:
    ranks = attempt.pods * attempt.plan["placement"]["ranksPerNode"] if answers else 0
    for rank, answer in {answer.rank: answer for answer in answers if answer.rank < ranks}.items():
        session.merge(StacksRow(attempt_id=attempt.id, rank=rank, request=answer.request, text=answer.text))


def answers_to(session: Session, request: StacksRequest) -> list[RankStacks]:
    """An answer to someone else's later request is as good."""
    query = select(StacksRow).where(StacksRow.attempt_id == request.attempt_id, StacksRow.request >= request.number)
    return [RankStacks(rank=row.rank, text=row.text) for row in session.scalars(query.order_by(StacksRow.rank))]
