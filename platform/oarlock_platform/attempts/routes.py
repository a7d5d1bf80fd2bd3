import time
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.concurrency import run_in_threadpool

from oarlock.wire.work import OperatorReport, Work
from oarlock_platform.attempts import service
from oarlock_platform.auth.guards import AsOperator
from oarlock_platform.context import Here
from oarlock_platform.queue.capacity import record_capacity

router = APIRouter(prefix="/operator", tags=["operator"])


@router.get("/work")
async def get_work(
    platform: Here, operator: AsOperator, after: str = "", wait: Annotated[float, Query(ge=0, le=60)] = 0
) -> Work:
    """The attempts to run and to remove. Waits up to `wait` seconds for a revision other than `after`."""

    def is_new() -> bool:
        with platform.database.read() as session:
            return service.work_revision(session, operator) != after

    def read() -> Work:
        with platform.database.read() as session:
            return service.get_work(session, operator)

    changes, deadline = platform.database.changes, time.monotonic() + wait
    while time.monotonic() < deadline and not changes.closed:
        subscription = changes.subscribe()
        if await run_in_threadpool(is_new):
            break
        await changes.wait(subscription)
    return await run_in_threadpool(read)


@router.post("/observations", status_code=204)
def report_observations(platform: Here, operator: AsOperator, report: OperatorReport) -> None:
    # A transaction for each, so that no job's lock is held while waiting for another's.
    with platform.database.write() as session:
        record_capacity(session, operator, report.capacity)
    timeout_seconds = platform.settings.start_timeout_seconds
    with platform.database.read() as session:
        news = service.news_among(session, operator, report.observations, timeout_seconds)
    for seen in news:
        with platform.database.write() as session:
            service.observe(session, operator, seen, start_timeout_seconds=timeout_seconds)
