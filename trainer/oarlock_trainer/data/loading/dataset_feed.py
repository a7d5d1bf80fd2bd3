"""A map-style dataset of the user's, loaded by torch's own workers.

Before each sample, a worker seeds torch, NumPy and Python from the job's seed, the epoch and the index. So random
augmentation is the same on any number of ranks or workers, and after a resume.
"""

import multiprocessing
import os
import random
import resource
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset

from oarlock._internal.parallel import ahead_in_thread
from oarlock.errors import OarlockError
from oarlock_trainer.data.loading.feed import Batch, Effort, Feed, Loaded, Request
from oarlock_trainer.device import Device
from oarlock_trainer.runtime.randomness import hashed
from oarlock_trainer.runtime.user_code import as_bad_code

_SAMPLE_STREAM = 2**41  # apart from the keys of the sample order
_MOST_WORKERS = 8
_READY = 2


class MapStyle(Protocol):
    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> Any: ...


@dataclass(frozen=True)
class _Failure:
    error: OarlockError


@dataclass
class _Batches(Dataset[Any]):
    samples: MapStyle
    collate: Callable[[list[Any]], Batch]
    seed: int

    def __getitem__(self, request: Request) -> tuple[Batch, Effort]:
        """Time off the CPU is a wait for a file if the worker stepped aside, and not if it was pushed aside."""
        began, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_SELF)
        batch = self._batch(request)
        seconds, after = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF)
        off_cpu = max(0.0, seconds - (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime))
        stepped, pushed = after.ru_nvcsw - before.ru_nvcsw, after.ru_nivcsw - before.ru_nivcsw
        fetching = off_cpu * stepped / max(1, stepped + pushed)
        return batch, Effort(fetching, seconds - fetching)

    def _batch(self, request: Request) -> Batch:
        seeds = hashed(_SAMPLE_STREAM, self.seed, request.epoch, request.indices) >> np.uint64(32)
        try:
            return self.collate(
                [self._sample(*pair) for pair in zip(request.indices.tolist(), seeds.tolist(), strict=True)]
            )
        except OarlockError as error:
            return _Failure(error)
        except (MemoryError, ConnectionError, TimeoutError):
            raise
        except Exception as error:  # torch would pass on a text, with its own frames in it
            return _Failure(as_bad_code(error, "Loading a sample"))

    def _sample(self, index: int, seed: int) -> Any:
        torch.default_generator.manual_seed(seed)
        np.random.seed(seed)
        random.seed(seed)
        return self.samples[index]


class DatasetFeed(Feed):
    def __init__(
        self, samples: MapStyle, collate: Callable[[list[Any]], Batch], device: Device, *, seed: int, is_far: bool
    ) -> None:
        self._batches, self._device = _Batches(samples, collate, seed), device
        # A worker reads one file at a time, so against S3 their number is what hides the latency.
        self._workers = _MOST_WORKERS if is_far else min(device.cores_for_loading(), _MOST_WORKERS)

    def __len__(self) -> int:
        return len(self._batches.samples)

    def stream(self, requests: Iterable[Request]) -> Iterator[Loaded]:
        with warnings.catch_warnings(action="ignore"):  # that there are more workers than cores
            loader = DataLoader(
                self._batches,
                batch_size=None,
                sampler=requests,
                num_workers=self._workers,
                collate_fn=_as_it_is,
                worker_init_fn=_follow_rank,
                prefetch_factor=1 if self._workers > 2 else 2,
                generator=torch.Generator(),  # or it would draw from the stream that training uses
                multiprocessing_context="fork" if sys.platform == "linux" else "spawn",
            )
            batches = iter(loader)
        return (Loaded(receive()) for receive in ahead_in_thread(map(self._send, batches), _READY))

    def _send(self, loaded: tuple[Batch, Effort]) -> Callable[[], Batch]:
        batch, self.effort = loaded[0], self.effort.plus(*loaded[1])
        if isinstance(batch, _Failure):
            raise batch.error
        return self._device.send(batch)


def _as_it_is(batch: Batch) -> Batch:
    return batch


def _follow_rank(_: int) -> None:
    """The rank decides when to stop, and may need batches until then."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)

    def end_with_rank() -> None:
        if rank := multiprocessing.parent_process():
            rank.join()
            os._exit(0)

    threading.Thread(target=end_with_rank, daemon=True).start()
