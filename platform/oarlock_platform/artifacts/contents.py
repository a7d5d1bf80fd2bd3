"""A checkpoint's manifest and files, read from storage."""

import hashlib
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache

from pydantic import ValidationError

from oarlock._internal.parallel import in_threads
from oarlock.checkpoints.stored import StoredCheckpoint
from oarlock.store import ObjectNotFoundError, StoreError
from oarlock.store.base import CHUNK_BYTES
from oarlock.wire.base import is_newer_format
from oarlock.wire.manifest import CheckpointFile, Manifest
from oarlock_platform.db.tables import CheckpointRow
from oarlock_platform.errors import NotFoundError

_THREADS = 8


class DamagedFileError(StoreError):
    """Storage answers, but not with what was saved."""


class Contents:
    def __init__(self, uri: str) -> None:
        self._stored = stored = StoredCheckpoint(uri)
        try:
            self.manifest = Manifest.model_validate_json(stored.store.read(stored.manifest_key))
        except ValidationError as error:
            where = stored.store.uri(stored.manifest_key)
            if is_newer_format(error):
                raise StoreError(f"{where} is from a newer Oarlock. Upgrade the platform.") from None
            raise DamagedFileError(f"{where} is damaged.") from None
        self._by_name = {file.name: file for file in self.manifest.files}

    def find(self, name: str) -> CheckpointFile:
        if name not in self._by_name:
            raise NotFoundError(f"The checkpoint has no file {name[:100]!r}.")
        return self._by_name[name]

    def stream(self, file: CheckpointFile) -> Iterator[bytes]:
        return self._stored.stream(file)

    def streams(self, files: Sequence[CheckpointFile]) -> Iterator[Iterable[bytes]]:
        """Small files are read ahead, several at a time, since each costs a round trip to storage."""

        def start(file: CheckpointFile) -> Iterable[bytes]:
            return [*self._checked(file)] if file.size <= CHUNK_BYTES else self._checked(file)

        return in_threads(start, files, _THREADS)

    def verify(self, files: Sequence[CheckpointFile], seconds: float) -> None:
        """Reads as much as it can in that time, and raises if any of it is damaged."""
        deadline = time.monotonic() + seconds
        for chunks in self.streams(files):
            for _ in chunks:
                if time.monotonic() > deadline:
                    return

    def _checked(self, file: CheckpointFile) -> Iterator[bytes]:
        stored = self._stored
        return checked(lambda: self.stream(file), file.sha256, lambda: stored.store.uri(stored.key_of(file)))


def checked(read: Callable[[], Iterable[bytes]], sha256: str, uri: Callable[[], str]) -> Iterator[bytes]:
    """In a response, an error breaks the connection off, so a browser shows the download as failed."""
    digest = hashlib.sha256()
    try:
        for chunk in read():
            digest.update(chunk)
            yield chunk
    except ObjectNotFoundError:
        raise DamagedFileError(f"{uri()} is missing.") from None
    if digest.hexdigest() != sha256:
        raise DamagedFileError(f"{uri()} does not match its checksum.")


def contents_of(checkpoint: CheckpointRow) -> Contents:
    """A download asks many times, and a manifest may list a million files."""
    return _remembered(checkpoint.uri, checkpoint.time)


@lru_cache(maxsize=2)
def _remembered(uri: str, _: datetime) -> Contents:
    return Contents(uri)
