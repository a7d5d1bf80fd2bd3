import pytest

from oarlock.spec.fields.dataset import Columns
from oarlock_trainer.data.index.classes import class_of, name_classes, numbers_among_words
from oarlock_trainer.data.label_lists.columns import parse_list
from oarlock_trainer.data.parsing.text import decode_text
from oarlock_trainer.errors import BadDataError
from support.inputs.annotated import index_of
from support.inputs.datasets import write

CLEAN = [("a/café 1.jpg", "sea lion"), ("b/x+y,z.PNG", "2")]
CSV = 'a/café 1.jpg,sea lion\n"b/x+y,z.PNG",2\n'
SPACED = "a/café 1.jpg sea lion\nb/x+y,z.PNG   2"
VARIANTS = {
    "csv": CSV.encode(),
    "spaces": SPACED.encode(),
    "tabs": b"a/caf\xc3\xa9 1.jpg\tsea lion\nb/x+y,z.PNG\t2\n",
    "semicolons": "sep=;\npath;label\na/café 1.jpg;sea lion\nb/x+y,z.PNG;2\n;\n".encode(),
    "BOM and CRLF": f"Path,Label\n{CSV}".replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": SPACED.replace("\n", "\r").encode(),
    "UTF-16": CSV.encode("utf-16"),
    "backslashes": SPACED.replace("/", "\\").encode(),
    "blank lines and comments": f"\n# made by a script\n\n{CSV}\n  \n".encode(),
    "a header of its own": f"photo,animal\n{CSV}".encode(),
    "a spaced header": f"path label\n{SPACED}".encode(),
    "a spaced header with long titles": f"file name class name\n{SPACED}".encode(),
    "a heading with a title's words": f"Image and label\n{SPACED}".encode(),
    "spaces and a split": "Animals\npath label split\na/café 1.jpg sea lion train\nb/x+y,z.PNG 2 val".encode(),
    "spaces and quotes": 'id file name label by\n1 "a/café 1.jpg" "sea lion" me\n2 b/x+y,z.PNG 2 ""'.encode(),
    "masks first": ("mask,image,label\n" + "".join(f"m.png,{row}\n" for row in CSV.splitlines())).encode(),
    "titles": f"Our animals, 2026,\n,\nfile name,class\n{CSV}".encode(),
    "two files joined": 'path,label\na/café 1.jpg,sea lion\npath,label\n"b/x+y,z.PNG",2\n'.encode(),
    "rows in one cell": '"path;label"\n"a/café 1.jpg;sea lion"\n"b/x+y,z.PNG;2"\n'.encode(),
    "label first": 'sea lion, a/café 1.jpg\n2, "b/x+y,z.PNG"\n'.encode(),
    "pandas": ',image,width,label\n0,a/café 1.jpg,32,sea lion\n1,"b/x+y,z.PNG",32,2\n'.encode(),
}


def parse(content, **columns):
    return [(row.path, row.label) for row in parse_list("train.csv", decode_text(content), Columns(**columns))]


@pytest.mark.parametrize("name", VARIANTS)
def test_a_list_as_people_save_it(name):
    assert parse(VARIANTS[name]) == CLEAN


@pytest.mark.parametrize(
    "content", [b"", b'""', b"a.jpg\nb.jpg\n", b"cat\ndog\n", b"Some words, of a licence.\nMore, of them, \xa9.\n"]
)
def test_other_text_is_no_list(content):
    assert parse(content) == []


def test_labels_that_look_like_a_comment_or_a_gap():
    assert parse(b"#,a.jpg\n# b.jpg,x\nna,c.jpg\n") == [("a.jpg", "#"), ("c.jpg", "na")]
    assert [label for _, label in parse(b"a.jpg,1\nb.jpg,2\nc.jpg,-\nd.jpg,3\ne.jpg,+\n")] == [*"12-3+"]
    assert parse(b"a.jpg toy train\nb.jpg freight train\n") == [("a.jpg", "toy train"), ("b.jpg", "freight train")]


def test_a_heading_is_no_header_though_the_rows_are_as_long():
    assert parse(b"Our label list\na.jpg sea lion\n") == [("a.jpg", "sea lion")]


def test_a_split_column_between_spaces():
    rows = parse_list("a.txt", "path label split\na.jpg 0 train\nb.jpg 1 val\n", Columns(label="label"))
    assert [(row.label, row.split.name) for row in rows] == [("0", "TRAIN"), ("1", "VALIDATION")]


def test_roboflows_classes_may_have_any_title():
    rows = parse_list("train/_classes.csv", "filename, text, split, label\na.jpg, 1.0, 1e+00, 0\n", Columns())
    assert [row.label for row in rows] == ['["split", "text"]']
    assert [row.label for row in parse_list("my_classes.csv", "file,label\na.jpg,1\n", Columns())] == ["1"]


def test_a_key_that_only_late_records_have():
    text = '{"file_name": "a.jpg", "label": 0}\n' * 40 + '{"file_name": "b.jpg", "label": 1, "split": "test"}'
    assert list(parse_list("metadata.jsonl", text, Columns()))[-1].split.name == "TEST"


@pytest.mark.parametrize("gap", ["None", "-", "#NV", "#BEZUG!", "<NA>"])
def test_a_gap_among_numbers_is_no_class(gap):
    with pytest.raises(BadDataError, match=f"line 3: the label is missing, with '{gap}'"):
        parse(f"a.jpg;0\nb.jpg;1\nc.jpg;{gap}\n".encode())


def test_numbers_among_words_get_a_note():
    assert "'0' and 'unsure'" in numbers_among_words(["0", "1", "unsure"])[0]
    assert not any(map(numbers_among_words, (["0", "1"], ["cat", "dog"], [*"0123456789ABC"])))


@pytest.mark.parametrize(
    ("content", "columns", "message"),
    [
        (b"a.jpg,1\nb.jpg,\n", {}, "line 2: expected a path and a label"),
        (b"a.jpg,cat\nb.jpg,lion, sea\n", {}, "line 2: expected 2 columns, and found 3"),
        (b"a.jpg,1\nb.jpg,2\nTotal,3\n", {}, "line 3: expected a path, and found 'Total'"),
        (b"a.jpg,cat\r\nb.jpg,\xc3\xa8 \xe9lan\r\n", {}, "line 2: this is not UTF-8 or UTF-16. Save"),
        (b'a.jpg,"cat\nb.jpg,dog\nc.jpg,cat\n', {}, "line 1: a cell goes on into the next line"),
        (b'path,label,note\na.jpg,1,"x\ny"\nb.jpg,\n', {}, "line 4: expected a path and a label"),
        (b"a.jpg,cat\nb.jpg,#N/A\n", {}, "line 2: the label is missing, with '#N/A'"),
        (b"a.jpg,NaN\nb.jpg,1\nc.jpg,2\n", {}, "line 1: the label is missing, with 'NaN'"),
        (b"path label note\na.jpg cat ok\nb.jpg dog too dark\n", {}, "line 3: expected 3 columns"),
        (b"a.jpg cat train\nb.jpg dog val\n", {}, "several columns that could be the label: add a header"),
        (b"path,w,h\na.jpg,3,4\n", {}, "name one of path, w, h in `dataset.columns.label`"),
        (b"mask,photo,label\nm.png,a.jpg,3\n", {}, "name one of mask, photo, label in `dataset.columns.image`"),
        (b"path,kind\na.jpg,3\n", {"label": "sort"}, "no column 'sort'. Its header has: path, kind"),
    ],
)
def test_what_is_unclear_is_never_guessed(content, columns, message):
    with pytest.raises(BadDataError, match=message):
        parse(content, **columns)


@pytest.mark.parametrize(
    ("texts", "given", "names", "classes"),
    [
        (["10", "2", "1"], None, [str(number) for number in range(1, 11)], [9, 1, 0]),
        (["1.0", "0", "01"], None, ["0", "1"], [1, 0, 1]),
        (["1.000000e+00", "0.000000", "\uff12"], None, ["0", "1", "2"], [1, 0, 2]),
        (["1", "-1"], None, ["-1", "1"], [1, 0]),
        (["2024", "1999"], None, ["1999", "2024"], [1, 0]),
        (["b", "10", "a"], None, ["10", "a", "b"], [2, 0, 1]),
        (["2", "1"], ["x", "y"], ["x", "y"], [1, 0]),
        (["1", "2"], ["x", "y", "z"], ["x", "y", "z"], [1, 2]),
    ],
)
def test_labels_become_classes(texts, given, names, classes):
    found, by_label = name_classes(texts, given)
    assert (found, [class_of(text, by_label) for text in texts]) == (names, classes)


@pytest.mark.parametrize("task", ["classification", "ocr"])
@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("train.txt", "cat img/0.png\ndog img/1.png\n", "in train.txt, .* It starts with 'cat img/0.png'"),
        ("labels.txt", "\n", "labels.txt is empty"),
        ("labels.xlsx", b"PK\x03\x04", 'labels.xlsx is a workbook.* Save it as "CSV UTF-8"'),
        ("labels.csv", b"PK\x03\x04", "labels.csv is a workbook"),
    ],
)
def test_a_list_with_no_rows_is_named(tmp_path, task, name, content, cause):
    with pytest.raises(BadDataError, match=cause):
        index_of(tmp_path / "work", write(tmp_path / "data", {"img/0.png": b"x", name: content}), task)
