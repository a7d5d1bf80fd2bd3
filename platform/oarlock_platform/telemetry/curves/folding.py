"""Keeps `spans` in step with a job's points. The caller holds the job's lock."""

from itertools import groupby
from operator import itemgetter

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from oarlock_platform.db.bulk import insert_rows
from oarlock_platform.db.tables import JobRow, MetricRow, SpanRow
from oarlock_platform.telemetry.curves.spans import Span, bounded

POINTS_IN_FOLD = 4096
_POINTS_IN_SPAN = 128
_FOLDS_TO_CATCH_UP = 8  # with each report, after a rollback
_NAME, _NAME_AND_STEP, _VALUE = itemgetter(0), itemgetter(0, 1), itemgetter(2)


def note_points(session: Session, job: JobRow, added: int) -> None:
    job.unfolded_points += added
    for _ in range(min(job.unfolded_points // POINTS_IN_FOLD, added // POINTS_IN_FOLD + _FOLDS_TO_CATCH_UP)):
        _fold(session, job)


def unfold(session: Session, job: JobRow, first_removed_id: int) -> None:
    """After points have been removed."""
    session.execute(delete(SpanRow).where(SpanRow.job_key == job.key, SpanRow.fold_id >= first_removed_id))
    job.folded_id = session.scalar(select(func.max(SpanRow.fold_id)).filter_by(job_key=job.key)) or 0
    unfolded = select(func.count()).where(MetricRow.job_key == job.key, MetricRow.id > job.folded_id)
    job.unfolded_points = session.scalar(unfolded) or 0


def _fold(session: Session, job: JobRow) -> None:
    # Few of the times are needed, so they are read afterwards.
    query = select(MetricRow.name, MetricRow.step, MetricRow.value, MetricRow.id)
    query = query.where(MetricRow.job_key == job.key, MetricRow.id > job.folded_id).order_by(MetricRow.id)
    connection = session.connection()
    points = connection.execute(query.limit(POINTS_IN_FOLD)).all()
    job.folded_id, job.unfolded_points = points[-1][3], job.unfolded_points - len(points)
    stretches = {}
    for name, found in groupby(sorted(points, key=_NAME_AND_STEP), _NAME):
        series = list(found)
        for place in range(0, len(series), _POINTS_IN_SPAN):
            stretch = series[place : place + _POINTS_IN_SPAN]
            stretches[name, place] = list(map(_VALUE, stretch)), min(stretch, key=_VALUE), max(stretch, key=_VALUE)
    ids = [point[3] for _, *ends in stretches.values() for point in ends]
    times = dict(connection.execute(select(MetricRow.id, MetricRow.time).where(MetricRow.id.in_(ids))).all())
    rows = []
    for (name, place), (values, low, high) in stretches.items():
        ends = [(step, times[point_id].timestamp(), value) for _, step, value, point_id in (low, high)]
        mean = bounded(sum(values) / len(values), low[2], high[2])
        rows.append((job.key, job.folded_id, name, place, len(values), mean, *ends[0], *ends[1]))
    insert_rows(session, SpanRow, ("job_key", "fold_id", "name", "place", *Span._fields), rows)
