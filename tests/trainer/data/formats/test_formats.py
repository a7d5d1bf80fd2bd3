"""The same few images, kept in every layout, come back the same."""

import gzip
import io
import json
import pickle
import struct
import tarfile
import zipfile
from functools import partial

import numpy as np
import pyarrow as pa
import pytest
from pyarrow import parquet

from oarlock_trainer.errors import BadDataError
from support.inputs.datasets import encoded, noise, read_back, tar, upload, write, zipped

NAMES, NUMBERS = ["ant", "bee", "cat"], ["0", "1", "2"]
TRAIN = [(f"t{number}", noise(number), number % 3) for number in range(9)]
VALIDATION = [(f"v{number}", noise(100 + number), number % 2) for number in range(4)]


def in_folders(samples, prefix=""):
    return {f"{prefix}{NAMES[label]}/{stem}.png": encoded(image) for stem, image, label in samples}


def folders(train="train/", validation="val/"):
    return in_folders(TRAIN, train) | in_folders(VALIDATION, validation)


def flat(samples, prefix=""):
    return {f"{prefix}{stem}.png": encoded(image) for stem, image, _ in samples}


def listed(samples, prefix="", first=0):
    return "".join(f"{prefix}{stem}.png {label + first}\n" for stem, _, label in samples)


def sparknet():
    shards = {f"ILSVRC2012_img_train/train.{n:05d}.tar": tar(flat(TRAIN[3 * n : 3 * n + 3])) for n in range(3)}
    shards["ILSVRC2012_img_train/train.00001.tar"] = (
        shards["ILSVRC2012_img_train/train.00001.tar"].rstrip(b"\0").ljust(3 * 4096, b"\0")
    )
    lists = {"train.txt": listed(TRAIN, "n0/"), "val.txt": listed(VALIDATION)}
    return shards | lists | {"ILSVRC2012_img_val/val.00000.tar": tar(flat(VALIDATION))}


def webdataset(suffix="cls", show=str, mode="w"):
    def shard(samples):
        members = {}
        for stem, image, label in samples:
            members |= {f"{stem}.{suffix}": show(label).encode(), f"{stem}.png": encoded(image)}
        return tar(members, mode)

    end = "tar" if mode == "w" else "tar.gz"
    return {
        f"x-train-000.{end}": shard(TRAIN[:5]),
        f"x-train-001.{end}": shard(TRAIN[5:]),
        f"x-val-000.{end}": shard(VALIDATION),
    }


def planes(samples):
    return np.stack([image.transpose(2, 0, 1).ravel() for _, image, _ in samples])


def labels(samples):
    return [label for _, _, label in samples]


def cifar_binary(hundred=False):
    def records(samples):
        return (
            np.column_stack([*[[7] * len(samples)] * hundred, labels(samples), planes(samples)])
            .astype(np.uint8)
            .tobytes()
        )

    if hundred:
        return {
            "train.bin": records(TRAIN),
            "test.bin": records(VALIDATION),
            "fine_label_names.txt": b"ant\nbee\ncat\n",
        }
    batches = {"data_batch_1.bin": records(TRAIN[:4]), "data_batch_2.bin": records(TRAIN[4:])}
    return batches | {"test_batch.bin": records(VALIDATION), "batches.meta.txt": b"ant\r\nbee\r\ncat\r\n\r\n"}


def cifar_python(protocol=2, names=("data_batch_1", "test_batch", "batches.meta"), prefix=""):
    contents = [{b"data": planes(split), f"{prefix}labels".encode(): labels(split)} for split in (TRAIN, VALIDATION)]
    contents.append({f"{prefix}label_names": NAMES})
    return {name: pickle.dumps(content, protocol) for name, content in zip(names, contents, strict=True)}


def arrays(convert=lambda images: images, label=np.array, names=("x_train", "y_train", "x_test", "y_test")):
    pairs = [
        (convert(np.stack([image for _, image, _ in split])), label(labels(split))) for split in (TRAIN, VALIDATION)
    ]
    return dict(zip(names, [array for pair in pairs for array in pair], strict=True))


def saved(save, *arguments, **named):
    save(file := io.BytesIO(), *arguments, **named)
    return file.getvalue()


def npy(named):
    return {f"{name}.npy": saved(np.save, array) for name, array in named.items()}


def hugging_face(image="image", label="label"):
    def table(samples):
        columns = {
            image: [{"bytes": encoded(pixels), "path": None} for _, pixels, _ in samples],
            label: labels(samples),
        }
        metadata = {"huggingface": json.dumps({"info": {"features": {label: {"names": NAMES}}}})}
        return saved(lambda file: parquet.write_table(pa.table(columns, metadata=metadata), file, row_group_size=2))

    return {"data/train-00000-of-00001.parquet": table(TRAIN), "data/test-00000-of-00001.parquet": table(VALIDATION)}


def under(prefix, files):
    return {prefix + name: content for name, content in files.items()}


CLUTTER = dict.fromkeys([".DS_Store", "train/ant/._t0.png", "__MACOSX/train/ant/t0.png", "train/bee/Thumbs.db"], b"x")
IMAGES = flat(TRAIN + VALIDATION, "images/")
LAYOUTS = {
    "folders": (folders, NAMES),
    "folders, any case": (
        lambda: {name.replace(".png", ".JPEG"): data for name, data in folders("Train/", "VALID/").items()},
        NAMES,
    ),
    "folders, wrapped": (
        lambda: folders("my training data/seg_train/seg_train/", "my training data/seg_test/") | CLUTTER,
        NAMES,
    ),
    "folders, unlabelled test": (lambda: folders() | flat(TRAIN, "test/") | {"cover.png": encoded(noise(0))}, NAMES),
    "folders in a zip": (lambda: {"data.zip": zipped(under("data/", folders() | CLUTTER))}, NAMES),
    "folders in a tar.gz": (lambda: {"data.tgz": tar(under("./", folders() | CLUTTER), "w:gz")}, NAMES),
    "an archive a split": (
        lambda: {"train.tar": tar(in_folders(TRAIN)), "val.tar.xz": tar(in_folders(VALIDATION), "w:xz")},
        NAMES,
    ),
    "a tar a class": (
        lambda: (
            {"train.tar": tar({f"{name}.tar": tar(flat(TRAIN[at::3])) for at, name in enumerate(NAMES)})}
            | {"val.tar": tar({"all.zip": zipped(in_folders(VALIDATION))})}
        ),
        NAMES,
    ),
    "SparkNet": (sparknet, NUMBERS),
    "list": (
        lambda: IMAGES | {"train.txt": listed(TRAIN, "images/"), "val.txt": listed(VALIDATION, "images/")},
        NUMBERS,
    ),
    "list from 1": (
        lambda: IMAGES | {"train.txt": listed(TRAIN, first=1), "test.txt": listed(VALIDATION, first=1)},
        ["1", "2", "3"],
    ),
    "list of another machine": (
        lambda: (
            IMAGES
            | {"lists/train.txt": listed(TRAIN, "C:\\My Data\\images\\"), "lists/val.txt": listed(VALIDATION, "/x/")}
        ),
        NUMBERS,
    ),
    "list with a split column": (
        lambda: (
            IMAGES
            | {
                "labels.csv": "id,split,label\n"
                + "".join(
                    f"{stem},{'train' if stem[0] == 't' else 'val'},{NAMES[label]}\n"
                    for stem, _, label in TRAIN + VALIDATION
                )
            }
        ),
        NAMES,
    ),
    "list with no labels beside folders": (
        lambda: folders() | {"train.txt": "ant/t0.png\nbee/t1.png\n", "README.txt": "Hi, you"},
        NAMES,
    ),
    "WebDataset": (webdataset, NUMBERS),
    "WebDataset, JSON, gzipped": (
        partial(webdataset, "json", lambda label: json.dumps({"label": NAMES[label]}), "w:gz"),
        NAMES,
    ),
    "CIFAR-10 binary": (cifar_binary, NAMES),
    "CIFAR-100 binary": (partial(cifar_binary, hundred=True), NAMES),
    "CIFAR binary as downloaded": (
        lambda: {"cifar.tar.gz": tar(under("cifar-10-batches-bin/", cifar_binary()), "w:gz")},
        NAMES,
    ),
    "CIFAR Python as downloaded": (
        lambda: {"cifar.tar.gz": tar(under("cifar-10-batches-py/", cifar_python()), "w:gz")},
        NAMES,
    ),
    "CIFAR-100 Python": (partial(cifar_python, 5, ("train", "test", "meta"), "fine_"), NAMES),
    "npy": (lambda: npy(arrays()), NUMBERS),
    "npy, channels first, one-hot": (
        lambda: npy(arrays(lambda x: x.transpose(0, 3, 1, 2).copy(), lambda y: np.eye(3)[y])),
        NUMBERS,
    ),
    "npy, floats, Fortran order": (lambda: npy(arrays(lambda x: np.asfortranarray(x / 255, np.float32))), NUMBERS),
    "npz": (lambda: {"data.npz": saved(np.savez_compressed, **arrays(label=lambda y: np.array(NAMES)[y]))}, NAMES),
    "npz as MedMNIST": (
        lambda: {
            "d.npz": saved(
                np.savez,
                **arrays(
                    label=lambda y: np.array(y)[:, None],
                    names=("train_images", "train_labels", "val_images", "val_labels"),
                ),
            )
        },
        NUMBERS,
    ),
    "Parquet": (hugging_face, NAMES),
}


def expected(samples, classes):
    return {(classes[label], image.tobytes()) for _, image, label in samples}


def assert_clean(found, classes, train=TRAIN):
    assert found.summary.classes == classes
    assert (found.train, found.validation, found.unreadable) == (
        expected(train, classes),
        expected(VALIDATION, classes),
        {},
    )
    assert (found.summary.train, found.summary.validation) == (len(train), len(VALIDATION))


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_is_detected(tmp_path, name):
    make, classes = LAYOUTS[name]
    assert_clean(read_back(tmp_path, write(tmp_path / "data", make())), classes)


@pytest.mark.parametrize(
    "name", ["folders, wrapped", "SparkNet", "list", "CIFAR Python as downloaded", "npz", "Parquet"]
)
def test_s3_gives_the_same_and_is_never_written_to(tmp_path, s3, bucket, name):
    make, classes = LAYOUTS[name]
    uri = upload(write(tmp_path / "data", make()), f"{bucket}/a b+c/数据")
    client, name = s3.client(), bucket.removeprefix("s3://")
    for key in (
        "a b+c/数据/empty/",
        "a b+c/数据/train_$folder$",
        "a b+c/数据-other/train/dog/x.png",
        "a b+c/数据/.DS_Store",
    ):
        client.put_object(Bucket=name, Key=key, Body=b"")
    before = client.list_objects_v2(Bucket=name)["Contents"]
    for spelling in (uri, f"{uri}/"):
        assert_clean(read_back(tmp_path, spelling), classes)
    assert client.list_objects_v2(Bucket=name)["Contents"] == before
    assert len(list((tmp_path / "indexes").iterdir())) == 1


def idx(samples, stem, dot="-"):
    images = struct.pack(">4I", 0x803, len(samples), 32, 32) + b"".join(
        image[..., 0].tobytes() for _, image, _ in samples
    )
    return {
        f"{stem}-images{dot}idx3-ubyte": images,
        f"{stem}-labels{dot}idx1-ubyte": struct.pack(">2I", 0x801, len(samples)) + bytes(labels(samples)),
    }


@pytest.mark.parametrize("packing", ["plain", "dotted", "gzipped", "both", "unpacked by a browser"])
def test_mnist(tmp_path, packing):
    plain = idx(TRAIN, "train", "." if packing == "dotted" else "-") | idx(VALIDATION, "t10k")
    packed = {
        f"{name}.gz": content if "browser" in packing else gzip.compress(content) for name, content in plain.items()
    }
    files = plain if packing in ("plain", "dotted") else packed | plain if packing == "both" else packed
    found = read_back(tmp_path, write(tmp_path / "data", files))
    assert found.train == {(str(label), image[..., 0].tobytes()) for _, image, label in TRAIN}
    assert (found.summary.train, found.summary.validation) == (9, 4)


@pytest.mark.parametrize(
    ("files", "suffix", "fields", "train"),
    [
        (sparknet, "", {"train": "ILSVRC2012_img_train/train.00001"}, TRAIN[3:6]),
        (sparknet, "", {"train": "ILSVRC2012_img_train/train.{00001..00002}.tar", "format": "shards"}, TRAIN[3:]),
        (sparknet, "/train.txt", {}, TRAIN),
        (webdataset, "", {"train": "x-train-{001..009}.tar"}, TRAIN[5:]),
        (webdataset, "/x-{train-000,val-000}.tar", {}, TRAIN[:5]),
        (partial(webdataset, "kind"), "", {"columns": {"label": "kind"}}, TRAIN),
        (
            lambda: IMAGES | {"a.tsv": listed(TRAIN), "b.tsv": listed(VALIDATION)},
            "",
            {"labelFile": "a.tsv", "validation": "b.tsv"},
            TRAIN,
        ),
        (lambda: {"other.zip": b"not one", "d.npz": saved(np.savez, **arrays())}, "/d.npz", {}, TRAIN),
    ],
)
def test_a_part_is_selected(tmp_path, files, suffix, fields, train):
    assert_clean(read_back(tmp_path, f"{write(tmp_path / 'data', files())}{suffix}", **fields), NUMBERS, train)


def test_splits_and_columns_with_other_names(tmp_path):
    assert_clean(
        read_back(tmp_path, write(tmp_path / "a", folders("2023/", "2024/")), train="2023", validation="2024"), NAMES
    )
    assert_clean(
        read_back(tmp_path, write(tmp_path / "b", hugging_face("img", "kind")), columns={"label": "kind"}), NAMES
    )


def test_a_raw_key_prefix_takes_its_labels_from_above(tmp_path):
    uri = f"{write(tmp_path / 'data', sparknet())}/ILSVRC2012_img_train/train.00001"
    for fields in ({"labelFile": "../train.txt"}, {}):
        assert read_back(tmp_path, uri, holdOut=0, **fields).train == expected(TRAIN[3:6], NUMBERS)


def test_a_class_may_be_called_train(tmp_path):
    files = {
        name.replace("ant/", "train/").replace("bee/", "test tube/"): data for name, data in in_folders(TRAIN).items()
    }
    assert read_back(tmp_path, write(tmp_path / "data", files)).summary.classes == ["cat", "test tube", "train"]


def test_with_no_validation_split_a_stratified_one_is_held_out(tmp_path):
    files = {
        f"{name}/{n}.png": encoded(noise(count + n, 4, 4))
        for name, count in (("a", 100), ("b", 20), ("c", 1))
        for n in range(count)
    }
    first = read_back(tmp_path, write(tmp_path / "data", files))
    assert [sum(name == wanted for name, _ in first.validation) for wanted in "abc"] == [10, 2, 0]
    assert (len(first.train), first.train & first.validation) == (109, set())
    assert "about 10% is held out: 12 samples" in first.summary.notes[0]
    assert read_back(tmp_path, write(tmp_path / "copy", files)).validation == first.validation
    assert read_back(tmp_path, tmp_path / "data", holdOut=0).summary.train == 121


def test_members_cannot_leave_and_links_are_not_followed(tmp_path):
    secret = write(tmp_path / "outside", {"secret.png": encoded(noise(77))}) / "secret.png"
    escaping = {f"../../../{name}": content for name, content in folders().items()}
    with tarfile.open(fileobj=(file := io.BytesIO(tar(escaping))), mode="a") as archive:
        link = tarfile.TarInfo("train/ant/link.png")
        link.type, link.linkname = tarfile.SYMTYPE, str(secret)
        archive.addfile(link)
    for name, content in {
        "a.tar.gz": gzip.compress(file.getvalue()),
        "b.zip": zipped(escaping, zipfile.ZIP_STORED),
    }.items():
        assert_clean(read_back(tmp_path, write(tmp_path / name, {name: content})), NAMES)
    assert not [*tmp_path.rglob("t0.png"), *(path for folder in tmp_path.parents for path in folder.glob("train/ant"))]


class Command:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.write_text, ("it ran",)


def test_a_pickle_cannot_run_code(tmp_path):
    files = cifar_python() | {"data_batch_1": pickle.dumps({"data": Command(tmp_path / "proof")})}
    with pytest.raises(BadDataError, match="data_batch_1 is not a pickle of plain arrays and lists: it refers to"):
        read_back(tmp_path, write(tmp_path / "data", files))
    assert not (tmp_path / "proof").exists()


def changed(files, name, change):
    return files | {name: change(files[name])}


BROKEN = {
    "nothing": (lambda: {".DS_Store": b"x"}, {}, "is empty, or does not exist"),
    "no layout": (lambda: {"notes.pdf": b"x"}, {}, "holds files like notes.pdf"),
    "one class": (lambda: flat(TRAIN, "ant/"), {}, "Found no samples with labels"),
    "shards with no list": (
        lambda: {k: v for k, v in sparknet().items() if k.endswith(".tar")},
        {},
        "Found no samples with labels",
    ),
    "another format": (folders, {"format": "parquet"}, "expected: Parquet"),
    "an ignored setting": (folders, {"format": "folders", "columns": {"label": "x"}}, "has no use for"),
    "no such list": (folders, {"labelFile": "a.csv"}, "a.csv does not exist"),
    "no such prefix": (folders, {"validation": "dev"}, "`dataset.validation` is dev"),
    "only test": (lambda: idx(TRAIN, "t10k"), {}, "only validation or test"),
    "a stray class": (
        lambda: folders() | flat(TRAIN, "val/dog/"),
        {},
        "among the 3 training classes .* found 'dog' for val/dog/",
    ),
    "label range": (
        lambda: changed(cifar_binary(), "data_batch_1.bin", lambda b: b"\x09" + b[1:]),
        {},
        "from 0 to 2, .* found 0 to 9",
    ),
    "channels": (
        lambda: npy(arrays() | {"x_test": np.zeros((4, 32, 32), np.uint8)}),
        {},
        "Expected images of (3|1)x32x32 .* found (1|3)x32x32",
    ),
    "shape": (lambda: npy(arrays(lambda x: x.reshape(len(x), -1)[:, :30])), {}, r"N x H x W .* shape \(\d, 30\)"),
    "too few labels": (
        lambda: npy(arrays() | {"y_train": np.arange(3)}),
        {},
        r"Expected 9 labels in y_train.npy, .* \(3,\)",
    ),
    "objects": (lambda: npy(arrays() | {"y_train": np.array([{}] * 9)}), {}, "would need unpickling"),
    "short idx": (lambda: changed(idx(TRAIN, "train"), "train-images-idx3-ubyte", lambda b: b[:-1]), {}, "cut short"),
    "short records": (lambda: changed(cifar_binary(), "test_batch.bin", lambda b: b[:-1]), {}, "3073-byte records"),
    "short tar": (
        lambda: changed(webdataset(), "x-train-000.tar", lambda b: b[:8000]),
        {},
        "x-train-000.tar is damaged",
    ),
    "holed tar": (
        lambda: changed(webdataset(), "x-train-000.tar", lambda b: b[:5120] + b"x" * 512 + b[5632:]),
        {},
        "is damaged",
    ),
    "short tar.gz": (lambda: {"a.tar.gz": tar(folders(), "w:gz")[:-9]}, {}, "a.tar.gz is damaged"),
    "not a zip": (lambda: {"a.zip": b"<html>Sign in</html>"}, {}, "a.zip is damaged"),
    "not bzip2": (lambda: {"a.tar.bz2": b"BZh9" + bytes(600)}, {}, "a.tar.bz2 is damaged"),
    "not Parquet": (lambda: {"train.parquet": b"version https://git-lfs"}, {}, "is not Parquet"),
    "no label column": (partial(hugging_face, label="kind"), {}, "set `dataset.columns.label` to one of image, kind"),
    "a bomb": (lambda: {"a.zip": zipped({"train/a/x.png": bytes(2**28 + 2**20)})}, {}, "unpacks to more than 268 MB"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_dataset_is_explained(tmp_path, name):
    make, fields, message = BROKEN[name]
    with pytest.raises(BadDataError, match=message):
        read_back(tmp_path, write(tmp_path / "data", make()), **fields)


def test_a_listed_image_that_is_missing_is_unreadable_and_named(tmp_path):
    files = IMAGES | {
        "train.txt": listed(TRAIN, "images/") + "images/gone.png 1\n",
        "val.txt": listed(VALIDATION, "images/"),
    }
    assert read_back(tmp_path, write(tmp_path / "data", files)).unreadable == {"images/gone.png": "it does not exist"}
