from typing import Annotated

from fastapi import APIRouter, Query

from oarlock.wire.job import Checkpoint, Event, LogLine, Metric, Page
from oarlock.wire.report import Report
from oarlock_platform.auth.guards import AsPod, AsUser
from oarlock_platform.context import Here
from oarlock_platform.db.tables import MetricRow
from oarlock_platform.paging import Cursor, Name
from oarlock_platform.reports.ingest import ingest
from oarlock_platform.reports.service import list_records

router = APIRouter(tags=["records"])

_Limit = Annotated[int, Query(ge=1, le=10_000)]


@router.post("/reports", status_code=204)
def send_report(platform: Here, pod: AsPod, report: Report) -> None:
    with platform.database.write() as session:
        ingest(session, pod, report)


@router.get("/jobs/{job_id}/metrics")
def list_metrics(
    platform: Here,
    user: AsUser,
    job_id: str,
    name: Name = None,
    cursor: Cursor = None,
    limit: Annotated[int | None, Query(ge=1, le=100_000, description="Left out: all points.")] = None,
) -> Page[Metric]:
    filters = [] if name is None else [MetricRow.name == name]
    with platform.database.read() as session:
        return list_records(session, user, job_id, Metric, *filters, cursor=cursor, limit=limit)


@router.get("/jobs/{job_id}/logs")
def list_logs(
    platform: Here,
    user: AsUser,
    job_id: str,
    cursor: Cursor = None,
    limit: _Limit = 1000,
    tail: Annotated[int | None, Query(ge=0, lt=2**31, description="Start this many lines before the end.")] = None,
) -> Page[LogLine]:
    with platform.database.read() as session:
        return list_records(session, user, job_id, LogLine, cursor=cursor, limit=limit, tail=tail)


@router.get("/jobs/{job_id}/events")
def list_events(platform: Here, user: AsUser, job_id: str, cursor: Cursor = None, limit: _Limit = 1000) -> Page[Event]:
    with platform.database.read() as session:
        return list_records(session, user, job_id, Event, cursor=cursor, limit=limit)


@router.get("/jobs/{job_id}/checkpoints")
def list_checkpoints(
    platform: Here, user: AsUser, job_id: str, cursor: Cursor = None, limit: _Limit = 1000
) -> Page[Checkpoint]:
    with platform.database.read() as session:
        return list_records(session, user, job_id, Checkpoint, cursor=cursor, limit=limit)
