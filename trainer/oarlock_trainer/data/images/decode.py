"""From bytes to pixels: upright, 8 bits, height by width by 1 or 3 channels, whatever the file's name says."""

import io
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import cv2
import numpy as np
import simplejpeg
from numpy.lib.format import MAGIC_PREFIX
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from oarlock.wire.dataset import PixelRange
from oarlock_trainer.data.images.high_bit_depth import Header, deep_header, read_deep
from oarlock_trainer.data.images.pixel_range import to_bytes
from oarlock_trainer.data.index.index import Records
from oarlock_trainer.data.parsing.npy import read_header
from oarlock_trainer.data.storage.origin import UnreadableError
from oarlock_trainer.data.storage.size_limits import MOST_PIXELS

Pixels = NDArray[np.uint8]
Values = NDArray[Any]
"""Like `Pixels`, in the type that they were stored in."""
Need = Callable[[int, int], float]
"""From an image's height and width, the shorter side that is enough."""

_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "WEBP", "TIFF", "PPM")
_ORIENTATION = 0x0112
_UPRIGHT: dict[int, Callable[[Pixels], Pixels]] = {
    2: lambda image: image[:, ::-1],
    3: lambda image: image[::-1, ::-1],
    4: lambda image: image[::-1],
    5: lambda image: image.swapaxes(0, 1),
    6: lambda image: np.rot90(image, -1),
    7: lambda image: image.swapaxes(0, 1)[::-1, ::-1],
    8: lambda image: np.rot90(image),
}

Image.MAX_IMAGE_PIXELS = None  # checked here, with one limit for all decoders
cv2.setNumThreads(0)


def decode(data: bytes, need: Need | None = None, pixel_range: PixelRange = "type") -> Pixels:
    return to_pixels(read_values(data, need, keeps_depth=pixel_range is not None), pixel_range)


def read_values(data: bytes, need: Need | None = None, *, keeps_depth: bool = True) -> Values:
    """A JPEG is decoded at a half, a quarter or an eighth of its size where `need` allows."""
    try:
        if data.startswith(b"\xff\xd8") and (image := _decode_jpeg(data, need)) is not None:
            return image
        if data.startswith(MAGIC_PREFIX):
            return _decode_array(data)
        header = deep_header(data) if keeps_depth else None
        return _decode_deep(data, header) if header else _decode_with_pillow(data)
    except (UnreadableError, MemoryError):
        raise
    except UnidentifiedImageError:
        raise UnreadableError("it is not an image" if data else "it is empty") from None
    except Exception as error:  # decoders raise many kinds for a damaged file
        raise UnreadableError(f"it is damaged ({str(error).rstrip('.')})") from None


def unpack(data: bytes | Pixels, shape: Records) -> Values:
    """A record, or an array with one in each row."""
    values = np.frombuffer(data, shape.dtype) if isinstance(data, bytes) else data.view(shape.dtype)
    sides = (shape.width, shape.height) if shape.is_transposed else (shape.height, shape.width)
    if shape.is_planar:
        values = np.moveaxis(values.reshape(*values.shape[:-1], shape.channels, *sides), -3, -1)
    else:
        values = values.reshape(*values.shape[:-1], *sides, shape.channels)
    return values.swapaxes(-3, -2) if shape.is_transposed else values


def to_pixels(values: Values, pixel_range: PixelRange) -> Pixels:
    if values.dtype == np.uint8 or pixel_range is None or values.shape[2] in (1, 3):
        return _without_alpha(to_bytes(values, pixel_range))
    alpha = values[..., -1:]
    if (opaque := float(alpha.max())) not in (1, 255, 65535):  # it may be a band, such as infrared
        raise UnreadableError(f"the last of its {values.shape[2]} channels is no opacity, and an image is grey or RGB")
    opacity = (alpha.clip(0) * (255 / opaque)).round().astype(np.uint8)
    return _without_alpha(np.dstack([to_bytes(values[..., :-1], pixel_range), opacity]))


def resize(image: Pixels, height: int, width: int, out: Pixels | None = None) -> Pixels:
    """Bilinear, which is the fastest. It would skip pixels beyond a half, so the image is first halved as needed."""
    resized: Any = image
    while resized.shape[0] >= 2 * height and resized.shape[1] >= 2 * width:
        rows, columns = resized.shape[0] // 2, resized.shape[1] // 2
        resized = cv2.resize(resized[: 2 * rows, : 2 * columns], (columns, rows), interpolation=cv2.INTER_AREA)
    resized = cv2.resize(resized, (width, height), out, interpolation=cv2.INTER_LINEAR)
    return np.asarray(resized).reshape(height, width, -1)


def shrink(image: Pixels, shorter_side: int) -> Pixels:
    scale = shorter_side / min(image.shape[:2])
    return image if scale >= 1 else resize(image, round(image.shape[0] * scale), round(image.shape[1] * scale))


def _check_size(height: int, width: int) -> None:
    if not 0 < height * width <= MOST_PIXELS:
        raise UnreadableError(f"it has {width}x{height} pixels, and the limit is {MOST_PIXELS // 10**6} million")


def _decode_jpeg(data: bytes, need: Need | None) -> Pixels | None:
    """None for what Pillow does better: CMYK, and files with flaws, some of which are harmless."""
    try:
        height, width, colours, _ = simplejpeg.decode_jpeg_header(data)
        _check_size(height, width)
        if colours in ("CMYK", "YCCK"):
            return None
        turn = _orientation(data)
        enough = need(*((width, height) if turn > 4 else (height, width))) if need else min(height, width)
        # Other fractions are slower than decoding in full.
        factor = next((factor for factor in (8, 4, 2) if min(height, width) >= enough * factor), 1)
        image: Pixels = simplejpeg.decode_jpeg(
            data,
            "GRAY" if colours == "Gray" else "RGB",
            fastupsample=min(height, width) > enough,  # shrinking smooths the colours anyway
            min_height=-(-height // factor) if factor > 1 else 0,
            min_width=-(-width // factor) if factor > 1 else 0,
        )
    except ValueError:
        return None
    return np.ascontiguousarray(_UPRIGHT[turn](image)) if turn in _UPRIGHT else image


def _orientation(data: bytes) -> int:
    start = 2
    while data[start : start + 2] >= b"\xff\xe0":  # the metadata segments come first
        end = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        if data.startswith(b"Exif\0\0", start + 4):
            with suppress(Exception):  # damaged metadata does not spoil the picture
                (exif := Image.Exif()).load(data[start + 4 : end])
                return int(exif.get(_ORIENTATION, 1))
        start = end
    return 1


def _decode_deep(data: bytes, header: Header) -> Values:
    _check_size(header.height, header.width)
    values = read_deep(data, header)
    if data.startswith(b"\x89PNG") and b"eXIf" in data:
        turn = Image.open(io.BytesIO(data)).getexif().get(_ORIENTATION)
        return _UPRIGHT[turn](values) if turn in _UPRIGHT else values
    return values


def _decode_with_pillow(data: bytes) -> Values:
    opened = Image.open(io.BytesIO(data), formats=_FORMATS)
    _check_size(opened.height, opened.width)
    image = ImageOps.exif_transpose(opened)
    if image.mode.startswith("I"):
        return np.asarray(np.asarray(image).clip(0, 65535) >> 8, np.uint8)[..., None]
    if image.mode == "F":
        return np.asarray(image)[..., None]
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    pixels = np.asarray(image.convert(mode + "A" * image.has_transparency_data))
    return _without_alpha(pixels.reshape(image.height, image.width, -1))


def _decode_array(data: bytes) -> Values:
    file = io.BytesIO(data)
    shape, is_fortran, dtype = read_header(file)
    values = np.frombuffer(data, dtype, offset=file.tell()).reshape(shape, order="F" if is_fortran else "C")
    values = values[..., None] if values.ndim == 2 else values
    if values.ndim == 3 and values.shape[2] > 4:
        values = values.transpose(1, 2, 0)
    if values.ndim != 3 or values.shape[2] > 4:
        raise UnreadableError(f"it is an array of shape {shape}, and an image has 1 to 4 channels")
    _check_size(*values.shape[:2])
    if dtype.kind not in "biuf":
        raise UnreadableError(f"it is an array of {dtype}, and pixels are real numbers")
    return values * np.uint8(255) if dtype.kind == "b" else values


def _without_alpha(image: Pixels) -> Pixels:
    """As it would look on white. Dropping the channel would turn dark strokes on nothing into a black square."""
    if image.shape[2] in (1, 3):
        return image
    alpha = image[..., -1:].astype(np.uint16)
    return np.asarray((image[..., :-1] * alpha + 255 * (255 - alpha) + 127) // 255, np.uint8)
