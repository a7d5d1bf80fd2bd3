"""What a standard writer wrote is read back exactly, and a damaged copy is read or explained, and never a crash."""

import csv
import io
import struct
import tarfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oarlock.spec.fields.dataset import Columns, Dataset
from oarlock_trainer.data.formats import mnist, text_lines
from oarlock_trainer.data.formats.detection import darknet
from oarlock_trainer.data.index.classes import whole_number
from oarlock_trainer.data.label_lists.columns import parse_list
from oarlock_trainer.data.parsing.text import decode_text
from oarlock_trainer.data.storage import archives
from oarlock_trainer.data.storage.origin import UNLISTED, Origin
from oarlock_trainer.data.storage.patterns import Selector
from oarlock_trainer.data.storage.tree import Entries, Tree
from oarlock_trainer.errors import BadDataError, BadSpecError
from support.inputs.datasets import tar, write

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=40)

paths = st.text("ab1é猫 _", min_size=1, max_size=6).map(lambda stem: f"img/{stem}.png")
labels = st.text("ab1é猫 ,;|\"'#", min_size=1, max_size=6).map(str.strip).filter(bool)
rows = st.lists(st.tuples(paths, labels), min_size=1, max_size=4)
line_ends = st.sampled_from(["\n", "\r\n", "\r"])
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])
PIECES = (
    b"a.png",
    b"1",
    b"label",
    b"text",
    b"split",
    b"path",
    b",",
    b";",
    b"\t",
    b" ",
    b'"',
    b"#",
    b"\n",
    b"\xff",
    b"\0",
)
scraps = st.lists(st.sampled_from(PIECES), max_size=20).map(b"".join)


@pytest.fixture(scope="module")
def tree_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parsers")

    def build(files):
        entries = Entries()
        for name, content in files.items():
            entries.add_file(name, len(content), UNLISTED)
        return Tree(entries, Origin(str(write(folder, files)), str(folder)), folder)

    return build


@seeded
@given(rows, st.sampled_from(",;\t"), st.booleans(), st.booleans(), line_ends, encodings, st.booleans())
def test_tables(rows, delimiter, has_header, quotes_all, line_end, encoding, of_texts):
    text, quoting = io.StringIO(), csv.QUOTE_ALL if quotes_all else csv.QUOTE_MINIMAL
    writer = csv.writer(text, delimiter=delimiter, lineterminator=line_end, quoting=quoting)
    writer.writerows([("path", "label")] * has_header + rows)
    found = parse_list("a.csv", decode_text(text.getvalue().encode(encoding)), Columns(), of_texts=of_texts)
    assert [row[:2] for row in found] == rows


@seeded
@given(rows, st.booleans(), line_ends, encodings)
def test_texts_after_a_space_or_on_the_next_line(rows, is_alternating, line_end, encoding):
    rows = [(path, f"a{text}") for path, text in rows]  # a comma just after the path would be the separator
    text = "".join(path + (line_end if is_alternating else " ") + text + line_end for path, text in rows)
    assert [row[:2] for row in text_lines.parse_texts("a.txt", decode_text(text.encode(encoding)), Columns())] == rows


@settings(seeded, max_examples=150)
@given(scraps)
def test_any_text_is_read_or_explained(content):
    for parse in (parse_list, text_lines.parse_texts):
        found = parse("a.txt", decode_text(content), Columns())
        with suppress(BadDataError):
            assert all(row.path and "\n" not in row.label for row in found)


@seeded
@given(
    st.dictionaries(st.text("aé", min_size=1, max_size=90), st.integers(0, 1100).map(b"x".__mul__), max_size=3),
    st.sampled_from([tarfile.GNU_FORMAT, tarfile.PAX_FORMAT]),
    st.sampled_from(["w", "w:gz"]),
    st.none() | st.floats(0, 1),
)
def test_tars_whole_or_cut(tree_of, members, kind, mode, share):
    content = tar(members, mode, format=kind)
    tree = tree_of({"a.tar": content if share is None else content[: int(share * len(content.rstrip(b"\0")))]})
    try:
        list(archives.expand(tree, [0]))
    except BadDataError:
        assert share is not None
        return
    found = [(name.removeprefix("a.tar/"), tree.read(entry)) for entry, name in tree.ending("a", "é")]
    assert found == list(members.items())[: None if share is None else len(found)]


@seeded
@given(st.tuples(*[st.integers(1, 4)] * 3), st.integers(0, 20))
def test_idx_whole_or_cut(tree_of, shape, cut):
    count, height, width = shape
    images = struct.pack(">4I", 0x803, *shape) + bytes(count * height * width)
    labels = struct.pack(">2I", 0x801, count) + bytes(range(count))
    tree = tree_of({"images-idx3-ubyte": images, "labels-idx1-ubyte": labels})
    draft = mnist.read(tree, Dataset(uri="/data"))
    assert (list(draft.labels), draft.records.height, draft.records.width) == (list(range(count)), height, width)
    with pytest.raises(BadDataError, match=r"cut short|not an idx file"):
        mnist.read(
            tree_of({"images-idx3-ubyte": images[: -1 - cut], "labels-idx1-ubyte": labels}), Dataset(uri="/data")
        )


@seeded
@given(
    st.integers(0, 79), st.tuples(*[st.floats(0, 1)] * 4), st.sampled_from("fge"), st.sampled_from(" \t"), st.booleans()
)
def test_darknet_rows(label, values, style, gap, has_commas):
    row = gap.join(format(value, style) for value in (label, *values))
    box = darknet._box(row.replace(".", ",") if has_commas and style != "e" else row, 80)
    centre = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    assert box.label == label
    assert (*centre, box.right - box.left, box.bottom - box.top) == pytest.approx(values, abs=1e-5)


@seeded
@given(st.integers(-(10**6), 10**6), st.sampled_from(["d", "+d", "08d", ".1f", "f", ".18e"]))
def test_whole_numbers(number, style):
    assert whole_number(format(number, style)) == number
    assert whole_number(f"{number}.5") is None


@seeded
@given(st.integers(0, 120), st.integers(0, 120), st.sampled_from([1, 4]))
def test_brace_ranges(first, last, width):
    selector = Selector(f"{{a,b}}-{{{first:0{width}}..{last:0{width}}}}.tar")
    chosen = [(part, number) for part in "abc" for number in range(130) if selector(f"{part}-{number:0{width}}.tar")]
    assert chosen == [(part, number) for part in "ab" for number in range(min(first, last), max(first, last) + 1)]


@pytest.mark.parametrize("name", ["a{b", "a}b", "a{b}", "a\\b", "{}"])
def test_braces_that_are_no_pattern_are_part_of_the_name(name):
    assert Selector(name)(name)
    assert not Selector(name)("ab")


@pytest.mark.parametrize("pattern", ["{0..999999999999}", "{0..999}/{0..999}", "{a,b}" * 20])
def test_a_pattern_for_too_many_names_is_refused(pattern):
    with pytest.raises(BadSpecError, match="more than 100,000 names"):
        Selector(pattern)
