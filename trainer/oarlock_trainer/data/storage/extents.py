"""The pieces in which a dataset is fetched, and kept on the raw shelf of the cache."""

from collections.abc import Iterator
from typing import NamedTuple

from oarlock_trainer.data.storage.cache import Shelf
from oarlock_trainer.data.storage.origin import File, Origin

PAGE_BYTES = 2**20
LARGEST_PAGED_BYTES = 2**30
"""A dataset up to this size is fetched in whole pages, which its first steps would mostly touch anyway."""
WHOLE = -1


class Extent(NamedTuple):
    file: int
    start: int
    length: int
    """May reach past the end of the file, or be `WHOLE`."""

    @property
    def name(self) -> str:
        return f"{self.file >> 12}/{self.file}_{self.start}_{self.length}"


class Slice(NamedTuple):
    extent: Extent
    start: int
    length: int


def in_pages(file: int, start: int, length: int) -> Iterator[Slice]:
    for page in range(start - start % PAGE_BYTES, start + length, PAGE_BYTES):
        first = max(start, page)
        yield Slice(Extent(file, page, PAGE_BYTES), first - page, min(start + length, page + PAGE_BYTES) - first)


def fetch(origin: Origin, file: File, extent: Extent, shelf: Shelf) -> bytes | None:
    """None if the extent is on the shelf now. It is downloaded once, however many processes ask."""
    length = None if extent.length == WHOLE else extent.length
    if not shelf.is_accepting or not origin.is_far(file):
        return origin.read(file, extent.start, length)
    return shelf.put_once(extent.name, lambda: origin.read(file, extent.start, length))


def cut(origin: Origin, file: File, piece: Slice, fetched: bytes | None, shelf: Shelf) -> bytes:
    """A slice of what `fetch` gave. If the shelf has lost it, it is read from the origin."""
    is_whole = piece.length == WHOLE
    if fetched is not None:
        return fetched if is_whole else fetched[piece.start : piece.start + piece.length]
    data = shelf.read(piece.extent.name, piece.start, piece.length) if origin.is_far(file) else b""
    if data and (is_whole or len(data) == piece.length):
        return data
    return origin.read(file, piece.extent.start + piece.start, None if is_whole else piece.length)
