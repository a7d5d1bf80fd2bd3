import pytest

from oarlock_trainer.errors import BadDataError
from support.inputs.annotated import barcode, index_of, write_lmdb
from support.inputs.datasets import upload, write

TEXTS = ['Say "hi", now', "你好；世界", "007", "#1 a.jpg b"]
IMAGES = {f"img/{number}.png": barcode(text) for number, text in enumerate(TEXTS)}
PAIRS = list(zip(IMAGES, TEXTS, strict=True))


def texts_in(index, split="train"):
    return sorted("".join(map(chr, index.target(row))) for row in index.rows(split))


def quoted(text):
    return '"' + text.replace('"', '""') + '"'


LISTS = {
    "spaces": ("train.txt", "".join(f"{path} {text}\n" for path, text in PAIRS)),
    "tabs, as Windows saves": (
        "gt.txt",
        "".join(f"{path}\t{text}\r\n".replace("/", "\\") for path, text in PAIRS).encode("utf-16"),
    ),
    "ICDAR": (
        "gt.txt",
        "\ufeff" + "".join(f'{path}, "{text.replace(chr(34), chr(92) + chr(34))}"\n' for path, text in PAIRS),
    ),
    "tabs, as a spreadsheet saves": ("gt.txt", "".join(f"{path}\t{quoted(text)}\n" for path, text in PAIRS)),
    "tabs and more columns": ("gt.tsv", "text\tfile\tby\n" + "".join(f"{text}\t{path}\tme\n" for path, text in PAIRS)),
    "titles and comments": ("gt.txt", "Lines\n\n# img/0.png x\n" + "".join(f"{path} {text}\n" for path, text in PAIRS)),
    "bars": ("gt.txt", "".join(f"{path}|{text}\n" for path, text in PAIRS)),
    "bars and a header": ("gt.txt", "file|text|by\n" + "".join(f"{path}|{text}|me\n" for path, text in PAIRS)),
    "empty columns": ("gt.txt", "".join(f"{path},{quoted(text)},,\n" for path, text in PAIRS)),
    "spaces and quotes": ("gt.txt", "".join(f'"{path}" {quoted(text)}\n' for path, text in PAIRS)),
    "spaces and a split": ("gt.txt", "path text split\n" + "".join(f"{path} {text} train\n" for path, text in PAIRS)),
    "rows in one cell": ("gt.txt", "".join(quoted(f"{path},{text}") + "\n" for path, text in PAIRS)),
    "alternating": ("train.txt", "".join(f"/home/else/{path}\n{text}\n" for path, text in PAIRS)),
    "CSV": ("labels.csv", "file,words\n" + "".join(f"{path},{quoted(text)}\n" for path, text in PAIRS)),
    "CSV with semicolons": (
        "labels.csv",
        "Title\n\nid;file;text\n" + "".join(f"1;{path};{quoted(text)}\n" for path, text in PAIRS),
    ),
}


@pytest.mark.parametrize(("name", "content"), LISTS.values(), ids=LISTS)
def test_lists(tmp_path, name, content):
    index = index_of(tmp_path / "work", write(tmp_path / "data", IMAGES | {name: content}), "ocr")
    assert {index.name(row): "".join(map(chr, index.target(row))) for row in index.rows("train")} == dict(PAIRS)
    assert index.summary.classes == sorted(set("".join(TEXTS)))


def test_icdars_coordinates_are_no_rival_to_its_texts(tmp_path):
    files = {"gt.txt": 'img/0.png, "a"\n', "coords.txt": "img/0.png, 1, 2, 30, 40\n"}
    assert texts_in(index_of(tmp_path / "work", write(tmp_path / "data", IMAGES | files), "ocr")) == ["a"]


def test_file_names_and_mjsynth(tmp_path):
    names = {
        "train/snake_case_1.png": "snake_case",
        "train/115_Lube_45484.png": "Lube",
        "train/你好_7.png": "你好",
        "val/42_2.png": "42",
    }
    folder = write(tmp_path / "data", {name: barcode("a") for name in names})
    index = index_of(tmp_path / "work", folder, "ocr")
    assert (texts_in(index), texts_in(index, "validation")) == (["Lube", "snake_case", "你好"], ["42"])
    write(folder, {"annotation_train.txt": "./train/115_Lube_45484.png 45484\n"})
    assert texts_in(index_of(tmp_path / "work", folder, "ocr")) == ["Lube"]


def test_numbered_images_are_not_taken_for_labelled_ones(tmp_path):
    folder = write(tmp_path / "data", {f"img_{number}.png": barcode("a") for number in range(5)})
    with pytest.raises(BadDataError, match="Found no samples with labels"):
        index_of(tmp_path / "work", folder, "ocr")


@pytest.mark.parametrize("first", [0, 1])
def test_lmdb_in_s3(tmp_path, bucket, first):
    write_lmdb(tmp_path / "data/train", TEXTS, first=first)
    write_lmdb(tmp_path / "data/val", ["end"])
    index = index_of(tmp_path / "work", upload(tmp_path / "data", f"{bucket}/lines"), "ocr")
    assert (texts_in(index), texts_in(index, "validation")) == (sorted(TEXTS), ["end"])
    assert "e" not in index.summary.classes


@pytest.mark.parametrize(("kept", "complaint"), [(8192, "is cut short"), (100, "is not LMDB")])
def test_a_damaged_lmdb(tmp_path, kept, complaint):
    file = write_lmdb(tmp_path / "data", TEXTS * 50) / "data.mdb"
    file.write_bytes(file.read_bytes()[:kept])
    with pytest.raises(BadDataError, match=complaint):
        index_of(tmp_path / "work", tmp_path / "data", "ocr")


@pytest.mark.parametrize("content", ["blank\r\nb\r\n \r\na\r\n", "b a\n"])
def test_an_alphabet_file_gives_the_characters_and_their_order(tmp_path, content):
    folder = write(write_lmdb(tmp_path / "data", ["ab"]), {"chars.txt": content})
    assert index_of(tmp_path / "work", folder, "ocr", alphabet="chars.txt").summary.classes == ["b", " ", "a"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("img/0.png a\nimg/1 b\n", "line 2: expected a path, and found 'img/1'"),
        ("img/0.png a\nimg/1.png 你好\n".encode("gbk"), "line 2: this is not UTF-8"),
        ("img/0.png\na\nimg/1.png\nimg/2.png\nc\n", "line 4: expected the text of img/1.png"),
        ("img/0.png\ta\nimg/1.png\tb\t0.9\n", "line 2: expected 2 columns"),
        ("img/0.png\ta\nimg/1.png\tb\nimg/2.png c\n", "line 3: expected a path and a label"),
    ],
)
def test_a_bad_row_is_named(tmp_path, content, complaint):
    with pytest.raises(BadDataError, match=rf"train\.txt, {complaint}"):
        index_of(tmp_path / "work", write(tmp_path / "data", IMAGES | {"train.txt": content}), "ocr")


def test_a_table_with_a_split_column_and_texts_that_are_empty_or_in_quotes(tmp_path):
    listed = 'file\tsplit\ttext\nimg/0.png\ttrain\t"a"\nimg/1.png\ttrain\t\nimg/2.png\tval\tc\n'
    index = index_of(tmp_path / "work", write(tmp_path / "data", IMAGES | {"labels.tsv": listed}), "ocr")
    assert (texts_in(index), texts_in(index, "validation")) == (["", '"a"'], ["c"])


def test_one_list_with_splits_in_its_paths_and_texts_that_are_empty_or_a_comma(tmp_path):
    rows = {
        "train/a.png": "",
        "train/b.png": ",",
        "train/c.png": ", and",
        "train/d.png": "x",
        "train/e.png": "y",
        "val/f.png": "z",
    }
    listed = "".join(f"{path} {text}\n" for path, text in rows.items())
    folder = write(tmp_path / "data", dict.fromkeys(rows, barcode("a")) | {"labels.txt": listed})
    index = index_of(tmp_path / "work", folder, "ocr")
    assert (texts_in(index), texts_in(index, "validation")) == (["", ",", ", and", "x", "y"], ["z"])


def test_a_separator_that_ends_only_some_texts_is_theirs(tmp_path):
    folder = write(tmp_path / "data", IMAGES | {"gt.txt": "img/0.png;a;;\nimg/1.png;b;\nimg/2.png;;\n"})
    assert texts_in(index_of(tmp_path / "work", folder, "ocr")) == ["", "a;", "b"]


def test_characters_by_number(tmp_path):
    folder = write(tmp_path / "data", IMAGES | {"train.txt": "img/0.png 2 1 1 2", "chars.txt": "blank\n你\n好\n"})
    assert texts_in(index_of(tmp_path / "work", folder, "ocr", alphabet="chars.txt")) == ["好你你好"]
    with pytest.raises(BadDataError, match="by number"):
        index_of(tmp_path / "work", folder, "ocr")
