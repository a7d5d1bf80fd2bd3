"""How numbers and other people's text are shown, the same in the CLI, the logs and the pages."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;:]*[mK]")
_GAP = " […] "


def printable(text: str) -> str:
    """Spell out control characters, so that text cannot drive a terminal."""
    return _CONTROL.sub(lambda match: ascii(match.group())[1:-1], text)


def without_colours(text: str) -> str:
    """Drop the codes that colour text in a terminal, and the one that clears the rest of the line after it."""
    return _COLOUR_CODE.sub("", text)


def shortened(text: str, most: int) -> str:
    """Without its middle, since a prompt ends on its question and an answer on its result."""
    if len(text) <= most:
        return text
    kept = most - len(_GAP)
    return text[: kept - kept // 2] + _GAP + text[len(text) - kept // 2 :]


def plural(count: int, noun: str, nouns: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def duration(seconds: float) -> str:
    if seconds < 9.95:
        return f"{seconds:.1f}s"
    minutes, rest = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days:
        return f"{days}d {hours}h"
    if hours:
        return f"{hours}h {minutes:02}m"
    return f"{minutes}m {rest:02}s" if minutes else f"{rest}s"


def size(count: float) -> str:
    for unit in ("B", "kB", "MB", "GB"):
        if count < 999.5:
            return f"{count:.3g} {unit}"
        count /= 1000
    return f"{count:,.1f} TB"


def is_share(name: str, spec: Mapping[str, Any] | None = None) -> bool:
    """A script's accuracy of 0.9 may mean 90%, or 0.9% on its way to 80. Nothing tells which, so it is no share."""
    return name.endswith(("accuracy", "/cer")) and not (spec and spec.get("command"))


def metric(name: str, value: float, spec: Mapping[str, Any] | None = None) -> str:
    """`spec` is the job's or the sweep's. Leave it out only where that cannot be a script."""
    if is_share(name, spec) and abs(value) <= 1:
        return f"{value:.2%}"
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e12 else f"{value:.4g}"


def speeds(samples_per_second: float | None, tokens_per_second: float | None, flops_share: float | None) -> list[str]:
    """Those that are known."""
    rates = {"samples/s": samples_per_second, "tokens/s": tokens_per_second}
    known = [f"{rate(value)} {unit}" for unit, value in rates.items() if value]
    return known + ([f"{flops_share:.1%} of peak FLOPs"] if flops_share else [])


def rate(per_second: float) -> str:
    """A large model can take seconds for one sample."""
    return f"{per_second:,.0f}" if per_second >= 9.95 else f"{per_second:.2g}"


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that was most likely meant, whatever its case and separators."""

    def fold(text: str) -> str:
        return re.sub(r"[-_ ]", "", text).lower()

    by_fold = {fold(candidate): candidate for candidate in known}
    matches = get_close_matches(fold(word), by_fold, n=1)
    return by_fold[matches[0]] if matches else None
