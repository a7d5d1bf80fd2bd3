"""Makes one curve of each metric, however many ranks, files and loggers give it, and knows which are not finite."""

import math
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import IntEnum
from typing import NamedTuple

from oarlock.wire.report import NotFinite, Point
from oarlock_trainer.pod.command.watching.metric_names import LONGEST_NAME, metric_name

_MOST_NAMES, _MOST_NOT_FINITE = 2000, 100
_LEAST_SIGHTINGS = 3
_PRINTED_LOSS = re.compile(
    r"(?<![\w/])(?:(?:avg|mean|total|running|batch|epoch)_)?"
    r"((?:(?:train|val|valid|validation|eval|test)[a-z]{0,3}[ _/])?loss(?:_step)?)"
    r"""['"]?[ :=]{1,9}(?:tensor\()?['"]?(-?(?:nan|inf)\b(?![:=?])|-?\d)""",
    re.IGNORECASE,
)


class Kind(IntEnum):
    """The most trusted first."""

    REPORT = 0
    TRAINER = 1
    EVENTS = 2
    CSV = 3


class Source(NamedTuple):
    kind: int
    rank: int
    origin: str


class Reading(NamedTuple):
    source: Source
    tag: str
    step: int
    time: float
    value: float


@dataclass
class _Curve:
    last: Reading
    ignored: set[Source] = field(default_factory=set)
    has_up_to: int = -1
    """The last step that came from a source which was less trusted."""

    def takes(self, reading: Reading) -> bool:
        source, last = reading.source, self.last
        if source.kind == Kind.REPORT:
            return True
        if source[:2] < last.source[:2]:
            self.has_up_to, self.last = last.step, reading
        elif source != last.source:
            is_next_run = source[:2] == last.source[:2] and reading.time >= last.time and reading.step != last.step
            if not is_next_run or source in self.ignored:
                self.ignored.add(source)
                return False
        if reading.step <= self.has_up_to:
            return False
        self.has_up_to = -1
        return True


class Curves:
    def __init__(self, mask: Callable[[str], str]) -> None:
        self._mask = mask
        self._curves: dict[str, _Curve] = {}
        self._names: dict[tuple[Source, str], str] = {}
        self._taken: set[tuple[Source, str]] = set()
        self._not_finite: dict[str, int] = {}
        self._printed: dict[str, tuple[int, float]] = {}
        self._sightings: Counter[str] = Counter()
        self.step = 0

    @property
    def not_finite(self) -> list[NotFinite]:
        """The metrics whose newest value is."""
        steps = {name: step for name, (step, _) in self._printed.items()} | self._not_finite
        names = sorted(steps, key=lambda name: ("loss" not in name.lower(), name))[:_MOST_NOT_FINITE]
        return [NotFinite(name=name, step=steps[name]) for name in names]

    def choose(self, readings: Iterable[Reading]) -> list[tuple[str, Reading]]:
        """Those that are no duplicates, with their names."""
        chosen = []
        for reading in sorted(readings, key=lambda reading: reading.source[:2]):
            if (name := self._name(reading)) and (name in self._curves or len(self._curves) < _MOST_NAMES):
                curve = self._curves.setdefault(name, _Curve(reading))
                if curve.takes(reading):
                    curve.last = reading
                    chosen.append((name, reading))
        return chosen

    def points(self, readings: Iterable[Reading]) -> list[Point]:
        points = []
        for name, reading in self.choose(readings):
            step = min(max(0, reading.step), 2**62)
            self.step = max(self.step, step)
            if not math.isfinite(reading.value):
                self._not_finite.setdefault(name, step)
                continue
            self._not_finite.pop(name, None)
            if name in self._printed and reading.time > self._printed[name][1]:
                del self._printed[name]
            moment = reading.time if 10**6 < reading.time < 10**11 else time.time()
            points.append(Point(name=name, step=step, time=datetime.fromtimestamp(moment, UTC), value=reading.value))
        return points

    def note_printed(self, text: str, step: Callable[[], int]) -> None:
        """Such as `loss=nan` after a bar. Before any number, that may only stand for a loss that is not known yet."""
        for found in _PRINTED_LOSS.finditer(text):
            name = metric_name(found[1]) or ""
            if text[: found.start()].lower().endswith(("best ", "min ", "lowest ")):
                continue
            if found[2][-1].isdigit():
                self._sightings[name] = _LEAST_SIGHTINGS
                self._printed.pop(name, None)
                continue
            self._sightings[name] += name == "train/loss"
            if self._sightings[name] >= _LEAST_SIGHTINGS:
                self._printed[name] = self._printed[name][0] if name in self._printed else step(), time.time()

    def _name(self, reading: Reading) -> str:
        """Two tags of one source never share a name."""
        source, tag = reading.source, reading.tag
        if source.kind == Kind.REPORT:
            return self._mask(tag)[:LONGEST_NAME]
        if (source, tag) not in self._names:
            name = metric_name(self._mask(tag)) or ""
            if name and (source, name) in self._taken:
                name = f"{name} ({self._mask(tag)})"[:LONGEST_NAME]
            self._names[source, tag] = name
            self._taken.add((source, name))
        return self._names[source, tag]
