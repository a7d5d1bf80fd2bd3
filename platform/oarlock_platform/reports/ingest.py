"""Take in a pod's report, from the API or from storage. Reports may repeat, and may come in any order."""

from sqlalchemy import Select, insert, select
from sqlalchemy.orm import Session

from oarlock import layout
from oarlock.text import plural
from oarlock.wire.reasons import Phase
from oarlock.wire.report import Point, Progress, RankLedger, Report, SavedCheckpoint
from oarlock_platform.attempts.lifecycle import lock_attempt, note_cause
from oarlock_platform.auth.callers import Pod
from oarlock_platform.db.tables import AttemptRow, CheckpointRow, JobRow, LedgerRow, LogRow, MetricRow, ReceiptRow, now
from oarlock_platform.errors import AttemptClosedError, ForbiddenError, NotFoundError
from oarlock_platform.jobs.phases import move


def ingest(session: Session, pod: Pod, report: Report) -> None:
    if report.attempt_id != pod.attempt_id:
        raise ForbiddenError("This token is for another attempt.")
    attempt = lock_attempt(session, pod.attempt_id)
    if attempt is None:
        # Not "closed", which stops the pod: a local platform may have come back on another database.
        raise NotFoundError("This platform has no such attempt.")
    if attempt.closed_at is not None:
        raise AttemptClosedError("This attempt is over, and its record is closed.")
    if session.get(ReceiptRow, (attempt.id, report.pod, report.sequence)):
        return
    session.add(ReceiptRow(attempt_id=attempt.id, pod=report.pod, sequence=report.sequence))
    origin = {"job_key": attempt.job_key, "attempt": attempt.number}
    if report.logs:
        lines = [{**origin, "pod": report.pod, **dict(line)} for line in report.logs]
        session.execute(insert(LogRow).execution_options(render_nulls=True), lines)
    if report.metrics:
        session.execute(insert(MetricRow), [{**origin, **dict(point)} for point in report.metrics])
        _update_latest(attempt.job, report.metrics)
    if report.progress:
        _update_progress(session, attempt, report.progress)
    for ledger in report.ledgers:
        _update_ledger(session, attempt, ledger)
    for checkpoint in report.checkpoints:
        add_checkpoint(session, attempt, checkpoint)
    if report.pin and attempt.job.dataset_pin is None:
        attempt.job.dataset_pin = report.pin.model_dump(mode="json")
    note_cause(attempt, report.failure)


def checkpoints_of(attempt: AttemptRow) -> Select[CheckpointRow]:
    return select(CheckpointRow).filter_by(job_key=attempt.job_key, attempt=attempt.number)


def add_checkpoint(session: Session, attempt: AttemptRow, saved: SavedCheckpoint) -> None:
    if session.scalar(checkpoints_of(attempt).filter_by(step=saved.step)):
        return
    uri = f"{attempt.plan['storage']}/{layout.checkpoint_prefix(saved.step)}"
    session.add(CheckpointRow(job_key=attempt.job_key, attempt=attempt.number, uri=uri, **dict(saved)))
    attempt.job.step = max(attempt.job.step, saved.step)


def _update_latest(job: JobRow, points: list[Point]) -> None:
    latest = dict(job.latest_metrics)
    for point in points:
        if point.name not in latest or point.step >= latest[point.name][0]:
            latest[point.name] = [point.step, point.value]
    job.latest_metrics = latest


def _update_progress(session: Session, attempt: AttemptRow, progress: Progress) -> None:
    job = attempt.job
    if attempt.began_at is None:
        attempt.began_at = min(max(progress.began_at, attempt.created_at), now())  # the pod's clock may be off
        move(session, job, Phase.RUNNING, note=f"Training for {plural(progress.total_steps, 'step')}.")
    job.total_steps = progress.total_steps
    if progress.step >= job.step:
        job.step, job.samples_per_second = progress.step, progress.samples_per_second
        job.eta_seconds = None if job.ended_at else progress.eta_seconds


def _update_ledger(session: Session, attempt: AttemptRow, ledger: RankLedger) -> None:
    row = session.get(LedgerRow, (attempt.id, ledger.rank))
    seconds = {str(part): value for part, value in ledger.seconds.items()}
    if row is None:
        session.add(LedgerRow(attempt_id=attempt.id, rank=ledger.rank, seconds=seconds))
    elif sum(seconds.values()) > sum(row.seconds.values()):
        row.seconds = seconds
