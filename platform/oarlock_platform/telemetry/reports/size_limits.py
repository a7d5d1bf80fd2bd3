"""How much of a job's record the database takes. The rest stays in the job's reports, in storage."""

import re

from sqlalchemy import select
from sqlalchemy.orm import Session

from oarlock._internal.formatting import size
from oarlock.wire.job import KEY_METRICS
from oarlock.wire.report import Point, Report
from oarlock_platform.db.tables import AttemptRow, EventRow, JobRow, now
from oarlock_platform.state.phases import add_event

MOST_METRIC_NAMES = 1000
MOST_LOG_BYTES, LINE_OVERHEAD_BYTES = 10**9, 100
POINTS_PER_SECOND, BURST_POINTS = 2000, 2_000_000
_OF_A_GPU = re.compile(r"gpu/([0-9]{1,4})/(utilisation|memory|power)")


def kept_points(session: Session, attempt: AttemptRow, points: list[Point]) -> list[Point]:
    job = attempt.job
    if new := [name for name in dict.fromkeys(point.name for point in points) if name not in job.latest_metrics]:
        keys = [key] if (key := job.spec["checkpoint"].get("metric")) else KEY_METRICS
        counted = [name for name in (*job.latest_metrics, *new) if name not in keys and not _OF_A_GPU.fullmatch(name)]
        if refused := set(counted[MOST_METRIC_NAMES:]):
            say_once(session, job, "TooManyMetrics", f"Only the first {MOST_METRIC_NAMES:,} metric names are kept.")
            points = [point for point in points if point.name not in refused]
    room = BURST_POINTS + int(POINTS_PER_SECOND * (now() - attempt.created_at).total_seconds()) - attempt.points
    if len(points) > room:
        say_once(session, job, "TooManyPoints", f"Metric points past {POINTS_PER_SECOND:,} a second are left out.")
        points = points[len(points) - max(0, room) :]
    attempt.points += len(points)
    return points


def fits_in_log(session: Session, job: JobRow, report: Report) -> bool:
    """Its lines and events."""
    if job.log_bytes >= MOST_LOG_BYTES:
        message = f"The log has reached {size(MOST_LOG_BYTES)}. The rest is only in the job's storage, under reports/."
        say_once(session, job, "LogFull", message)
        return False
    texts = [*(line.text for line in report.logs), *(event.message for event in report.events)]
    job.log_bytes += sum(map(len, texts)) + LINE_OVERHEAD_BYTES * len(texts)
    return True


def say_once(session: Session, job: JobRow, reason: str, message: str) -> None:
    if not session.scalar(select(EventRow.id).filter_by(job_key=job.key, reason=reason).limit(1)):
        add_event(session, job, reason, message)
