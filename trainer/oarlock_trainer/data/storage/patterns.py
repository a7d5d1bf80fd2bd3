"""Key prefixes with braces, as a job file gives them."""

import re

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
    match = re.search(r"\{(?:(\d{1,9})\.\.(\d{1,9})|([^{}]*,[^{}]*))\}", pattern)
    if not match:
        return [pattern]
    rest = _expand(pattern[match.end() :])
    ends = [match[1] or "0", match[2] or "0"]
    numbers = range(min(map(int, ends)), max(map(int, ends)) + 1)
    if len(numbers) * len(rest) > _MOST_EXPANSIONS:
        raise BadSpecError(f"The pattern {pattern} stands for more than {_MOST_EXPANSIONS:,} names.")
    width = max(map(len, ends)) if any(re.match(r"0\d", end) for end in ends) else 0  # as in a shell
    values = match[3].split(",") if match[3] else [str(number).zfill(width) for number in numbers]
    return [pattern[: match.start()] + value + tail for value in values for tail in rest]
