"""A rank's time since its first step. Exactly one part is running at any moment, so the parts add up."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from oarlock.wire.reasons import LedgerPart


class Ledger:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._seconds: dict[LedgerPart, float] = defaultdict(float)
        self._part: LedgerPart | None = None
        self._since = 0.0

    def switch(self, part: LedgerPart | None) -> None:
        with self._lock:
            self._settle()
            self._part = part

    @contextmanager
    def during(self, part: LedgerPart) -> Iterator[None]:
        before = self._part
        self.switch(part)
        yield
        self.switch(before)

    def reset(self) -> None:
        with self._lock:
            self._part = None
            self._seconds.clear()

    def totals(self) -> dict[LedgerPart, float]:
        with self._lock:
            self._settle()
            return dict(self._seconds)

    def _settle(self) -> None:
        now = time.perf_counter()
        if self._part:
            self._seconds[self._part] += now - self._since
        self._since = now
