"""Tells from the times of a pod's changes when its files form a consistent set. It touches no file.

A save is several files, and nothing says when it is complete. So they have settled once none has changed for a while
and none is open for writing. Some files never lie still, and are known by how they behave, not by their names:

- one that is rewritten all the time, such as a status file, is taken whenever it is whole;
- new files that keep coming, such as samples or a download, are no part of a save that comes meanwhile;
- one that stays open, such as a lock or a database, keeps the version that it had;
- saves that follow each other too fast to settle are taken when each of their files has been written in its turn.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from oarlock_trainer.pod.command.changes import file_kinds
from oarlock_trainer.pod.command.changes.selection import stream_of

_BUSY_CHANGES = 3
_LONG_OPEN_SETTLES = 3
_SAVING_BYTES_PER_SECOND = 10**6
_SAME_CADENCE = 1.5
_CLOCK_TICK_SECONDS = 0.05


class Change(NamedTuple):
    path: str
    modified: float
    """In seconds since 1970, as `now` is. The ticks of this clock order files within one look."""
    is_new: bool
    is_save: bool
    is_added_to: bool = False


class Verdict(NamedTuple):
    blocker: str | None
    """A file that a snapshot has to wait for."""
    restless: frozenset[str]
    """Rewritten all the time."""
    streaming: frozenset[str]
    """More of their kind keep coming."""
    stuck_open: frozenset[str]


@dataclass
class _Trail:
    """The changes to one file, or to files of one kind, since they last settled with the rest."""

    began: float
    last: float
    first_modified: float
    is_save: bool
    is_stream: bool
    modified: float = 0.0
    looks: int = 0
    changes: int = 0
    """In how many of those looks it had been changed and closed."""
    paths: set[str] = field(default_factory=set)

    @property
    def period(self) -> float:
        return (self.modified - self.first_modified) / max(1, self.changes - 1)


@dataclass
class _Opening:
    since: float
    size: int
    saves_seen: dict[str, set[float]] = field(default_factory=lambda: defaultdict(set))
    """When each other trail began, while this was open."""


class Settling:
    def __init__(self, settle_seconds: float) -> None:
        self._settle = settle_seconds
        self._trails: dict[str, _Trail] = {}
        self._keys: dict[str, str] = {}
        self._open: dict[str, _Opening] = {}
        self._was_rewritten: set[str] = set()

    def look(
        self, now: float, changes: Iterable[Change], open_sizes: Mapping[str, int], saves: Collection[str]
    ) -> Verdict:
        """Logs are none of its business. `saves` holds the paths that look like part of a save."""
        touched: dict[str, bool] = {}
        for change in changes:
            key = self._follow(now, change)
            touched[key] = touched.get(key, False) or change.path not in open_sizes
        for key, is_closed in touched.items():
            self._trails[key].changes += is_closed
        for path in self._open.keys() - open_sizes.keys():
            if self._keys.get(path) in self._trails:
                self._trails[self._keys[path]].last = now
        self._open = {path: self._open.get(path) or _Opening(now, size) for path, size in open_sizes.items()}
        for trail in self._trails.values():
            trail.looks += 1
        verdict = self._judge(now, open_sizes, saves)
        if verdict.blocker is None:
            for key in [key for key, trail in self._trails.items() if self._is_quiet(trail, now)]:
                for path in self._trails.pop(key).paths:
                    del self._keys[path]
        return verdict

    def left_behind(self, now: float) -> str | None:
        """Of saves that never settle: a file that has missed the last turn."""
        return min(self._unfinished_rounds(now, is_over=True), default=None)

    def forget(self, path: str) -> None:
        """It has turned out to be a log, or it came and went."""
        if (key := self._keys.pop(path, None)) is not None:
            (trail := self._trails[key]).paths.discard(path)
            if not trail.paths and not self._is_busy(trail):
                del self._trails[key]

    def _follow(self, now: float, change: Change) -> str:
        path, is_stream = change.path, change.is_new and not change.is_save
        key = file_kinds.role_in_save(path) if change.is_save else stream_of(path) if is_stream else path
        if self._keys.get(path) != key:
            self.forget(path)
        if not (change.is_new or change.is_added_to or path in self._open):
            self._was_rewritten.add(path)
        trail = self._trails.setdefault(key, _Trail(now, now, change.modified, change.is_save, is_stream))
        trail.last, trail.modified, self._keys[path] = now, max(trail.modified, change.modified), key
        trail.paths.add(path)
        return key

    def _judge(self, now: float, open_sizes: Mapping[str, int], saves: Collection[str]) -> Verdict:
        ordinary = {
            key: trail
            for key, trail in self._trails.items()
            if (trail.is_save or not self._is_busy(trail)) and not trail.paths <= self._open.keys()
        }
        latest = max((trail.last if self._is_busy(trail) else trail.began for trail in ordinary.values()), default=0)
        has_save = any(trail.is_save for trail in ordinary.values())
        blockers, restless, streaming = self._unfinished_rounds(now), set[str](), set[str]()
        for trail in self._trails.values():
            if self._is_quiet(trail, now):
                continue
            if not self._is_busy(trail):
                blockers += trail.paths - self._open.keys()
            elif not trail.is_stream:
                restless |= trail.paths if not trail.is_save or len(self._peers(trail)) == 1 else set()
            elif has_save or not ordinary or trail.began + self._settle <= latest:
                streaming |= trail.paths
            else:
                blockers += trail.paths
        stuck = set()
        for path, opening in self._open.items():
            for key, trail in ordinary.items():
                opening.saves_seen[key].add(trail.last if self._is_busy(trail) else trail.began)
            is_aside = self._is_aside(path, opening, now, latest, open_sizes[path], path in saves)
            if is_aside or path in streaming or (path in restless and path not in saves):
                stuck.add(path)
            else:
                blockers.append(path)
        return Verdict(min(blockers, default=None), frozenset(restless), frozenset(streaming), frozenset(stuck))

    def _is_aside(self, path: str, opening: _Opening, now: float, latest: float, size: int, is_save: bool) -> bool:
        """Whether an open file is no part of the save that came last."""
        for times in opening.saves_seen.values():
            if len(during := [time for time in times if time >= opening.since]) > 1:
                times.intersection_update(sorted(during)[-2:])
                # Another file has been saved twice meanwhile. But ranks that wait for nobody may outrun a slow one.
                if not is_save or (path not in self._was_rewritten and now - opening.since > self._long_seconds):
                    return True
        if is_save:
            return False
        is_slow = size - opening.size < _SAVING_BYTES_PER_SECOND * (now - opening.since)
        return opening.since + self._settle <= latest or (is_slow and now - opening.since > self._long_seconds)

    @property
    def _long_seconds(self) -> float:
        return _LONG_OPEN_SETTLES * self._settle

    def _is_quiet(self, trail: _Trail, now: float) -> bool:
        return now - trail.last >= self._settle and self._open.keys().isdisjoint(trail.paths)

    def _is_busy(self, trail: _Trail) -> bool:
        return trail.changes >= _BUSY_CHANGES and trail.last - trail.began >= self._settle

    def _peers(self, trail: _Trail) -> dict[str, _Trail]:
        """The busy saves with its cadence."""
        return {
            key: other
            for key, other in self._trails.items()
            if other.is_save
            and self._is_busy(other)
            and max(other.period, trail.period) <= _SAME_CADENCE * min(other.period, trail.period)
        }

    def _unfinished_rounds(self, now: float, *, is_over: bool = False) -> list[str]:
        """Of saves that never settle: the files that the one which came first has left behind."""
        behind = []
        for trail in self._trails.values():
            if not trail.is_save or not self._is_busy(trail) or self._is_quiet(trail, now):
                continue
            peers = {key: peer for key, peer in self._peers(trail).items() if not file_kinds.is_occasional(key)}
            if len(peers) < 2:
                continue
            first = min(peers, key=lambda key: peers[key].first_modified)
            oldest, newest = (pick(peer.modified for peer in peers.values()) for pick in (min, max))
            # Ranks write their shards in any order. And if every look finds a change, the first may have missed a turn.
            is_order_unsure = trail.changes == trail.looks or len(set(map(file_kinds.without_numbers, peers))) < len(
                peers
            )
            if not is_over and now - newest < max(_CLOCK_TICK_SECONDS, (newest - oldest) * is_order_unsure):
                behind.append(first)
            behind += [
                key
                for key, peer in peers.items()
                if peer.modified < peers[first].modified
                and file_kinds.without_numbers(key) != file_kinds.without_numbers(first)
            ]
        return behind
