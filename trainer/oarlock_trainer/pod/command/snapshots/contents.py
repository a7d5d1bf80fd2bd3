"""Reads a script's files into contents that can be uploaded while the script goes on writing."""

import errno
import hashlib
import os
import shutil
import stat
import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from oarlock.store import Store, StoreError, layout, patiently
from oarlock.store.base import CHUNK_BYTES
from oarlock_trainer.pod.command.changes.scanning import Kind, Stamp
from oarlock_trainer.runtime import timeouts

THREADS = 8
HOLDS_SECRET = "it holds one of the job's secrets"
_SHORTEST_SECRET = 6
_SPARE_BYTES = 2**28
_SMALL_BYTES = 2**20


class Entry(NamedTuple):
    """A file as a snapshot lists it."""

    kind: Kind
    size: int
    sha256: str
    modified: float
    """Scripts often take the newest file to be their last save."""
    key: str | None = None
    """Under the job's prefix, once it is stored."""


class Content(NamedTuple):
    path: str
    stamp: Stamp
    entry: Entry | None
    """None if it is withheld."""
    copy: Path | None = None
    """None if it is to be read again from where it lies."""
    why_withheld: str = HOLDS_SECRET

    def discard(self) -> None:
        if self.copy:
            self.copy.unlink(missing_ok=True)


class MovedError(Exception):
    """The file is no longer as it was seen."""


class Contents:
    def __init__(self, top: Path, store: Store, secrets: Iterable[str]) -> None:
        """`store` is the job's prefix."""
        self._top, self._store, self._copies = top, store, top / "copies"
        self._copies.mkdir(exist_ok=True)
        self._secrets = [os.fsencode(secret) for secret in secrets if len(secret) >= _SHORTEST_SECRET]
        self._overlap = max(map(len, self._secrets), default=1)

    def read(self, path: str, stamp: Stamp, *, is_at_rest: bool = False) -> Content:
        """With a private copy, unless the file is large and either at rest or too large for the disk."""
        if stamp.kind in ("link", "folder"):
            return self._read_link_or_folder(path, stamp)
        return self._read_regular(path, stamp, is_at_rest=is_at_rest, may_change=False)

    def read_as_it_is(self, path: str, *, may_change: bool) -> Content:
        """`may_change` while it is read, as a log does."""
        return self._read_regular(path, None, is_at_rest=False, may_change=may_change)

    def is_unchanged(self, content: Content) -> bool:
        """A file that has been replaced, as in an atomic save, was whole when it was read."""
        try:
            stamp = Stamp.of_file((self._top / content.path).lstat())
        except OSError:
            return content.copy is not None
        return stamp == content.stamp or (stamp.inode != content.stamp.inode and content.copy is not None)

    def upload(self, content: Content, key: str) -> None:
        source = content.copy or self._top / content.path
        try:
            patiently(partial(self._store.upload, key, source), seconds=timeouts.STORAGE_OUTAGE_SECONDS)
        except (OSError, StoreError):  # a file that shrinks or goes can break an upload in several ways
            if content.copy or self.is_unchanged(content):
                raise
        if not content.copy and not self.is_unchanged(content):
            raise MovedError(content.path)

    def store_ahead(self, path: str, stamp: Stamp, attempt: int) -> Content:
        content = self.read(path, stamp)
        try:
            if not content.entry or not content.entry.size:
                return content._replace(copy=None)
            self.upload(content, key := layout.content(attempt, layout.AHEAD, content.entry.sha256))
            return Content(path, stamp, content.entry._replace(key=key))
        finally:
            content.discard()

    def holds_secret(self, data: bytes) -> bool:
        return any(secret in data for secret in self._secrets)

    def _read_regular(self, path: str, wanted: Stamp | None, *, is_at_rest: bool, may_change: bool) -> Content:
        try:
            descriptor = os.open(self._top / path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
        except OSError as error:
            if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.ENXIO):
                raise MovedError(path) from None
            return Content(path, wanted or Stamp("file"), None, None, f"it cannot be read ({error.strerror})")
        stamp = Stamp.of_file(status := os.fstat(descriptor))
        if not stat.S_ISREG(status.st_mode) or stamp != (wanted or stamp):
            os.close(descriptor)
            raise MovedError(path)
        with os.fdopen(descriptor, "rb") as file:
            content = self._read_file(path, stamp, file, is_at_rest=is_at_rest)
            if not may_change and Stamp.of_file(os.fstat(descriptor)) != stamp:
                content.discard()
                raise MovedError(path)
            return content

    def _read_link_or_folder(self, path: str, stamp: Stamp) -> Content:
        target = os.fsencode(stamp.target)
        if self.holds_secret(os.fsencode(path) + b"\0" + target):
            return Content(path, stamp, None)
        entry = Entry(stamp.kind, len(target), hashlib.sha256(target).hexdigest(), stamp.modified)
        if not target:
            return Content(path, stamp, entry)
        with tempfile.NamedTemporaryFile(dir=self._copies, delete=False) as copy:
            copy.write(target)
        return Content(path, stamp, entry, Path(copy.name))

    def _read_file(self, path: str, stamp: Stamp, file: IO[bytes], *, is_at_rest: bool) -> Content:
        is_small = stamp.size < _SMALL_BYTES
        if is_small or (not is_at_rest and shutil.disk_usage(self._copies).free > THREADS * stamp.size + _SPARE_BYTES):
            copy = None
            try:
                with tempfile.NamedTemporaryFile(dir=self._copies, delete=False) as target:
                    copy = Path(target.name)
                    entry = self._digest(path, stamp, file, target.file)
                return Content(path, stamp, entry, copy)
            except OSError as error:
                Content(path, stamp, None, copy).discard()
                if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                    raise
                file.seek(0)
        return Content(path, stamp, self._digest(path, stamp, file, None))

    def _digest(self, path: str, stamp: Stamp, file: IO[bytes], copy: IO[bytes] | None) -> Entry | None:
        digest, size, seam = hashlib.sha256(), 0, b""
        if self.holds_secret(os.fsencode(path)):
            return None
        while chunk := file.read(min(CHUNK_BYTES, stamp.size - size)):
            if self.holds_secret(chunk) or self.holds_secret(seam + chunk[: self._overlap]):
                return None
            digest.update(chunk)
            size, seam = size + len(chunk), chunk[-self._overlap :]
            if copy:
                copy.write(chunk)
        starts = (secret[:end] for secret in self._secrets for end in range(max(12, len(secret) // 2), len(secret)))
        is_cut_in_secret = seam[-12:] in b"\0".join(self._secrets) and any(map(seam.endswith, starts))
        return None if is_cut_in_secret else Entry(stamp.kind, size, digest.hexdigest(), stamp.modified)
