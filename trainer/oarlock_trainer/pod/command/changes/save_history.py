"""Learns from a script's last saves which files belong together, and so notices a save that lacks one.

If the optimizer followed the weights by 8 seconds last time, then weights alone are no save, however still they lie.
"""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from oarlock_trainer.pod.command.changes import file_kinds

_LONGEST_PAUSE_SECONDS = 300
_MOST_COMPARED, _MOST_REMEMBERED, _TIMES_KEPT = 300, 1000, 3


class Turn(NamedTuple):
    """When the file with one role in a save was last written, and before. In ages, since pods' clocks differ."""

    role: str
    path: str
    ages: Sequence[float]
    is_save: bool


class History:
    """Of one pod's writes. `net-1.pt` and `net-2.pt` have one role, until one of them is written again."""

    def __init__(self, settle_seconds: float) -> None:
        self._settle = settle_seconds
        self._by_path: dict[str, list[float]] = {}
        self._by_role: dict[str, tuple[str, list[float]]] = {}
        self._members: dict[str, set[str]] = {}

    def note(self, path: str, modified: float, *, is_save: bool) -> None:
        role = file_kinds.role_in_save(path)
        if is_save or role in self._by_role or len(self._by_role) < _MOST_REMEMBERED:
            self._by_role[role] = path, self._with(modified, self._by_role.get(role, (path, []))[1])
            if len(members := self._members.setdefault(role, set())) < _MOST_COMPARED or path in members:
                members.add(path)
                self._by_path[path] = self._with(modified, self._by_path.get(path, []))

    def turns(self, now: float, present: Container[str], saves: Container[str], skipped: Container[str]) -> list[Turn]:
        found: list[tuple[str, str, list[float]]] = []
        for role, (path, times) in self._by_role.items():
            if len(self._by_path.get(path, ())) > 1:
                found += [(member, member, self._by_path[member]) for member in self._members[role]]
            else:
                found.append((role, path, times))
        return [
            Turn(role, path, [now - time for time in times], path in saves)
            for role, path, times in found
            if path in present and path not in skipped
        ]

    def _with(self, time: float, times: list[float]) -> list[float]:
        is_same_save = bool(times) and time - times[0] < self._settle
        return [time, *times[is_same_save:]][:_TIMES_KEPT]


def awaited_file(turns: Iterable[Turn], patience_seconds: float) -> str | None:
    """A file that was written beside another last time, and has not been this time. It is given up in the end."""
    newest: dict[str, Turn] = {}
    for turn in sorted(turns, key=lambda turn: (not turn.is_save, turn.ages[0])):
        if len(newest) < _MOST_COMPARED:
            newest.setdefault(turn.role, turn)
    has_saves = any(turn.is_save for turn in newest.values())
    for turn in newest.values():
        if len(turn.ages) < 2 or turn.ages[0] > patience_seconds + 2 * _LONGEST_PAUSE_SECONDS:
            continue
        closeness = min((turn.ages[1] - turn.ages[0]) / 2, _LONGEST_PAUSE_SECONDS)
        for other in newest.values():
            lags = [mine - theirs for mine, theirs in zip(turn.ages[1:], other.ages, strict=False)]
            if abs(lags[0]) >= closeness or file_kinds.is_occasional(turn.path) != file_kinds.is_occasional(other.path):
                continue
            is_habit = len(lags) > 1 and abs(lags[1]) < closeness
            if has_saves and not turn.is_save and not is_habit:
                continue
            is_sure = (is_habit and (other.is_save or not has_saves)) or file_kinds.are_partners(turn.path, other.path)
            if is_sure or turn.ages[0] < patience_seconds + 2 * max(lags[0], 0):
                return other.path
    return None
