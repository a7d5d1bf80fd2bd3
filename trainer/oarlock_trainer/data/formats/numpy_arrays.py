"""Pairs of NumPy arrays, one of images and one of labels, as `.npy` files or inside an `.npz`."""

import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from oarlock.spec.fields.dataset import Columns, Dataset
from oarlock_trainer.data.index.draft import Draft
from oarlock_trainer.data.index.index import Records
from oarlock_trainer.data.index.splits import Split, Splitter, several_datasets, split_in
from oarlock_trainer.data.parsing.npy import read_header
from oarlock_trainer.data.storage.packs import Packer
from oarlock_trainer.data.storage.tree import Tree
from oarlock_trainer.errors import BadDataError

_IMAGE_WORDS = ("x", "images", "image", "imgs", "img", "data", "features", "inputs", "arr_0")
_LABEL_WORDS = ("y", "labels", "label", "targets", "target", "classes", "arr_1")
_CHUNK_VALUES = 2**22


class _Array(NamedTuple):
    entry: int
    name: str
    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    start: int
    is_fortran: bool


def read(tree: Tree, spec: Dataset) -> Draft | None:
    pairs = [(_header(tree, images), _header(tree, labels)) for images, labels in _pairs(tree, spec.columns)]
    if not pairs:
        return None
    draft, splitter = Draft("numpy"), Splitter.of(spec)
    _refuse_collections([images.name for images, _ in pairs if splitter(images.name) == Split.TRAIN])
    shapes = [_records(images) for images, _ in pairs]
    dtype, factors = _common_type(tree, [images for images, _ in pairs], spec)
    for (images, labels), shape in zip(pairs, shapes, strict=True):
        shape.dtype, values = dtype.str, _labels(tree, labels, images)
        entry, start = images.entry, images.start
        if images.dtype != dtype or images.is_fortran:
            entry, start = _repack(tree, images, dtype, factors.get(images.dtype.name, 1)), 0
        draft.add_records(splitter(images.name), entry, images.name, shape, values, start=start, stride=shape.size)
    return draft


def _refuse_collections(training: list[str]) -> None:
    """MedMNIST has an `.npz` for each dataset, with its splits inside. Parts of one dataset differ only in a number."""
    whole = {
        re.sub(r"\d+", "", archive): archive
        for archive, _, member in (name.rpartition("/") for name in training)
        if archive.lower().endswith(".npz") and split_in(member) == Split.TRAIN
    }
    if len(whole) > 1:
        raise several_datasets(*list(whole.values())[:2])


def _pairs(tree: Tree, columns: Columns) -> list[tuple[int, int]]:
    """Names that differ only in the word for images or labels, as `x_train` and `y_train` do."""
    # Kuzushiji has an `.npz` for each array, and only the archive's name says which it is.
    with_two = {name.removesuffix("/arr_1.npy") for _, name in tree.ending(".npz/arr_1.npy")}

    def plain(name: str) -> str:
        if name.endswith(".npz/arr_0.npy") and name.removesuffix("/arr_0.npy") not in with_two:
            name = name.removesuffix(".npz/arr_0.npy") + ".npy"
        return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()

    def by_rest(words: tuple[str, ...]) -> dict[str, int]:
        word = re.compile(rf"(?<![a-z])(?:{'|'.join(map(re.escape, words))})(?![a-z])(?=[^/]*\.npy$)")
        names = ((entry, plain(name)) for entry, name in tree.ending(".npy"))
        return {word.sub("*", name, count=1): entry for entry, name in names if word.search(name)}

    labels = by_rest((columns.label.lower(),) if columns.label else _LABEL_WORDS)
    images = by_rest((columns.image.lower(),) if columns.image else _IMAGE_WORDS) if labels else {}
    return [(entry, labels[rest]) for rest, entry in images.items() if rest in labels]


def _header(tree: Tree, entry: int) -> _Array:
    name, file = tree.name(entry), tree.open(entry)
    try:
        shape, is_fortran, dtype = read_header(file)
    except (ValueError, SyntaxError, EOFError):
        raise BadDataError(f"{name} is not a NumPy array.") from None
    if dtype.kind not in "biufSU":
        raise BadDataError(f"Expected numbers or text in {name}, and found {dtype}, which would need unpickling.")
    if file.tell() + math.prod(shape) * dtype.itemsize > tree.size(entry):
        raise BadDataError(f"{name} is cut short: it does not hold its {shape} values.")
    return _Array(entry, name, shape, dtype, file.tell(), is_fortran)


def _records(images: _Array) -> Records:
    match images.shape[1:] if images.dtype.kind in "biuf" else ():
        case (height, width):
            return Records(height=height, width=width, channels=1)
        case (height, width, 1 | 3 | 4 as channels):
            return Records(height=height, width=width, channels=channels)
        case (1 | 3 | 4 as channels, height, width):
            return Records(height=height, width=width, channels=channels, is_planar=channels > 1)
        case (length,) if length >= 16 and math.isqrt(length) ** 2 == length:
            return Records(height=math.isqrt(length), width=math.isqrt(length), channels=1)
    raise BadDataError(
        f"Expected images in {images.name}, as N x H x W with 1, 3 or 4 channels first or last,"
        f" and found {images.dtype} of shape {images.shape}."
    )


def _labels(tree: Tree, labels: _Array, images: _Array) -> NDArray[Any]:
    values = _load(tree, labels)
    if values.ndim == 2 and values.shape[1] > 1 and values.dtype.kind in "biuf":
        is_one_hot = ((values == 1).sum(1) == 1).all() and ((values != 0).sum(1) == 1).all()
        values = values.argmax(1) if is_one_hot else values
    if values.shape not in (images.shape[:1], (images.shape[0], 1)):
        raise BadDataError(f"Expected {images.shape[0]:,} labels in {labels.name}, one each, and found {labels.shape}.")
    if values.dtype.kind == "f" and not (np.isfinite(values) & (values == values.round())).all():
        raise BadDataError(f"Expected whole numbers as labels in {labels.name}, and found fractions.")
    if values.dtype.kind == "S":
        values = np.char.decode(values, "utf-8", "backslashreplace")
    return values.ravel().astype(str if values.dtype.kind == "U" else np.int64)


def _load(tree: Tree, array: _Array) -> NDArray[Any]:
    values = np.frombuffer(tree.read(array.entry), array.dtype, math.prod(array.shape), array.start)
    return values.reshape(array.shape, order="F" if array.is_fortran else "C")


def _chunks(tree: Tree, array: _Array) -> Iterator[NDArray[Any]]:
    if array.is_fortran:
        yield _load(tree, array).ravel()
        return
    count, size = math.prod(array.shape), array.dtype.itemsize
    for first in range(0, count, _CHUNK_VALUES):
        data = tree.read(array.entry, array.start + first * size, min(_CHUNK_VALUES, count - first) * size)
        yield np.frombuffer(data, array.dtype)


def _common_type(tree: Tree, arrays: list[_Array], spec: Dataset) -> tuple[np.dtype[Any], dict[str, float]]:
    """The type of all splits' records, and by what the values of other types are multiplied to share its scale."""
    deep = [array for array in arrays if array.dtype.name not in ("uint8", "bool")]
    if not deep:
        if spec.pixel_range:
            raise BadDataError(f"`dataset.pixelRange` is for images that are not 8-bit, unlike {arrays[0].name}.")
        return np.dtype(np.uint8), {"bool": 255}
    dtype = np.result_type(*(array.dtype for array in arrays))
    if not (plain := [array for array in arrays if array not in deep]):
        return dtype, {}
    first = next(_chunks(tree, deep[0]), np.zeros(1))
    for white in (1, 255, 65535):
        if first.min() >= 0 and white / 2 < first.max() <= white:
            return dtype, {"uint8": white / 255, "bool": white}
    raise BadDataError(
        f"{plain[0].name} holds {plain[0].dtype}, and {deep[0].name} holds {deep[0].dtype} on another scale."
        " Save them in one type."
    )


def _repack(tree: Tree, images: _Array, dtype: np.dtype[Any], factor: float) -> int:
    packer = Packer(tree, images.entry)
    packer.add(
        f"{images.name}/pixels", ((chunk * float(factor)).astype(dtype).tobytes() for chunk in _chunks(tree, images))
    )
    return tree.entries.extend(packer.finish())[-1]
