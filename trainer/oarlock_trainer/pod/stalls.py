"""Notices that a job has made no progress for `stallTimeout`.

`Silence` is the clock and `find_stall` the check, for both supervisors. They differ in what counts as progress: a
training rank's pulses here, and a script's reports or output in `command/watching/watch.py`.
"""

import signal
import time
from collections.abc import Sequence
from contextlib import suppress

import psutil

from oarlock._internal.formatting import duration
from oarlock.spec import JobSpec
from oarlock.wire.reasons import Cause, Reason
from oarlock_trainer.pod.ranks import RankProcess
from oarlock_trainer.runtime import timeouts
from oarlock_trainer.runtime.channel import DUMP_SIGNAL

_LONGEST_GAP_SECONDS = 2  # after a longer one it was this process that stood still, as when a laptop sleeps
_OTHER_PODS_SECONDS = 4  # their clocks run out about now too, and they need ranks that have not lost their peers
_DUMP_SECONDS = 0.3


class Silence:
    """For how long a counter has stood still."""

    def __init__(self) -> None:
        self.count, self._looked_at, self.seconds = 0, time.monotonic(), 0.0

    def look(self, count: int, *, counts: bool) -> float:
        now = time.monotonic()
        gap, self._looked_at = min(now - self._looked_at, _LONGEST_GAP_SECONDS), now
        self.seconds, self.count = self.seconds + gap if counts and count == self.count else 0.0, count
        return self.seconds


def find_stall(
    spec: JobSpec, seconds: float, symptom: str, *, ranks: Sequence[RankProcess] = (), stacks: str = "each rank's stack"
) -> Cause | None:
    """If `symptom` has lasted too long. It blames any of `ranks` that was stopped. The caller logs the stacks."""
    if seconds <= spec.stall_seconds:
        return None
    frozen = [name for rank in ranks for name in _frozen(rank)]
    hint = f"{frozen[0]} was stopped by a signal" if frozen else "if that can be right, raise `stallTimeout`"
    message = f"{symptom} for {duration(spec.stall_seconds)}: {hint}. The log has {stacks}."
    return Cause(reason=Reason.STALLED, message=message)


class StallWatch:
    """Of a training job's ranks."""

    def __init__(self, ranks: Sequence[RankProcess], spec: JobSpec, *, pods: int) -> None:
        self._ranks, self._spec, self._pods = ranks, spec, pods
        self._silence = {rank: Silence() for rank in ranks}

    def look(self) -> Cause | None:
        seconds = max(map(self._seconds_without_pulse, self._ranks))
        return find_stall(self._spec, seconds, "No progress", ranks=self._ranks)

    def dump_stacks(self) -> None:
        """By signal, unlike `Pod.stacks`: a stopped rank then answers as it wakes, before it can lose its peers."""
        for rank in self._ranks:
            rank.send(DUMP_SIGNAL)
        time.sleep(_OTHER_PODS_SECONDS if self._pods > 1 else _DUMP_SECONDS)
        for rank in self._ranks:
            rank.send(signal.SIGCONT)  # only now, or the gang would go on before the others have dumped theirs
        time.sleep(_DUMP_SECONDS)

    def _seconds_without_pulse(self, rank: RankProcess) -> float:
        """Until its first pulse, a rank may be waiting for another pod to start."""
        pulses = rank.pulses  # read once, or a first pulse that comes meanwhile would turn the start into a stall
        seconds = self._silence[rank].look(pulses, counts=rank.status is None)
        may_wait = not pulses and seconds > self._spec.stall_seconds and not _frozen(rank)
        return seconds - timeouts.RENDEZVOUS_SECONDS if may_wait else seconds


def _frozen(rank: RankProcess) -> list[str]:
    with suppress(psutil.Error):
        stopped = [process for process in rank.family() if process.status() == psutil.STATUS_STOPPED]
        return [f"rank {rank.rank}" if each.pid == rank.pid else f"a worker of rank {rank.rank}" for each in stopped]
    return []
