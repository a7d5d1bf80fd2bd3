"""What the layouts for detection share: how boxes are stored, and which of them count."""

from array import array
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oarlock._internal.formatting import plural
from oarlock.spec.fields.dataset import Format
from oarlock_trainer.data.index.draft import Draft
from oarlock_trainer.data.index.splits import Split
from oarlock_trainer.errors import BadDataError

VALUES_IN_BOX = 5
READING_THREADS = 16

_LEAST_SIDE = 1e-4
_ROUNDING = 0.01


class Box(NamedTuple):
    """Edges are shares of the image's width and height."""

    label: int
    """A crowd of objects of class `n` has `~n`, which is below zero."""
    left: float
    top: float
    right: float
    bottom: float


def objects_and_crowds(rows: NDArray[np.float32]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """From stored rows of class and edges. The crowds get their classes' own numbers."""
    crowds = rows[rows[:, 0] < 0]
    crowds[:, 0] = -1 - crowds[:, 0]
    return rows[rows[:, 0] >= 0], crowds


def draft_of(
    layout: Format, classes: list[str], samples: Iterable[tuple[Split, int, list[Box]]], notes: list[str]
) -> Draft:
    draft, counts = Draft(layout, classes, is_photographs=True, notes=notes, targets=array("f")), Counter[str]()
    for split, entry, boxes in samples:
        clipped = [Box(box.label, *(min(1.0, max(0.0, edge)) for edge in box[1:])) for box in boxes]
        whole = [box for box in clipped if min(box.right - box.left, box.bottom - box.top) >= _LEAST_SIDE]
        kept = list(dict.fromkeys(whole))
        objects = sum(box.label >= 0 for box in kept)
        counts.update(boxes=objects, crowds=len(kept) - objects, empty=not kept)
        counts.update(flat=len(boxes) - len(whole), twice=len(whole) - len(kept))
        counts["outside"] += sum(min(box[1:]) < -_ROUNDING or max(box[1:]) > 1 + _ROUNDING for box in boxes)
        if split in (Split.TRAIN, Split.UNNAMED):
            counts.update(training_images=1, training_boxes=objects)
        draft.add_annotated(split, entry, [value for box in kept for value in box])
    if counts["training_images"] and not counts["training_boxes"]:
        cause = " Those with `iscrowd: 1` are not learned: set it to 0 for single objects." * bool(counts["crowds"])
        images = plural(counts["training_images"], "training image")
        raise BadDataError(f"None of the {images} has a box with an area.{cause}")
    remarks = {
        "crowds": f"{plural(counts['crowds'], 'crowd')}, neither learned nor scored",
        "empty": f"{plural(counts['empty'], 'image')} with no objects",
        "flat": f"{plural(counts['flat'], 'box', 'boxes')} with no area, not used",
        "twice": f"{plural(counts['twice'], 'repeated box', 'repeated boxes')}, not used",
        "outside": f"{plural(counts['outside'], 'box', 'boxes')} cut at the image's edge",
    }
    notes.append(
        "; ".join([f"Boxes: {counts['boxes']:,}", *(text for key, text in remarks.items() if counts[key])]) + "."
    )
    return draft
