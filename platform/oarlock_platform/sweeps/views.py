"""A sweep as the API and the pages show it. Each view costs a few queries, however many trials there are."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from oarlock._internal import formatting
from oarlock.spec.credentials import without_credentials
from oarlock.wire.job import Page
from oarlock.wire.reasons import Phase, Reason
from oarlock.wire.sweep import Sweep, Trial, TrialCurve
from oarlock_platform.db.sweep_tables import SweepRow
from oarlock_platform.db.tables import JobRow, MetricRow
from oarlock_platform.errors import NotFoundError
from oarlock_platform.paging import page
from oarlock_platform.state.callers import User
from oarlock_platform.state.trials import NO_METRIC, OTHER_METRICS, Record, TrialRecord, ranked, read_sweep
from oarlock_platform.sweeps.lookups import find_sweep, has_label, is_found_by, visible_sweeps
from oarlock_platform.sweeps.mistakes import RESULTS


def get_sweep(session: Session, user: User, sweep_id: str) -> Sweep:
    return show_sweep(session, find_sweep(session, user, sweep_id))


def list_sweeps(
    session: Session,
    user: User,
    *,
    limit: int,
    cursor: int | None,
    search: str = "",
    labels: Sequence[str] = (),
    **columns: str | None,
) -> Page[Sweep]:
    query = visible_sweeps(user).filter_by(**{column: value for column, value in columns.items() if value is not None})
    query = query.where(*map(has_label, labels))
    if search:
        query = query.where(is_found_by(search))
    if cursor is not None:
        query = query.where(SweepRow.key < cursor)
    rows = session.scalars(query.order_by(SweepRow.key.desc()).limit(limit + 1)).all()
    return page(rows, limit, show=lambda row: show_sweep(session, row), cursor=lambda row: row.key)


def sweep_with_trials(session: Session, user: User, sweep_id: str) -> tuple[Sweep, list[Trial]]:
    """The trials are in the order of the leaderboard."""
    record = read_sweep(session, find_sweep(session, user, sweep_id))
    trials = leaderboard(session, record)
    return _show(record, trials), trials


def list_trials(session: Session, user: User, sweep_id: str, *, limit: int, cursor: int | None) -> Page[Trial]:
    trials, first = sweep_with_trials(session, user, sweep_id)[1], cursor or 0
    return Page(items=trials[first : first + limit], next=str(first + limit) if first + limit < len(trials) else None)


def best_trial(session: Session, user: User, sweep_id: str) -> Trial:
    if (best := (sweep := get_sweep(session, user, sweep_id)).best) is None:
        yet = " yet" * (sweep.phase == Phase.RUNNING)
        raise NotFoundError(f"No trial of {sweep.id} has a score{yet}. See: oarlock status {sweep.id}")
    return best


def show_sweep(session: Session, sweep: SweepRow) -> Sweep:
    record = read_sweep(session, sweep)
    return _show(record, leaderboard(session, record))


def leaderboard(session: Session, record: Record) -> list[Trial]:
    return [_show_trial(trial, score) for trial, score in ranked(session, record)]


def _show_trial(trial: TrialRecord, score: float | None) -> Trial:
    row, reason, message = trial.row, trial.row.reason, trial.row.message
    if trial.failure:
        reason, message = failure_of(trial)
    step, total_steps = row.step or 0, row.total_steps
    if trial.sweep.is_script and row.key:
        step, total_steps = trial.latest[0] if trial.latest else 0, trial.sweep.section.steps
    return Trial(
        number=trial.number,
        values=row.values,
        job_id=row.id,
        state=trial.state,
        phase=row.phase,
        reason=reason,
        message=message,
        step=step,
        total_steps=total_steps,
        score=score,
        rung_scores=trial.rung_scores,
    )


def failure_of(trial: TrialRecord) -> tuple[str, str]:
    """A reason and a message, also for one that has not failed as a job and is of no use as a trial."""
    metric = trial.sweep.metric
    if trial.failure in (NO_METRIC, OTHER_METRICS):
        return NO_METRIC, f"It ended and never reported {metric}. Its metrics are: {metric_names(trial)}."
    if trial.failure == Reason.DIVERGED and trial.divergence:
        return Reason.DIVERGED, trial.divergence
    return trial.row.reason, trial.row.message or ""


def metric_names(trial: TrialRecord) -> str:
    return ", ".join(sorted(trial.row.latest_metrics)[:10]) or "none"


def _show(record: Record, trials: list[Trial]) -> Sweep:
    row = record.row
    is_saving = any(trial.is_saving for trial in record.trials)
    best, message = next((trial for trial in trials if trial.score is not None), None), row.message
    if row.phase == Phase.SUCCEEDED and best and best.score is not None:  # a trial may be resumed or deleted later
        score = formatting.metric(record.metric or "", best.score, row.spec)
        message = f"Trial {best.number} ({best.job_id}) is the best, with {record.metric} {score}."
    return Sweep(
        **{name: getattr(row, name) for name in ("id", "name", "project", "owner", "phase", "reason")},
        message=message,
        advice=_advice(row),
        spec=without_credentials(row.spec),
        metric=record.metric,
        mode=record.mode,
        rungs=row.rungs,
        trials=len(trials),
        counts=Counter(str(trial.state) for trial in trials),
        best=best,
        trained_runs=round(sum(map(_share_trained, record.trials)), 6),
        is_settled=row.phase != Phase.RUNNING and not is_saving,
        created_at=row.created_at,
        ended_at=row.ended_at,
    )


def _share_trained(trial: TrialRecord) -> float:
    if trial.sweep.is_script and (trial.row.phase, trial.row.reason) == (Phase.SUCCEEDED, None):
        return 1
    if trial.latest and (length := trial.sweep.section.steps):
        return min(trial.latest[0] / length, 1)
    return min(trial.row.step / trial.row.total_steps, 1) if trial.row.total_steps else 0


def _advice(sweep: SweepRow) -> str | None:
    if sweep.phase != Phase.FAILED:
        return None
    if sweep.reason == NO_METRIC:
        fix = "Report it with `oarlock.report.metrics`" if sweep.spec.get("command") else "Add validation samples"
        return f"{fix}, or correct `checkpoint.metric`. Then `oarlock run` it again."
    if sweep.reason in RESULTS or sweep.reason == Reason.CANCELLED:
        return f"See `oarlock status {sweep.id}` for each trial's end. Then `oarlock run` it with other values."
    if sweep.reason == Reason.BAD_CODE and sweep.spec.get("code"):
        return f"Fix the code, go to its folder, and run `oarlock resume {sweep.id} --set code=.`."
    return f"Once the cause is fixed, run `oarlock resume {sweep.id}`. Add `--set FIELD=VALUE` to change all trials."


def trial_curves(
    session: Session, user: User, sweep_id: str, *, name: str | None = None, points: int = 100
) -> list[TrialCurve]:
    """Of a longer curve, the newest point in each of `points` stretches."""
    record = read_sweep(session, find_sweep(session, user, sweep_id))
    trials = {trial.row.key: trial.row for trial in record.trials}
    theirs = select(JobRow.key).where(JobRow.sweep_id == sweep_id, JobRow.deleted_at.is_(None))
    wanted = MetricRow.job_key.in_(theirs) & (MetricRow.name == (name or record.metric))
    widths = select(MetricRow.job_key, (func.max(MetricRow.step) // points + 1).label("width"))
    stretch = widths.where(wanted).group_by(MetricRow.job_key).subquery()
    kept = select(func.max(MetricRow.id)).join(stretch, stretch.c.job_key == MetricRow.job_key).where(wanted)
    kept = kept.group_by(MetricRow.job_key, MetricRow.step // stretch.c.width).correlate(None)
    query = select(MetricRow.job_key, MetricRow.step, MetricRow.value).where(MetricRow.id.in_(kept))
    curves = []
    for key, found in groupby(session.execute(query.order_by(MetricRow.job_key, MetricRow.step)), lambda row: row[0]):
        _, steps, values = zip(*found, strict=True)
        total = record.section.steps or trials[key].total_steps
        job = {"number": trials[key].number, "job_id": trials[key].id, "total_steps": total}
        curves.append(TrialCurve(**job, steps=list(steps), values=list(values)))
    return curves
