"""Reading a log that may have millions of lines: in windows that each take a bounded time, or whole as text."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC

from pydantic import Field
from sqlalchemy import ColumnElement, String, case, func, select
from sqlalchemy.orm import Session

from oarlock._internal.formatting import printable
from oarlock.wire.base import Wire
from oarlock.wire.job import LogLine
from oarlock_platform.db.database import Database
from oarlock_platform.db.tables import LogRow

MOST_LINES_SEARCHED = 50_000
_LINES_IN_A_CHUNK = 5000
# Colours and moves of the cursor, links and titles, and character sets. static/terminal.js has the same pattern.
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*(?:\a|\x1b\\)|[()][0-9A-Z])")


class LogWindow(Wire):
    items: list[LogLine] = Field(description="The oldest line comes first.")
    next: int | None = Field(description="If lines are left, the next request's `after`, or its `before` if backward.")
    newest: int = Field(description="The id of the log's last line, or 0.")


def line_filters(rank: int | None, search: str | None) -> list[ColumnElement[bool]]:
    """A search sees a line as a reader does, without its terminal codes."""
    filters = [] if rank is None else [LogRow.rank == rank]
    if search:
        plain = func.regexp_replace(LogRow.text, _TERMINAL_CODE.pattern, "", "g", type_=String)
        shown = case((LogRow.text.contains("\x1b"), plain), else_=LogRow.text)
        filters.append(shown.icontains(search, autoescape=True))
    return filters


def read_window(
    session: Session,
    job_key: int,
    filters: Sequence[ColumnElement[bool]],
    *,
    after: int,
    before: int | None,
    backward: bool,
    limit: int,
) -> LogWindow:
    newest = _newest_id(session, job_key)
    order = LogRow.id.desc() if backward else LogRow.id.asc()
    low, high = after, newest + 1 if before is None else before
    edge = None
    if filters:
        ids = select(LogRow.id).where(*_between(job_key, low, high)).order_by(order)
        if edge := session.scalar(ids.offset(MOST_LINES_SEARCHED - 1).limit(1)):
            low, high = (edge - 1, high) if backward else (low, edge + 1)
    query = select(LogRow.__table__).where(*_between(job_key, low, high), *filters).order_by(order).limit(limit + 1)
    rows = session.execute(query).mappings().all()
    items = [LogLine.model_validate(dict(row)) for row in rows[:limit]]
    following = items[-1].id if len(rows) > limit else edge
    return LogWindow(items=items[::-1] if backward else items, next=following, newest=newest)


def as_text(database: Database, job_key: int) -> Iterator[str]:
    """Up to the line that is last now. Each chunk has its own transaction, so a slow download holds no connection."""
    with database.read() as session:
        after, before = 0, _newest_id(session, job_key) + 1
    query = select(LogRow.id, LogRow.time, LogRow.pod, LogRow.rank, LogRow.text).order_by(LogRow.id)
    while True:
        with database.read() as session:
            rows = session.execute(query.where(*_between(job_key, after, before)).limit(_LINES_IN_A_CHUNK)).all()
        if not rows:
            return
        after = rows[-1].id
        yield "".join(
            f"{time.astimezone(UTC).isoformat(timespec='seconds')[:19]}Z"
            f" [{f'pod {pod}' if rank is None else f'rank {rank}'}] {printable(_TERMINAL_CODE.sub('', text))}\n"
            for _, time, pod, rank, text in rows
        )


def _between(job_key: int, after: int, before: int) -> list[ColumnElement[bool]]:
    """With two bounds and no statistics yet, PostgreSQL expects few lines, and sorts the whole log."""
    return [LogRow.job_key == job_key, LogRow.id < before, *([LogRow.id > after] if after else [])]


def _newest_id(session: Session, job_key: int) -> int:
    return session.scalar(select(func.max(LogRow.id)).where(LogRow.job_key == job_key)) or 0
