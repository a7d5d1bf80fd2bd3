"""A contact sheet: a spread of each split and class, decoded and labelled as for training, before any crop."""

import colorsys
import math
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import closing
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from oarlock._internal.atomic_files import replacing
from oarlock._internal.formatting import plural
from oarlock.errors import UsageError
from oarlock_trainer.data.images.decode import Pixels
from oarlock_trainer.data.index.annotations import kind_of, occurrences
from oarlock_trainer.data.index.boxes import VALUES_IN_BOX
from oarlock_trainer.data.index.index import SPLITS, Index
from oarlock_trainer.data.inspection.fonts import Fonts
from oarlock_trainer.data.loading.fetch_plan import Access
from oarlock_trainer.data.loading.reader import Reader

_WIDTH, _GAP, _LINE, _FONT_SIZE = 1600, 8, 18, 13
_GRIDS = {"samples": (10, 152), "tags": (8, 192), "characters": (4, 56), "boxes": (4, 390)}
"""Columns, and the height of a picture."""
_LEAST_ROWS, _MOST_SAMPLES, _MOST_LINES, _LONGEST_TEXT = 2, 200, 6, 400
_FETCH_THREADS = 8
_PAPER, _FRAME, _INK, _FAINT = "#ffffff", "#e4e7ec", "#101828", "#667085"


def write_sheet(access: Access, path: Path, *, unreadable: Collection[int], tell: Callable[[str], None]) -> None:
    with closing(Reader(access)) as reader:
        index, sheet = reader.index, _Sheet(reader.index)
        for split in filter(index.rows, SPLITS):
            rows = choose_rows(index, index.rows(split), unreadable)
            sheet.add_heading(f"{split.title()}: {len(rows):,} of {plural(len(index.rows(split)), 'sample')}")
            for start in range(0, len(rows), sheet.columns):
                tickets = reader.want(rows[start : start + sheet.columns], threads=_FETCH_THREADS)
                sheet.add_row({ticket.row: reader.image(ticket) for ticket in tickets})
    try:
        with replacing(path) as partial:
            sheet.joined().save(partial, "PNG")
    except OSError as error:
        raise UsageError(f"Cannot write the sheet {path}: {error.strerror}.") from None
    if missing := sheet.fonts.missing:
        tell(
            f"No font on this machine has {plural(len(missing), 'character')} of the labels, such as {min(missing)},"
            " so the sheet gives their codes. Install one that has, such as Noto."
        )


def choose_rows(index: Index, rows: range, unreadable: Collection[int]) -> list[int]:
    """One of each class, and then more of each in turn. Having no tag or no box counts as a class."""
    readable, kind = np.setdiff1d(np.arange(rows.start, rows.stop), np.fromiter(unreadable, np.int64)), kind_of(index)
    columns, groups = _GRIDS[kind][0], [readable]
    if kind != "characters":
        owners, classes = occurrences(index, readable)
        order = classes.argsort(kind="stable")
        groups = np.split(readable[owners[order]], np.flatnonzero(np.diff(classes[order])) + 1)
        groups = [*map(np.unique, groups), np.delete(readable, owners)]
    groups = [group for group in groups if len(group)]
    least = 3 * _LEAST_ROWS if kind == "characters" else _LEAST_ROWS
    wanted = min(_MOST_SAMPLES, columns * max(least, math.ceil(len(groups) / columns)))
    groups = [groups[at] for at in _spread(len(groups), wanted)]
    chosen: dict[int, int] = {}
    for each in (math.ceil(wanted / max(1, len(groups))), wanted):  # the second fills in for small classes
        picks = [group[_spread(len(group), each)].tolist() for group in groups]
        for turn in range(each):
            for number, own in enumerate(picks):
                if turn < len(own) and len(chosen) < wanted:
                    chosen.setdefault(own[turn], number)
    return sorted(chosen, key=lambda row: (chosen[row], row))


def _spread(count: int, most: int) -> list[int]:
    taken = min(count, most)
    return [(2 * at + 1) * count // (2 * taken) for at in range(taken)]


def _colour(label: float) -> tuple[int, ...]:
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(label * 0.618 % 1, 0.7, 1))


class _Sheet:
    def __init__(self, index: Index) -> None:
        self._index, self._kind, self.fonts = index, kind_of(index), Fonts(_FONT_SIZE)
        self.columns, self._height = _GRIDS[self._kind]
        self._width = (_WIDTH - _GAP) // self.columns - _GAP
        self._strips: list[Image.Image] = []
        self.add_heading(index.summary.sources)

    def add_heading(self, text: str) -> None:
        self._write(self._new_strip(2 * _LINE), (_GAP, _LINE - _GAP // 2), text, _WIDTH - 2 * _GAP, _INK)

    def add_row(self, images: dict[int, Pixels]) -> None:
        captions = {row: self._caption(row) for row in images}
        pictures = {row: self._picture(row, image) for row, image in images.items()}
        height = max(picture.height for picture in pictures.values())
        strip = self._new_strip(height + _LINE * (1 + max(map(len, captions.values()))) + 2 * _GAP)
        for column, (row, picture) in enumerate(pictures.items()):
            left, top = _GAP + column * (self._width + _GAP), height + 2
            strip.paste(_FRAME, (left, 0, left + self._width, height))
            strip.paste(picture, (left, 0))
            for number, line in enumerate(captions[row]):
                self._write(strip, (left, top + number * _LINE), line, self._width, _INK)
            self._write(strip, (left, top + len(captions[row]) * _LINE), self._index.name(row), self._width, _FAINT)

    def joined(self) -> Image.Image:
        return Image.fromarray(np.concatenate([np.asarray(strip) for strip in self._strips]))

    def _new_strip(self, height: int) -> Image.Image:
        self._strips.append(Image.new("RGB", (_WIDTH, height), _PAPER))
        return self._strips[-1]

    def _caption(self, row: int) -> list[str]:
        if self._kind == "characters":
            return ["".join(map(chr, self._index.target(row).tolist()))]
        names = [self._index.summary.classes[number] for number in occurrences(self._index, np.array([row]))[1]]
        if self._kind == "boxes":
            names = [f"{name} ({count:,})" for name, count in Counter(names).most_common()]
        if len(names) > _MOST_LINES:
            names[_MOST_LINES - 1 :] = [f"and {len(names) - _MOST_LINES + 1:,} more"]
        return names or [f"(no {self._kind})"]

    def _picture(self, row: int, image: Pixels) -> Image.Image:
        scale = min(self._width / image.shape[1], self._height / image.shape[0])
        size = max(1, round(scale * image.shape[1])), max(1, round(scale * image.shape[0]))
        picture = Image.fromarray(image[..., 0] if image.shape[2] == 1 else image).convert("RGB")
        picture = picture.resize(size, Image.Resampling.NEAREST if scale > 2 else Image.Resampling.BILINEAR)
        if self._kind == "boxes":
            self._draw_boxes(picture, self._index.target(row).reshape(-1, VALUES_IN_BOX).tolist())
        return picture

    def _draw_boxes(self, picture: Image.Image, boxes: list[list[float]]) -> None:
        """A class has one colour and is named once, where that hides no other name, so a crowd stays visible."""
        draw, named = ImageDraw.Draw(picture, "RGBA"), dict[float, tuple[float, float, float]]()
        placed = [(label, np.multiply(shares, picture.size * 2).tolist()) for label, *shares in boxes]
        for label, (left, top, right, bottom) in placed:
            draw.rectangle((left, top, max(left, right - 1), max(top, bottom - 1)), outline=_colour(label), width=2)
        for label, edges in placed:
            classes = self._index.summary.classes
            text = classes[int(label)] if label >= 0 else f"crowd: {classes[~int(label)]}"
            font, name = self.fonts.suiting(text[:_LONGEST_TEXT])
            width = font.getlength(name) + 4
            left, top = max(0, min(edges[0], picture.width - width)), max(0, edges[1] - _LINE)
            hides = any(abs(top - y) < _LINE and x - width < left < x + wide for x, y, wide in named.values())
            if label not in named and not hides:
                named[label] = left, top, width
                draw.rectangle((left, top + 1, left + width, top + _LINE - 1), (*_colour(label), 200))
                draw.text((left + 2, top + 1), name, _INK, font)

    def _write(self, strip: Image.Image, place: tuple[int, int], text: str, width: int, colour: str) -> None:
        """What is too long loses its middle, since names often differ only at their ends."""
        font, whole = self.fonts.suiting(text[:_LONGEST_TEXT])
        shown, kept = whole, len(whole) // 2
        while kept > 1 and font.getlength(shown) > width:
            shown = f"{whole[: (kept := kept - 1)]}..{whole[-kept:]}"
        ImageDraw.Draw(strip).text(place, shown, colour, font)
