"""Neighbouring points in brief: their mean, and the lowest and the highest, so that no spike is lost."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple


class Span(NamedTuple):
    points: int
    mean: float
    low_step: int
    low_time: float
    low: float
    high_step: int
    high_time: float
    high: float


def of_point(step: int, time: datetime, value: float) -> Span:
    seconds = time.timestamp()
    return Span(1, value, step, seconds, value, step, seconds, value)


def bounded(mean: float, low: float, high: float) -> float:
    """The sum of huge values may have gone to infinity."""
    return min(max(mean, low), high)


def joined(spans: Iterable[Span]) -> Span:
    spans = list(spans)
    points, low, high = sum(span.points for span in spans), min(spans, key=_LOW), max(spans, key=_HIGH)
    mean = bounded(sum(span.mean * (span.points / points) for span in spans), low.low, high.high)
    return Span(points, mean, *low[2:5], *high[5:])


def thinned(spans: Sequence[Span], most: int) -> list[Span]:
    """Into stretches of equally many steps. `spans` are in the order of `low_step`."""
    if len(spans) <= most:
        return list(spans)
    first = spans[0].low_step
    width = (spans[-1].low_step - first) // most + 1
    return [joined(group) for _, group in groupby(spans, lambda span: (span.low_step - first) // width)]


_LOW, _HIGH = attrgetter("low"), attrgetter("high")
