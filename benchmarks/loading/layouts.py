"""The same photographs, as each loader wants them."""

import io
import shutil

import numpy as np
from PIL import Image

from support.inputs.datasets import tar, write

SHARDS = 10


def originals(photos):
    """Each photograph is a class of its own."""
    paths = sorted(
        path for path in photos.rglob("*") if path.suffix.lower() in (".jpeg", ".jpg") and ".git" not in path.parts
    )
    assert paths, f"There are no JPEG files in {photos}."
    return [path.read_bytes() for path in paths]


def shrunk(data):
    image = Image.open(io.BytesIO(data)).convert("RGB")
    scale = min(1, 256 / min(image.size))
    return image.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.BILINEAR)


def as_small_jpeg(data):
    shrunk(data).save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()


def as_pixels(data):
    image = shrunk(data)
    return np.array([image.height, image.width], np.uint16).tobytes() + image.tobytes()


def lay_out(folder, images):
    shutil.rmtree(folder, ignore_errors=True)
    write(folder / "folders", {f"class{number:04}/image.jpg": data for number, data in enumerate(images)})
    for shard in range(SHARDS):
        members = {}
        for number in range(shard, len(images), SHARDS):
            members |= {f"{number}.cls": str(number).encode(), f"{number}.jpg": images[number]}
        write(folder / "shards", {f"train-{shard:03}.tar": tar(members)})


def large_objects(folder, count):
    """800 kB each, as SNMN's features are."""
    for number in range(count):
        (folder / f"class{number % 10}").mkdir(parents=True, exist_ok=True)
        np.save(
            folder / f"class{number % 10}/{number}.npy",
            np.random.default_rng(number).integers(0, 256, (516, 516, 3), np.uint8),
        )


def many_files(folder, count):
    """Class folders with ImageNet's kind of names, of links to a few small images."""
    Image.new("RGB", (40, 40), "teal").save(file := io.BytesIO(), "JPEG")
    for label in range(1000):
        first = write(folder / f"train/n{label:08}", {f"n{label:08}_0.JPEG": file.getvalue()}) / f"n{label:08}_0.JPEG"
        for number in range(1, count // 1000):
            first.with_name(f"n{label:08}_{number}.JPEG").hardlink_to(first)
