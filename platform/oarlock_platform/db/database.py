"""Connections and transactions. This is the one place that commits: services never do."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.orm import Session

from oarlock.errors import UsageError
from oarlock_platform.changes import Changes

_SQLITE_BUSY_SECONDS = 30


class Database:
    def __init__(self, url: str) -> None:
        self.engine = _create_engine(url)
        self.changes = Changes()
        self._writer = self.engine.execution_options(writes=True)
        # So that a job and its attempts are read as of one moment, as SQLite does by itself.
        is_sqlite = self.engine.dialect.name == "sqlite"
        self._reader = self.engine if is_sqlite else self.engine.execution_options(isolation_level="REPEATABLE READ")

    @contextmanager
    def read(self) -> Iterator[Session]:
        with Session(self._reader) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        with Session(self._writer, expire_on_commit=False) as session, session.begin():
            yield session
        if session.info.get("announce"):
            self.changes.notify()


def announce(session: Session) -> None:
    """Wake the queue and the operator once this transaction has committed."""
    session.info["announce"] = True


def _create_engine(text: str) -> Engine:
    wrong = UsageError("The database URL must be postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH.")
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise wrong from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg")
        return create_engine(url, pool_pre_ping=True, pool_size=10, connect_args={"connect_timeout": 5})
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise wrong
    url = url.set(drivername="sqlite")
    engine = create_engine(url, pool_size=10, connect_args={"timeout": _SQLITE_BUSY_SECONDS})
    event.listen(engine, "connect", _configure_sqlite)
    event.listen(engine, "begin", _begin_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")


def _begin_sqlite(connection: Connection) -> None:
    # SQLite has no row locks. Writers take the whole file from the start, which gives the same order.
    connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")
