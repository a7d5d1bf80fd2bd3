"""Learns from a script's last save which files belong together, and so notices a save that lacks one.

If the optimizer followed the weights by 8 seconds last time, then weights alone are no save, however still they lie.
"""

from collections.abc import Iterable
from typing import NamedTuple

from oarlock_trainer.scripts.output import hints

_LONGEST_PAUSE_SECONDS = 300
_MOST_COMPARED = 300


class Turn(NamedTuple):
    """When the file with one role in a save was last written, and before. In ages, since pods' clocks differ."""

    path: str
    age: float
    age_before: float | None = None


def awaited_file(turns: Iterable[Turn], patience_seconds: float) -> str | None:
    """A file that was written beside another last time, and has not been this time. It is given up in the end."""
    newest: dict[str, Turn] = {}
    for turn in sorted(turns, key=lambda turn: turn.age):
        if len(newest) < _MOST_COMPARED and not hints.is_occasional(turn.path):
            newest.setdefault(hints.role_in_save(turn.path), turn)
    for turn in newest.values():
        if turn.age_before is None or turn.age > patience_seconds + 2 * _LONGEST_PAUSE_SECONDS:
            continue
        closeness = min((turn.age_before - turn.age) / 2, _LONGEST_PAUSE_SECONDS)
        for other in newest.values():
            lag = turn.age_before - other.age
            if abs(lag) < closeness and turn.age < patience_seconds + 2 * max(lag, 0):
                return other.path
    return None
