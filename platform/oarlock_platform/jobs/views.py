"""A job as the API and the pages show it."""

from statistics import fmean

from oarlock.wire.job import Attempt, Job
from oarlock.wire.reasons import LedgerPart, Phase
from oarlock_platform.db.tables import AttemptRow, JobRow, now


def show_job(job: JobRow) -> Job:
    return Job(
        id=job.id,
        name=job.name,
        project=job.project,
        phase=Phase(job.phase),
        reason=job.reason,
        message=job.message,
        spec=job.spec,
        step=job.step,
        total_steps=job.total_steps,
        samples_per_second=job.samples_per_second,
        eta_seconds=job.eta_seconds,
        metrics={name: value for name, (_, value) in sorted(job.latest_metrics.items())},
        attempts=[_show_attempt(attempt) for attempt in job.attempts],
        ledger=_ledger(job),
        created_at=job.created_at,
        ended_at=job.ended_at,
    )


def _show_attempt(attempt: AttemptRow) -> Attempt:
    return Attempt(
        number=attempt.number,
        placement=attempt.plan["placement"],
        storage=attempt.plan["storage"],
        created_at=attempt.created_at,
        ended_at=attempt.ended_at,
        closed=attempt.closed_at is not None,
        reason=attempt.reason,
        message=attempt.message,
    )


def _ledger(job: JobRow) -> dict[LedgerPart, float]:
    """The platform's clock gives the time before the first step. The mean over ranks gives the rest."""
    end = job.ended_at or now()
    seconds = dict.fromkeys(LedgerPart, 0.0)
    admitted = job.attempts[0].created_at if job.attempts else end
    seconds[LedgerPart.QUEUED] = (admitted - job.created_at).total_seconds()
    for attempt in job.attempts:
        seconds[LedgerPart.STARTING] += ((attempt.began_at or end) - attempt.created_at).total_seconds()
        for part in LedgerPart if attempt.ledgers else ():
            seconds[part] += fmean(row.seconds.get(part, 0.0) for row in attempt.ledgers)
    if job.ended_at:
        # After the last report, a job that succeeded was only shutting down.
        rest = LedgerPart.STARTING if job.phase == Phase.SUCCEEDED else LedgerPart.LOST
        seconds[rest] += max(0.0, (end - job.created_at).total_seconds() - sum(seconds.values()))
    return {part: round(max(0.0, value), 3) for part, value in seconds.items()}
