"""Lays out a sweep's plots, which the page draws in SVG. Places are percentages of a plot's width and height."""

import json
import math
from collections.abc import Callable, Sequence
from statistics import quantiles
from typing import Any, NamedTuple

from oarlock._internal.formatting import shortened
from oarlock.wire.sweep import Trial, TrialCurve, TrialState
from oarlock_platform.web.pages.literals import literal

LEADERS = 5
_MOST_TICKS, _LABEL_LETTERS = 5, 36
_MARGIN = 4
_STEEP = 30  # from this ratio of the highest score to the lowest, a log scale shows more
_LARGEST = 1e300
_GOLDEN = 0.618034


class Tick(NamedTuple):
    at: float
    label: str


class Axis(NamedTuple):
    low: float
    high: float
    is_log: bool = False

    def place(self, value: float) -> float:
        """From 0 to 100 between the ends, with a margin inside each."""
        low, high, value = (self._scaled(number) for number in (self.low, self.high, value))
        share = (value - low) / (high - low) if high > low else 0.5
        return round(_MARGIN + (100 - 2 * _MARGIN) * min(max(share, -1000), 1000), 2)

    def ticks(self, label: Callable[[float], str]) -> list[Tick]:
        return [Tick(self.place(value), label(value)) for value in self._round_values()]

    def _scaled(self, value: float) -> float:
        value = min(max(value, -_LARGEST), _LARGEST)
        return math.log10(max(value, 1 / _LARGEST)) if self.is_log else value

    def _round_values(self) -> list[float]:
        low, high = self._scaled(self.low), self._scaled(self.high)
        if high - low < 1 / _LARGEST:
            return [self.low]
        if self.is_log and high - low < 1:
            return Axis(self.low, self.high)._round_values()
        if self.is_log:
            powers = range(math.floor(low), math.floor(high) + 1)
            values = [first * 10.0**power for power in powers for first in ((1, 3) if high - low <= 2 else (1,))]
            values = [value for value in values if self.low * 0.999 <= value <= self.high * 1.001]
            return values[:: math.ceil(len(values) / _MOST_TICKS)]
        unit = 10.0 ** math.floor(math.log10((high - low) / _MOST_TICKS))
        step = next(unit * times for times in (1, 2, 5, 10, 20) if (high - low) / (unit * times) <= _MOST_TICKS)
        return [step * count for count in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


class Line(NamedTuple):
    trial: Trial
    points: str
    end: tuple[float, float]
    tone: int | None
    """Its place on the leaderboard, if it is among the leaders."""


class Dot(NamedTuple):
    trial: Trial
    x: float
    y: float
    kind: str


class Plot(NamedTuple):
    title: str
    across: list[Tick]
    up: list[Tick]
    lines: Sequence[Line] = ()
    dots: Sequence[Dot] = ()
    rungs: Sequence[float] = ()


def score_axis(values: Sequence[float], mode: str | None, *, is_whole: bool) -> Axis:
    """Unless `is_whole`, it ends at Tukey's fence on the bad side, or a diverged trial would flatten the rest."""
    low, high = min(values, default=0), max(values, default=1)
    if not is_whole and mode and len(values) >= 4:
        lower, _, upper = quantiles(values, method="inclusive")
        reach = 1.5 * (upper - lower)
        kept = [value for value in values if (value >= lower - reach if mode == "max" else value <= upper + reach)]
        if kept and min(kept) < max(kept):
            low, high = min(kept), max(kept)
    return Axis(low, high, is_log=mode != "max" and low > 0 and high > _STEEP * low)


def curves_plot(
    name: str,
    mode: str | None,
    trials: Sequence[Trial],
    curves: Sequence[TrialCurve],
    rungs: Sequence[float],
    *,
    is_whole: bool,
    is_share: bool = False,
) -> Plot:
    """By share of the run, since trials may differ in their steps. The leaders come last, and so lie on top."""
    by_number = {curve.number: curve for curve in curves if curve.steps}
    axis = score_axis([value for curve in by_number.values() for value in curve.values], mode, is_whole=is_whole)
    has_lengths = all(curve.total_steps for curve in by_number.values())
    along = Axis(0, 1 if has_lengths else max(curve.steps[-1] for curve in by_number.values()))
    lines = []
    for place, trial in enumerate(trials):
        if curve := by_number.get(trial.number):
            length = (curve.total_steps or 1) if has_lengths else 1
            pairs = zip(curve.steps, curve.values, strict=True)
            points = [(along.place(step / length), round(100 - axis.place(value), 2)) for step, value in pairs]
            tone = place if place < LEADERS and trial.score is not None else None
            end = min(points[-1][0], 100), _within(points[-1][1])
            lines.append(Line(trial, " ".join(f"{x},{y}" for x, y in points), end, tone))
    across = along.ticks("{:.0%}".format if has_lengths else "{:,.0f}".format)
    title = f"{name} by {'share of the run' if has_lengths else 'step'}"
    return Plot(
        title,
        across,
        _score_ticks(axis, is_share=is_share),
        lines[::-1],
        rungs=[along.place(share) for share in rungs if has_lengths],
    )


def parameter_plots(
    mode: str | None, parameters: dict[str, Any], trials: Sequence[Trial], *, is_whole: bool, is_share: bool = False
) -> list[Plot]:
    """A trial that failed with no score is drawn at the bottom, and one that is off the scale on its edge."""
    axis = score_axis([trial.score for trial in trials if trial.score is not None], mode, is_whole=is_whole)
    best = next((trial for trial in trials if trial.score is not None), None)
    heights = [(trial, *found) for trial in reversed(trials) if (found := _height(trial, axis, is_best=trial is best))]
    plots = []
    for parameter, choices in parameters.items():
        across, place = _of_list(choices) if isinstance(choices, list) else _of_range(choices)
        dots = [Dot(trial, place(trial.values[parameter], trial.number), y, kind) for trial, y, kind in heights]
        plots.append(Plot(parameter, across, _score_ticks(axis, is_share=is_share), dots=dots))
    return plots


def _height(trial: Trial, axis: Axis, *, is_best: bool) -> tuple[float, str] | None:
    if trial.score is None:
        return (100, "failed") if trial.state == TrialState.FAILED else None
    y = round(100 - axis.place(trial.score), 2)
    kinds = {TrialState.FAILED: "failed", TrialState.COMPLETED: "completed"}
    kind = "best" if is_best else kinds.get(trial.state, "partial")
    return _within(y), kind if y == _within(y) or kind == "failed" else f"{kind} outside"


def _within(y: float) -> float:
    return min(max(y, 0), 100)


def _of_range(choices: dict[str, Any]) -> tuple[list[Tick], Callable[[Any, int], float]]:
    axis = Axis(float(choices["min"]), float(choices["max"]), choices.get("scale") == "log")
    return axis.ticks("{:.6g}".format), lambda value, _: axis.place(value)


def _of_list(choices: list[Any]) -> tuple[list[Tick], Callable[[Any, int], float]]:
    """Each value has a band, over which its trials are spread so that they do not hide each other."""
    width, every = 100 / len(choices), math.ceil(len(choices) / (_MOST_TICKS + 1))
    middles = {json.dumps(value, sort_keys=True): width * (at + 0.5) for at, value in enumerate(choices)}
    letters = _LABEL_LETTERS // math.ceil(len(choices) / every)
    ticks = [
        Tick(round(width * (at + 0.5), 2), shortened(literal(value), max(letters, 9)))
        for at, value in list(enumerate(choices))[::every]
    ]

    def place(value: Any, number: int) -> float:
        spread = (number * _GOLDEN % 1 - 0.5) * min(0.4 * width, 12)
        return round(middles.get(json.dumps(value, sort_keys=True), 0) + spread, 2)

    return ticks, place


def _score_ticks(axis: Axis, *, is_share: bool) -> list[Tick]:
    is_share = is_share and max(-axis.low, axis.high) <= 1
    ticks = axis.ticks(lambda value: f"{100 * value:.5g}%" if is_share else f"{value:.5g}")
    return [Tick(round(100 - at, 2), label) for at, label in ticks]
