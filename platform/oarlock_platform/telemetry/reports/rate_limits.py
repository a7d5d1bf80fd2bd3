"""Keeps reports from crowding out people, and one job's from crowding out another's. Each replica has its own."""

import time
from asyncio import Event, Lock
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from anyio import CapacityLimiter, move_on_after, to_thread
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from sqlalchemy import select

from oarlock._internal.rate_limit import Allowance
from oarlock.wire.base import is_newer_format
from oarlock.wire.report import GAP_HEADER, STACKS_HEADER, USUAL_GAP_SECONDS, Report
from oarlock_platform.db.database import Database
from oarlock_platform.db.tables import AttemptRow
from oarlock_platform.errors import TooManyError
from oarlock_platform.state.callers import Pod
from oarlock_platform.telemetry.findings.review import is_due, review
from oarlock_platform.telemetry.reports.ingest import ingest, note_newer_format
from oarlock_platform.telemetry.reports.stacks import open_request, take_stacks

BYTES_PER_SECOND, BURST_BYTES = 2**20, 256 * 2**20
_LEAST_COST_BYTES = 32 * 2**10
_AT_ONCE = 2
_YIELDING_SECONDS, _YIELDING_SHARE = 0.25, 0.5  # for one report, and of all the time
_REPORTS_PER_SECOND, _LONGEST_GAP_SECONDS = 100, 30
_RECOUNT_SECONDS, _BODY_SECONDS = 5, 20
_MOST_PODS_COUNTED = 32  # a larger gang lengthens its own gap
_REVIEW_SHARE, _REVIEW_BURST_SECONDS = 0.1, 2


@dataclass
class _Sender:
    turn: Lock = field(default_factory=Lock)
    allowance: Allowance = field(default_factory=lambda: Allowance(BYTES_PER_SECOND, BURST_BYTES))


class Gate:
    def __init__(self, database: Database) -> None:
        self.gap_seconds = USUAL_GAP_SECONDS
        self._database = database
        self._threads = CapacityLimiter(_AT_ONCE)
        self._senders: dict[str, _Sender] = defaultdict(_Sender)
        self._reviews = Allowance(_REVIEW_SHARE, _REVIEW_BURST_SECONDS)
        self._counted_at = time.monotonic()
        self._people, self._nobody_waits = 0, Event()
        self._nobody_waits.set()
        self._yielding = Allowance(_YIELDING_SHARE * _AT_ONCE, _AT_ONCE)

    @contextmanager
    def making_way(self) -> Iterator[None]:
        """Threads take turns at the interpreter, so a page among reports would take several times as long."""
        self._people += 1
        self._nobody_waits.clear()
        try:
            yield
        finally:
            self._people -= 1
            if not self._people:
                self._nobody_waits.set()

    async def take(self, pod: Pod, read_body: Callable[[], Awaitable[bytes]]) -> dict[str, str]:
        """Returns the headers of the answer."""
        sender = self._senders[pod.attempt_id]
        async with sender.turn:  # its job's row is locked for each, so a second would only hold memory and a thread
            if seconds := sender.allowance.wait_seconds:
                message = "This job reports more than 1 MiB or 32 reports a second. Send the report again later."
                raise TooManyError(message, retry_seconds=seconds)
            sender.allowance.spend(_LEAST_COST_BYTES)
            with move_on_after(_BODY_SECONDS) as waiting:  # a pod that dies in mid-request must not keep the turn
                body = await read_body()
            if waiting.cancelled_caught:
                raise TooManyError("The report took too long to arrive. Send it again.", retry_seconds=1)
            sender.allowance.spend(max(0, len(body) - _LEAST_COST_BYTES))
            async with self._threads:
                with move_on_after(_YIELDING_SECONDS if self._yielding.left > 0 else 0):
                    began = time.monotonic()
                    await self._nobody_waits.wait()
                self._yielding.spend(time.monotonic() - began)
                request = await to_thread.run_sync(self._store, pod, body)
        if time.monotonic() - self._counted_at > _RECOUNT_SECONDS:
            self._counted_at = time.monotonic()
            for attempt_id in [key for key, idle in self._senders.items() if idle.allowance.is_full]:
                del self._senders[attempt_id]
            await to_thread.run_sync(self._set_gap)
        return self._wishes(request)

    def wishes_for(self, pod: Pod) -> dict[str, str]:
        with self._database.read() as session:
            attempt = session.get(AttemptRow, pod.attempt_id)
            return self._wishes(open_request(attempt) if attempt else None)

    def _wishes(self, stacks_request: int | None) -> dict[str, str]:
        stacks = {} if stacks_request is None else {STACKS_HEADER: str(stacks_request)}
        return {GAP_HEADER: f"{self.gap_seconds:.1f}", **stacks}

    def _store(self, pod: Pod, body: bytes) -> int | None:
        try:
            report = Report.model_validate_json(body)
        except ValidationError as error:
            if is_newer_format(error):
                with self._database.write() as session:
                    note_newer_format(session, pod)
            raise RequestValidationError(
                [item | {"loc": ("body", *item["loc"])} for item in error.errors()[:10]]
            ) from None
        with self._database.write() as session:
            attempt = ingest(session, pod, report)
            take_stacks(session, attempt, report.stacks)
            if is_due(attempt) and self._reviews.left > 0:
                began = time.thread_time()
                review(session, attempt)
                self._reviews.spend(time.thread_time() - began)
            return open_request(attempt)

    def _set_gap(self) -> None:
        """With many pods, each reports less often, and none of what it has to say is lost."""
        with self._database.read() as session:
            running = select(AttemptRow.pods).where(AttemptRow.closed_at.is_(None), AttemptRow.began_at.is_not(None))
            pods = sum(min(count, _MOST_PODS_COUNTED) for count in session.scalars(running))
        self.gap_seconds = min(max(USUAL_GAP_SECONDS, pods / _REPORTS_PER_SECOND), _LONGEST_GAP_SECONDS)
