import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from oarlock_trainer.data.images.decode import decode
from oarlock_trainer.data.storage.origin import UnreadableError
from support.inputs.datasets import encoded, noise

DOWN, ACROSS = np.mgrid[:48, :64]
COLOUR = np.stack([DOWN * 5, ACROSS * 4, 255 - DOWN * 2 - ACROSS], -1).astype(np.uint8)
GREY = COLOUR[..., :1]
PICTURE = Image.fromarray(COLOUR)


def as_array(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


CASES = {
    "JPEG": (encoded(COLOUR, "JPEG", quality=95), COLOUR, 2),
    "progressive": (encoded(COLOUR, "JPEG", quality=95, progressive=True), COLOUR, 2),
    "CMYK": (encoded(PICTURE.convert("CMYK"), "JPEG", quality=95), COLOUR, 2),
    "grey JPEG": (encoded(GREY[..., 0], "JPEG", quality=95), GREY, 1),
    "bytes after the end": (encoded(COLOUR, "JPEG", quality=95) + b"junk", COLOUR, 2),
    "PNG": (encoded(COLOUR), COLOUR, 0),
    "palette": (encoded(PICTURE.quantize(256)), COLOUR, 5),
    "opaque alpha": (encoded(PICTURE.convert("RGBA")), COLOUR, 0),
    "strokes on nothing": (encoded(np.dstack([0 * GREY, 255 - GREY])), GREY, 0),
    "16 bits": (encoded(GREY[..., 0].astype(np.uint16) * 257), GREY, 0),
    "1 bit": (encoded(GREY[..., 0] > 99), (GREY > 99) * 255, 0),
    "TIFF": (encoded(COLOUR, "TIFF"), COLOUR, 0),
    "WebP": (encoded(COLOUR, "WEBP", lossless=True), COLOUR, 0),
    "an array": (as_array(COLOUR.transpose(2, 0, 1) / 255), COLOUR, 0),
}


@pytest.mark.parametrize("name", CASES)
def test_any_kind_of_image_gives_its_pixels(name):
    data, expected, tolerance = CASES[name]
    image = decode(data)
    assert (image.dtype, image.shape) == (np.uint8, expected.shape)
    assert np.abs(image.astype(int) - expected).mean() <= tolerance


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_rotation_is_applied_as_pillow_does(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = encoded(COLOUR, kind, exif=exif)
    expected = np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(data))))
    assert np.abs(decode(data).astype(int) - expected).max() <= 1


@pytest.mark.parametrize(
    ("enough", "shape"), [(48, (48, 64)), (25, (48, 64)), (24, (24, 32)), (7, (12, 16)), (1, (6, 8))]
)
def test_a_jpeg_is_decoded_no_larger_than_it_is_needed(enough, shape):
    assert decode(encoded(COLOUR, "JPEG"), lambda *_: enough).shape[:2] == shape


def huge_png():
    header = b"IHDR" + struct.pack(">2I5B", 20_000, 20_000, 8, 2, 0, 0, 0)
    return encoded(COLOUR)[:12] + header + struct.pack(">I", zlib.crc32(header)) + encoded(COLOUR)[33:]


def huge_jpeg():
    data = encoded(COLOUR, "JPEG")
    size = data.index(b"\xff\xc0") + 5
    return data[:size] + struct.pack(">2H", 20_000, 20_000) + data[size + 4 :]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "it is empty"),
        (b"<html>404</html>", "it is not an image"),
        (encoded(COLOUR, "JPEG")[:-200], "it is damaged"),
        (encoded(noise(0))[:-100], "it is damaged"),
        (huge_png(), "20000x20000 pixels, and the limit is 100 million"),
        (huge_jpeg(), "20000x20000 pixels, and the limit is 100 million"),
        (as_array(np.zeros((1, 14, 14, 64))), "an image has 1 to 4 channels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_decoded_says_why(data, why):
    with pytest.raises(UnreadableError, match=why):
        decode(data)
