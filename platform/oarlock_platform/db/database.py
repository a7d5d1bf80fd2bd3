"""Transactions. This is the one place that commits: services never do."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.orm import Session

from oarlock_platform.db.engines import open_engines
from oarlock_platform.db.wakeups import Changes


class Database:
    def __init__(self, url: str) -> None:
        self.engine, self._writer, self.name = open_engines(url)
        self.changes = Changes()

    def read(self) -> Session:
        return Session(self.engine)

    @contextmanager
    def write(self) -> Iterator[Session]:
        with Session(self._writer, expire_on_commit=False) as session, session.begin():
            yield session
        if session.info.get("announce"):
            self.changes.notify()


def announce(session: Session) -> None:
    """Wake the queue and the operator once this transaction has committed."""
    session.info["announce"] = True
