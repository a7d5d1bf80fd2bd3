"""What a sweep does to its trials, and their scores at its rungs. The caller holds the job's lock."""

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from oarlock._internal.formatting import metric as shown
from oarlock.wire.plan import RungScore, rung_step
from oarlock.wire.reasons import Cause, Phase, Reason
from oarlock_platform.db.sweep_tables import SweepRow, TrialRow
from oarlock_platform.db.tables import JobRow, MetricRow, now
from oarlock_platform.state.attempt_lifecycle import end_attempt
from oarlock_platform.state.checkpoint_records import best_score
from oarlock_platform.state.job_timeout import stop_clock
from oarlock_platform.state.phases import move
from oarlock_platform.state.restore_points import leave_memory

_ENDS = (Phase.SUCCEEDED, Phase.FAILED, Phase.CANCELLED)


def promote(session: Session, job: JobRow, stop_at: float | None, message: str) -> None:
    """Queue a suspended trial again, up to that share of its run, or to its end."""
    if job.phase != Phase.SUSPENDED:
        return
    for last in job.attempts[-1:]:
        if not last.is_listed:
            last.closed_at = None
    leave_memory(job)
    job.stop_at, job.failures, job.setbacks = stop_at, 0, 0
    move(session, job, Phase.QUEUED, Cause(reason=Reason.PROMOTED, message=message))


def release_trial(session: Session, job: JobRow) -> None:
    """As a user resumes it. If it is at its rung, or its sweep has left it or has ended, it trains to its end."""
    has_ended = session.scalar(select(SweepRow.phase).filter_by(id=job.sweep_id)) in _ENDS
    if has_ended or is_at_rung(job) or job.reason in (Reason.REACHED_RUNG, Reason.STOPPED_BY_SWEEP):
        job.stop_at = None
    session.execute(update(TrialRow).filter_by(job_key=job.key).values(is_held=False))


def is_at_rung(job: JobRow) -> bool:
    return any(item["share"] == job.stop_at for item in job.rung_scores)


def stop_trial(session: Session, job: JobRow, message: str) -> None:
    _stop(session, job, Phase.CANCELLED, Cause(reason=Reason.STOPPED_BY_SWEEP, message=message))


def pause_script(session: Session, job: JobRow, message: str) -> None:
    """A script knows nothing of rungs, so it is stopped a little after one, as by `oarlock suspend`."""
    if Phase(job.phase).is_live:
        for attempt in (attempt for attempt in job.attempts if attempt.closed_at is None):
            stop_clock(attempt)
        _stop(session, job, Phase.SUSPENDED, Cause(reason=Reason.REACHED_RUNG, message=message))


def note_scores(session: Session, job: JobRow, *, step: int, has_succeeded: bool) -> None:
    """As an attempt of a trial that trains has ended in order, at that step. Extending it changes no score."""
    has_ended_before = any(item["share"] == 1 for item in job.rung_scores)
    if not (job.sweep_id or job.rungs or job.stop_at) or has_ended_before or not (total := job.total_steps):
        return
    metric = job.spec["checkpoint"].get("metric")
    points = select(MetricRow.value).filter_by(job_key=job.key, name=metric).order_by(MetricRow.id.desc()).limit(1)
    steps = {share: at for share in job.rungs if (at := rung_step(share, total)) <= step}
    if job.stop_at and not has_succeeded:
        steps[job.stop_at] = step  # which is later than its share says, if a resume has shortened the run
    if has_succeeded:
        steps[1.0] = step
    scores = {share: session.scalar(points.filter_by(step=at)) for share, at in steps.items()}
    if has_succeeded and step < total:
        scores[1.0] = best_score(session, job, up_to=step)
    _store(job, [RungScore(share=share, step=at, score=scores[share]) for share, at in steps.items()])


def note_script_scores(session: Session, job: JobRow, metric: str, length: int) -> None:
    """A rung's score is the first that the script reports at or after its step. `length` is its last step."""
    points = select(MetricRow.step, MetricRow.value).filter_by(job_key=job.key, name=metric).limit(1)
    scores = {item.share: item for item in map(RungScore.model_validate, job.rung_scores)}
    for share in (share for share in job.rungs if share not in scores):
        query = points.where(MetricRow.step >= rung_step(share, length)).order_by(MetricRow.step, MetricRow.id)
        if (found := session.execute(query).first()) is None:
            break
        scores[share] = RungScore(share=share, step=found.step, score=found.value)
    if job.phase == Phase.SUCCEEDED:
        step, score = job.latest_metrics.get(metric, (job.step, None))
        scores[1.0] = RungScore(share=1.0, step=step, score=score)
    _store(job, list(scores.values()))


def reached_rung(job: JobRow, step: int) -> Cause:
    metric = job.spec["checkpoint"].get("metric", "")
    score = next((item["score"] for item in job.rung_scores if item["share"] == job.stop_at), None)
    result = f", with {metric} {shown(metric, score, job.spec)}" if score is not None else ""
    where = f"step {step:,} of {job.total_steps:,}" if job.total_steps else f"step {step:,}"
    return Cause(reason=Reason.REACHED_RUNG, message=f"Paused at {where}{result}. It goes on if its sweep promotes it.")


def _stop(session: Session, job: JobRow, phase: Phase, cause: Cause) -> None:
    for attempt in job.attempts:
        end_attempt(session, attempt, cause.at(now()))
    move(session, job, phase, cause)


def _store(job: JobRow, scores: list[RungScore]) -> None:
    stored = [item.model_dump(mode="json") for item in sorted(scores, key=lambda item: item.share)]
    if stored != job.rung_scores:
        job.rung_scores = stored
