"""What the layouts for detection share: which images are in which split, and which boxes count."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import dropwhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oarlock.spec.dataset import Dataset, Format
from oarlock.text import plural
from oarlock_trainer.datasets.cells import is_path
from oarlock_trainer.datasets.draft import Draft
from oarlock_trainer.datasets.joining import entries_of
from oarlock_trainer.datasets.splits import Split, Splitter, named_lists
from oarlock_trainer.datasets.text import read_lines
from oarlock_trainer.datasets.tree import Tree
from oarlock_trainer.errors import BadDataError

VALUES_IN_BOX = 5
READING_THREADS = 16

_LEAST_SIDE = 1e-4
_ROUNDING = 0.01


class Box(NamedTuple):
    """Edges are shares of the image's width and height."""

    label: int
    left: float
    top: float
    right: float
    bottom: float


def lines_of(tree: Tree, entry: int) -> dict[int, str]:
    """By their numbers, the lines that are neither blank nor a comment."""
    lines = enumerate(map(str.strip, read_lines(tree, entry)), 1)
    return {number: line for number, line in lines if line and not _is_comment(line)}


def _is_comment(line: str) -> bool:
    """`#` and `#10` are names, and `#a.jpg` is a path."""
    return line.startswith("# ") or (bool(re.match(r"#\D", line)) and not is_path(line))


def _paths_in(tree: Tree, entry: int) -> list[str]:
    """A title may stand above paths. Above bare stems, nothing would tell it from one."""
    lines = list(dict.fromkeys(line.strip('"') for line in lines_of(tree, entry).values()))
    has_suffixes = 2 * sum(map(is_path, lines)) > len(lines)
    return list(dropwhile(lambda line: has_suffixes and not is_path(line) and "/" not in line, lines))


def training_list(spec: Dataset) -> str | None:
    """The file that `uri` ends in, unless it is darknet's .data file."""
    return None if (spec.label_file or "").lower().endswith(".data") else spec.label_file


def choose_images(
    tree: Tree, spec: Dataset, images: NDArray[np.int32], lists: Mapping[Split, int], notes: list[str]
) -> list[tuple[Split, int]]:
    """By the lists that the spec names, or else by the layout's own `lists`, or else by the words in the paths."""
    given = {Split.TRAIN: spec.train or training_list(spec), Split.VALIDATION: spec.validation}
    chosen = {split: entry for split, entry in lists.items() if not given.get(split)}
    names = {name: entry for entry, name in tree.ending(*map(str.lower, named_lists(spec)))}
    chosen |= {split: names[name] for split, name in given.items() if name and name in named_lists(spec)}
    splitter, samples = Splitter.of(spec), list[tuple[Split, int]]()
    for split, entry in sorted(chosen.items()):
        if not (found := entries_of(tree, tree.name(entry), split, _paths_in(tree, entry), images)):
            raise BadDataError(f"None of the images that {tree.name(entry)} lists is in {spec.uri}.")
        samples += [(split, image) for image in found]
    if chosen:
        notes.append(f"The splits come from {' and '.join(tree.name(entry) for _, entry in sorted(chosen.items()))}.")
    if shared := sum(count > 1 for count in Counter(image for _, image in samples).values()):
        notes.append(f"The lists put {plural(shared, 'image')} in both splits.")
    listed = {image for _, image in samples}
    others = ((splitter(tree.name(image)), image) for image in images.tolist() if image not in listed)
    is_open = {Split.TRAIN, Split.UNNAMED}.isdisjoint(chosen)
    return samples + [pair for pair in others if is_open or (pair[0] == Split.VALIDATION and pair[0] not in chosen)]


def draft_of(
    layout: Format, classes: list[str], samples: Iterable[tuple[Split, int, list[Box]]], notes: list[str]
) -> Draft:
    draft, counts = Draft(layout, classes, is_photographs=True, notes=notes, targets=array("f")), Counter[str]()
    for split, entry, boxes in samples:
        clipped = [Box(box.label, *(min(1.0, max(0.0, edge)) for edge in box[1:])) for box in boxes]
        whole = [box for box in clipped if min(box.right - box.left, box.bottom - box.top) >= _LEAST_SIDE]
        kept = list(dict.fromkeys(whole))
        counts.update(boxes=len(kept), empty=not kept, flat=len(boxes) - len(whole), twice=len(whole) - len(kept))
        counts["outside"] += sum(min(box[1:]) < -_ROUNDING or max(box[1:]) > 1 + _ROUNDING for box in boxes)
        draft.add_annotated(split, entry, [value for box in kept for value in box])
    if not counts["boxes"]:
        raise BadDataError(f"None of the {plural(len(draft), 'image')} has a box with an area.")
    remarks = {
        "empty": f"{plural(counts['empty'], 'image')} with no objects",
        "flat": f"{plural(counts['flat'], 'box', 'boxes')} with no area, not used",
        "twice": f"{plural(counts['twice'], 'repeated box', 'repeated boxes')}, not used",
        "outside": f"{plural(counts['outside'], 'box', 'boxes')} cut at the image's edge",
    }
    notes.append(
        "; ".join([f"Boxes: {counts['boxes']:,}", *(text for key, text in remarks.items() if counts[key])]) + "."
    )
    return draft
