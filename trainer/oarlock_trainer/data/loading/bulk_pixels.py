"""Bare pixels on this machine's disk are read thousands at a time, for a hundredth of what workers would spend."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from oarlock.wire.dataset import PixelRange
from oarlock_trainer.data.images.decode import Pixels, unpack
from oarlock_trainer.data.images.pixel_range import to_bytes
from oarlock_trainer.data.index.index import Index, Records
from oarlock_trainer.data.storage.origin import Origin, UnreadableError

_CHUNK_BYTES = 8 * 2**20
_MOST_WASTE = 4


def local_records(
    index: Index, rows: range, origin: Origin, shape: Records, pixel_range: PixelRange = "type"
) -> Iterator[tuple[int, Pixels]]:
    """Places in `rows`, and the images from there on. What is far or at fault is left for the workers."""
    origin = index.origin(origin.packs.uri(), origin.as_of)
    files, at_once = index.files[rows.start : rows.stop], max(1, _CHUNK_BYTES // shape.size)
    cuts = {*range(0, len(rows), at_once), *(np.flatnonzero(files[1:] != files[:-1]) + 1).tolist(), len(rows)}
    for first, stop in pairwise(sorted(cuts)):
        file, starts = index.file(int(files[first])), index.offsets[rows[first] : rows.start + stop].astype(np.int64)
        length = int(starts[-1] - starts[0]) + shape.size
        if origin.is_far(file) or length > _MOST_WASTE * max(_CHUNK_BYTES, shape.size):
            continue
        with suppress(UnreadableError):
            if len(data := origin.read(file, int(starts[0]), length)) == length:
                images = unpack(
                    sliding_window_view(np.frombuffer(data, np.uint8), shape.size)[starts - starts[0]], shape
                )
                is_deep = images.dtype != np.uint8
                yield first, np.stack([to_bytes(image, pixel_range) for image in images]) if is_deep else images
