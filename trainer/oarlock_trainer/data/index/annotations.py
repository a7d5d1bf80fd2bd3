"""What an index says of its samples, whichever the task."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from oarlock_trainer.data.index.boxes import VALUES_IN_BOX
from oarlock_trainer.data.index.index import Index

Kind = Literal["samples", "tags", "characters", "boxes"]


def kind_of(index: Index) -> Kind:
    """What its classes are counted in."""
    if index.summary.is_multi_label:
        return "tags"
    return "samples" if not index.targets.size else "characters" if index.targets.dtype.kind == "u" else "boxes"


def occurrences(index: Index, rows: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[Any]]:
    """For each label, tag, character or box of these rows: the place of its sample among them, and its class."""
    labels, kind = index.labels[rows].astype(np.int64), kind_of(index)
    if kind == "samples":
        return np.arange(len(rows)), labels
    shifts = index.target_starts[rows].astype(np.int64) - (labels.cumsum() - labels)
    owners, stride = np.arange(len(rows)).repeat(labels), VALUES_IN_BOX if kind == "boxes" else 1
    values = index.targets[(np.arange(len(owners)) + shifts[owners])[::stride]].astype(np.int64)
    if kind != "characters":
        return owners[::stride][values >= 0], values[values >= 0]  # a crowd is no box of its class
    codes = np.array(list(map(ord, index.summary.classes)))
    is_known, order = np.isin(values, codes), codes.argsort()
    return owners[is_known], order[np.searchsorted(codes, values[is_known], sorter=order)]


def class_counts(index: Index, rows: range) -> NDArray[np.int64]:
    _, classes = occurrences(index, np.arange(rows.start, rows.stop))
    return np.bincount(classes, minlength=len(index.summary.classes))
