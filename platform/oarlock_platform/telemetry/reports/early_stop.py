"""A script's `earlyStop`. The script knows nothing of it, so the platform counts its scores and has it stopped.

Many scripts save only at their end. So it is stopped only once a snapshot holds a save from its best score or later.
"""

from sqlalchemy import select
from sqlalchemy.orm import Session

from oarlock._internal.formatting import metric as shown
from oarlock._internal.formatting import plural
from oarlock.spec.fields.training import EarlyStop, mode_for
from oarlock.wire.manifest import Patience
from oarlock.wire.reasons import Cause, Reason
from oarlock.wire.report import Facts, Report
from oarlock_platform.db.tables import AttemptRow, JobRow, MetricRow
from oarlock_platform.state.attempt_lifecycle import stop_attempt
from oarlock_platform.telemetry.reports.size_limits import say_once


def stop_if_not_improving(session: Session, attempt: AttemptRow, report: Report) -> None:
    job = attempt.job
    if attempt.ended_at or not job.spec.get("earlyStop"):
        return
    wanted = EarlyStop.model_validate(job.spec["earlyStop"])
    name = wanted.metric or ""
    if name not in job.latest_metrics:
        _say_if_misnamed(session, job, wanted, report)
        return
    if not report.facts and all(point.name != name for point in report.metrics):
        return
    query = select(MetricRow.step, MetricRow.value, MetricRow.time, MetricRow.attempt)
    points = session.execute(query.filter_by(job_key=job.key, name=name).order_by(MetricRow.step, MetricRow.id)).all()
    patience = Patience(metric=name, mode=mode_for(name, wanted.mode))
    for point in points:
        patience = patience.after(point.step, point.value, wanted.min_delta)
    # After a restart, only its next score shows from which step it goes on.
    if patience.evaluations < wanted.patience or points[-1].attempt != attempt.number:
        return
    before = points[: -patience.evaluations - 1]
    script = Facts.model_validate(attempt.facts or {}).script
    since = f"{name} has not improved in {plural(patience.evaluations, 'evaluation')}"
    # A script may save just before it reports, so a save counts if it follows the score before the best.
    if script and script.saved_at and (not before or script.saved_at > before[-1].time):
        best = (max if patience.mode == "max" else min)(points, key=lambda point: point.value)
        message = f"Stopped early at step {points[-1].step:,}: {since}."
        message += f" The best was {shown(name, best.value, job.spec)}, at step {best.step:,}."
        stop_attempt(session, attempt, Cause(reason=Reason.STOPPED_EARLY, message=message))
    else:
        message = f"{since}. The script is stopped once a model that it has saved at its best or later is stored."
        say_once(session, job, "WaitingForSave", message)


def _say_if_misnamed(session: Session, job: JobRow, wanted: EarlyStop, report: Report) -> None:
    other = next((point.name for point in report.metrics if point.name.startswith("val/")), None)
    later = select(MetricRow.id).filter_by(job_key=job.key, name=other).offset(wanted.patience).limit(1)
    if other and session.scalar(later):
        names = ", ".join(sorted(job.latest_metrics)[:10])
        message = f"`earlyStop` goes by {wanted.metric}, which the script has not reported. Its metrics are: {names}."
        say_once(session, job, "WaitingForMetric", message)
