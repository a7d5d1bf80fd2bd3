"""Utilisation, memory and power of the pod's GPUs, from NVML. Reading them never makes a rank or its GPU wait."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from statistics import fmean
from typing import Any

import pynvml

from oarlock.wire.report import News, Point
from oarlock_trainer.pod.ranks import RankProcess, all_is_well

_METER_SECONDS, _POINT_SECONDS = 1, 10

_READINGS: dict[str, Callable[[Any], float]] = {
    "utilisation": lambda handle: pynvml.nvmlDeviceGetUtilizationRates(handle).gpu / 100,
    "memory": lambda handle: pynvml.nvmlDeviceGetMemoryInfo(handle).used,
    "power": lambda handle: pynvml.nvmlDeviceGetPowerUsage(handle) / 1000,
}


@cache
def _handle(uuid: str) -> Any:
    """torch gives a UUID without the prefix that tells a whole card from a MIG instance."""
    pynvml.nvmlInit()
    with suppress(pynvml.NVMLError):
        return pynvml.nvmlDeviceGetHandleByUUID(f"GPU-{uuid}")
    return pynvml.nvmlDeviceGetHandleByUUID(f"MIG-{uuid}")


def read_gpu(uuid: str) -> dict[str, float]:
    """A share from 0 to 1, bytes and watts. What the card or the driver cannot tell, as under MIG, is left out."""
    readings = {}
    with suppress(pynvml.NVMLError):
        handle = _handle(uuid)
        for name, read in _READINGS.items():
            with suppress(pynvml.NVMLError):
                readings[name] = float(read(handle))
    return readings


class GpuMeter:
    """One rank's GPU. A point is the mean of the readings since the one before, and a step has one point at most."""

    def __init__(self, rank: int, uuid: str, read: Callable[[str], dict[str, float]] = read_gpu) -> None:
        self._rank, self._uuid, self._read = rank, uuid, read
        self._readings: dict[str, list[float]] = defaultdict(list)
        self._last_point: tuple[float, int] | None = None

    def look(self, step: int, now: float | None = None) -> list[Point]:
        now = time.monotonic() if now is None else now
        for name, value in self._read(self._uuid).items():
            self._readings[name].append(value)
        self._last_point = self._last_point or (now, step)
        if now - self._last_point[0] < _POINT_SECONDS or step == self._last_point[1]:
            return []
        readings, self._readings, self._last_point = self._readings, defaultdict(list), (now, step)
        return [
            Point(name=f"gpu/{self._rank}/{name}", step=step, time=datetime.now(UTC), value=fmean(values))
            for name, values in readings.items()
        ]


def meter_gpus(
    ranks: Sequence[RankProcess], report: Callable[[News], None], uuids: Mapping[int, str] | None = None
) -> None:
    """For a thread, since a driver in trouble can hang in any call. `uuids` is for ranks that do not tell theirs."""
    meters: dict[int, GpuMeter] = {}
    while all_is_well(ranks):
        next((rank for rank in ranks if rank.status is None), ranks[0]).wait(_METER_SECONDS)
        steps = {rank.rank: rank.step for rank in ranks}
        for number, uuid in (uuids or {rank.rank: rank.gpu_uuid for rank in ranks if rank.gpu_uuid}).items():
            meter = meters.setdefault(number, GpuMeter(number, uuid))
            report(News(metrics=meter.look(steps.get(number, ranks[0].step))))
