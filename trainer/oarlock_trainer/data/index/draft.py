"""The samples that a format finds, before they become an index."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oarlock.spec.fields.dataset import Doubt, Format
from oarlock_trainer.data.index.classes import clean_label
from oarlock_trainer.data.index.index import Records
from oarlock_trainer.data.index.splits import Split
from oarlock_trainer.data.storage import size_limits
from oarlock_trainer.errors import BadDataError


@dataclass
class Run:
    """Records of pixels that follow each other in one entry."""

    first_sample: int
    count: int
    start: int
    stride: int


@dataclass
class Draft:
    format: Format
    class_names: Sequence[str] | None = None
    """Given if the labels are positions in it."""
    is_photographs: bool = False
    labels_from: str = "the files themselves"
    splits_from: str = "the words in the paths"
    is_declared: bool = False
    """A file of the dataset says which images belong to it, so others may be left out."""
    records: Records | None = None
    notes: list[str] = field(default_factory=list)
    doubts: dict[Doubt, str] = field(default_factory=dict)
    """Each becomes a refusal if this draft is used, unless `dataset.accept` names it."""
    entries: "array[int]" = field(default_factory=lambda: array("i"))
    splits: "array[int]" = field(default_factory=lambda: array("b"))
    labels: "array[int]" = field(default_factory=lambda: array("i"))
    """Positions in `label_texts`. With `targets`, how many values each sample has there."""
    targets: "array[Any] | None" = None
    """For a task with no one class a sample: the code points of its text, or five numbers for each of its boxes."""
    label_texts: dict[str, int] = field(default_factory=dict)
    declared: set[int] = field(default_factory=set)
    """Labels that are classes even if no training sample that was chosen has them."""
    runs: list[Run] = field(default_factory=list)
    _first_shaped: str = ""

    def __len__(self) -> int:
        return len(self.entries)

    def name_sources(self, lists: Sequence[str], *, has_splits: bool) -> None:
        self.labels_from = " and ".join(lists) if len(lists) < 4 else f"{lists[0]} and {len(lists) - 1:,} other lists"
        self.splits_from = self.labels_from if has_splits else self.splits_from

    def label(self, text: str) -> int:
        if len(self.label_texts) > size_limits.MOST_CLASSES:
            raise BadDataError(f"The dataset has over {size_limits.MOST_CLASSES:,} labels. Is that the right column?")
        return self.label_texts.setdefault(clean_label(text), len(self.label_texts))

    def add(self, split: Split, entry: int, label: str) -> None:
        """An encoded image that is a whole entry."""
        self.entries.append(entry)
        self.splits.append(split)
        self.labels.append(self.label(label))

    def add_annotated(self, split: Split, entry: int, values: Sequence[float]) -> None:
        assert self.targets is not None
        self.entries.append(entry)
        self.splits.append(split)
        self.labels.append(len(values))
        self.targets.extend(values)

    def add_records(
        self, split: Split, entry: int, name: str, shape: Records, labels: NDArray[Any], *, start: int, stride: int
    ) -> None:
        if self.records and self.records != shape:
            raise BadDataError(
                f"Expected images of {self.records} (channels x height x width), as in {self._first_shaped},"
                f" and found {shape} in {name}."
            )
        if shape.height * shape.width > size_limits.MOST_PIXELS or not shape.size:
            raise BadDataError(
                f"The images in {name} are {shape}: they must have 1 to {size_limits.MOST_PIXELS:,} pixels."
            )
        self.records, self._first_shaped = shape, self._first_shaped or name
        self.runs.append(Run(len(self), len(labels), start, stride))
        distinct, positions = np.unique(labels, return_inverse=True)
        numbers = np.array([self.label(str(value)) for value in distinct.tolist()], np.int32)
        self.labels.frombytes(numbers[positions].tobytes())
        self.entries.frombytes(np.full(len(labels), entry, np.int32).tobytes())
        self.splits.frombytes(bytes([split]) * len(labels))
