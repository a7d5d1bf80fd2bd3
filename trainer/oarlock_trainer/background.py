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

    def submit(self, chore: Callable[[], Result]) -> Future[Result]:
        self._chores.append(future := self._thread.submit(chore))
        return future

    def check(self) -> None:
        while self._chores and self._chores[0].done():
            self._chores.popleft().result()

    def finish(self) -> None:
        while self._chores:
            self._chores.popleft().result()
