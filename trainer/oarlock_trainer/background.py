from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor


class Background:
    """A thread that does its chores in order. A chore's error is raised in the training thread."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._chores: deque[Future[None]] = deque()

    def submit(self, chore: Callable[[], None]) -> None:
        self._chores.append(self._thread.submit(chore))

    def check(self) -> None:
        while self._chores and self._chores[0].done():
            self._chores.popleft().result()

    def so_far(self) -> Callable[[], None]:
        """A wait, for any thread, for the chores that have been submitted until now."""
        chores = list(self._chores)

        def wait() -> None:
            for chore in chores:
                chore.result()

        return wait

    def finish(self) -> None:
        self.so_far()()
