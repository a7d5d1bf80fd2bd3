"""Reads samples through the cache. `want` starts the fetches, in parallel, and `image` takes the results in order."""

import struct
import time
from collections import OrderedDict
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from oarlock._internal.formatting import size
from oarlock_trainer.data.images import decode
from oarlock_trainer.data.images.decode import Need, Pixels, Values
from oarlock_trainer.data.images.fingerprints import fingerprint
from oarlock_trainer.data.index.index import Index
from oarlock_trainer.data.loading.fetch_plan import Access
from oarlock_trainer.data.storage import extents
from oarlock_trainer.data.storage.extents import WHOLE, Extent, Slice
from oarlock_trainer.data.storage.origin import UnreadableError
from oarlock_trainer.data.storage.size_limits import LARGEST_SAMPLE_BYTES

FIRST_THREADS = 4

_HEADER = struct.Struct("<4I")
"""Of a decoded image in the cache: its shape, and whether its file is deep."""
_WIDEST_GAP_BYTES = 8192


class Ticket(NamedTuple):
    row: int
    slices: tuple[Slice, ...] | None
    """None if the decoded image is in the cache."""


@dataclass
class _Held:
    fetched: "Future[bytes | None] | None"
    unused: int
    """Samples in it that have not been taken yet."""
    waiting: int = 0


class Reader:
    """For one thread."""

    def __init__(self, access: Access) -> None:
        self.index = Index(access.index_folder)
        self._access, self._records = access, self.index.summary.records
        self._origin = self.index.origin(access.packs, access.as_of)
        self._raw, self._decoded = access.open_shelves()
        self._uses_decoded = self._records is None and access.decode_size is not None
        self._is_paged = access.is_paged
        self._file = lru_cache(maxsize=4096)(self.index.file)
        self._runs = lru_cache(maxsize=4096)(self._split_run)
        self._threads, self._fetchers = 1, ThreadPoolExecutor(1, "fetch")
        self._held: dict[Extent, _Held] = {}
        self._idle: OrderedDict[Extent, None] = OrderedDict()
        self._idle_bytes = 0
        self.idle_limit_bytes = 0
        """For runs that the cache has no room for, and whose other samples come in the next steps."""
        self.waited_seconds = 0.0
        self.has_met_deep = False
        """Whether any image so far was stored as other than plain 8 bits."""
        self._last_stored = b""

    def warm_up(self) -> None:
        for store in (self._origin.top, *[self._origin.packs] * self.index.summary.has_packs):
            store.warm_up()

    def close(self) -> None:
        self._fetchers.shutdown(wait=False, cancel_futures=True)

    def want(self, rows: Iterable[int], *, threads: int) -> list[Ticket]:
        if threads != self._threads:  # a pool has one size for life. The old one finishes what it was given.
            self._fetchers.shutdown(wait=False)
            self._threads, self._fetchers = threads, ThreadPoolExecutor(threads, "fetch")
        return [
            Ticket(row, None if self._uses_decoded and self._decoded.expect(_name(row)) else self._request(row))
            for row in rows
        ]

    def image(self, ticket: Ticket, need: Need | None = None) -> Pixels:
        """Raises `UnreadableError`. With a `decodeSize`, `need` is not asked, so a cold cache equals a warm one."""
        row, side = ticket.row, self._access.decode_size
        if ticket.slices is None and (cached := self._read_decoded(row)) is not None:
            return cached
        values = self.values(ticket, (lambda *_: side) if side else need)
        self.has_met_deep |= (is_deep := values.dtype != np.uint8)
        image = decode.to_pixels(values, self._access.pixel_range)
        image = decode.shrink(image, side) if side else image
        if not (self._uses_decoded and self._decoded.is_accepting):
            return image
        if ticket.slices is None or not self._decoded.has(_name(row)):
            self._decoded.put(
                _name(row), _HEADER.pack(*image.shape, is_deep), np.ascontiguousarray(image).data.cast("B")
            )
        return image

    def values(self, ticket: Ticket, need: Need | None = None) -> Values:
        """Before they are scaled to 8 bits."""
        data = self._last_stored = self.stored(ticket)
        if self._records:
            return decode.unpack(data, self._records)
        return decode.read_values(data, need, keeps_depth=self._access.pixel_range is not None)

    def fingerprint(self, image: Pixels) -> int:
        """Of what `image` has just given. With no `decodeSize`, the pixels depend on the crop, so the file counts."""
        return fingerprint(image if self._records or self._access.decode_size else self._last_stored)

    def stored(self, ticket: Ticket) -> bytes:
        """The sample's own bytes. A ticket is good for one call of this, `values` or `image`."""
        slices = self._request(ticket.row) if ticket.slices is None else ticket.slices
        expected = int(self.index.sizes[ticket.row])
        try:
            data = b"".join([self._cut(piece) for piece in slices])
        finally:
            for piece in slices:
                self._release(piece.extent)
        if max(expected, len(data)) > LARGEST_SAMPLE_BYTES:
            raise UnreadableError(f"it is larger than the limit of {size(LARGEST_SAMPLE_BYTES)}")
        if len(data) < expected:
            raise UnreadableError("its file is cut short")
        return data

    def _read_decoded(self, row: int) -> Pixels | None:
        data = self._decoded.read(_name(row), 0, WHOLE)
        height, width, channels, is_deep = _HEADER.unpack_from(data) if len(data) > _HEADER.size else (0, 0, 0, 0)
        if len(data) != _HEADER.size + height * width * channels or not height:
            return None
        self.has_met_deep |= bool(is_deep)
        return np.ndarray((height, width, channels), np.uint8, data, _HEADER.size)

    def _request(self, row: int) -> tuple[Slice, ...]:
        slices, samples = self._locate(row)
        for extent, _, _ in slices:
            if extent in self._idle:
                del self._idle[extent]
                self._idle_bytes -= extent.length
            elif extent not in self._held:
                self._held[extent] = _Held(self._start(extent), samples)
            self._held[extent].waiting += 1
        return slices

    def _start(self, extent: Extent) -> "Future[bytes | None] | None":
        file = self._file(extent.file)
        if self._origin.is_far(file):
            if self._raw.expect(extent.name):
                return None
        elif self._threads <= FIRST_THREADS:
            return None  # until a local disk has proved slow, a thread costs more than the read
        return self._fetchers.submit(partial(extents.fetch, self._origin, file, extent, self._raw))

    def _locate(self, row: int) -> tuple[tuple[Slice, ...], int]:
        """Where the sample's bytes are, and how many samples are expected from the same extents."""
        file, start, length = int(self.index.files[row]), int(self.index.offsets[row]), int(self.index.sizes[row])
        if length > LARGEST_SAMPLE_BYTES:
            return (), 1
        if not self.index.summary.in_containers and not start and not length:
            return (Slice(Extent(file, 0, WHOLE), 0, WHOLE),), 1
        if self._is_paged and self._origin.is_far(self._file(file)):
            return tuple(extents.in_pages(file, start, length)), 1
        extent, samples = Extent(file, start, length), 1
        if self._access.run_length > 1:
            split = self.index.rows(self.index.split_of(row))
            first = row - (row - split.start) % self._access.run_length
            extent, samples = self._runs(first, min(first + self._access.run_length, split.stop))[row - first]
        return (Slice(extent, start - extent.start, length),), samples

    def _split_run(self, first: int, stop: int) -> list[tuple[Extent, int]]:
        """For each row of a run, the stretch of bytes around it that holds nothing but samples of the run."""
        files, starts, sizes = (
            column[first:stop].astype(np.int64) for column in (self.index.files, self.index.offsets, self.index.sizes)
        )
        ends, is_huge = starts + sizes, sizes > LARGEST_SAMPLE_BYTES
        is_break = (files[1:] != files[:-1]) | (starts[1:] - ends[:-1] > _WIDEST_GAP_BYTES) | is_huge[1:] | is_huge[:-1]
        found: list[tuple[Extent, int]] = []
        for rows in np.split(np.arange(stop - first), np.flatnonzero(is_break) + 1):
            start = int(starts[rows[0]])
            found += [(Extent(int(files[rows[0]]), start, int(ends[rows[-1]]) - start), len(rows))] * len(rows)
        return found

    def _cut(self, piece: Slice) -> bytes:
        future, started = self._held[piece.extent].fetched, time.perf_counter()
        fetched = future.result() if future else None
        if fetched is not None and piece.extent.length == extents.PAGE_BYTES:
            self._is_paged = False  # another job has filled the cache, and a page a sample would multiply the download
        data = extents.cut(self._origin, self._file(piece.extent.file), piece, fetched, self._raw)
        self.waited_seconds += time.perf_counter() - started
        return data

    def _release(self, extent: Extent) -> None:
        held = self._held[extent]
        held.waiting, held.unused = held.waiting - 1, held.unused - 1
        if held.waiting:
            return
        if held.unused <= 0:
            del self._held[extent]
            return
        self._idle[extent] = None
        self._idle_bytes += extent.length
        while self._idle_bytes > self.idle_limit_bytes:
            oldest, _ = self._idle.popitem(last=False)
            self._idle_bytes -= oldest.length
            del self._held[oldest]


def _name(row: int) -> str:
    return f"{row >> 12}/{row}"
