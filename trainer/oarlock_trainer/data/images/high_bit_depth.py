"""The stored values of PNG, TIFF and PNM files that are not plain 8 bits. Pillow would drop the low bits of colour."""

import io
import re
import struct
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags
from PIL.TiffImagePlugin import ImageFileDirectory_v2

from oarlock_trainer.data.storage.origin import UnreadableError

_Tag = ExifTags.Base
_Tags = dict[int, tuple[int, ...]]
_PNG = b"\x89PNG\r\n\x1a\n"
_GREY_WITH_ALPHA = 4
_PNM = re.compile(rb"P[2356]" + rb"(?:\s|#[^\r\n]*[\r\n])+(\d{1,9})" * 3)
_TIFF = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_PIECES = (_Tag.StripOffsets, _Tag.StripByteCounts, _Tag.TileOffsets, _Tag.TileByteCounts)
_LAYOUT = (
    *(_Tag.ImageWidth, _Tag.ImageLength, _Tag.BitsPerSample, _Tag.SampleFormat, _Tag.Compression, _Tag.Predictor),
    *(_Tag.FillOrder, _Tag.Orientation, _Tag.RowsPerStrip, _Tag.TileWidth, _Tag.TileLength, *_PIECES),
)
_GREY, _RGB, _LONG = 1, 2, 4

cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


class Header(NamedTuple):
    height: int
    width: int
    tiff: ImageFileDirectory_v2 | None = None


def deep_header(data: bytes) -> Header | None:
    """None for any other file."""
    if data.startswith(_PNG) and data[24:25] == b"\x10":
        width, height = struct.unpack_from(">2I", data, 16)
        return Header(height, width)
    if (match := _PNM.match(data)) and int(match[3]) > 255:
        return Header(int(match[2]), int(match[1]))
    if not data.startswith(_TIFF):
        return None
    is_big, file = b"+" in data[2:4], io.BytesIO(data)
    tags = ImageFileDirectory_v2(b"II+\0" + data[4:16] if is_big else data[:8], prefix=data[:2])
    file.seek(tags.next or 0)
    tags.load(file)
    is_plain = max(tags.get(_Tag.BitsPerSample, (1,))) <= 8 and set(tags.get(_Tag.SampleFormat, (1,))) == {1}
    if is_plain or tags.get(_Tag.PhotometricInterpretation, _GREY) > _RGB:  # CMYK and the like are left to Pillow
        return None
    return Header(tags[_Tag.ImageLength], tags[_Tag.ImageWidth], tags)


def read_deep(data: bytes, header: Header) -> NDArray[Any]:
    """Height by width by channels."""
    if header.tiff is not None:
        values, bits = _read_tiff(data, header.tiff), header.tiff[_Tag.BitsPerSample][0]
        return values >> (16 - bits) if 8 < bits < 16 else values  # OpenCV moves packed values to the top
    values = _read(data)
    return values[..., 2:] if data.startswith(_PNG) and data[25] == _GREY_WITH_ALPHA else values


def _read_tiff(data: bytes, given: ImageFileDirectory_v2) -> NDArray[Any]:
    """OpenCV garbles separate planes, and mixes bands that are not called RGB into one. So it gets simpler tags."""
    tags: _Tags = {tag: tuple(np.atleast_1d(given[tag]).tolist()) for tag in _LAYOUT if tag in given}
    tags |= {tag: tags[tag][:1] for tag in (_Tag.BitsPerSample, _Tag.SampleFormat) if tag in tags}
    bands, is_planar = given.get(_Tag.SamplesPerPixel, 1), given.get(_Tag.PlanarConfiguration) == 2
    if bands > 4 or (bands == 2 and not is_planar):
        raise UnreadableError(f"it has {bands} bands, and an image is grey or RGB")
    if bands > 1 and not is_planar:
        return _read(_with_tags(data, tags | {_Tag.SamplesPerPixel: (bands,), _Tag.PhotometricInterpretation: (_RGB,)}))
    planes = []
    for band in range(bands):
        pieces: _Tags = {
            tag: tuple(np.reshape(tags[tag], (bands, -1))[band].tolist()) for tag in _PIECES if tag in tags
        }
        planes.append(_read(_with_tags(data, {**tags, **pieces, _Tag.PhotometricInterpretation: (_GREY,)})))
    return np.dstack(planes)


def _with_tags(data: bytes, tags: _Tags) -> bytes:
    """The same TIFF, with these as its only directory."""
    order, entries, lists = "<" if data.startswith(b"II") else ">", b"", b""
    for tag, values in sorted(tags.items()):
        place = values[0] if len(values) == 1 else len(data) + len(lists)
        entries += struct.pack(f"{order}2H2I", tag, _LONG, len(values), place)
        lists += struct.pack(f"{order}{len(values)}I", *values)
    head = data[:2] + struct.pack(f"{order}HI", 42, len(data) + len(lists))
    return b"".join([head, memoryview(data)[8:], lists, struct.pack(f"{order}H", len(tags)), entries, bytes(4)])


def _read(data: bytes) -> NDArray[Any]:
    values = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if values is None:
        raise UnreadableError("it is damaged, or of a rare kind such as a TIFF of 16-bit floats")
    return values[..., None] if values.ndim == 2 else values[..., [2, 1, 0, 3][: values.shape[2]]]
