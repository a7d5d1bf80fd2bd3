"""A box covers its object in the pixels that training sees, whichever way the labelling tool showed the image."""

import io
import json

import numpy as np
import pytest
from PIL import Image, ImageOps

from oarlock_trainer.data.images.decode import decode
from oarlock_trainer.data.storage.tree import Tree
from oarlock_trainer.errors import BadDataError
from support.inputs.annotated import annotation, index_of
from support.inputs.datasets import encoded, noise, write


def photograph(orientation, *, is_stored, height=60, suffix="jpeg"):
    """A file with a white patch, and the size and box that a tool would write."""
    pixels, exif = np.zeros((height, 120, 3), np.uint8), Image.Exif()
    pixels[8:24, 16:40], exif[0x0112] = 255, orientation
    Image.fromarray(pixels).save(file := io.BytesIO(), suffix, exif=exif, quality=95)
    shown = Image.fromarray(pixels) if is_stored else ImageOps.exif_transpose(Image.open(io.BytesIO(file.getvalue())))
    return file.getvalue(), shown.size, white_box(np.asarray(shown))


def white_box(pixels):
    rows, columns = np.nonzero(pixels[..., 0] > 127)
    return [int(edge) for edge in (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)]


def as_voc(photographs):
    files = {}
    for at, (content, (width, height), box) in enumerate(photographs):
        size = f"<size><width>{width}</width><height>{height}</height></size>"
        files |= {f"{at}.jpg": content, f"{at}.xml": annotation(("patch", *box), size=size)}
    return files


def as_coco(photographs):
    files, document = {}, {"images": [], "annotations": [], "categories": [{"id": 1, "name": "patch"}]}
    for at, (content, (width, height), (left, top, right, bottom)) in enumerate(photographs):
        files[f"{at}.jpg"] = content
        document["images"].append({"id": at, "file_name": f"{at}.jpg", "width": width, "height": height})
        document["annotations"].append(
            {"image_id": at, "category_id": 1, "bbox": [left, top, right - left, bottom - top]}
        )
    return files | {"labels.json": json.dumps(document)}


def check(tmp_path, files, count):
    index = index_of(tmp_path / "work", write(tmp_path / "data", files), "detection")
    assert index.summary.train == count
    for row in range(count):
        pixels = decode(files[index.name(row)])
        assert index.target(row)[1:] * (pixels.shape[1::-1] * 2) == pytest.approx(white_box(pixels), abs=0.01)


@pytest.mark.parametrize("is_stored", [True, False])
@pytest.mark.parametrize(
    ("layout", "suffix"), [(as_voc, "jpeg"), (as_coco, "jpeg"), (as_voc, "png"), (as_voc, "tiff"), (as_voc, "webp")]
)
def test_every_orientation(tmp_path, layout, suffix, is_stored):
    kinds = [(orientation, height) for orientation in range(1, 9) for height in (60, 120)]
    made = [photograph(turn, is_stored=is_stored, height=height, suffix=suffix) for turn, height in kinds]
    check(tmp_path, layout(made), 16)


def test_where_no_size_tells_boxes_are_on_the_upright_image(tmp_path):
    check(tmp_path, as_voc([photograph(3, is_stored=False), photograph(6, is_stored=False, height=120)]), 2)


@pytest.mark.parametrize("size", [(120, 60), (0, 0)])
def test_boxes_that_overhang_the_stored_size_were_drawn_upright(tmp_path, size):
    made = [photograph(turn, is_stored=False) for turn in (3, 6, 8)]
    check(tmp_path, as_voc([(content, size, box) for content, _, box in made]), 3)


def test_what_cannot_be_placed_is_never_trained_on(tmp_path):
    mixed = [photograph(6, is_stored=True), photograph(6, is_stored=False)]
    check(tmp_path / "few", as_voc([*mixed * 10, photograph(3, is_stored=True)]), 20)
    with pytest.raises(BadDataError, match=r"2\.jpg has EXIF orientation 3, .*`dataset\.exclude`"):
        check(tmp_path / "many", as_voc([*mixed, photograph(3, is_stored=True)]), 3)
    with pytest.raises(BadDataError, match=r"0\.jpg is 120x60, and its annotation says 60x120"):
        check(tmp_path / "stripped", as_voc([(photograph(1, is_stored=True)[0], *mixed[1][1:])]), 1)


@pytest.mark.parametrize("suffix", ["JPEG", "PNG", "WEBP"])
def test_only_headers_are_read(tmp_path, monkeypatch, suffix):
    content, sizes, read = encoded(noise(0, 400, 400), suffix), [], Tree.read

    def counted(*arguments, **options):
        sizes.append(len(data := read(*arguments, **options)))
        return data

    monkeypatch.setattr(Tree, "read", counted)
    index_of(tmp_path / "work", write(tmp_path / "data", as_voc([(content, (400, 400), (1, 2, 30, 40))])), "detection")
    assert 0 < sum(sizes) < len(content) / 4
