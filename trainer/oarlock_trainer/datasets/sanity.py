"""Refuses a reading of a dataset that is more likely a misreading. `dataset.accept` says that it is meant."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oarlock.spec.dataset import Dataset
from oarlock.text import plural
from oarlock_trainer.datasets.draft import Draft
from oarlock_trainer.datasets.splits import Split, Splitter, named_lists
from oarlock_trainer.datasets.strings import join
from oarlock_trainer.datasets.tree import IMAGE_SUFFIXES, Tree
from oarlock_trainer.errors import BadDataError

_LEAST_CLASSES, _CLASSES_PER_SAMPLE = 10, 0.7
_FEW_SAMPLES, _LEAST_VALIDATION_SHARE = 100, 0.01
_LEAST_UNUSED, _MOST_UNUSED_SHARE = 10, 0.25
_LEAST_MASKS, _MOST_MASK_SHARE = 3, 0.1
_MASK = r"masks?|seg|segmentations?|gt|ground[-_ ]?truths?|labels?|annotations?|trimaps?"
_MASK_FOLDER = re.compile(rf"(?<![^/])({_MASK})/", re.IGNORECASE)
_IMAGE_FOLDER = re.compile(r"(?<![^/])(images?|imgs?|jpegimages|photos?)/", re.IGNORECASE)
_MASK_ENDING = re.compile(rf"[-_. ]({_MASK})([-_]\d+)?$", re.IGNORECASE)
_UNLABELLED = re.compile(r"unlabell?ed|(?<![a-z])(pred|predict|inference)(?![a-z])", re.IGNORECASE)


def check(draft: Draft, tree: Tree, spec: Dataset, splits: NDArray[Any], classes: list[str]) -> None:
    """`splits` are the final ones, before any sample is held out."""
    doubts = {
        "masks": _masks(draft, tree, splits),
        "manyClasses": _many_classes(draft, splits, classes),
        "unusedFiles": _unused_files(draft, tree, spec, splits),
        "smallValidation": _small_validation(spec, splits),
    }
    for name, doubt in doubts.items():
        if name not in spec.accept and (message := next(doubt, None)):
            raise BadDataError(f"{message} If it is meant, set `dataset.accept: [{', '.join([*spec.accept, name])}]`.")


def _many_classes(draft: Draft, splits: NDArray[Any], classes: list[str]) -> Iterator[str]:
    samples = int((splits == Split.TRAIN).sum())
    if draft.targets is not None or draft.class_names:
        return
    found = len(np.unique(np.asarray(draft.labels)[splits == Split.TRAIN]))
    if min(found, len(classes)) >= max(_LEAST_CLASSES, _CLASSES_PER_SAMPLE * samples):
        yield (
            f"{plural(samples, 'training sample')} have {found:,} classes, such as {classes[0][:200]!r} and"
            f" {classes[-1][:200]!r}, from {draft.labels_from}. These may be ids or captions: name the right column in"
            " `dataset.columns.label`, or the right list in `dataset.labelFile`, or set `dataset.format: folders`."
        )


def _small_validation(spec: Dataset, splits: NDArray[Any]) -> Iterator[str]:
    train, validation, test = (int((splits == split).sum()) for split in (Split.TRAIN, Split.VALIDATION, Split.TEST))
    if not spec.validation and 0 < validation < min(_FEW_SAMPLES, _LEAST_VALIDATION_SHARE * train):
        instead = f"use the {test:,} test samples" if test > validation else "hold some of the training samples out"
        yield (
            f"The validation split has only {plural(validation, 'sample')}, beside {train:,} for training, so its"
            f" scores would be noise. Name another in `dataset.validation`, or name its files in `dataset.exclude`"
            f" to {instead}."
        )


def _unused_files(draft: Draft, tree: Tree, spec: Dataset, splits: NDArray[Any]) -> Iterator[str]:
    """A test set with no labels is usual, and so are more images than a declaration or the job file names."""
    if draft.is_declared or spec.train or named_lists(spec) or draft.records:
        return
    is_used = np.zeros(len(tree.entries), bool)
    is_used[np.asarray(draft.entries)[splits <= Split.TEST]] = True
    others, splitter = (name for entry, name in tree.ending(*IMAGE_SUFFIXES) if not is_used[entry]), Splitter.of(spec)
    unused = [
        name
        for name in others
        if splitter(name) not in (Split.TEST, Split.LEFT_OUT)
        and not (_UNLABELLED.search(posixpath.dirname(name)) or _is_mask(name))
    ]
    if len(unused) >= max(_LEAST_UNUSED, _MOST_UNUSED_SHARE * (total := len(unused) + int(is_used.sum()))):
        folder = Counter(map(posixpath.dirname, unused)).most_common(1)[0][0]
        example = next(name for name in unused if posixpath.dirname(name) == folder)
        yield (
            f"{len(unused):,} of the {total:,} images would not be used, such as {example}: they are in no split, or"
            f" have no label in {draft.labels_from}. Say what to train on in `dataset.train` or `dataset.labelFile`,"
            " or name those files in `dataset.exclude`."
        )


def _masks(draft: Draft, tree: Tree, splits: NDArray[Any]) -> Iterator[str]:
    """Samples with one name but for a suffix, an ending such as `_mask`, or a folder such as `masks/`."""
    if draft.format != "folders":
        return
    entries = np.asarray(draft.entries)[splits <= Split.TEST]
    keys = np.fromiter((hash(_without_kind(tree.name(entry))) for entry in entries), np.int64)
    _, groups, counts = np.unique(keys, return_inverse=True, return_counts=True)
    names = [tree.name(entry) for entry in entries[counts[groups] > 1]]
    masks = [name for name in names if _is_mask(name)] or [name for name in names if not _is_jpeg(name)]
    photographs = sorted(set(names).difference(masks))
    twins = join(map(_without_kind, masks), map(_without_kind, photographs))
    if (twins >= 0).sum() >= max(_LEAST_MASKS, _MOST_MASK_SHARE * len(entries)):
        mask = masks[at := int((twins >= 0).argmax())]
        stem, suffix = posixpath.splitext(mask)
        ending, folder = _MASK_ENDING.search(stem), _MASK_FOLDER.search(mask)
        pattern = f"*{ending[0][0]}{ending[1]}*" if ending else folder[0] if folder else f"*{suffix}"
        yield (
            f"{plural(int((twins >= 0).sum()), 'image')} may be masks or copies of others, as {mask} is of"
            f" {photographs[twins[at]]}. To leave them out, set `dataset.exclude: ['{pattern}']`."
        )


def _is_mask(name: str) -> bool:
    return bool(_MASK_FOLDER.search(name) or _MASK_ENDING.search(posixpath.splitext(name)[0]))


def _is_jpeg(name: str) -> bool:
    return name.lower().endswith((".jpg", ".jpeg"))


def _without_kind(name: str) -> str:
    path = _MASK_ENDING.sub("", posixpath.splitext(name)[0])
    return _MASK_FOLDER.sub("", _IMAGE_FOLDER.sub("", path))
