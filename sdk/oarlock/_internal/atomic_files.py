"""Writes local files: whole or not at all, and with their checksums."""

import hashlib
import os
import re
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

PARTIAL_SUFFIX = ".oarlock-partial"
_CLUTTER = re.compile(r"(?:^|/)(?:\.[^/.]|__MACOSX/|(?:thumbs\.db|desktop\.ini)$)|_\$folder\$$", re.IGNORECASE)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path, which becomes `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{secrets.token_hex(8)}{PARTIAL_SUFFIX}")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    with replacing(path) as partial:
        descriptor = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private else 0o666)
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)


def write_chunks(path: Path, chunks: Iterable[bytes], on_chunk: Callable[[], None] = lambda: None) -> str:
    """Streams a download to a file, and gives its SHA-256."""
    digest = hashlib.sha256()
    with path.open("wb") as file:
        for chunk in chunks:
            digest.update(chunk)
            file.write(chunk)
            on_chunk()
    return digest.hexdigest()


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_clutter(key: str) -> bool:
    """Whether a file in a dataset was left by an operating system or a tool: it is hidden, or in a hidden folder."""
    return _CLUTTER.search(key) is not None
