import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

Result = TypeVar("Result")


class Background:
    """A thread that does its chores in order. A chore's error is raised in the training thread."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._chores: deque[Future[Any]] = deque()
        self.submitted = self._done = 0
        self.has_failed = False
        self._changed = threading.Condition()

    def submit(self, chore: Callable[[], Result]) -> Future[Result]:
        self._chores.append(future := self._thread.submit(self._do, chore))
        self.submitted += 1
        future.add_done_callback(self._count)
        return future

    def wait_for_first(self, count: int, seconds: float | None = None) -> bool:
        """From any thread. Their errors are left to the training thread."""
        with self._changed:
            return self._changed.wait_for(lambda: self._done >= count, seconds)

    def check(self) -> None:
        while self._chores and self._chores[0].done():
            self._chores.popleft().result()

    def finish(self) -> None:
        while self._chores:
            self._chores.popleft().result()

    def _do(self, chore: Callable[[], Result]) -> Result:
        try:
            return chore()
        except BaseException:
            self.has_failed = True
            raise

    def _count(self, _: Future[Any]) -> None:
        with self._changed:
            self._done += 1
            self._changed.notify_all()
