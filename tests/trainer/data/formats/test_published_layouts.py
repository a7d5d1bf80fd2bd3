"""Datasets as their publishers keep them, and with the stray files that gather around them."""

import gzip
import io
import json
import struct

import numpy as np
import pyarrow as pa
import pytest
from pyarrow import parquet

from oarlock.spec.fields.dataset import Dataset
from oarlock_trainer.data.inspection.scan import inspect
from oarlock_trainer.data.storage import size_limits
from oarlock_trainer.errors import BadDataError
from support.inputs.datasets import encoded, noise, read_back, tar, write, zipped

NAMES = ["ant", "bee", "sea lion"]
TRAIN = [(number, NAMES[number % 3]) for number in range(9)]
VALIDATION = [(number, NAMES[number % 2]) for number in range(20, 24)]
ALL = TRAIN + VALIDATION
PICTURE = encoded(noise(99))


def images(pattern, samples):
    return {pattern.format(n=n, label=label, upper=label.upper()): encoded(noise(n)) for n, label in samples}


def rows(pattern, samples):
    return "".join(pattern.format(n=n, label=label) + "\n" for n, label in samples)


def both(train, validation):
    return rows(train, TRAIN) + rows(validation, VALIDATION)


def python_2_batch(samples):
    """The opcodes that cPickle and NumPy 1 wrote for CIFAR: every string is bytes."""

    def text(content):
        return b"T" + struct.pack("<I", len(content)) + content

    pixels = b"".join(noise(n).transpose(2, 0, 1).tobytes() for n, _ in samples)
    dtype = b"cnumpy\ndtype\nU\x02u1K\x00K\x01\x87R(K\x03U\x01|NNNJ\xff\xff\xff\xffJ\xff\xff\xff\xffK\x00tb"
    array = b"cnumpy.core.multiarray\n_reconstruct\ncnumpy\nndarray\nK\x00\x85U\x01b\x87R"
    array += b"(K\x01K" + bytes([len(samples)]) + b"M\x00\x0c\x86" + dtype + b"\x89" + text(pixels) + b"tb"
    labels = b"](" + b"".join(b"K" + bytes([NAMES.index(label)]) for _, label in samples) + b"e"
    return b"\x80\x02}(" + text(b"data") + array + text(b"fine_labels") + labels + b"u."


def idx(stem, samples):
    pixels = b"".join(noise(n)[..., 0].tobytes() for n, _ in samples)
    labels = bytes(NAMES.index(label) for _, label in samples)
    return {
        f"{stem}-images-idx3-ubyte.gz": gzip.compress(struct.pack(">4I", 0x803, len(samples), 32, 32) + pixels),
        f"{stem}-labels-idx1-ubyte.gz": gzip.compress(struct.pack(">2I", 0x801, len(samples)) + labels),
    }


def npz(*arrays, **named):
    np.savez(file := io.BytesIO(), *arrays, **named)
    return file.getvalue()


def kuzushiji(split, samples):
    return {
        f"k49-{split}-imgs.npz": npz(np.stack([noise(n) for n, _ in samples])),
        f"k49-{split}-labels.npz": npz(np.array([label for _, label in samples])),
    }


def table(labels, feature=None):
    metadata = {"huggingface": json.dumps({"info": {"features": {"label": feature}}})}
    columns = {"image": [PICTURE] * len(labels), "label": labels}
    parquet.write_table(pa.table(columns, metadata=metadata), file := io.BytesIO())
    return file.getvalue()


FOLDERS = images("train/{label}/{n}.png", TRAIN) | images("val/{label}/{n}.png", VALIDATION)
FLAT = images("train/{n}.png", TRAIN) | images("val/{n}.png", VALIDATION)
LISTS = {"train.csv": rows("train/{n}.png,{label}", TRAIN), "val.csv": rows("val/{n}.png,{label}", VALIDATION)}
EMNIST = {
    **idx("emnist-digits-train", TRAIN),
    **idx("emnist-digits-test", VALIDATION),
    **idx("emnist-letters-train", TRAIN[3:]),
    **idx("emnist-letters-test", VALIDATION[1:]),
}
CLEAN = {
    "Imagenette": FOLDERS
    | {
        "noisy_imagenette.csv": "path,noisy_labels_0,noisy_labels_50,is_valid\n"
        + both("train/{label}/{n}.png,{label},ant,False", "val/{label}/{n}.png,{label},bee,True")
    },
    "Tiny ImageNet": {
        **images("tiny/train/{label}/images/{n}.JPEG", TRAIN),
        **images("tiny/val/images/{n}.JPEG", VALIDATION),
        "tiny/test/images/test_0.JPEG": PICTURE,
        "tiny/train/ant/ant_boxes.txt": "0.JPEG\t0\t10\t63\t58\n",
        "tiny/val/val_annotations.txt": rows("{n}.JPEG\t{label}\t0\t32\t44\t62", VALIDATION),
        "tiny/words.txt": "ant\tant, emmet\nbee\tbee\n",
    },
    "Food-101": images("images/{label}/{n}.jpg", ALL)
    | {
        "meta/train.txt": rows("{label}/{n}", TRAIN),
        "meta/test.txt": rows("{label}/{n}", VALIDATION),
        "meta/classes.txt": "\n".join(NAMES),
    },
    "lists of paths alone": images("{label}/{n}.jpg", ALL)
    | {"train.txt": rows("{label}/{n}.jpg", TRAIN), "val.txt": rows("{label}/{n}.jpg", VALIDATION)},
    "CIFAR-100 from Python 2": {
        "train": python_2_batch(TRAIN),
        "test": python_2_batch(VALIDATION),
        "meta": b"\x80\x02}U\x10fine_label_names](U\x03antU\x03beeU\x08sea liones.",
        "file.txt~": b"",
    },
    "Hugging Face metadata": FLAT
    | {
        "train/metadata.csv": "file_name,label\n" + rows("{n}.png,{label}", TRAIN),
        "val/metadata.csv": "file_name,label\n" + rows("{n}.png,{label}", VALIDATION),
    },
    "Kuzushiji": kuzushiji("train", TRAIN) | kuzushiji("test", VALIDATION),
    "unnamed arrays": {
        f"{split}.npz": npz(np.stack([noise(n) for n, _ in samples]), np.array([label for _, label in samples]))
        for split, samples in (("train", TRAIN), ("val", VALIDATION))
    },
    "splits in another machine's paths": FLAT
    | {"all.txt": both("/home/dev/train/{n}.png {label}", "/home/dev/val/{n}.png {label}")},
    "captions": FOLDERS
    | {"metadata.csv": "file_name,text\n" + both("train/{label}/{n}.png,No. {n}", "val/{label}/{n}.png,No. {n}")},
    "a sample submission": FOLDERS
    | images("test/unknown/{n}.png", [(n, "") for n in range(50, 70)])
    | {"sample_submission.csv": "id,label\n" + "".join(f"{n},{n % 2}\n" for n in range(50, 70))},
    "a test list with no labels": FLAT | LISTS | {"test.csv": "path,label\ntest/1.png,\n", "test/1.png": PICTURE},
    "a README": FOLDERS | {"README.txt": "train/ant/0.png is an ant\nand so on\n"},
    "notes on a few images": FOLDERS | {"odd.txt": "train/ant/0.png blurred\ntrain/bee/1.png dark\n"},
    "a label map": FOLDERS | {"classes.csv": "id,label\n0,ant\n1,bee\n2,sea lion\n", "empty.csv": ""},
    "a backup": FOLDERS | {"backup.zip": zipped(FOLDERS)},
    "splits in the paths": FLAT | {"labels.csv": both("train/{n}.png,{label}", "val/{n}.png,{label}")},
    "a column called data set": images("{n}.png", ALL)
    | {"birds.csv": "filepaths,labels,data set\n" + both("{n}.png,{label},train", "{n}.png,{label},valid")},
    "a column called is_valid": images("{n}.png", ALL)
    | {"all.csv": "name,kind,is_valid\n" + both("{n}.png,{label},False", "{n}.png,{label},True")},
    "a column called is_train": images("{n}.png", ALL)
    | {"all.csv": "file,label,is_train\n" + both("{n}.png,{label},1", "{n}.png,{label},0")},
    "Label Studio": images("{n}.png", ALL)
    | {
        f"{split}.csv": "annotator,choice,id,image\n" + rows("1,{label},{n},/data/upload/1/{n}.png", samples)
        for split, samples in (("train", TRAIN), ("val", VALIDATION))
    },
    "a competition with one folder": images("images/{n}.png", ALL + [(n, "") for n in range(50, 70)])
    | {
        "train.csv": "id_code,diagnosis,stage\n" + both("{n},{label},train", "{n},{label},val"),
        "test.csv": "id_code\n" + "".join(f"{n}\n" for n in range(50, 70)),
    },
    "splits inside the classes": images("{label}/train/{n}.png", TRAIN) | images("{label}/test/{n}.png", VALIDATION),
    "trainset and testset": images("trainset/{label}/{n}.png", TRAIN) | images("testset/{label}/{n}.png", VALIDATION),
    "a folder for each patient": images("train/{label}/p{n}/1.png", TRAIN) | images("val/{label}/{n}.png", VALIDATION),
    "a download in parts": {f"drive-00{part}.zip": zipped(dict(list(FOLDERS.items())[part::2])) for part in (0, 1)},
    "repeated rows": FLAT | LISTS | {"train.csv": LISTS["train.csv"] * 2},
    "classes in another case": images("train/{label}/{n}.png", TRAIN) | images("val/{upper}/{n}.png", VALIDATION),
    "a wrapper that names a split": {f"training data/{name}": content for name, content in FOLDERS.items()}
    | {"docs/figure.png": PICTURE},
}


@pytest.mark.parametrize("name", CLEAN)
def test_the_publishers_splits_and_labels_are_found(tmp_path, name):
    found = read_back(tmp_path, write(tmp_path / "data", CLEAN[name]))
    assert (found.summary.classes, found.summary.train, found.summary.validation) == (NAMES, 9, 4)
    assert found.train == {(label, noise(n).tobytes()) for n, label in TRAIN}
    assert found.validation == {(label, noise(n).tobytes()) for n, label in VALIDATION}


UNCLEAR = {
    "splits with no labels": (FLAT, "Found no samples with labels"),
    "EMNIST": (EMNIST, "emnist-digits-.* and emnist-letters-.* belong to different datasets"),
    "torchvision's folder": (idx("MNIST/train", TRAIN) | idx("FashionMNIST/train", TRAIN[::-1]), "different datasets"),
    "two configurations": (
        {f"{name}/train-00000-of-00001.parquet": table([0, 1]) for name in ("cropped", "full")},
        "different datasets",
    ),
    "MedMNIST": (
        dict.fromkeys(("blood.npz", "path.npz"), npz(train_images=np.zeros((2, 8, 8)), train_labels=[0, 1])),
        "blood.npz and path.npz belong to different datasets",
    ),
    "broken labels beside folders": (FOLDERS | {"labels.csv": "train/ant/0.png,a\ntrain/bee/1.png,\n"}, "line 2"),
    "two labels": (
        FLAT | LISTS | {"train.csv": LISTS["train.csv"] + "train/0.png,bee\n"},
        "one label for train/0.png, and found 'ant' and 'bee'",
    ),
    "validation images that are not there": (
        images("train/{n}.png", TRAIN) | LISTS | {"val.csv": "val/0.png,bee\nval/1.png,ant\n"},
        "one label for train/",
    ),
    "numbered splits": (FLAT | {"all.csv": "path,label,split\ntrain/0.png,ant,2\n"}, "line 2: expected train, val or"),
    "folders that may be batches": (
        images("part_1/{n}.png", TRAIN)
        | images("part_2/{n}.png", VALIDATION)
        | {"metadata.csv": "image_id,dx,age\n" + rows("{n},{label},40", ALL)},
        "`dataset.columns.label`. If the folders are the classes, set `format: folders`",
    ),
    "an empty list": (FLAT | {"train.csv": "path,label\n"}, "Found no samples with labels"),
    "one row": (FLAT | {"train.csv": "train/0.png,ant\n"}, "at least two classes"),
}


@pytest.mark.parametrize("name", UNCLEAR)
def test_what_is_unclear_is_explained(tmp_path, name):
    files, message = UNCLEAR[name]
    with pytest.raises(BadDataError, match=message):
        read_back(tmp_path, write(tmp_path / "data", files))


TWO_READINGS = {
    "twice": (
        FOLDERS | {f"copy/{name}": content for name, content in FOLDERS.items()},
        "copy/train/ and train/ may be copies.*`dataset.exclude`",
        {"exclude": "copy/"},
    ),
    "a wrapper": (
        images("all/{label}/{n}.png", TRAIN) | {"docs/a.png": PICTURE},
        "all/ would be one class.*`dataset.train: all/`",
        {"train": "all/"},
    ),
    "two sizes": (
        images("large/{label}/{n}.png", TRAIN) | images("small/{label}/{n}.png", TRAIN),
        "`dataset.train: large/`",
        {"train": "large/"},
    ),
    "two lists": (
        images("{n}.png", TRAIN)
        | {"labels.csv": rows("{n}.png,{n}", TRAIN), "labels_fixed.csv": rows("{n}.png,{label}", TRAIN)},
        "labels.csv and labels_fixed.csv label the images differently.*`dataset.labelFile`",
        {"labelFile": "labels_fixed.csv"},
    ),
    "a table of something else": (
        images("{label}/{n}.png", TRAIN)
        | {"sources.csv": "file,site\n" + "".join(f"{label}/{n}.png,s{n % 2}\n" for n, label in TRAIN)},
        "the folders' names, or the column 'site' of sources.csv.*`format: folders`",
        {"format": "folders"},
    ),
    "a validation list with numbers": (
        images("train/{label}/{n}.png", TRAIN) | {"val/1.png": PICTURE, "val.txt": "1.png 0\n"},
        "val.txt does not go with the class folders.*`format: folders`",
        {"format": "folders"},
    ),
    "masks by a prefix": (
        images("{label}/img_{n}.png", TRAIN) | {f"{label}/mask_{n}.png": PICTURE for n, label in TRAIN},
        r"ant/mask_0.png is of ant/img_0.png.*exclude: \['mask_\*'\]",
        {"exclude": "mask_*"},
    ),
    "masks in a folder with the class's name": (
        images("{label}/{label}/{n}.png", TRAIN) | {f"{label}/{label} GT/{n}.png": PICTURE for n, label in TRAIN},
        r"exclude: \['\* GT/'\]",
        {"exclude": "* GT/"},
    ),
}


@pytest.mark.parametrize(("files", "message", "fields"), TWO_READINGS.values(), ids=TWO_READINGS)
def test_a_setting_chooses_between_two_readings(tmp_path, files, message, fields):
    with pytest.raises(BadDataError, match=message):
        read_back(tmp_path, write(tmp_path / "data", files))
    found = read_back(tmp_path, tmp_path / "data", holdOut=0, **fields)
    assert (found.summary.train, found.train) == (9, {(label, noise(n).tobytes()) for n, label in TRAIN})


@pytest.mark.parametrize(
    ("name", "doubt", "sizes"), [("twice", "copies", (18, 3)), ("two sizes", "nestedFolders", (18, 2))]
)
def test_folders_that_look_wrong_may_be_meant(tmp_path, name, doubt, sizes):
    summary = read_back(tmp_path, write(tmp_path / "data", TWO_READINGS[name][0]), holdOut=0, accept=doubt).summary
    assert (summary.train, len(summary.classes)) == sizes


TAGS = [["ant"], ["sea lion", "ant"], ["bee"]]


def shard(labels):
    members = {}
    for n, label in enumerate(labels):
        members |= {f"{n}.png": PICTURE, f"{n}.json": json.dumps({"label": label}).encode()}
    return tar(members)


def listing(header, cells):
    lines = "".join(f"{n}.png,{cell}\n" for n, each in enumerate(cells) for cell in each)
    return {f"{n}.png": PICTURE for n in range(3)} | {"all.csv": f"file,{header}\n{lines}"}


TAGGED = {
    "Parquet": ({"a.parquet": table(TAGS)}, {}),
    **{
        f"Parquet with names in a {type(feature).__name__}": ({"a.parquet": table([[0], [2, 0], [1]], feature)}, {})
        for feature in ({"feature": {"names": NAMES}}, [{"names": NAMES}])
    },
    "WebDataset": ({"a.tar": shard(TAGS)}, {}),
    "control characters": ({"a.tar": shard([["ant\r"], TAGS[1], ["\x1b[32mbee\x1b[0m\a", ""]])}, {}),
    "Label Studio": (listing("choice", [["ant"], ['"{""choices"":[""ant"",""sea lion""]}"'], ["bee"]]), {}),
    "a row for each": (listing("label", TAGS), {"multiLabel": True}),
}


@pytest.mark.parametrize(("files", "fields"), TAGGED.values(), ids=TAGGED)
def test_lists_of_labels_are_tags(tmp_path, files, fields):
    found = read_back(tmp_path, write(tmp_path / "data", files), holdOut=0, **fields)
    assert {tags for tags, _ in found.train} == {("ant",), ("ant", "sea lion"), ("bee",)}


@pytest.mark.parametrize("vectors", [[[1, 0, 0], [0, 1, 1]], [[1, 0], [0, 1]]])
def test_a_list_of_zeros_and_ones_is_no_list_of_tags(tmp_path, vectors):
    with pytest.raises(BadDataError, match="a 0 or 1 for each class"):
        read_back(tmp_path, write(tmp_path / "data", {"a.parquet": table(vectors)}))


def test_a_class_that_roboflow_has_only_in_validation(tmp_path):
    files = FLAT | {
        "train/_classes.csv": "filename, a, b, c\n0.png, 1, 0, 0\n1.png, 0, 1, 0\n",
        "val/_classes.csv": "filename, a, b, c\n20.png, 0, 0, 1\n",
    }
    assert read_back(tmp_path, write(tmp_path / "data", files), accept="unusedFiles").summary.classes == [*"abc"]


@pytest.mark.parametrize(
    ("suffix", "fields"),
    [("/emnist-letters", {}), ("", {"train": "emnist-letters-train", "validation": "emnist-letters-test"})],
)
def test_one_of_several_datasets_is_chosen(tmp_path, suffix, fields):
    summary = read_back(tmp_path, f"{write(tmp_path / 'data', EMNIST)}{suffix}", **fields).summary
    assert (summary.train, summary.validation) == (6, 3)


@pytest.mark.parametrize(
    ("files", "note"),
    [
        (FLAT | LISTS | {"train/new.png": PICTURE}, "1 image with no row in a list"),
        (FLAT | {"train.csv": "train/0.png,ant\ntrain/1.png,Ant.\n"}, "'Ant.' and 'ant' count as two classes"),
        (
            FLAT | LISTS | {"val.csv": "train/0.png,ant\n"},
            "1 training image in the validation split too: not trained on",
        ),
    ],
)
def test_what_may_be_a_mistake_is_said(tmp_path, files, note):
    assert note in " ".join(read_back(tmp_path, write(tmp_path / "data", files), accept="unusedFiles").summary.notes)


def test_stems_with_dots_and_accents_in_either_form(tmp_path):
    listed = "id,label\nx.rf.1,\u00e9lan\nx.rf.2,e\u0301lan\nx.rf.3,ant\n"
    files = {f"img/x.rf.{n}.png": PICTURE for n in (1, 2, 3)} | {"train.csv": listed}
    found = read_back(tmp_path, write(tmp_path / "data", files), holdOut=0)
    assert (found.summary.classes, found.summary.train, found.unreadable) == (["ant", "\u00e9lan"], 3, {})


def test_a_missing_label_is_no_class(tmp_path):
    for name, content in {"a.tar": shard([0, 1, None]), "a.parquet": table([0.0, 1.0, np.nan])}.items():
        assert read_back(tmp_path, write(tmp_path / name[2:], {name: content})).summary.classes == ["0", "1"]


def test_names_that_are_not_utf8_or_not_marked_as_such(tmp_path):
    latin = write(
        tmp_path / "latin", images("caf\udce9/{n}.png", TRAIN) | {"tea/\udce9.png": b"", "tea/1.png": PICTURE}
    )
    report = json.loads(inspect(Dataset(uri=str(latin)), write(tmp_path, {})).model_dump_json())
    assert report["splits"]["train"]["byClass"].keys() == {"caf\\udce9", "tea"}
    assert report["unreadable"][0]["name"] == "tea/\\udce9.png"
    unmarked = zipped({"cafXX/0.png": PICTURE, "tea/1.png": PICTURE}).replace(b"cafXX", "café".encode())
    assert read_back(tmp_path, write(tmp_path / "zip", {"a.zip": unmarked})).summary.classes == ["café", "tea"]


def test_labels_as_bytes_in_an_array(tmp_path):
    np.savez(tmp_path / "a.npz", x=np.zeros((2, 8, 8), np.uint8), y=np.array(["café".encode(), b"tea"]))
    assert read_back(tmp_path, tmp_path / "a.npz").summary.classes == ["café", "tea"]


def test_a_plain_tar_meets_the_limit_on_members(tmp_path, monkeypatch):
    monkeypatch.setattr(size_limits, "MOST_MEMBERS", 5)
    with pytest.raises(BadDataError, match="or 5 members"):
        read_back(tmp_path, write(tmp_path / "data", {"a.tar": tar(FOLDERS)}))


@pytest.mark.parametrize(("stem", "axes"), [("emnist-digits-train", (1, 0)), ("train", (0, 1))])
def test_only_emnist_is_stored_column_by_column(tmp_path, stem, axes):
    found = read_back(tmp_path, write(tmp_path / "data", idx(stem, TRAIN)), holdOut=0)
    assert {pixels for _, pixels in found.train} == {noise(n)[..., 0].transpose(axes).tobytes() for n, _ in TRAIN}
