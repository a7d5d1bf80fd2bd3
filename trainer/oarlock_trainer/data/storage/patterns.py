"""Key prefixes with braces, as a job file gives them."""

import math
import re
from itertools import islice

from braceexpand import braceexpand

from oarlock_trainer.errors import BadSpecError

_MOST_EXPANSIONS = 100_000


class Selector:
    """A raw key prefix, in which `{000..099}` and `{a,b}` stand for each of their values."""

    def __init__(self, pattern: str) -> None:
        self._prefixes = set(_expand(pattern))
        self._lengths = sorted({len(prefix) for prefix in self._prefixes})

    def __call__(self, name: str) -> bool:
        return any(name[:length] in self._prefixes for length in self._lengths)

    def reaches_into(self, archive: str) -> bool:
        return self(archive) or any(prefix.startswith(f"{archive}/") for prefix in self._prefixes)


def _expand(pattern: str) -> list[str]:
    # braceexpand would hold a whole range in memory before it gave the first name.
    ranges = re.findall(r"\{-?(\d{1,99})\.\.-?(\d{1,99})", pattern)
    if math.prod(abs(int(last) - int(first)) + 1 for first, last in ranges) <= _MOST_EXPANSIONS:
        try:
            names = list(islice(braceexpand(pattern, escape=False), _MOST_EXPANSIONS + 1))
        except ValueError:  # a brace without its partner is part of a name
            return [pattern]
        if len(names) <= _MOST_EXPANSIONS:
            return names
    raise BadSpecError(f"The pattern {pattern} stands for more than {_MOST_EXPANSIONS:,} names.")
