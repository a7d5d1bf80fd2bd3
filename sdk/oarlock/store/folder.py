"""A local folder as an object store."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from oarlock.files import PARTIAL_SUFFIX, replacing
from oarlock.store.base import CHUNK_BYTES, ObjectInfo, ObjectNotFoundError, Store, StoreError, checked_key


class FolderStore(Store):
    def __init__(self, root: Path) -> None:
        self._root = root

    def uri(self, key: str = "") -> str:
        return str(self._root / key)

    def prepare(self, *, create: bool = False) -> None:
        with self._translated("use", ""):
            self._root.mkdir(parents=True, exist_ok=True)
        if not os.access(self._root, os.W_OK):
            raise StoreError(f"Cannot write to {self._root}: permission denied.")

    def list(self, prefix: str = "") -> Iterator[ObjectInfo]:
        folder = self._path(prefix) if prefix else self._root
        with self._translated("list", prefix):
            if folder.is_dir():
                yield from _walk(folder, f"{prefix}/" if prefix else "", frozenset())

    def read(self, key: str) -> bytes:
        with self._translated("read", key):
            return self._path(key).read_bytes()

    def stream(self, key: str) -> Iterator[bytes]:
        with self._translated("read", key):
            return _chunks(self._path(key).open("rb"))

    def write(self, key: str, content: bytes) -> None:
        with self._writing(key) as file:
            file.write(content)

    def upload(self, key: str, source: Path) -> None:
        with self._writing(key) as file, source.open("rb") as content:
            shutil.copyfileobj(content, file, CHUNK_BYTES)

    def delete(self, prefix: str) -> None:
        with self._translated("delete", prefix), suppress(FileNotFoundError):
            shutil.rmtree(self._path(prefix))

    def _path(self, key: str) -> Path:
        return self._root / checked_key(key)

    @contextmanager
    def _writing(self, key: str) -> Iterator[BinaryIO]:
        with self._translated("write", key), replacing(self._path(key)) as partial, partial.open("wb") as file:
            yield file
            # A manifest must not outlive a power cut that its files did not.
            file.flush()
            os.fsync(file.fileno())

    @contextmanager
    def _translated(self, verb: str, key: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if verb == "read" and isinstance(error, FileNotFoundError | NotADirectoryError | IsADirectoryError):
                raise ObjectNotFoundError(f"{self.uri(key)} does not exist.") from error
            raise StoreError(f"Cannot {verb} {self.uri(key)}: {error.strerror}.") from error


def _walk(folder: Path, prefix: str, ancestors: frozenset[Path]) -> Iterator[ObjectInfo]:
    """Follows links, as people build datasets from them, but not around a loop."""
    real = folder.resolve()
    if real in ancestors:
        return
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir():
                yield from _walk(Path(entry.path), f"{prefix}{entry.name}/", ancestors | {real})
            elif entry.is_file() and not entry.name.endswith(PARTIAL_SUFFIX):
                yield ObjectInfo(prefix + entry.name, entry.stat().st_size, entry.stat().st_mtime)


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    with file:
        while chunk := file.read(CHUNK_BYTES):
            yield chunk
