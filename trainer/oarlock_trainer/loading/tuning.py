"""Workers and read-ahead size themselves: they start small, and grow while the training thread waits for data."""

from collections.abc import Callable
from dataclasses import dataclass

from oarlock.text import plural
from oarlock_trainer.datasets.reader import FIRST_THREADS

_WINDOW_SECONDS = 0.5
_TOLERATED_WAIT = 0.03
_FIRST_WORKERS = 4
_FIRST_THREADS_FOR_S3, _MOST_THREADS = 16, 64
_LEAST_BATCHES_AHEAD = 4
_READ_AHEAD_BYTES = 512 * 2**20


@dataclass
class _Window:
    seconds: float = 0.0
    waited: float = 0.0
    fetching: float = 0.0
    working: float = 0.0


class Tuner:
    """Nothing that it decides changes which samples or pixels a step sees."""

    def __init__(
        self, *, cores: int, lanes: int, batch_samples: int, sample_bytes: int, is_far: bool, say: Callable[[str], None]
    ) -> None:
        self._cores, self._batch_samples, self._say = cores, batch_samples, say
        self._most_batches = max(_LEAST_BATCHES_AHEAD, _READ_AHEAD_BYTES // max(1, batch_samples * sample_bytes))
        self._window = _Window()
        self.lanes = lanes
        self.workers = min(cores, _FIRST_WORKERS)
        self.threads = _FIRST_THREADS_FOR_S3 if is_far else FIRST_THREADS
        """That fetch, in each worker."""

    @property
    def batches_ahead(self) -> int:
        """Enough that every fetching thread has several samples in line."""
        return min(_LEAST_BATCHES_AHEAD + 8 * self.workers * self.threads // self._batch_samples, self._most_batches)

    def note_workers(self, *, seconds: float, fetch_wait_seconds: float) -> None:
        self._window.fetching += fetch_wait_seconds
        self._window.working += seconds - fetch_wait_seconds

    def note_batch(self, *, seconds: float, waited_seconds: float) -> None:
        """The time since the batch before, and the part of it that training spent waiting for this one."""
        window = self._window
        window.seconds, window.waited = window.seconds + seconds, window.waited + waited_seconds
        if window.seconds < _WINDOW_SECONDS:
            return
        self._window, before = _Window(), (self.workers, self.threads)
        if window.waited <= _TOLERATED_WAIT * window.seconds:
            return
        if window.fetching > window.working / 2 and self.threads < _MOST_THREADS:
            self.threads *= 2
        else:
            self.workers = min(2 * self.workers, self._cores)
        if (self.workers, self.threads) != before:
            self._say(f"Waited {window.waited / window.seconds:.0%} of the time for data. Loading with {self}.")

    def __str__(self) -> str:
        return f"{plural(self.workers, 'worker')} a rank, each with up to {self.threads} requests at once"
