"""A likely misreading is refused, and the settings that the refusal names settle it."""

import pytest

from oarlock_trainer.errors import BadDataError
from support.inputs.annotated import index_of
from support.inputs.datasets import write


def images(pattern, count):
    return {pattern.format(kind="ab"[number % 2], number=number): b"x" for number in range(count)}


PHOTOS = images("{kind}/{number}.jpg", 20)
DOUBTS = {
    "ids for labels": (
        PHOTOS | {"list.txt": "".join(f"{number} {name}\n" for number, name in enumerate(PHOTOS))},
        "20 training samples have 20 classes.*from list.txt.*`dataset.format: folders`",
        ("manyClasses", {"format": "folders"}, (20, 0)),
    ),
    "almost no validation": (
        images("train/{kind}/{number}.jpg", 300) | images("val/{kind}/0.jpg", 2)
        | images("test/{kind}/{number}.jpg", 40),
        "only 2 samples, beside 300.*`dataset.exclude` to use the 40 test samples",
        ("smallValidation", {"exclude": "val/"}, (300, 40)),
    ),
    "images with no row": (
        images("old/{number}.jpg", 20) | images("new/n{number}.jpg", 20)
        | {"labels.csv": "".join(f"old/{number}.jpg,{number % 2}\n" for number in range(20))},
        "20 of the 40 images would not be used, such as new/n0.jpg.*labels.csv",
        ("unusedFiles", {"exclude": "new/"}, (20, 0)),
    ),
    "masks by suffix": (
        PHOTOS | images("{kind}/{number}.png", 20),
        r"a/0.png is of a/0.jpg.*exclude: \['\*\.png'\]",
        ("masks", {"exclude": "*.png"}, (20, 0)),
    ),
    "masks by ending": (
        PHOTOS | images("{kind}/{number}_mask.jpg", 20),
        r"exclude: \['\*_mask\*'\]",
        ("masks", {"exclude": "*_mask*"}, (20, 0)),
    ),
    "masks by folder": (
        images("{kind}/images/{number}.png", 20) | images("{kind}/masks/{number}.png", 20),
        r"exclude: \['masks/'\]",
        ("masks", {"exclude": "masks/"}, (20, 0)),
    ),
}  # fmt: skip


@pytest.mark.parametrize(("files", "message", "ways_out"), DOUBTS.values(), ids=DOUBTS)
def test_a_doubt(tmp_path, files, message, ways_out):
    name, fields, sizes = ways_out
    folder = write(tmp_path / "data", files)
    with pytest.raises(BadDataError, match=rf"{message}.*`dataset.accept: \[{name}\]`"):
        index_of(tmp_path / "work", folder, "classification")
    summary = index_of(tmp_path / "work", folder, "classification", **fields).summary
    assert (summary.train, summary.validation, len(summary.classes)) == (*sizes, 2)
    assert index_of(tmp_path / "work", folder, "classification", accept=[name]).summary.train >= 20


@pytest.mark.parametrize(
    "files",
    [
        images("mask/{number}.jpg", 10) | images("no_mask/{number}.jpg", 10),
        images("train/{kind}/{number}.jpg", 20) | images("test/{number}.jpg", 60),
    ],
    ids=["a class called mask", "a test set with no labels"],
)
def test_what_is_usual_is_no_doubt(tmp_path, files):
    assert index_of(tmp_path / "work", write(tmp_path / "data", files), "classification").summary.train == 20
