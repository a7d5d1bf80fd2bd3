import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_threads(work: Callable[[Item], Result], items: Iterable[Item], threads: int) -> Iterator[Result]:
    """Like `map`, in order. Only a few results are held at a time, and an error stops the rest."""
    ahead: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        for item in items:
            ahead.append(pool.submit(work, item))
            if len(ahead) > 2 * threads:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def ahead_in_thread(items: Iterator[Item], count: int) -> Iterator[Item]:
    """Runs an iterator in a thread, up to `count` items ahead."""
    ready: queue.Queue[list[Item] | BaseException] = queue.Queue(count)

    def run() -> None:
        try:
            for item in items:
                ready.put([item])
            ready.put([])
        except BaseException as error:
            ready.put(error)

    threading.Thread(target=run, name="feed", daemon=True).start()
    while found := ready.get():
        if isinstance(found, BaseException):
            raise found
        yield found[0]
