"""Images that are not plain 8 bits keep their signal, on one scale for the dataset."""

import io
import json
import struct

import cv2
import numpy as np
import pytest
from PIL import Image

from oarlock.errors import OarlockError
from oarlock.spec import parse_spec
from oarlock.wire.dataset import DatasetPin
from oarlock_trainer.api import Predictor
from oarlock_trainer.data.images.decode import decode, read_values
from oarlock_trainer.data.images.pixel_range import choose_range, span_of
from oarlock_trainer.data.storage.origin import UnreadableError
from oarlock_trainer.errors import BadDataError
from support.inputs.datasets import encoded, loading, noise, read_back, write
from support.trainer.ranks import train

COUNTS = np.random.default_rng(0).integers(0, 1024, (12, 20, 3)).astype(np.uint16)
GREY = COUNTS[..., :1]
PLAIN = {"batchSize": 8, "augment": "none"}


def by_opencv(suffix, values):
    return cv2.imencode(suffix, values[..., ::-1])[1].tobytes()


def saved(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def tiff_of_bands(values, *, is_planar, bits=16):
    """As GDAL writes them, not called RGB."""
    height, width, bands = values.shape
    parts = np.moveaxis(values, 2, 0) if is_planar else [values]
    strips = [np.packbits(part[..., None] >> np.arange(bits)[::-1] & 1).tobytes() for part in parts]
    lists = [*(8 + number * len(strips[0]) for number in range(len(strips))), *map(len, strips)]
    body = b"".join(strips) + struct.pack(f">{len(lists)}I", *lists)
    first = 8 + sum(map(len, strips))
    starts, sizes = (first, first + 4 * bands) if is_planar else lists
    tags = {256: width, 257: height, 258: bits, 262: 1, 273: starts, 277: bands, 279: sizes, 284: 1 + is_planar}
    entries = (struct.pack(">2H2I", tag, 4, len(strips) if tag in (273, 279) else 1, tags[tag]) for tag in tags)
    return b"MM\0*" + struct.pack(">I", 8 + len(body)) + body + struct.pack(">H", 8) + b"".join(entries) + bytes(4)


def turned(kind):
    (exif := Image.Exif())[0x0112] = 6
    return encoded(GREY[..., 0], kind, exif=exif)


FILES = {
    "grey PNG": (encoded(GREY[..., 0]), GREY),
    "colour PNG": (by_opencv(".png", COUNTS), COUNTS),
    "turned PNG": (turned("PNG"), np.rot90(GREY, -1)),
    "turned TIFF": (turned("TIFF"), np.rot90(GREY, -1)),
    "colour TIFF with LZW": (by_opencv(".tif", COUNTS), COUNTS),
    "signed TIFF": (encoded(GREY[..., 0].astype(np.int32) - 500, "TIFF"), GREY.astype(int) - 500),
    "float TIFF": (encoded(GREY[..., 0] / np.float32(-8), "TIFF"), GREY / -8),
    "TIFF of bands": (tiff_of_bands(COUNTS, is_planar=False), COUNTS),
    "TIFF of planes": (tiff_of_bands(COUNTS, is_planar=True), COUNTS),
    "packed TIFF": (tiff_of_bands(GREY, is_planar=False, bits=12), GREY),
    "PGM": (b"P5\n# a comment\n20 12\n1023\n" + GREY.astype(">u2").tobytes(), GREY),
    "PPM": (b"P6 20 12 1023\n" + COUNTS.astype(">u2").tobytes(), COUNTS),
    "array": (saved(COUNTS.astype(">i2").transpose(2, 0, 1)), COUNTS),
}


@pytest.mark.parametrize("name", FILES)
def test_a_deep_file_gives_the_values_that_it_holds(name):
    data, expected = FILES[name]
    assert np.array_equal(read_values(data), expected)


def test_values_beyond_the_range_are_clipped_and_nan_is_black():
    values = np.array([[np.nan, -np.inf, -9, 0, 50, 100, 1e38, np.inf]], np.float32)
    assert decode(saved(values), None, (0, 100)).ravel().tolist() == [0, 0, 0, 0, 128, 255, 255, 255]


def test_opacity_is_not_scaled_with_the_colours():
    opacity = np.where(GREY > 500, 65535, 0).astype(np.uint16)
    image = decode(saved(np.dstack([COUNTS, opacity])), None, (0, 1023))
    assert np.array_equal(image, np.where(opacity, COUNTS >> 2, 255))


@pytest.mark.parametrize(
    ("values", "pixel_range", "why"),
    [
        (GREY + 2000, (0, 1023), "would be lost where 0 to 1023 is black to white .*dataset.pixelRange"),
        (GREY, (2000, 3000), "would be lost"),
        (GREY, "type", "would be lost where 0 to 65535"),
        (GREY * np.nan, (0, 1), "all its values are NaN"),
        (np.dstack([COUNTS, GREY // 2]), (0, 1023), "no opacity"),
    ],
)
def test_an_image_is_never_blanked_in_silence(values, pixel_range, why):
    with pytest.raises(UnreadableError, match=why):
        decode(saved(values), None, pixel_range)


def test_with_no_range_the_pixels_are_those_of_the_first_release():
    assert np.array_equal(decode(FILES["grey PNG"][0], None, None), GREY >> 8)
    assert np.array_equal(decode(FILES["colour PNG"][0], None, None), COUNTS >> 8)
    assert np.array_equal(decode(saved(GREY / 1023), None, None), (GREY / 1023 * 255).round())
    assert np.abs(decode(FILES["PGM"][0], None, None) - GREY / 4).max() <= 1


def scenes(low, high, dtype, count=40):
    ramp = np.linspace(low, high, 32 * 32).reshape(32, 32, 1)
    return [ramp.astype(dtype) for _ in range(count)]


def marked(images, place, value):
    for image in images:
        image[place] = value
    return images


def range_of(images):
    return choose_range([span_of(f"{number}.tif", image) for number, image in enumerate(images)])


RANGES = {
    "10 bits": (scenes(0, 1000, np.uint16), (0, 1023)),
    "12 bits": (scenes(100, 4095, np.uint16), (0, 4095)),
    "16 bits": (scenes(0, 65535, np.uint16), (0, 65535)),
    "floats": (scenes(0, 0.9, np.float32), (0, 1)),
    "floats around zero": (scenes(-1, 1, np.float16), (-1, 1)),
    "a thermal camera": (scenes(29_000, 29_800, np.uint16), (28_900, 29_900)),
    "CT": (scenes(-1000, 3000, np.int16), (-1500, 3500)),
    "hot pixels": (marked(marked(scenes(0, 1000, np.uint16), (5, 5), 60_000), (9, 9), 40_000), (0, 1023)),
    "a marker for no data": (marked(scenes(0, 1000, np.int16), np.s_[9:19], -9999), (0, 1023)),
    "NaN": (marked(scenes(0, 1000, np.float32), np.s_[9:29], np.nan), (0, 1023)),
    "small bright spots": (marked(scenes(90, 110, np.uint16), np.s_[4:7, 4:7, 0], [3000, 3500, 4000]), (0, 4095)),
    "one wild image": (scenes(0, 1000, np.uint16) + scenes(0, 60_000, np.uint16, 1), (0, 1023)),
    "two images, one of them bright": (scenes(0, 100, np.uint16, 1) + scenes(0, 4000, np.uint16, 1), (0, 4095)),
    "8 and 16 bits in full": (scenes(0, 255, np.uint8) + scenes(0, 60_000, np.uint16), "type"),
    "16 bits and floats in full": (scenes(0, 1, np.float32) + scenes(0, 60_000, np.uint16), "type"),
    "the same counts in two types": (scenes(0, 900, np.float32) + scenes(0, 1000, np.uint16), (0, 1023)),
}


@pytest.mark.parametrize("name", RANGES)
def test_the_range_fits_the_signal(name):
    images, expected = RANGES[name]
    assert range_of(images) == expected


def test_depths_that_may_not_share_a_scale_are_refused():
    with pytest.raises(BadDataError, match=r"uint8 .* 0.tif, and uint16 .* 40.tif, .*pixelRange: \[0, 1023\]"):
        range_of(scenes(0, 255, np.uint8) + scenes(0, 1000, np.uint16))


@pytest.mark.parametrize("given", [[5], [5, 5], [9, 1], [0, 1, 2], "auto"])
def test_a_range_is_two_rising_numbers(given):
    with pytest.raises(OarlockError, match="pixelRange"):
        parse_spec({"model": "mlp", "dataset": {"uri": "/data", "pixelRange": given}})


def counts(level, seed):
    return np.random.default_rng(seed).normal(level, level / 10, (8, 8)).astype(np.uint16)


def faint_and_strong(folder, faint=300, strong=700):
    levels = {"faint": faint, "strong": strong}
    return str(
        write(folder, {f"{name}/{n}.png": encoded(counts(levels[name], n)) for name in levels for n in range(20)})
    )


def test_a_job_keeps_its_range_and_shares_no_cached_pixels_with_another(tmp_path):
    uri = faint_and_strong(tmp_path / "data")
    with loading(tmp_path, PLAIN | {"dataset": uri}) as first:
        chosen = first.pixels(0)
    assert any(line.startswith("Pixels: 0 to 1023 is black to white") for line in first.log)
    with loading(tmp_path, PLAIN | {"dataset": {"uri": uri, "pixelRange": [0, 2047]}}) as given:
        assert np.array_equal(given.pixels(0), chosen // 2)
    pin = json.loads(first.pins[0].model_dump_json())
    with loading(tmp_path, PLAIN | {"dataset": uri}, pin=DatasetPin.model_validate(pin)) as resumed:
        assert np.array_equal(resumed.pixels(0), chosen)
    del pin["profile"]["pixelRange"]
    with loading(tmp_path, PLAIN | {"dataset": uri}, pin=DatasetPin.model_validate(pin)) as of_first_release:
        assert np.array_equal(of_first_release.pixels(0), chosen >> 6)


def test_a_warm_cache_does_not_hide_that_images_are_deep(tmp_path):
    spec = PLAIN | {"dataset": faint_and_strong(tmp_path / "data", 29_000, 30_000)}
    with loading(tmp_path, spec) as cold, loading(tmp_path, spec) as warm:
        assert cold.pins == warm.pins
        assert warm.data.preprocessing.pixel_range[0] > 0


@pytest.mark.parametrize("resident_bytes", [0, 2**20])
def test_arrays_are_scaled_like_files(tmp_path, resident_bytes):
    images = np.stack([counts(700, seed) for seed in range(16)]).astype(np.float32)
    images[3, 3, 3] = np.nan
    uri = write(tmp_path / "data", {"x_train.npy": saved(images), "y_train.npy": saved(np.arange(16) % 2)})
    spec = PLAIN | {"dataset": {"uri": str(uri), "holdOut": 0, "pixelRange": [0, 1023]}}
    with loading(tmp_path, spec, resident_bytes=resident_bytes) as job:
        found = {image.tobytes() for image in job.pixels(0)}
    assert found == {image.tobytes() for image in (np.nan_to_num(images) // 4).astype(np.uint8)}


def test_splits_of_arrays_may_differ_in_type(tmp_path):
    images, labels = np.stack([noise(seed) for seed in range(4)]), saved(np.arange(4) % 2)
    files = {"x_train.npy": saved(images), "y_train.npy": labels, "x_val.npy": saved(images / 255), "y_val.npy": labels}
    found = read_back(tmp_path, write(tmp_path / "data", files))
    assert found.train == found.validation == {(str(n % 2), images[n].tobytes()) for n in range(4)}
    with pytest.raises(BadDataError, match="Save them in one type"):
        read_back(tmp_path, write(tmp_path / "other", files | {"x_val.npy": saved(images - 100.0)}))


def test_a_model_learns_from_ten_bits_and_its_range_goes_with_it(tmp_path):
    uri = faint_and_strong(tmp_path / "data")
    run = train(tmp_path / "first", PLAIN | {"dataset": uri, "steps": 30})
    assert run.metric("val/accuracy")[30] == 1
    predictor = Predictor(model := run.download(tmp_path / "model"))
    assert [predictor(encoded(counts(level, 99)))["label"] for level in (300, 700)] == ["faint", "strong"]

    def range_after(uri):
        with loading(tmp_path, PLAIN | {"dataset": uri, "initFrom": str(model)}) as job:
            return job.data.preprocessing.pixel_range

    assert range_after(faint_and_strong(tmp_path / "dimmer", 100, 200)) == (0, 1023)
    with pytest.raises(BadDataError, match=r"trained with a `pixelRange` of \[0, 1023\]"):
        range_after(brighter := faint_and_strong(tmp_path / "brighter", 20_000, 40_000))

    description = json.loads((model / "model.json").read_text()) | {"formatVersion": 1}
    del description["preprocessing"]["pixelRange"]
    (model / "model.json").write_text(json.dumps(description))
    upper_byte = encoded((counts(700, 99) >> 8).astype(np.uint8))
    assert Predictor(model)(encoded(counts(700, 99))) == predictor(upper_byte)
    assert range_after(brighter) is None
    with pytest.raises(BadDataError, match=r"pixelRange: \[0, 1023\]` to fit the images, or \[0, 65535\]"):
        range_after(uri)
