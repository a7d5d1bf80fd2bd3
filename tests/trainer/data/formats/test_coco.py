import json

import pytest

from oarlock_trainer.errors import BadDataError
from support.cli import Cli
from support.inputs.annotated import annotation, boxes_in, index_of
from support.inputs.datasets import encoded, noise, write

IMAGE = encoded(noise(0, 50, 100))
CAT, DOG = [0, 0.1, 0.4, 0.4, 0.6], [1, 0.1, 0.4, 0.4, 0.6]
PETS = [{"id": 90, "name": "dog"}, {"id": 3, "name": "cat"}]
ROBOFLOW = [
    {"id": number, "name": name, "supercategory": "pets" if number else "none"}
    for number, name in enumerate(("pets", "cat", "dog"))
]


def coco(images, categories=PETS, **fields):
    """From each image's path, and the category of its box if it has one."""
    pictures = [{"id": 7 * at, "file_name": name, "width": 100, "height": 50} for at, name in enumerate(images)]
    boxes = [
        {"id": at, "image_id": 7 * at, "category_id": category, "bbox": [10, 20, 30, 10], **fields}
        for at, category in enumerate(images.values())
        if category is not None
    ]
    return json.dumps({"images": pictures, "annotations": boxes, "categories": categories})


def images(*names):
    return {f"{name}.png": IMAGE for name in names}


TRAIN, VALIDATION = coco({"1.png": 3, "2.png": None}), coco({"1.png": 90})
OFFICIAL = images("train2017/1", "train2017/2", "train2017/unlisted", "val2017/1", "test2017/1") | {
    "annotations/instances_train2017.json": TRAIN,
    "annotations/instances_val2017.json": VALIDATION,
    "annotations/person_keypoints_train2017.json": coco({"1.png": 1}, [{"id": 1, "name": "person"}]),
    "annotations/captions_train2017.json": '{"images": [], "annotations": [{"caption": "A cat."}]}',
    "annotations/image_info_test2017.json": '{"images": [{"id": 1, "file_name": "1.png"}]}',
}
LAYOUTS = {
    "official": OFFICIAL,
    "Roboflow": images("train/1", "train/2", "valid/1")
    | {
        "train/_annotations.coco.json": coco({"1.png": 1, "2.png": None}, ROBOFLOW),
        "valid/_annotations.coco.json": coco({"1.png": 2}, ROBOFLOW),
    },
    "CVAT": images("images/Train/1", "images/Train/2", "images/Validation/1")
    | {"annotations/instances_Train.json": TRAIN, "annotations/instances_Validation.json": VALIDATION},
    "FiftyOne, with ids and spellings that differ": images("train/data/1", "train/data/2", "validation/data/1")
    | {"train/labels.json": TRAIN, "validation/labels.json": coco({"1.png": "3"}, [{"id": 3, "name": "dog\r"}])},
    "Label Studio, with the splits in folders": images("images/train/1", "images/train/2", "images/val/1")
    | {"result.json": coco({"C:\\up\\train\\1.png": 3, "C:\\up\\train\\2.png": None, "C:\\up\\val\\1.png": 90})},
    "cut from a whole": images("a/1", "a/2", "b/1")
    | {
        "all.json": coco({"a/1.png": 3, "a/2.png": None, "b/1.png": 90}),
        "train.json": coco({"a/1.png": 3, "a/2.png": None}),
        "test.json": coco({"b/1.png": 90}).encode("utf-16"),
    },
}


@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(tmp_path, files):
    index = index_of(tmp_path / "work", write(tmp_path / "data", files), "detection")
    assert (index.summary.format, index.summary.classes, index.summary.test) == ("coco", ["cat", "dog"], 0)
    assert (boxes_in(index, "train"), boxes_in(index, "validation")) == (
        {"1.png": [CAT], "2.png": []},
        {"1.png": [DOG]},
    )
    assert index.name(0) != index.name(2)


def test_one_file_with_no_split_has_some_held_out(tmp_path):
    names = [f"train_{number}" for number in range(20)]
    files = images(*(f"images/default/{name}" for name in names), *(f"spare/{name}" for name in names))
    files["annotations/instances_default.json"] = coco({f"{name}.png": 3 for name in names})
    folder = write(tmp_path / "data", files)
    for uri in (folder, folder / "annotations/instances_default.json"):
        summary = index_of(tmp_path / "work", uri, "detection", holdOut=0.1).summary
        assert (summary.train, summary.validation, summary.labels_from) == (18, 2, "annotations/instances_default.json")


def test_the_job_file_chooses_among_files(tmp_path):
    files = {"train.json": coco({"1.png": 3, "2.png": 3}), "train_old.json": coco({"1.png": 90})}
    files |= {"val.json": coco({"3.png": 3}), "test.json": coco({"4.png": 3}), "extra.json": coco({"5.png": 3})}
    folder = write(tmp_path / "data", files | images(*"12345"))

    def splits(**fields):
        index = index_of(tmp_path / "work", folder, "detection", **fields)
        return ["".join(name[0] for name in boxes_in(index, split)) for split in ("train", "validation", "test")]

    with pytest.raises(
        BadDataError, match=r"train\.json and train_old\.json each give a train split.*`dataset\.train`"
    ):
        splits()
    assert splits(train="train.json") == ["12", "3", "4"]
    assert splits(exclude=["*_old.json", "2.png"]) == ["1", "3", "4"]
    assert splits(labelFile="train_old.json", test="extra.json") == ["1", "3", "5"]
    assert splits(train="{train,extra}.json", validation="test.json") == ["125", "4", ""]
    with pytest.raises(BadDataError, match=r"both label 1\.png"):
        splits(train="{train,train_old}.json")
    with pytest.raises(BadDataError, match=r"There is no file gone\.json"):
        splits(train="gone.json")


@pytest.mark.parametrize(
    ("fields", "box"),
    [
        ({"iscrowd": 1, "segmentation": {"counts": "a"}}, [-2, *DOG[1:]]),
        ({"bbox": [], "segmentation": [[10, 20, 40, 25, 20, 25], [15, 30, 16, 29, 17, 28]]}, DOG),
        ({"attributes": {"rotation": 90}}, [1, 0.2, 0.2, 0.3, 0.8]),
    ],
)
def test_crowds_outlines_and_oriented_boxes(tmp_path, fields, box):
    files = images("1", "2") | {"a.json": coco({"1.png": 3}), "b.json": coco({"2.png": 90}, **fields)}
    index = index_of(tmp_path / "work", write(tmp_path / "data", files), "detection")
    assert boxes_in(index, "train") == {"1.png": [CAT], "2.png": [box]}


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (TRAIN[:-9], "train.json is not valid JSON"),
        (coco({"1.png": 4}), "annotation 0 has the category 4, which `categories` lacks"),
        (coco({"1.png": 3}, bbox=[1, 2, None, 4]), r"expected `bbox: \[x, y, width, height\]` in annotation 0"),
        (TRAIN.replace("file_name", "url"), "a field 'file_name' is missing"),
        (TRAIN.replace('"id": 7', '"id": 0'), "two of its images have the id 0"),
        (coco({"9.png": 3}), "None of the images that train.json lists, such as 9.png"),
        (coco({"1.png": 3}, iscrowd=1), "`iscrowd: 1` are not learned"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, content, complaint):
    with pytest.raises(BadDataError, match=complaint):
        index_of(tmp_path / "work", write(tmp_path / "data", images("1", "2") | {"train.json": content}), "detection")


def test_inspect_takes_the_file_itself_and_counts_no_crowd(tmp_path):
    document = json.loads(coco({"1.png": 3, "2.png": 90}))
    document["annotations"][1]["iscrowd"] = 1
    folder = write(tmp_path / "data", images("1", "2") | {"result.json": json.dumps(document)})
    found = Cli({}).json("dataset", "inspect", folder / "result.json", "--sheet", tmp_path / "sheet.png")
    assert found["splits"]["train"]["byClass"] == {"cat": 1, "dog": 0}
    assert (tmp_path / "sheet.png").exists()


def test_another_format_does_not_overrule_its_splits(tmp_path):
    folder = write(tmp_path / "data", OFFICIAL | {"val2017/1.xml": annotation(("dog", 1, 2, 3, 4))})
    with pytest.raises(BadDataError, match=r"`dataset\.format: coco` or `dataset\.format: voc`"):
        index_of(tmp_path / "work", folder, "detection")
    assert index_of(tmp_path / "work", folder, "detection", format="coco").summary.validation == 1
