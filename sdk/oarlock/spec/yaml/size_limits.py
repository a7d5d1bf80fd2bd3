"""Bounds on a document's shape. With aliases, a few lines of YAML can stand for billions of values."""

from collections.abc import Callable, Iterable
from typing import Any

from oarlock.errors import FieldProblem, SpecError

LARGEST_FILE_BYTES = 2**20
DEEPEST, MOST_VALUES = 32, 100_000


def _members(value: Any) -> Iterable[Any]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()


def check_bounds(document: Any, members: Callable[[Any], Iterable[Any]] = _members) -> None:
    level, count = [document], 1
    for _ in range(DEEPEST + 1):
        below: list[Any] = []
        for value in level:
            below += members(value)
            if count + len(below) > MOST_VALUES:
                rule = f"holds more than {MOST_VALUES:,} values, with each alias counted in full"
                raise SpecError(FieldProblem("spec", rule, "Put long lists in a file, beside the code."))
        if not below:
            return
        level, count = below, count + len(below)
    raise SpecError(
        FieldProblem("spec", f"is nested more than {DEEPEST} deep", "Flatten it, or look for an alias loop.")
    )
