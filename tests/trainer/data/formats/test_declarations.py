"""What a dataset says of its labels wins over its folders, and tags are never taken for classes."""

import json

import pytest

from oarlock_trainer.errors import BadDataError
from support.inputs.datasets import encoded, noise, read_back, write

FRUIT = ["apple", "pear", "plum"]
DAYS = [f"{('monday', 'tuesday')[number // 6]}/{number}.png" for number in range(12)]
IMAGES = {f"train/{name}": encoded(noise(number, 4, 4)) for number, name in enumerate(DAYS)}


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def labels_in(tmp_path, files, **fields):
    found = read_back(tmp_path, write(tmp_path / "data", IMAGES | files), holdOut=0, **fields)
    by_pixels = {pixels: label for label, pixels in found.train | found.validation}
    return [by_pixels.get(noise(number, 4, 4).tobytes()) for number in range(12)], found.summary


def table(header, cell):
    return f"{header}\n" + "".join(f"{name},{cell(number)}\n" for number, name in enumerate(DAYS))


def one_hot(number):
    return ", ".join(str(int(number % 3 == column)) for column in range(3))


DECLARATIONS = {
    "metadata.jsonl": {
        "train/metadata.jsonl": json_lines(
            {"size": {"w": 4}, "file_name": name, "kind": FRUIT[number % 3]} for number, name in enumerate(DAYS)
        )
    },
    "metadata.csv": {"train/metadata.csv": table("file_name,label", lambda number: FRUIT[number % 3])},
    "metadata in each folder": {
        f"train/{day}/metadata.csv": "file_name,label\n" + "".join(f"{n}.png,{FRUIT[n % 3]}\n" for n in numbers)
        for day, numbers in (("monday", range(6)), ("tuesday", range(6, 12)))
    },
    "one-hot": {"train/_classes.csv": table("filename, apple, pear, plum", one_hot)},
    "lists of one label": {"train/metadata.csv": table("file_name,labels", lambda n: f"['{FRUIT[n % 3]}']")},
    "numbered lists": {
        "images.txt": "".join(f"{number + 1} {name}\n" for number, name in enumerate(DAYS)),
        "image_class_labels.txt": "".join(f"{number + 1} {number % 3 + 1}\n" for number in reversed(range(12))),
        "classes.txt": "1 apple\n2 pear\n3 plum\n",
        "train_test_split.txt": "".join(f"{number + 1} {number % 2}\n" for number in range(12)),
    },
    "control characters": {
        "train/labels.csv": table("path,label", lambda n: FRUIT[n % 3] + ["", "\u200b", "\x7f", "\xa0\u200e"][n // 3])
    },
}


@pytest.mark.parametrize("files", DECLARATIONS.values(), ids=DECLARATIONS)
def test_declared_labels_beat_the_folders(tmp_path, files):
    labels, summary = labels_in(tmp_path, files)
    assert (labels, summary.classes, summary.is_multi_label) == (FRUIT * 4, FRUIT, False)
    assert any(name in summary.labels_from for name in files)
    assert summary.validation == (6 if "images.txt" in files else 0)


def test_a_declaration_that_is_unclear_is_not_skipped_for_the_folders(tmp_path):
    files = {"train/metadata.csv": table("file_name,kind,farm", lambda number: f"{FRUIT[number % 3]},north")}
    with pytest.raises(BadDataError, match=r"`dataset\.columns\.label`.*`format: folders`"):
        labels_in(tmp_path, files)
    assert labels_in(tmp_path, files, columns={"label": "kind"})[0] == FRUIT * 4
    assert labels_in(tmp_path, files, format="folders")[1].classes == ["monday", "tuesday"]


TAGS = [("apple",), ("apple", "pear"), ("pear", "plum"), ("apple", "pear")]


def cells(separator):
    return table("path,labels", lambda n: '"' + separator.join(TAGS[n % 4][:: 1 if n < 6 else -1]) + '"')


def flags(number):
    return ",".join(str(int(fruit in TAGS[number % 4])) for fruit in FRUIT)


@pytest.mark.parametrize(
    ("name", "content", "needs_the_setting"),
    [
        *(("labels.csv", cells(separator), True) for separator in (" ", ";", "|", ", ")),
        ("labels.csv", "".join(f"{name},{tag}\n" for n, name in enumerate(DAYS) for tag in TAGS[n % 4]), True),
        ("labels.csv", table("path,apple,pear,plum", flags), False),
        ("metadata.jsonl", json_lines({"file_name": x, "labels": TAGS[n % 4]} for n, x in enumerate(DAYS)), False),
    ],
    ids=["spaces", "semicolons", "bars", "commas", "a row each", "columns", "JSON"],
)
def test_tags(tmp_path, name, content, needs_the_setting):
    files, fields = {f"train/{name}": content}, {"multiLabel": True} if needs_the_setting else {}
    if needs_the_setting:
        with pytest.raises(BadDataError, match=r"`dataset\.multiLabel: true`"):
            labels_in(tmp_path, files)
    labels, summary = labels_in(tmp_path, files, **fields)
    assert (labels, summary.classes) == (TAGS * 3, FRUIT)


def test_names_of_several_words_are_classes(tmp_path):
    names = ["lion", "sea lion", "sea otter"]
    assert labels_in(tmp_path, {"train/labels.csv": table("path,label", lambda n: names[n % 3])})[0] == names * 4
    assert len(labels_in(tmp_path, {"train/labels.csv": cells(" ")}, multiLabel=False)[1].classes) == 5


def test_a_row_of_zeros_is_either_no_tag_or_no_label(tmp_path):
    files = {"train/labels.csv": table("path,apple,pear,plum", lambda number: one_hot(number) if number else "0,0,0")}
    with pytest.raises(BadDataError, match="others have none"):
        labels_in(tmp_path, files)
    assert labels_in(tmp_path, files, multiLabel=True)[0][:2] == [(), ("pear",)]
    assert labels_in(tmp_path, files, multiLabel=False)[0][:2] == [None, "pear"]
