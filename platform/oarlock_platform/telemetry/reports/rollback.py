"""When an attempt starts to train, what earlier ones did after its start leaves the history. Logs stay."""

from sqlalchemy import ColumnElement, delete, func, or_, select
from sqlalchemy.orm import Session

from oarlock.spec.fields.kinds import JobKind
from oarlock.wire.reasons import Reason
from oarlock.wire.report import Report, Start
from oarlock_platform.db.tables import AnalysisRow, AnswersRow, AttemptRow, CheckpointRow, JobRow, MetricRow
from oarlock_platform.state.checkpoint_records import set_aside
from oarlock_platform.state.phases import add_event
from oarlock_platform.state.restore_points import drop_restore_points
from oarlock_platform.telemetry.analyses import forget_analysis
from oarlock_platform.telemetry.answers import forget_answers
from oarlock_platform.telemetry.curves.folding import unfold


def roll_back(session: Session, attempt: AttemptRow, start: Start) -> None:
    job = attempt.job
    was_sent_back = job.resume_limit is not None
    if start.step < (job.sound_step or 0):
        job.sound_step = None
    if start.step <= (job.resume_limit or 0):  # or this is the late word of an attempt from before the resume
        job.resume_limit = None
    for problem in start.passed_over:
        add_event(session, job, Reason.DAMAGED_CHECKPOINT, problem)
    metrics, checkpoints, answers, analysis = (
        (table.attempt < attempt.number) & or_(table.attempt > start.attempt, table.step > start.step)
        for table in (MetricRow, CheckpointRow, AnswersRow, AnalysisRow)
    )
    if job.kind == JobKind.SCRIPT:  # its last output stays the latest, until this attempt has a snapshot
        set_aside(session, job, checkpoints if was_sent_back else checkpoints & CheckpointRow.is_finite)
        job.step = attempt.last_step or 0
        return
    set_aside(session, job, checkpoints)
    drop_restore_points(
        session, job, lambda number, step: number < attempt.number and (number > start.attempt or step > start.step)
    )
    forget_metrics(session, job, metrics)
    forget_answers(session, job, answers)
    forget_analysis(session, job, analysis)
    job.step = attempt.last_step or start.step


def roll_back_script(session: Session, attempt: AttemptRow, report: Report) -> None:
    """Only a script knows which step it goes on from. Each metric's first point in the new attempt shows it."""
    job, firsts = attempt.job, dict[str, int]()
    for point in report.metrics if attempt.number > 1 else ():
        firsts[point.name] = min(point.step, firsts.get(point.name, point.step))
    for name, step in firsts.items():
        if step <= job.latest_metrics.get(name, [-1])[0]:
            forget_metrics(
                session, job, (MetricRow.attempt < attempt.number) & (MetricRow.name == name) & (MetricRow.step >= step)
            )


def forget_metrics(session: Session, job: JobRow, which: ColumnElement[bool]) -> None:
    which &= MetricRow.job_key == job.key
    removed = select(MetricRow.name, func.min(MetricRow.id)).where(which).group_by(MetricRow.name)
    first_ids = dict(session.execute(removed).all())
    if not first_ids:
        return
    session.execute(delete(MetricRow).where(which))
    unfold(session, job, min(first_ids.values()))
    latest = {name: point for name, point in job.latest_metrics.items() if name not in first_ids}
    for name in first_ids:
        points = select(MetricRow.step, MetricRow.value).filter_by(job_key=job.key, name=name)
        if newest := session.execute(points.order_by(MetricRow.step.desc()).limit(1)).first():
            latest[name] = list(newest)
    job.latest_metrics = latest
