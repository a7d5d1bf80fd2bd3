"""Gathers a script's metrics and progress from all that shows them. Pod 0 reports them, for all pods."""

import threading
import time
from collections import defaultdict, deque
from functools import partial
from pathlib import Path
from typing import Any

from oarlock.wire.report import News, NotFinite
from oarlock_trainer.pod.command.watching.curves import Curves, Kind, Reading, Source
from oarlock_trainer.pod.command.watching.progress_bars import Bars
from oarlock_trainer.pod.command.watching.tensorboard_files import EventFiles
from oarlock_trainer.pod.pod import Pod
from oarlock_trainer.telemetry.time_left import Position, TimeLeft

_READ_SECONDS = 1
_RANK_0_FIRST_SECONDS = 5
_MOST_PASSED_ON = 5000
_MARKS_KEPT = 60


class Recorder:
    """Any thread may call it."""

    def __init__(self, pod: Pod) -> None:
        self._pod, self._curves = pod, Curves(pod.masker)
        self._lock, self._reading = threading.RLock(), threading.Lock()
        self.reported, self._framework = TimeLeft(_MARKS_KEPT), TimeLeft(_MARKS_KEPT)
        self._bars: dict[int, Bars] = defaultdict(partial(Bars, pod.spec.command or []))
        self._files: EventFiles | None = None
        self._waiting: deque[tuple[float, list[Reading]]] = deque()
        self._to_pass_on: deque[Reading] = deque(maxlen=_MOST_PASSED_ON)
        self._heard = 0

    @property
    def activity(self) -> int:
        """Rises with each sign of life."""
        return self._heard + (self._files.changes if self._files else 0)

    def start(self, folders: list[Path]) -> None:
        def keep_reading() -> None:
            while True:
                time.sleep(_READ_SECONDS)
                self.read_files()

        self._files = EventFiles(folders, self._pod.number * self._pod.setup.plan.placement.ranks_per_node)
        self._pod.in_background(keep_reading)

    def hear_output(self, rank: int, text: str) -> None:
        with self._lock:
            self._heard += 1
            if not self._pod.number:
                self._bars[rank].read(text)
                self._curves.note_printed(text, lambda: self.position().step)

    def hear_message(self, message: dict[str, Any]) -> None:
        with self._lock:
            self._heard += 1
            kind, source = message.get("kind"), Source(Kind.REPORT, 0, "")
            if kind == "events" and self._files:
                self._files.note_writer(Path(message["folder"]), pid=int(message["pid"]), rank=int(message["rank"]))
            elif kind == "progress":
                self._framework.note(int(message["step"]), int(message["total"]))
            elif kind == "value":
                source = Source(Kind.TRAINER if message["origin"] == "Trainer" else Kind.CSV, 0, message["origin"])
            elif kind is None:
                self.reported.note(max(self.reported.step, int(message["step"])), message.get("total"))
            if "name" in message:
                self.take([Reading(source, message["name"], int(message["step"]), message["time"], message["value"])])

    def read_files(self, *, is_last: bool = False) -> None:
        with self._reading:
            self.take(list(self._files.read(is_last=is_last)) if self._files else [])
            with self._lock:
                while self._waiting and (is_last or self._waiting[0][0] <= time.monotonic()):
                    self._report(self._waiting.popleft()[1])

    def take(self, readings: list[Reading]) -> None:
        """Another rank's wait a moment, since they count only for a metric that rank 0 does not write."""
        with self._lock:
            if self._pod.number:
                self._to_pass_on += (reading for _, reading in self._curves.choose(readings))
                return
            self._report([reading for reading in readings if not reading.source.rank])
            if others := [reading for reading in readings if reading.source.rank]:
                self._waiting.append((time.monotonic() + _RANK_0_FIRST_SECONDS, others))

    def pass_on(self) -> list[Reading]:
        """For pod 0 to take."""
        with self._lock:
            return [self._to_pass_on.popleft() for _ in range(len(self._to_pass_on))]

    def not_finite(self) -> list[NotFinite]:
        with self._lock:
            return self._curves.not_finite

    def position(self) -> Position:
        with self._lock:
            by_rank = sorted(self._bars.items())
            shown: list[TimeLeft | Bars] = [self.reported, self._framework, *(bars for _, bars in by_rank)]
            return next(filter(None, (each.position() for each in shown)), Position(self._curves.step))

    def _report(self, readings: list[Reading]) -> None:
        if points := self._curves.points(readings):
            self._pod.outbox.add(News(metrics=points))
