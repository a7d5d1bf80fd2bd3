"""Takes secrets' values out of whatever a pod is about to store or print."""

import codecs
import json
import os
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from typing import IO, Self
from urllib.parse import quote, quote_plus

from oarlock.wire.plan import PodVariable

MASK = "***"
_LONGEST_LINE_BYTES = 16_384
_SHORTEST_PART = 8
_STORAGE_SECRETS = ("AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN")


def job_secrets() -> dict[str, str]:
    prefix = PodVariable.SECRET_PREFIX
    return {name.removeprefix(prefix): value for name, value in os.environ.items() if name.startswith(prefix)}


class Masker:
    def __init__(self, values: Iterable[str]) -> None:
        forms = sorted(
            {form for value in values for form in secret_forms(value.strip()) if form}, key=len, reverse=True
        )
        self._pattern = re.compile("|".join(map(re.escape, forms)) or "(?!)")
        self._longest = len(forms[0]) if forms else 0

    @classmethod
    def of_pod(cls, token: str) -> Self:
        ours = [token, *(os.environ.get(name, "") for name in _STORAGE_SECRETS)]
        return cls([*job_secrets().values(), *(value for value in ours if len(value) >= 2 * _SHORTEST_PART)])

    def __call__(self, text: str) -> str:
        return self._pattern.sub(MASK, text)

    def lines(self, stream: IO[bytes]) -> Iterator[str]:
        """A long line comes in pieces, which are never cut inside a secret. A progress bar gives its last state."""
        held, decoder = "", codecs.getincrementaldecoder("utf-8")("surrogateescape")
        while piece := stream.readline(_LONGEST_LINE_BYTES):
            text = self(held + decoder.decode(piece))
            cut = len(text) if piece.endswith(b"\n") else max(0, len(text) - self._longest)
            text, held = text[:cut], text[cut:]
            if text:
                yield _shown(text)
        if held:
            yield _shown(held)


def _shown(text: str) -> str:
    return text.rstrip("\r\n").rpartition("\r")[2].encode(errors="surrogateescape").decode(errors="replace")


def secret_forms(value: str) -> Iterator[str]:
    """As it is, as a program would quote or encode it, and line by line."""
    raw = os.fsencode(value)
    yield from (
        value,
        repr(value)[1:-1],
        repr(raw)[2:-1],
        json.dumps(value)[1:-1],
        quote(raw, safe=""),
        quote_plus(raw),
    )
    parts = (b64encode(raw).decode().rstrip("="), *map(str.strip, value.splitlines()))
    yield from (part for part in parts if len(part) >= _SHORTEST_PART)
