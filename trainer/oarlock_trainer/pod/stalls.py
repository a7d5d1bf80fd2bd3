"""Notices that a rank has told of no progress for `stallTimeout`, and has the pod's ranks dump their stacks."""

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


class StallWatch:
    def __init__(self, ranks: Sequence[RankProcess], spec: JobSpec, *, pods: int) -> None:
        self._ranks, self._timeout_seconds, self._pods = ranks, spec.stall_seconds, pods
        self._silence = {rank: Silence() for rank in ranks}

    def look(self) -> Cause | None:
        for rank, silence in self._silence.items():
            silence.look(rank.pulses, counts=rank.status is None)
        if not any(map(self._is_overdue, self._ranks)):
            return None
        frozen = [name for rank in self._ranks for name in _frozen(rank)]
        hint = (
            f"{frozen[0]} was stopped by a signal" if frozen else "if a step can take that long, raise `stallTimeout`"
        )
        message = f"No progress for {duration(self._timeout_seconds)}: {hint}. The log has each rank's stack."
        return Cause(reason=Reason.STALLED, message=message)

    def dump_stacks(self) -> None:
        for rank in self._ranks:
            rank.send(DUMP_SIGNAL)
        time.sleep(_OTHER_PODS_SECONDS if self._pods > 1 else _DUMP_SECONDS)
        for rank in self._ranks:
            rank.send(signal.SIGCONT)  # only now, or the gang would go on before the others have dumped theirs
        time.sleep(_DUMP_SECONDS)

    def _is_overdue(self, rank: RankProcess) -> bool:
        """Until its first pulse, a rank may be waiting for another pod to start."""
        silence = self._silence[rank]  # a first pulse may have come since, and would turn its start into a stall
        over = silence.seconds - self._timeout_seconds
        return over > 0 and (silence.count > 0 or over > timeouts.RENDEZVOUS_SECONDS or bool(_frozen(rank)))


def _frozen(rank: RankProcess) -> list[str]:
    with suppress(psutil.Error):
        process = psutil.Process(rank.pid)
        names = {process: f"rank {rank.rank}"} | dict.fromkeys(process.children(), f"a worker of rank {rank.rank}")
        return [name for item, name in names.items() if item.status() == psutil.STATUS_STOPPED]
    return []
