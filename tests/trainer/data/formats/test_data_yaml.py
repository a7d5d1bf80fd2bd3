"""Ultralytics' data.yaml says which images are in which split."""

import posixpath

import pytest

from oarlock_trainer.errors import BadDataError
from support.cli import Cli
from support.inputs.annotated import index_of
from support.inputs.datasets import encoded, noise, upload, write

IMAGE = encoded(noise(0, 8, 8))
NAMES = "\nnames: [crate]\n"


def labelled(*folders):
    images = {f"{folder}/1.png": IMAGE for folder in folders}
    return images | {name.replace("images/", "labels/")[:-3] + "txt": "0 .5 .5 .4 .4" for name in images}


def folders_of(index):
    splits = map(index.rows, ("train", "validation", "test"))
    return [
        " ".join(sorted(posixpath.dirname(index.name(row)).replace("images/", "") for row in rows)) for rows in splits
    ]


SITES = labelled("images/north", "images/south", "images/east", "images/west", "images/spare")
SITES |= {"south.txt": "./images/south/1.png\n", "lists/east.txt": "/mnt/sites/images/east/1.png\n"}
PLAIN = "train: [images/north, images/south]\nval: images/east\ntest: images/west"
YAMLS = {
    "folders": PLAIN,
    "lists": "train:\n  - images/north/\n  - south.txt\nval: lists/east.txt\ntest: [./images/west]",
    "path": "path: images\ntrain: [north, south]\nval: east\ntest: west",
    "the path of Ultralytics' own folder": f"path: ../datasets/sites\n{PLAIN}\ndownload: exit(1)",
    "another machine": PLAIN.replace("images", "/content/drive/sites/images"),
    "Windows": "path: C:\\data\\sites\n" + PLAIN.replace("/", "\\"),
    "the working folder": PLAIN.replace("images", "sites/images"),
}


@pytest.mark.parametrize("text", YAMLS.values(), ids=YAMLS)
def test_it_wins(tmp_path, text):
    others = {"runs/args.yaml": "val: true\nname: a", "model.yaml": "nc: 80", "classes.txt": "old\nnames"}
    folder = write(tmp_path / "data", SITES | others | {"sites.yml": text + NAMES})
    index = index_of(tmp_path / "work", folder, "detection")
    assert folders_of(index) == ["north south", "east", "west"]
    assert (index.summary.classes, index.summary.splits_from) == (["crate"], "sites.yml")


@pytest.mark.parametrize(
    ("text", "fields", "expected"),
    [
        (PLAIN, {"validation": "south.txt"}, ["north", "south", "west"]),
        (PLAIN.replace("west", "gone"), {"test": "images/spare"}, ["north south", "east", "spare"]),
        (PLAIN, {"train": "images/spare"}, ["spare", "east", "west"]),
        ("train: images\nval: images/east\ntest:", {}, ["north south spare west", "east", ""]),
        ("train: images/north\nval: images/north", {}, ["north", "", ""]),
        ("train: images/north\nval: images/east\ntest: images/east", {}, ["north", "east", ""]),
    ],
)
def test_the_job_file_wins_and_no_image_is_in_two_splits(tmp_path, text, fields, expected):
    folder = write(tmp_path / "data", SITES | {"data.yaml": text + NAMES})
    assert folders_of(index_of(tmp_path / "work", folder, "detection", **fields)) == expected


def test_roboflow_names_a_test_split_that_it_does_not_export(tmp_path):
    text = (
        "train: ../train/images\nval: ../valid/images\ntest: ../test/images\nnc: 2\nnames: ['1', no]\nroboflow: {a: b}"
    )
    folder = write(tmp_path / "data", labelled("v1/train/images", "v1/valid/images") | {"v1/data.yaml": text})
    summary = index_of(tmp_path / "work", folder, "detection").summary
    assert (summary.train, summary.validation, summary.test, summary.classes) == (1, 1, 0, ["1", "no"])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (PLAIN.replace("east", "gone"), "gives images/gone as the validation split, .* `dataset.validation`"),
        (PLAIN.replace("south", "gone"), "gives images/gone as the train split"),
        (PLAIN.replace("images/west", "gone.txt"), "gives gone.txt as the test split"),
        ("train: /x/train/images\nval: /x/valid/images", "gives /x/train/images as the train split"),
        (f"{PLAIN}\nnc: 2", "`nc: 2`, and there are 1 name"),
        ("train: {a: b}", "`train` in data.yaml to be a path"),
    ],
)
def test_what_it_declares_must_hold(tmp_path, text, complaint):
    with pytest.raises(BadDataError, match=complaint):
        index_of(tmp_path / "work", write(tmp_path / "data", SITES | {"data.yaml": text + NAMES}), "detection")


def test_the_uri_chooses_among_several(tmp_path):
    files = {"a.yaml": PLAIN + NAMES, "b.yaml": "train: images/west\nval: images/spare\nnc: 2"}
    folder = write(tmp_path / "data", SITES | files)
    with pytest.raises(BadDataError, match=r"a\.yaml and b\.yaml each describe a dataset.*`dataset\.labelFile`"):
        index_of(tmp_path / "work", folder, "detection")
    assert index_of(tmp_path / "work", folder, "detection", labelFile="a.yaml").summary.train == 2
    found = Cli({}).json("dataset", "inspect", folder / "b.yaml")
    assert found["splits"]["train"]["byClass"] == {"0": 1, "1": 0}


def test_its_path_leads_to_another_folder(tmp_path, bucket):
    write(tmp_path / "all/sites", SITES | {"copy.yaml": f"path: {tmp_path}/all/original\n{PLAIN}{NAMES}"})
    write(tmp_path / "all/original", labelled("images/north"))
    folder = write(tmp_path / "all", {"configs/sites.yaml": f"path: ../sites\n{PLAIN}{NAMES}"})
    for uri in (
        folder / "configs/sites.yaml",
        f"{upload(folder, bucket)}/configs/sites.yaml",
        folder / "sites/copy.yaml",
    ):
        assert folders_of(index_of(tmp_path / "work", uri, "detection")) == ["north south", "east", "west"]
