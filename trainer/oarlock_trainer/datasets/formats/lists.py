"""A CSV, TSV or text list of paths and labels. The images lie loose, or in tar shards as SparkNet keeps them."""

import posixpath
import re
from array import array
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oarlock.spec.dataset import Dataset
from oarlock.text import plural
from oarlock_trainer.datasets.draft import Draft
from oarlock_trainer.datasets.formats import folders
from oarlock_trainer.datasets.joining import find_images, relative_to
from oarlock_trainer.datasets.label_list import WORKBOOK_STARTS, decode_text, not_text, parse_list, split_lines
from oarlock_trainer.datasets.origin import UNLISTED
from oarlock_trainer.datasets.splits import LIST_SUFFIXES, Split, Splitter, named_lists, named_splits, split_in
from oarlock_trainer.datasets.strings import Strings
from oarlock_trainer.datasets.tree import SAMPLE_SUFFIXES, Tree
from oarlock_trainer.errors import BadDataError

_MOST_LISTS = 50
_NEVER_LABELS = re.compile(r"readme|licen[cs]e|submission", re.IGNORECASE)
_LIKE_A_LIST = re.compile(r"label|annot|train|\bgt\b|\.[ct]sv$", re.IGNORECASE)
_TRAINING = (Split.TRAIN, Split.UNNAMED)


class _List(NamedTuple):
    name: str
    split: Split
    """By the spec, or by the list's name."""
    paths: Strings
    labels: "array[int]"
    splits: "array[int]"
    images: NDArray[np.int64]
    """Each row's entry, or -1."""


def read(tree: Tree, spec: Dataset) -> Draft | None:
    images = np.fromiter((entry for entry, _ in tree.ending(*SAMPLE_SUFFIXES)), np.int32)
    if tree.is_listed and not images.size:
        return None
    in_shards = bool((np.asarray(tree.entries.files)[images] != images).any())
    draft = Draft("shards" if in_shards else "list")
    usable, faults = _read_lists(tree, spec, images, draft)
    training = next((listed for listed in usable if listed.split in _TRAINING), None)
    is_open = spec.format == "auto" and not (named_lists(spec) or spec.columns.image or spec.columns.label)
    is_doubtful = training.split == Split.UNNAMED if training else bool(usable or faults)
    by_folders = folders.read(tree, spec) if is_open and is_doubtful else None
    if training and (2 * len(training.paths) >= len(by_folders or ()) or _says_labels(training.name)):
        for listed in usable:
            _add(draft, tree, listed, Splitter.of(spec), is_subset=in_shards)
        _drop_repeats(draft, tree)
        if unused := int(np.isin(images, draft.entries, invert=True).sum()):
            draft.notes.append(f"{plural(unused, 'image')} with no row in a list: not used.")
        if by_folders:
            draft.notes.append(f"Labels come from {training.name}. For the folders' names, set `format: folders`.")
        draft.notes += [f"A list is not used: {fault}" for fault in faults[:1]]
        return draft
    # With no `train/` above them, the folders may be mere batches, and the unclear list may hold the real labels.
    if faults and not (by_folders and Split.TRAIN in by_folders.splits):
        raise BadDataError(faults[0] + " If the folders are the classes, set `format: folders`." * bool(by_folders))
    if by_folders:
        _add_validation(by_folders, tree, usable, list(draft.label_texts))
        if training or faults:
            by_folders.notes.append("Labels come from the folders' names. To use a list, set `dataset.labelFile`.")
    return by_folders


def _says_labels(name: str) -> bool:
    return "label" in posixpath.basename(name).lower()


def _read_lists(tree: Tree, spec: Dataset, images: NDArray[np.int32], draft: Draft) -> tuple[list[_List], list[str]]:
    """The first list for each split that names any image, and what is wrong with files that may be no lists at all."""
    usable: dict[Split, _List] = {}
    faults = []
    for entry, split in find_lists(tree, spec):
        name, role = tree.name(entry), Split.TRAIN if split in _TRAINING else split
        if role in usable:
            continue
        try:
            listed = _parse(tree, entry, split, spec, draft)
        except BadDataError as error:
            is_needed = split in (Split.TRAIN, Split.VALIDATION) or (split == Split.UNNAMED and _says_labels(name))
            if is_needed:
                raise
            faults.append(str(error))
            continue
        if listed.paths and tree.is_listed:
            listed = listed._replace(images=find_images(tree, name, split, listed.paths, images))
        if listed.paths and ((listed.images >= 0).any() or not tree.is_listed):
            usable[role] = listed
        elif name in named_lists(spec) and split == Split.VALIDATION and usable:
            raise BadDataError(f"None of the images that {name} lists is in {spec.uri}.")
    return list(usable.values()), faults


def find_lists(tree: Tree, spec: Dataset) -> list[tuple[int, Split]]:
    """The lists that the spec names, and the likeliest for the splits that it does not. Training lists come first."""
    given = dict.fromkeys(named_lists(spec), Split.TRAIN)
    given |= {name: split for split, name in named_splits(spec).items() if name in given}
    named = [(entry, given[name]) for entry, name in enumerate(tree.entries.names if given else ()) if name in given]
    settled = {split for _, split in named}
    settled |= {Split.UNNAMED} if Split.TRAIN in settled else set()
    guesses = []
    for entry, name in tree.ending(*LIST_SUFFIXES):
        folder, base = posixpath.split(name)
        split = split_in(base) if split_in(base) != Split.UNNAMED else split_in(posixpath.basename(folder))
        if split not in settled and name not in given and not _NEVER_LABELS.search(base):
            guesses.append((name.count("/"), not _says_labels(name), len(name), entry, split))
    best = [(entry, split) for *_, entry, split in sorted(guesses)[:_MOST_LISTS]]
    order = (*_TRAINING, Split.VALIDATION, Split.TEST)
    return sorted(named + best, key=lambda pair: order.index(pair[1]))


def why_no_list(tree: Tree, spec: Dataset) -> str | None:
    """For a dataset with no samples: what is in the file that was most likely meant as its list."""
    workbooks = [name for _, name in tree.ending(".xlsx", ".xlsm", ".xls", ".ods", ".numbers")]
    for entry, _ in find_lists(tree, spec):
        if (name := tree.name(entry)) in named_lists(spec) or _LIKE_A_LIST.search(posixpath.basename(name)):
            if (start := tree.read(entry, 0, 4096)).startswith(WORKBOOK_STARTS):
                return not_text(name)
            if not (lines := [repr(line[:200]) for line in split_lines(decode_text(start)) if line.strip()]):
                return f"{name} is empty."
            return (
                f"Expected rows such as `a.jpg,cat` in {name}, with the path of an image here and its label in two"
                f" columns. It starts with {' and '.join(lines[:2])}."
            )
    return not_text(workbooks[0]) if workbooks else None


def _parse(tree: Tree, entry: int, split: Split, spec: Dataset, draft: Draft) -> _List:
    name, paths, labels, splits = tree.name(entry), Strings(), array("i"), array("b")
    for row in parse_list(name, tree.read(entry), spec.columns):
        paths.append(row.path)
        labels.append(draft.label(row.label))
        splits.append(split if row.split == Split.UNNAMED else row.split)
    if set(splits) == {Split.UNNAMED} or (name == spec.label_file and split_in(name) == Split.UNNAMED):
        splits = splits_by_folder(paths, splits)
    splits = array("b", (Split.TRAIN if each == Split.UNNAMED else each for each in splits))
    return _List(name, split, paths, labels, splits, np.full(len(paths), -1))


def splits_by_folder(paths: Iterable[str], otherwise: "array[int]") -> "array[int]":
    """One list for everything may leave the splits to `train/` and `val/` in its paths."""
    shared = posixpath.commonprefix([min(paths, default=""), max(paths, default="")]).count("/")  # such as /home/dev/

    def outermost(path: str) -> Split:
        named = (split for split in map(split_in, path.split("/")[shared:-1]) if split != Split.UNNAMED)
        return next(named, Split.UNNAMED)

    splits = array("b", map(outermost, paths))
    is_divided = Split.TRAIN in splits and Split.UNNAMED not in splits and len(set(otherwise)) == 1
    return splits if is_divided else otherwise


def _add(draft: Draft, tree: Tree, listed: _List, splitter: Splitter, *, is_subset: bool) -> None:
    """A row with no image becomes an unreadable sample, unless shards were chosen from a larger set."""
    absent = 0
    for path, label, split, image in zip(listed.paths, listed.labels, listed.splits, listed.images, strict=True):
        if split == Split.TRAIN:
            draft.declared.add(label)
        if image < 0 and is_subset:
            absent += 1
            continue
        number = int(image) if image >= 0 else tree.entries.add_file(relative_to(listed.name, path), 0, UNLISTED)
        draft.entries.append(number)
        draft.labels.append(label)
        draft.splits.append(splitter(tree.name(number), Split(split)))
    if absent:
        draft.notes.append(
            f"{listed.name} lists {plural(absent, 'image')} that the chosen archives do not hold: not used."
        )


def _drop_repeats(draft: Draft, tree: Tree) -> None:
    """A repeated row could be both trained on and held out. Two labels mean a wrong list, or a wrong join."""
    names = np.fromiter((hash(tree.name(entry)) for entry in draft.entries), np.int64)
    labels, splits, texts = np.asarray(draft.labels), np.asarray(draft.splits), list(draft.label_texts)
    order = np.lexsort((splits, names))
    is_repeat = names[order[1:]] == names[order[:-1]]
    earlier, later = order[:-1][is_repeat], order[1:][is_repeat]
    if (clashes := np.flatnonzero(labels[earlier] != labels[later])).size:
        first, second = earlier[clashes[0]], later[clashes[0]]
        raise BadDataError(
            f"Expected one label for {tree.name(draft.entries[first])},"
            f" and found {texts[labels[first]]!r} and {texts[labels[second]]!r}."
        )
    if shared := int(((splits[earlier] == Split.TRAIN) & (splits[later] != Split.TRAIN)).sum()):
        draft.notes.append(f"The lists put {plural(shared, 'training image')} in another split too.")
    if (repeats := later[splits[earlier] == splits[later]]).size:
        draft.notes.append(f"{plural(len(repeats), 'repeated row')}: not used.")
        draft.entries, draft.labels, draft.splits = (
            array(column.typecode, np.delete(column, repeats).tobytes())
            for column in (draft.entries, draft.labels, draft.splits)
        )


def _add_validation(draft: Draft, tree: Tree, usable: list[_List], texts: list[str]) -> None:
    """Tiny ImageNet has class folders to train on, and one folder and a list to validate on."""
    for listed in usable:
        if listed.split in _TRAINING or listed.split in draft.splits:
            continue
        is_apart = not np.isin(listed.images, draft.entries).any()
        if not is_apart or any(texts[label] not in draft.label_texts for label in set(listed.labels)):
            draft.notes.append(f"{listed.name} does not go with the class folders: not used.")
            continue
        labels = array("i", (draft.label_texts[texts[label]] for label in listed.labels))
        _add(draft, tree, listed._replace(labels=labels), Splitter(), is_subset=False)
        draft.notes.append(f"{listed.name} labels {plural(len(labels), 'image')} outside the class folders.")
