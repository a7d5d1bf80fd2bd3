"""CIFAR-10 and CIFAR-100, as binary records or as Python pickles."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oarlock._internal.parallel import in_threads
from oarlock.spec.fields.dataset import Dataset
from oarlock_trainer.data.index.draft import Draft
from oarlock_trainer.data.index.index import Records
from oarlock_trainer.data.index.splits import Split, Splitter
from oarlock_trainer.data.parsing.pickles import load_pickle
from oarlock_trainer.data.parsing.text import read_lines
from oarlock_trainer.data.storage.packs import Packer
from oarlock_trainer.data.storage.tree import Entries, Tree
from oarlock_trainer.errors import BadDataError

_SHAPE = Records(height=32, width=32, channels=3, is_planar=True)
_TEN, _HUNDRED = r"data_batch_\d+|test_batch", "train|test"
_PICKLE_SUFFIXES = (*"0123456789", "batch", "train", "test")


def read(tree: Tree, spec: Dataset) -> Draft | None:
    for pattern, name in ((_TEN, "CIFAR-10"), (_HUNDRED, "CIFAR-100")):
        if binary := [entry for entry, _ in tree.called(rf"({pattern})\.bin", ".bin")]:
            return _read_binary(tree, spec, binary, name)
        if pickled := [entry for entry, _ in tree.called(pattern, *_PICKLE_SUFFIXES) if tree.size(entry)]:
            return _read_pickled(tree, spec, pickled, name)
    return None


def _level(spec: Dataset, name: str) -> str:
    """CIFAR-100 has two labels for each image."""
    choices = {"fine_label": "fine", "coarse_label": "coarse"} if name == "CIFAR-100" else {"label": ""}
    wanted = (spec.columns.label or next(iter(choices))).removesuffix("s")
    if spec.columns.image or wanted not in choices:
        raise BadDataError(f"For {name}, `dataset.columns` can only set `label`, to {' or '.join(choices)}.")
    return choices[wanted]


def _split(tree: Tree, spec: Dataset, entry: int) -> Split:
    name = tree.name(entry)
    return Splitter.of(spec)(name, Split.TEST if "test" in name.rpartition("/")[2].lower() else Split.TRAIN)


def _read_binary(tree: Tree, spec: Dataset, batches: list[int], name: str) -> Draft:
    level = _level(spec, name)
    start = 2 if level else 1
    stride = start + _SHAPE.size
    draft = Draft("cifar", is_photographs=True)

    def labels_of(entry: int) -> NDArray[np.uint8]:
        if tree.size(entry) % stride or not tree.size(entry):
            raise BadDataError(
                f"Expected {stride}-byte records in {tree.name(entry)}, which has {tree.size(entry):,} bytes."
            )
        return np.frombuffer(tree.read(entry, keep=True), np.uint8)[int(level == "fine") :: stride].copy()

    for entry, labels in zip(batches, in_threads(labels_of, batches, 8), strict=True):
        draft.add_records(
            _split(tree, spec, entry), entry, tree.name(entry), _SHAPE, labels, start=start, stride=stride
        )
    for entry, _ in tree.called(rf"{level}_label_names\.txt" if level else r"batches\.meta\.txt", ".txt"):
        draft.class_names = list(filter(None, map(str.strip, read_lines(tree, entry))))
    return draft


def _read_pickled(tree: Tree, spec: Dataset, batches: list[int], name: str) -> Draft:
    prefix = f"{level}_" if (level := _level(spec, name)) else ""
    draft = Draft("cifar", is_photographs=True)
    repacked = list(in_threads(partial(_repack, tree, f"{prefix}labels"), batches, 4))
    for batch, (entries, labels) in zip(batches, repacked, strict=True):
        entry, split = tree.entries.extend(entries)[-1], _split(tree, spec, batch)
        draft.add_records(split, entry, tree.name(batch), _SHAPE, labels, start=0, stride=_SHAPE.size)
    for entry, _ in list(tree.called(r"(batches\.)?meta", "meta")):
        draft.class_names = [_text(label) for label in _fields(tree, entry).get(f"{prefix}label_names", [])] or None
    return draft


def _repack(tree: Tree, label_key: str, batch: int) -> tuple[Entries, NDArray[Any]]:
    fields, name = _fields(tree, batch), tree.name(batch)
    pixels, labels = fields.get("data"), np.asarray(fields.get(label_key, []))
    if not isinstance(pixels, np.ndarray) or pixels.dtype != np.uint8 or pixels.shape != (*labels.shape, _SHAPE.size):
        found = f"{getattr(pixels, 'shape', 'none')} and {labels.size:,}"
        raise BadDataError(
            f"Expected rows of 3072 bytes as `data` in {name}, and as many `{label_key}`; found {found}."
        )
    packer = Packer(tree, batch)
    packer.add(f"{name}/data", [pixels.tobytes()])
    return packer.finish(), labels


def _fields(tree: Tree, entry: int) -> dict[str, Any]:
    content = load_pickle(tree.name(entry), tree.read(entry))
    return {_text(key): value for key, value in content.items()} if isinstance(content, dict) else {}


def _text(value: object) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else str(value)
