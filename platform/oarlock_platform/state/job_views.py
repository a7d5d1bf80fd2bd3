"""A job as the API and the pages show it."""

from sqlalchemy.orm import selectinload

from oarlock.spec.credentials import without_credentials
from oarlock.wire.job import Attempt, Job
from oarlock.wire.reasons import Phase
from oarlock_platform.db.tables import AttemptRow, JobRow
from oarlock_platform.state.failure_advice import advice_for
from oarlock_platform.state.time_accounts import goodput, job_ledger

WITH_LEDGERS = selectinload(JobRow.attempts).selectinload(AttemptRow.ledgers)
"""For a query whose jobs will be shown. Without it, each job and each attempt would cost a query."""


def show_job(job: JobRow) -> Job:
    ledger = job_ledger(job)
    return Job(
        id=job.id,
        name=job.name,
        project=job.project,
        owner=job.owner,
        phase=Phase(job.phase),
        reason=job.reason,
        message=job.message,
        traceback=_traceback(job),
        advice=advice_for(job),
        spec=without_credentials(job.spec),
        step=job.step,
        total_steps=job.total_steps,
        samples_per_second=job.samples_per_second,
        eta_seconds=job.eta_seconds,
        metrics={name: value for name, (_, value) in sorted(job.latest_metrics.items())},
        not_finite=_not_finite(job),
        attempts=[_show_attempt(attempt) for attempt in job.attempts],
        ledger=ledger,
        goodput=goodput(ledger),
        findings=job.findings,
        created_at=job.created_at,
        ended_at=job.ended_at,
    )


def _not_finite(job: JobRow) -> list[str]:
    facts = (job.attempts[-1].facts if job.attempts else None) or {}
    return [item["name"] for item in facts.get("script", {}).get("notFinite", ())]


def _traceback(job: JobRow) -> str | None:
    last = job.attempts[-1] if job.attempts else None
    return last.traceback if last and (job.phase, job.reason) == (Phase.FAILED, last.reason) else None


def _show_attempt(attempt: AttemptRow) -> Attempt:
    return Attempt(
        number=attempt.number,
        placement=attempt.plan["placement"],
        storage=attempt.plan["storage"],
        created_at=attempt.created_at,
        ended_at=attempt.ended_at,
        first_step=attempt.first_step,
        last_step=attempt.last_step,
        is_closed=attempt.closed_at is not None,
        reason=attempt.reason,
        message=attempt.message,
    )
