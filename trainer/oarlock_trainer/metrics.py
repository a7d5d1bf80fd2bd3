"""Sums stay on the device until a point is due. Then a thread fetches them, and rank 0 adds up all ranks'."""

import math
from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

import torch
from torch import Tensor

from oarlock.wire.report import Point
from oarlock_trainer.background import Background
from oarlock_trainer.channel import Channel, Message, say
from oarlock_trainer.device import Device
from oarlock_trainer.errors import DivergedError
from oarlock_trainer.gang import Gang
from oarlock_trainer.task import Score, Sum

_LOSS = "loss"
_BAD_POINTS_TOLERATED = 2  # with fp16, a loss can overflow once and recover


class Tally:
    def __init__(self, device: Device) -> None:
        self._device = device
        self.sums: dict[str, Tensor] = {}
        self.samples = 0

    def add(self, score: Score, samples: int) -> None:
        self.samples += samples
        loss = Sum(score.loss, samples if score.count is None else score.count)
        for name, amounts in {_LOSS: loss, **score.metrics}.items():
            pair = torch.stack([self._device.scalar(amount) for amount in amounts])
            self.sums[name] = self.sums[name].add_(pair) if name in self.sums else pair


class Recorder:
    def __init__(self, gang: Gang, device: Device, channel: Channel, *, total_steps: int) -> None:
        self._gang, self._device, self._channel, self._total_steps = gang, device, channel, total_steps
        self._bad_points = 0
        self.latest: dict[str, float] = {}
        self.background = Background("metrics")

    def record(self, split: str, step: int, tally: Tally, **exact: float) -> None:
        """All ranks call this at the same steps. `exact` values are rank 0's, and are not averaged."""
        self.background.submit(
            partial(self._publish, split, step, self._device.fetch(tally.sums), tally.samples, exact)
        )

    def _publish(
        self, split: str, step: int, fetch: Callable[[], dict[str, Tensor]], samples: int, exact: dict[str, float]
    ) -> None:
        sums = {name: pair.tolist() for name, pair in fetch().items()}
        of_ranks = self._gang.gather(f"{split}/{step}", (sums, samples))
        if not of_ranks:
            return
        if split == "val":
            exact = exact | {"samples": sum(samples for _, samples in of_ranks)}
        means = _means([sums for sums, _ in of_ranks])
        values = {f"{split}/{name}": value for name, value in (means | exact).items()}
        finite = {name: value for name, value in values.items() if math.isfinite(value)}
        now = datetime.now(UTC)
        points = [Point(name=name, step=step, time=now, value=value) for name, value in finite.items()]
        self._channel.send(Message(metrics=points))
        self.latest = self.latest | finite
        self._watch_loss(f"{split}/{_LOSS}", values.get(f"{split}/{_LOSS}", 0.0), step)

    def _watch_loss(self, name: str, value: float, step: int) -> None:
        if math.isfinite(value):
            self._bad_points = 0
            return
        self._bad_points += 1
        if self._bad_points > _BAD_POINTS_TOLERATED or step == self._total_steps:
            raise DivergedError(f"Training diverged: {name} is {value} at step {step}. Lower `optimizer.lr`.")
        say(f"{name} is {value} at step {step}.")


def _means(of_ranks: list[dict[str, list[float]]]) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    counts: dict[str, float] = defaultdict(float)
    for sums in of_ranks:
        for name, (total, count) in sums.items():
            totals[name] += total
            counts[name] += count
    return {name: totals[name] / count for name, count in counts.items() if count}
