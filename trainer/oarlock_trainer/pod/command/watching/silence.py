"""Notices that no pod of a script has printed or written anything for long, and says where its ranks are."""

import re
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from oarlock_trainer.pod.stalls import Silence

_FRAME = re.compile(r'  File "(.*)", line (\S+) in (.*)')
_LIBRARY = re.compile(r"<|.*/(lib/python[\d.t]+|site-packages|dist-packages|oarlock_trainer)/")
_MAIN_THREAD = re.compile(r"^Main thread.*\n((?:  .*\n)+)", re.MULTILINE)
_LONGEST_STACKS, _MOST_PLACES, _MOST_RANKS_NAMED, _OWN_FRAMES = 20_000, 4, 8, 3


class Quiet(NamedTuple):
    """What a pod tells pod 0."""

    seconds: float
    is_running: bool
    has_stacks: bool
    """From within these seconds."""
    new_stacks: list[tuple[int, str]]


class PodSilence:
    """Pod 0 cannot ask another for its stacks, so a quiet pod sends them twice in each `limit_seconds`."""

    def __init__(self, limit_seconds: float, take_stacks: Callable[[], dict[int, str]]) -> None:
        self._period_seconds, self._take_stacks = limit_seconds / 2, take_stacks
        self._silence, self._lock = Silence(), threading.Lock()
        self._periods, self._is_taking, self._is_running = 0, False, False
        self._taken_at_count: int | None = None
        self._stacks: list[tuple[int, str]] = []

    @property
    def seconds(self) -> float:
        return self._silence.seconds

    def look(self, activity: int, *, is_running: bool) -> None:
        with self._lock:
            periods = int(self._silence.look(activity, counts=True) / self._period_seconds)
            if periods > self._periods and not self._is_taking and is_running:
                self._is_taking = True
                threading.Thread(target=self._take, args=[activity], name="stacks", daemon=True).start()
            self._periods, self._is_running = periods, is_running

    def tell(self) -> Quiet:
        with self._lock:
            stacks, self._stacks = self._stacks, []
            return Quiet(self.seconds, self._is_running, self._taken_at_count == self._silence.count, stacks)

    def _take(self, activity: int) -> None:
        stacks = [(rank, text[:_LONGEST_STACKS]) for rank, text in self._take_stacks().items()]
        with self._lock:
            self._stacks, self._taken_at_count, self._is_taking = stacks, activity, False


class GangSilence:
    """On pod 0."""

    def __init__(self, limit_seconds: float) -> None:
        self._limit_seconds = limit_seconds
        self.seconds = 0.0
        """0 until it has lasted `limit_seconds`, and every pod's stacks are here."""
        self.stacks: dict[int, str] = {}

    def hear(self, pods: Sequence[Quiet]) -> None:
        for pod in pods:
            self.stacks.update(pod.new_stacks)
        seconds, running = min(pod.seconds for pod in pods), [pod for pod in pods if pod.is_running]
        is_long = seconds >= self._limit_seconds and running and all(pod.has_stacks for pod in running)
        self.seconds = seconds if is_long else 0.0


def summary(stacks: Mapping[int, str]) -> str:
    """Each main thread's latest call, and the latest in the user's own files. Ranks at one place are named together."""
    ranks_at = defaultdict(list)
    for rank, text in sorted(stacks.items()):
        threads = [_FRAME.findall(frames) for frames in _MAIN_THREAD.findall(text)]
        for place in dict.fromkeys(_place(frames) for frames in threads if frames):
            ranks_at[place].append(str(rank))
    return " ".join(f"{_name(ranks)} in {place}." for place, ranks in list(ranks_at.items())[:_MOST_PLACES])


def _place(frames: list[tuple[str, str, str]]) -> str:
    shown = [frames[0], *[frame for frame in frames[1:] if not _LIBRARY.match(frame[0])][:_OWN_FRAMES]]
    return ", from ".join(f"{name} ({PurePath(path).name}:{line})" for path, line, name in shown)


def _name(ranks: list[str]) -> str:
    if len(ranks) > _MOST_RANKS_NAMED:
        return f"Rank {ranks[0]} and {len(ranks) - 1:,} others are"
    return f"Ranks {', '.join(ranks)} are" if ranks[1:] else f"Rank {ranks[0]} is"
