"""Finds the path, the label and the split among a list's cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from oarlock.spec.dataset import Columns
from oarlock_trainer.datasets.cells import FIRST_ROWS, Cells, column_key, is_path, rows_of
from oarlock_trainer.datasets.classes import whole_number
from oarlock_trainer.datasets.splits import Split, split_in
from oarlock_trainer.datasets.tags import as_label
from oarlock_trainer.datasets.text import whole
from oarlock_trainer.errors import BadDataError

LABEL_COLUMNS = (
    *("label", "labels", "class", "target", "category", "class_id", "class_name", "fine_label", "cls", "y"),
    *("tags", "classes", "categories"),
)
_TEXT_COLUMNS = ("text", "label", "words", "word", "transcription", "identity", "gt")
_IMAGE_COLUMNS = ("image", "img", "path", "file_name", "filename", "file", "filepath", "image_path", "image_id", "id")
_SPLIT_COLUMNS = ("split", "is_valid", "set", "subset", "data_set", "dataset", "partition", "phase", "usage")
_CAPTION_COLUMNS = ("text", "caption", "prompt", "description")
_FLAGS = {"true": True, "1": True, "1.0": True, "false": False, "0": False, "0.0": False}
_SPREADSHEET_ERROR = re.compile(r"#(N/A|NV|N/D|NAME\?|[A-Z/0]+!)")
_GAP = re.compile(r"nan?|n/a|null|none|nil|missing|inf(inity)?|<na>|\\n|[-\u2013\u2014.?]+|#\D.*", re.IGNORECASE)
_ENDS_IN_SPLIT = re.compile(r".+[\s,;|](train|val|test)(?:ing|id|idation)?", re.IGNORECASE)


class Row(NamedTuple):
    path: str
    label: str
    split: Split = Split.UNNAMED
    """From a column such as `split`."""


class _Layout(NamedTuple):
    header: list[str]
    width: int
    image: int
    labels: list[int]
    """Several are columns of 0 and 1."""
    split: int | None
    has_suffixes: bool
    """If so, a row such as `Total` is no image's stem."""


def parse_list(
    name: str, text: str, columns: Columns, *, of_texts: bool = False, may_be_empty: bool = False
) -> Iterator[Row]:
    """Yields nothing if the file has no paths with labels. With `of_texts`, a label is what the image says."""
    images = [column_key(columns.image)] if columns.image else _IMAGE_COLUMNS
    labels = [column_key(columns.label)] if columns.label else _TEXT_COLUMNS if of_texts else LABEL_COLUMNS
    rows = rows_of(name, text, {*images, *labels, *_SPLIT_COLUMNS}, of_texts=of_texts)
    first = list(islice(rows, FIRST_ROWS))
    start = next((at for at, (_, cells) in enumerate(first) if any(map(is_path, cells))), None)
    above = [at for at, (_, cells) in enumerate(first[:start]) if len(cells) > 1]
    titled = [at for at in above if {*images, *labels} & set(map(column_key, first[at][1]))]
    at = titled[-1] if titled else above[-1] if above and start is not None else None
    header, body = (first[at][1], first[at + 1 :]) if at is not None else ([], first[start:] * (start is not None))
    if not any(len(cells) > 1 for _, cells in body) or not (
        layout := _layout(name, header, body, columns, images, labels)
    ):
        return
    whole(name, text)
    first_lines: dict[str, int] = {}
    for line, cells in chain(body, rows):
        if cells == header:
            continue
        try:
            row = _row(cells, layout, may_be_empty=may_be_empty or of_texts)
        except ValueError as error:
            raise BadDataError(f"{name}, line {line}: {error}.") from None
        first_lines.setdefault(row.label, line)
        yield row
    _check_labels(name, first_lines, layout, of_texts=of_texts)


def _layout(
    name: str, header: list[str], body: list[Cells], columns: Columns, images: Sequence[str], labels: Sequence[str]
) -> _Layout | None:
    width = max(len(header), len(body[0][1]), 2)
    titles, sample = ([*cells, *[""] * width][:width] for cells in (map(column_key, header), body[0][1]))
    named = [column_key(title) for title in (columns.label or "").split(",")] if labels[0] not in titles else []
    for wanted in filter(None, (columns.image, *(named or [columns.label or ""]))):
        if column_key(wanted) not in titles:
            raise BadDataError(f"{name} has no column {wanted!r}. Its header has: {', '.join(header) or 'nothing'}.")
    paths = [at for at, cell in enumerate(sample) if is_path(cell) and not columns.image]
    titled = [
        titles.index(title) for title in images if title in titles and (not paths or titles.index(title) in paths)
    ]
    if (image := next(iter(titled + sorted(paths, key=lambda at: "mask" in titles[at])), None)) is None:
        return None
    splits = [at for at, title in enumerate(titles) if title in _SPLIT_COLUMNS]
    split = next(
        (at for at in splits if titles[at] in _SPLIT_COLUMNS[:2] or split_in(sample[at]) != Split.UNNAMED), None
    )
    others = [at for at in range(width) if at not in (image, split) and titles[at] not in (*_CAPTION_COLUMNS, *images)]
    others = [at for at in others if any(cells[at:] and cells[at] for _, cells in body) and (titles[at] or not header)]
    are_flags = len(others) > 1 and all(
        cell.lower() in _FLAGS for _, cells in body for at in others for cell in cells[at : at + 1]
    )
    chosen = [titles.index(title) for title in named if title] or [
        titles.index(each) for each in labels if each in titles
    ][:1]
    if header and are_flags and not columns.label and (not chosen or name.endswith("_classes.csv")):
        chosen = others
    elif not chosen and len(others) > 1 and (header or [sample[at].isdigit() for at in others] != [False, *[True] * 4]):
        fix = f"name one of {', '.join(header)} in `dataset.columns.label`" if header else "add a header with `label`"
        raise BadDataError(
            f"{name} has several columns that could be the label: {fix}."
        )  # but a class and a box are clear
    chosen = chosen or others[:1]
    return _Layout(header, width, image, chosen, split, bool(paths)) if chosen else None


def _row(cells: list[str], layout: _Layout, *, may_be_empty: bool) -> Row:
    if len(cells) > layout.width:
        raise ValueError(f"expected {layout.width} columns, and found {len(cells)}. Quote a label that has a separator")
    found, cells = " ".join(cells)[:200], cells + [""] * (layout.width - len(cells))
    path, label = cells[layout.image], cells[layout.labels[0]]
    if len(layout.labels) > 1:
        label = as_label(layout.header[at] for at in layout.labels if _flag(cells[at], layout.header[at]))
    if "\n" in path or "\n" in label:
        raise ValueError("a cell goes on into the next line. Close its quote, or remove the line break")
    if not path or not (label or (may_be_empty and (is_path(path) or not layout.has_suffixes))):
        raise ValueError(f"expected a path and a label, and found {found!r}")
    if layout.has_suffixes and "." not in path:
        raise ValueError(f"expected a path, and found {path[:200]!r}")
    split = Split.UNNAMED
    if layout.split is not None and (cell := cells[layout.split]):
        if column_key(title := layout.header[layout.split]) == "is_valid":
            split = Split.VALIDATION if _flag(cell, title) else Split.TRAIN
        elif (split := split_in(cell)) == Split.UNNAMED:
            raise ValueError(f"expected train, val or test as `{title}`, and found {cell[:200]!r}")
    return Row(path.replace("\\", "/"), label, split)


def _flag(cell: str, title: str) -> bool:
    if cell.lower() not in _FLAGS:
        raise ValueError(f"expected 0 or 1, or true or false, as `{title}`, and found {cell[:200]!r}")
    return _FLAGS[cell.lower()]


def _check_labels(name: str, first_lines: dict[str, int], layout: _Layout, *, of_texts: bool) -> None:
    """It takes the whole list to tell: beside `+`, the label `-` is a class, and `toy train` alone is one too."""
    words = [label for label in first_lines if label and whole_number(label) is None]
    are_gaps = not of_texts and len(words) < len(first_lines.keys() - {""}) and all(map(_GAP.fullmatch, words))
    for gap in words if are_gaps else filter(_SPREADSHEET_ERROR.fullmatch, words):
        raise BadDataError(
            f"{name}, line {first_lines[gap]}: the label is missing, with {gap[:200]!r} in its place."
            " Fill it in, or remove the row. If it is a class, give it another name."
        )
    endings = {found and found[1].lower() for found in map(_ENDS_IN_SPLIT.fullmatch, first_lines)}
    if layout.split is None and len(endings) > 1 and None not in endings:
        raise BadDataError(
            f"{name} has several columns that could be the label: add a header, such as `path label split`."
        )
