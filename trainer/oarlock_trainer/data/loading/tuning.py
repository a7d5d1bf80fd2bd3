"""Workers and read-ahead size themselves.

They start small. While the training thread waits for data, the workers or their requests are doubled on trial, and
the doubling is undone unless batches then come faster. Workers that have become idle, as they do once the cache is
warm, are given back.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from oarlock._internal.formatting import plural
from oarlock_trainer.data.loading.reader import FIRST_THREADS

_WINDOW_SECONDS, _WINDOW_BATCHES = 0.5, 8
_TOLERATED_WAIT = 0.03
_WORTHWHILE_GAIN = 0.15
_BUSY, _IDLE, _IDLE_SECONDS = 0.5, 0.25, 10
_FIRST_PAUSE_SECONDS, _PAUSE_GROWTH = 30, 4
FIRST_WORKERS = 4
_FIRST_THREADS_FOR_S3, _MOST_THREADS = 16, 64
_LEAST_BATCHES_AHEAD = 4
_READ_AHEAD_BYTES = 512 * 2**20


class Setting(NamedTuple):
    workers: int
    threads: int
    """That fetch, in each worker."""

    def __str__(self) -> str:
        return f"{plural(self.workers, 'worker')} a rank, each with up to {self.threads} requests at once"


class Work(NamedTuple):
    """What the workers together spent on one batch, and the setting that was in effect for it."""

    setting: Setting
    fetching: float
    decoding: float


@dataclass
class _Window:
    steps: list[float] = field(default_factory=list)
    """The training thread's time for each batch, without its wait."""
    waited: float = 0.0
    fetching: float = 0.0
    decoding: float = 0.0

    @property
    def seconds(self) -> float:
        """With the median step, so that an evaluation or a checkpoint does not pass for slow loading."""
        return self.waited + median(self.steps) * len(self.steps)

    @property
    def seconds_a_batch(self) -> float:
        return self.seconds / len(self.steps)

    @property
    def waiting_share(self) -> float:
        return self.waited / self.seconds


class _Trial(NamedTuple):
    doubled: str
    setting_before: Setting
    before: _Window


class Tuner:
    """Nothing that it decides changes which samples or pixels a step sees."""

    def __init__(
        self, *, cores: int, lanes: int, batch_samples: int, sample_bytes: int, is_far: bool, say: Callable[[str], None]
    ) -> None:
        self._batch_samples, self._say, self.lanes = batch_samples, say, lanes
        self._most_batches = max(_LEAST_BATCHES_AHEAD, _READ_AHEAD_BYTES // max(1, batch_samples * sample_bytes))
        self._most_workers = min(cores, batch_samples)  # each batch is divided among all of them
        self._least_workers = min(self._most_workers, FIRST_WORKERS)
        self.setting = Setting(self._least_workers, _FIRST_THREADS_FOR_S3 if is_far else FIRST_THREADS)
        self._window = _Window()
        self._trial: _Trial | None = None
        self._clock = self._idle_seconds = 0.0
        self._paused_until = dict.fromkeys(Setting._fields, 0.0)
        self._next_pause = dict.fromkeys(Setting._fields, _FIRST_PAUSE_SECONDS)

    @property
    def batches_ahead(self) -> int:
        """Enough that every fetching thread has several samples in line."""
        workers, threads = self.setting
        return min(_LEAST_BATCHES_AHEAD + 8 * workers * threads // self._batch_samples, self._most_batches)

    def note_batch(self, work: Work, *, seconds: float, waited_seconds: float) -> None:
        """The time since the batch before, and the part of it that training spent waiting for this one."""
        self._clock += seconds
        if work.setting != self.setting:
            return  # it was asked for earlier, or new workers were still starting
        window = self._window
        window.steps.append(seconds - waited_seconds)
        window.waited += waited_seconds
        window.fetching, window.decoding = window.fetching + work.fetching, window.decoding + work.decoding
        if len(window.steps) % _WINDOW_BATCHES or window.seconds < _WINDOW_SECONDS:
            return
        self._window = _Window()
        busy_share = (window.fetching + window.decoding) / (window.seconds * self.setting.workers)
        self._idle_seconds = self._idle_seconds + window.seconds if busy_share < _IDLE else 0.0
        if self._trial:
            self._judge(self._trial, window)
        elif self._idle_seconds >= _IDLE_SECONDS and self.setting.workers > self._least_workers:
            self._give_back()
        elif window.waiting_share > _TOLERATED_WAIT:
            self._try_more(window, are_busy=busy_share > _BUSY)

    def _try_more(self, window: _Window, *, are_busy: bool) -> None:
        workers, threads = self.setting
        options = (
            ("threads", window.fetching > window.decoding / 2, Setting(workers, min(2 * threads, _MOST_THREADS))),
            ("workers", are_busy, Setting(min(2 * workers, self._most_workers), threads)),
        )
        for doubled, may_help, setting in options:
            if may_help and setting != self.setting and self._clock >= self._paused_until[doubled]:
                self._trial, self.setting = _Trial(doubled, self.setting, window), setting
                return

    def _judge(self, trial: _Trial, window: _Window) -> None:
        self._trial, waited = None, f"Waited {trial.before.waiting_share:.0%} of the time for data."
        gain = 1 - window.seconds_a_batch / trial.before.seconds_a_batch
        ends_wait = window.waiting_share <= _TOLERATED_WAIT and gain >= trial.before.waiting_share / 2
        if ends_wait or gain >= _WORTHWHILE_GAIN:
            self._say(f"{waited} Loading with {self.setting}: a batch takes {gain:.0%} less time.")
            return
        self.setting, more = trial.setting_before, "requests" if trial.doubled == "threads" else "workers"
        self._paused_until[trial.doubled] = self._clock + self._next_pause[trial.doubled]
        self._next_pause[trial.doubled] *= _PAUSE_GROWTH
        self._say(f"{waited} More {more} did not help, so loading stays at {self.setting}.")

    def _give_back(self) -> None:
        self._idle_seconds = 0.0
        self.setting = self.setting._replace(workers=max(self._least_workers, -(-self.setting.workers // 2)))
        self._say(f"The loader's workers were mostly idle. Loading with {self.setting}.")
