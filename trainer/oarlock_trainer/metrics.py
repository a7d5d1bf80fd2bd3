"""Sums stay on the device until a point is due. Then a thread fetches them, and rank 0 adds up all ranks'."""

import math
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor

from oarlock.wire.report import Point
from oarlock_trainer.background import Background
from oarlock_trainer.channel import Channel, Message, say
from oarlock_trainer.device import Device
from oarlock_trainer.errors import DivergedError
from oarlock_trainer.gang import Gang
from oarlock_trainer.loading.feed import Loaded, Request, Unreadable
from oarlock_trainer.task import Score, Sum
from oarlock_trainer.unreadable import SkippedSamples

_LOSS = "loss"
_BAD_POINTS_TOLERATED = 2  # with fp16, a loss can overflow once and recover


class Tally:
    def __init__(self, device: Device) -> None:
        self._device = device
        self.sums: dict[str, Tensor] = {}
        self.samples = 0
        self.unreadable: list[Unreadable] = []

    def add(self, score: Score, request: Request, loaded: Loaded) -> None:
        samples = len(request.indices) - len(loaded.unreadable)
        self.samples += samples
        self.unreadable += loaded.unreadable
        loss = Sum(score.loss, samples if score.count is None else score.count)
        for name, amounts in {_LOSS: loss, **score.metrics}.items():
            pair = torch.stack([self._device.scalar(amount) for amount in amounts])
            self.sums[name] = self.sums[name].add_(pair) if name in self.sums else pair


class _RankTotals(NamedTuple):
    sums: dict[str, list[float]]
    samples: int
    unreadable: list[Unreadable]


class Standing(NamedTuple):
    unreadable: dict[str, list[int]]
    is_loss_finite: bool


class Recorder:
    def __init__(
        self, gang: Gang, device: Device, channel: Channel, skipped: SkippedSamples, *, total_steps: int
    ) -> None:
        self._gang, self._device, self._channel, self._skipped = gang, device, channel, skipped
        self._total_steps = total_steps
        self._skipped_when_told = len(skipped)
        self._bad_points: dict[str, int] = defaultdict(int)
        self.latest: dict[str, float] = {}
        self.background = Background("metrics")

    def record(self, split: str, step: int, tally: Tally, **exact: float) -> None:
        """All ranks call this at the same steps. `exact` values are rank 0's, and are not averaged."""
        self.background.submit(partial(self._gather, split, step, tally, self._device.fetch(tally.sums), exact))

    def settle(self, step: int, tally: Tally) -> Future[Standing]:
        """For a checkpoint. On rank 0, it is done once all earlier points are sent."""
        return self.background.submit(partial(self._settle, step, list(tally.unreadable)))

    def _settle(self, step: int, own: list[Unreadable]) -> Standing:
        self._skipped.add("train", (sample for rank in self._gang.gather(f"skipped/{step}", own) for sample in rank))
        return Standing(self._skipped.state(), not self._bad_points[f"train/{_LOSS}"])

    def _gather(
        self, split: str, step: int, tally: Tally, fetch: Callable[[], dict[str, Tensor]], exact: dict[str, float]
    ) -> None:
        own = _RankTotals({name: pair.tolist() for name, pair in fetch().items()}, tally.samples, tally.unreadable)
        ranks = [_RankTotals(*totals) for totals in self._gang.gather(f"{split}/{step}", own)]
        if not ranks:
            return
        if split == "val":
            exact = exact | {"samples": sum(rank.samples for rank in ranks)}
        values = {f"{split}/{name}": value for name, value in (_means(ranks) | exact).items()}
        self._skipped.add(split, (sample for rank in ranks for sample in rank.unreadable))
        if len(self._skipped) > self._skipped_when_told:
            values["data/unreadable"] = self._skipped_when_told = len(self._skipped)
        self._publish(step, values)
        self._watch_loss(f"{split}/{_LOSS}", values.get(f"{split}/{_LOSS}", 0.0), step)

    def _publish(self, step: int, values: dict[str, float]) -> None:
        finite, now = {name: value for name, value in values.items() if math.isfinite(value)}, datetime.now(UTC)
        self._channel.send(
            Message(metrics=[Point(name=name, step=step, time=now, value=value) for name, value in finite.items()])
        )
        self.latest = self.latest | finite

    def _watch_loss(self, name: str, value: float, step: int) -> None:
        if math.isfinite(value):
            self._bad_points[name] = 0
            return
        self._bad_points[name] += 1
        if self._bad_points[name] > _BAD_POINTS_TOLERATED or step == self._total_steps:
            raise DivergedError(f"{name} is {value} at step {step}")
        say(f"{name} is {value} at step {step}.")


def _means(ranks: list[_RankTotals]) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    counts: dict[str, float] = defaultdict(float)
    for rank in ranks:
        for name, (total, count) in rank.sums.items():
            totals[name] += total
            counts[name] += count
    return {name: totals[name] / count for name, count in counts.items() if count}
