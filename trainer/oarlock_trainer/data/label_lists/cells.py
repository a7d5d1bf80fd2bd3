"""Splits a label list into rows of cells, whether it is CSV, JSON Lines, or paths with whatever follows them."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from oarlock_trainer.data.index.tags import written
from oarlock_trainer.data.storage.tree import SAMPLE_SUFFIXES
from oarlock_trainer.errors import BadDataError

Cells = tuple[int, list[str]]
"""With the line on which they start."""

FIRST_ROWS = 30
_SEPARATORS = "\t;|,"
_PATH = rf"\s*(\"?)(.*?(?i:{'|'.join(map(re.escape, SAMPLE_SUFFIXES))}))\1"
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_TWO_WORD_TITLE = re.compile(r"\b(image|img|file|class|label) (name|path|file)\b", re.IGNORECASE)


def is_path(cell: str) -> bool:
    return cell.lower().endswith(SAMPLE_SUFFIXES)


def column_key(title: str) -> str:
    return re.sub(r"[\s-]+", "_", title.strip().lower())


def rows_of(name: str, text: str, titles: Collection[str], *, of_texts: bool) -> Iterator[Cells]:
    """`titles` are those that a header may have. With `of_texts`, a label may hold separators and quotes."""
    if name.lower().endswith(".jsonl"):
        return _json_rows(name, text)
    first = [line for line in text[:65_536].split("\n") if line.strip()][:FIRST_ROWS]
    if len(first) > 1 and all(map(_QUOTED.fullmatch, first)):  # a spreadsheet held each row in one cell
        return rows_of(name, "\n".join(map(_unquoted, text.split("\n"))), titles, of_texts=of_texts)
    mark = _separator(first)
    header = _header(first, mark, titles)
    if mark == " ":
        rows = _spaced_rows(text, header) if len(header) > 2 else _rests(text, mark, is_text=of_texts)
    elif of_texts and mark != "\t" and not header and not name.lower().endswith((".csv", ".tsv")):
        rows = _rests(text, mark, is_text=True)
    else:
        rows = _csv_rows(name, text, mark)
    return ((line, cells) for line, cells in map(_trimmed, rows) if cells and not _is_comment(cells))


def _header(lines: list[str], mark: str, titles: Collection[str]) -> list[str]:
    """A line above the paths with two known titles. `Image and label` is only a heading."""
    start = next((at for at, line in enumerate(lines) if re.match(_PATH, line)), 1)
    for line in lines[:start]:
        keys = list(map(column_key, _split(_TWO_WORD_TITLE.sub(r"\1_\2", line), mark)))
        if sum(key in titles for key in keys) > 1 and "and" not in keys:
            return keys
    return []


def _separator(lines: list[str]) -> str:
    """The one that sets paths apart, since paths and labels may hold any of the others."""
    counts = {
        mark: sum(len(cells := _split(line, mark)) > 1 and any(map(is_path, cells)) for line in lines)
        for mark in _SEPARATORS
    }
    counts[" "] = sum(bool(re.match(rf"{_PATH} +\S", line)) for line in lines)
    if any(counts.values()):
        return max(counts, key=counts.__getitem__)
    return next((mark for mark in _SEPARATORS if lines and mark in lines[-1]), " ")


def _split(line: str, mark: str) -> list[str]:
    with suppress(csv.Error):
        return [cell.strip() for cell in next(csv.reader([line.strip(" ")], delimiter=mark, skipinitialspace=True))]
    return [line]


def _csv_rows(name: str, text: str, mark: str) -> Iterator[Cells]:
    is_bare = mark == "\t" and not _has_quoted_cells(text)
    quoting = csv.QUOTE_NONE if is_bare else csv.QUOTE_MINIMAL
    reader, line = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True, quoting=quoting), 1  # type: ignore[arg-type]
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadDataError(f"{name}, line {line}: {error}. Is a quote not closed?") from None


def _has_quoted_cells(text: str) -> bool:
    """Between tabs, scripts write a quote as it is. Spreadsheets put quotes around a cell with a quote or a comma."""
    cells = [cell.strip() for line in io.StringIO(text) if '"' in line for cell in line.split("\t") if '"' in cell]
    has_cause = text.lstrip().startswith('"') or any(
        re.search('[",]', cell[1:-1]) or is_path(cell[:-1]) for cell in cells
    )
    return has_cause and all(map(_QUOTED.fullmatch, cells))


def _rests(text: str, mark: str, *, is_text: bool) -> Iterator[Cells]:
    """A path, and all that follows it. Separators that end every row are empty columns."""
    row, lines = re.compile(rf"{_PATH} *(?:{re.escape(mark)}|$)(.*)"), text.split("\n")
    padding = min(
        (len(found[3]) - len(found[3].rstrip(mark)) for found in map(row.fullmatch, lines) if found), default=0
    )
    for number, line in enumerate(lines, 1):
        if found := row.fullmatch(line):
            if re.fullmatch(rf"\d+ {_PATH}", line) and not found[3]:
                yield number, line.split(maxsplit=1)
                continue
            rest = found[3][: len(found[3]) - padding].strip()
            yield number, [found[2], rest if is_text and mark == " " and not found[1] else _unquoted(rest)]
        else:
            yield number, _TWO_WORD_TITLE.sub(r"\1_\2", line).split(None if mark == " " else mark, 1)


def _spaced_rows(text: str, header: list[str]) -> Iterator[Cells]:
    """Without quotes, spaces may be in a path that comes first, and in a label that only a split follows."""
    for number, line in enumerate(text.split("\n"), 1):
        found = re.fullmatch(rf"{_PATH} +(.*)", line) if header[0] != "id" and not line.startswith("# ") else None
        if found and header[2:] in (["split"], ["is_valid"]):
            yield number, [found[2], *map(_unquoted, found[3].rsplit(maxsplit=1))]
        elif found and '"' not in found[2]:
            yield number, [found[2], *_split(found[3], " ")]
        else:
            yield number, _split(line if re.match(_PATH, line) else _TWO_WORD_TITLE.sub(r"\1_\2", line), " ")


def _json_rows(name: str, text: str) -> Iterator[Cells]:
    def records() -> Iterator[tuple[int, dict[str, object]]]:
        for number, line in enumerate(io.StringIO(text), 1):
            try:
                yield from [(number, {**json.loads(line)})] if line.strip() else ()
            except (ValueError, TypeError, RecursionError):
                raise BadDataError(
                    f"{name}, line {number}: expected a JSON object, and found {line[:200]!r}."
                ) from None

    header = list(dict.fromkeys(key for _, record in records() for key in record))
    yield 0, header
    yield from ((number, [written(record.get(key)) for key in header]) for number, record in records())


def _trimmed(row: tuple[int, Iterable[str]]) -> Cells:
    cells = [cell.strip() for cell in row[1]]
    while cells and not cells[-1]:
        cells.pop()
    return row[0], cells


def _is_comment(cells: list[str]) -> bool:
    """`#1.jpg` is a path, and `#` before a path is a label."""
    if not cells[0].startswith("#") or any(map(is_path, cells[1:])):
        return False
    return cells[0][1:2] in " #" or not is_path(cells[0])


def _unquoted(cell: str) -> str:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('\\"', '"').replace('""', '"') if is_quoted else cell
