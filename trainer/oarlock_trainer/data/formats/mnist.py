"""Big-endian idx files, as MNIST and its relatives come. Gzipped ones have been unpacked by now."""

import math
import re
import struct

import numpy as np

from oarlock.spec.fields.dataset import Dataset
from oarlock_trainer.data.index.draft import Draft
from oarlock_trainer.data.index.index import Records
from oarlock_trainer.data.index.splits import Split, Splitter, several_datasets
from oarlock_trainer.data.storage.tree import Tree
from oarlock_trainer.errors import BadDataError

_NAME = r"(.*?)[-_.]?(images|labels)[-._]idx[13][-._]ubyte"
_COMPARED_BYTES = 4096


def read(tree: Tree, spec: Dataset) -> Draft | None:
    draft, splitter = Draft("mnist"), Splitter.of(spec)
    files = _files(tree, splitter)
    gzipped = {
        (match[1], match[2])
        for entry, match in tree.called(rf"{_NAME}\.gz", "ubyte.gz")
        if splitter.needs(tree.name(entry))
    }
    if not files or gzipped - files.keys():
        return None
    for stem in sorted({stem for stem, _ in files}):
        if not {(stem, "images"), (stem, "labels")} <= files.keys():
            there = files.get((stem, "images"), files.get((stem, "labels"), 0))
            raise BadDataError(f"Expected a file of images and a file of labels, and found only {tree.name(there)}.")
        images, labels = files[stem, "images"], files[stem, "labels"]
        (count, height, width), (label_count,) = _shape(tree, images, 3), _shape(tree, labels, 1)
        if count != label_count:
            raise BadDataError(f"Expected {count:,} labels in {tree.name(labels)}, and found {label_count:,}.")
        values = np.frombuffer(tree.read(labels, 8, count), np.uint8)
        name = tree.name(images)
        shape = Records(height=height, width=width, channels=1)
        if "emnist" in re.split(r"[^a-z]", stem.lower()):  # it is published column by column
            shape = Records(height=width, width=height, channels=1, is_transposed=True)
        draft.add_records(splitter(name), images, name, shape, values, start=16, stride=shape.size)
    return draft


def _files(tree: Tree, splitter: Splitter) -> dict[tuple[str, str], int]:
    """By stem and kind. One file may be there twice, gzipped and not, but two datasets must not be mixed."""
    files: dict[tuple[str, str], int] = {}
    first: dict[tuple[Split, str], int] = {}
    for entry, match in tree.called(_NAME, "ubyte"):
        if (split := splitter(tree.name(entry))) == Split.LEFT_OUT:
            continue
        other = first.setdefault((split, match[2]), entry)
        if other == entry:
            files[match[1], match[2]] = entry
        elif tree.read(other, 0, _COMPARED_BYTES) != tree.read(entry, 0, _COMPARED_BYTES):
            raise several_datasets(tree.name(other), tree.name(entry))
    return files


def _shape(tree: Tree, entry: int, dimensions: int) -> tuple[int, ...]:
    header = tree.read(entry, 0, 4 + 4 * dimensions)
    if len(header) < 4 + 4 * dimensions or header[:4] != bytes([0, 0, 8, dimensions]):
        raise BadDataError(f"{tree.name(entry)} is not an idx file of bytes in {dimensions} dimensions.")
    shape = struct.unpack(f">{dimensions}I", header[4:])
    if (expected := len(header) + math.prod(shape)) > tree.size(entry):
        raise BadDataError(f"{tree.name(entry)} is cut short: expected {expected:,} bytes, found {tree.size(entry):,}.")
    return shape
