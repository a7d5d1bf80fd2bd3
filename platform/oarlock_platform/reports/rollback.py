"""When an attempt starts to train, what earlier ones did after its checkpoint leaves the record. Logs stay."""

from sqlalchemy import delete, func, or_, select
from sqlalchemy.orm import Session

from oarlock.wire.reasons import Reason
from oarlock.wire.report import Start
from oarlock_platform.checkpoints.service import drop_checkpoints
from oarlock_platform.db.tables import AttemptRow, CheckpointRow, MetricRow
from oarlock_platform.jobs.phases import add_event


def roll_back(session: Session, attempt: AttemptRow, start: Start) -> None:
    job = attempt.job
    job.resume_limit = None
    for problem in start.passed_over:
        add_event(session, job, Reason.DAMAGED_CHECKPOINT, problem)
    metrics, checkpoints = (
        (table.attempt < attempt.number) & or_(table.attempt > start.attempt, table.step > start.step)
        for table in (MetricRow, CheckpointRow)
    )
    drop_checkpoints(session, job, checkpoints)
    session.execute(delete(MetricRow).where(MetricRow.job_key == job.key, metrics))
    place = func.row_number().over(partition_by=MetricRow.name, order_by=MetricRow.step.desc()).label("place")
    points = select(MetricRow.name, MetricRow.step, MetricRow.value, place).filter_by(job_key=job.key).subquery()
    latest = session.execute(select(points).where(points.c.place == 1))
    job.latest_metrics = {point.name: [point.step, point.value] for point in latest}
    job.step = attempt.last_step or start.step
