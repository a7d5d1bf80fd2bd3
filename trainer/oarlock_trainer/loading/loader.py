"""Loads batches ahead of their use, in threads, and hands them over in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from oarlock_trainer.device import Device
from oarlock_trainer.task import Batch, Indices, Samples

_THREADS = 2
_AHEAD = 4


class Piece(NamedTuple):
    """As much of a rank's share of a step as goes through the model at once."""

    indices: Indices
    is_filler: bool = False
    """It only keeps a rank in step that has no sample of its own, and counts for nothing."""


class Share(NamedTuple):
    pieces: list[Piece]
    samples: int
    samples_of_all_ranks: int


def share_of(batch: Indices, *, rank: int, ranks: int, micro_batch_size: int | None) -> Share:
    own = np.array_split(batch, ranks)[rank]
    if not len(own):
        return Share([Piece(batch[:1], is_filler=True)], 0, len(batch))
    pieces = np.array_split(own, -(-len(own) // (micro_batch_size or len(own))))
    return Share([Piece(indices) for indices in pieces], len(own), len(batch))


def load(samples: Samples, batches: Iterable[Indices], device: Device) -> Iterator[Batch]:
    ahead: deque[Future[Callable[[], Batch]]] = deque()
    pool = ThreadPoolExecutor(_THREADS, thread_name_prefix="loader")
    try:
        for indices in batches:
            ahead.append(pool.submit(lambda wanted: device.send(samples.batch(wanted)), indices))
            if len(ahead) > _AHEAD:
                yield ahead.popleft().result()()
        while ahead:
            yield ahead.popleft().result()()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
