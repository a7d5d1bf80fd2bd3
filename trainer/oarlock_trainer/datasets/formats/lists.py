"""A list of paths and labels. The images lie loose, or in tar shards as SparkNet keeps them."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

import numpy as np

from oarlock.spec.dataset import Dataset
from oarlock.text import plural
from oarlock_trainer.datasets.draft import Draft
from oarlock_trainer.datasets.formats import folders
from oarlock_trainer.datasets.joining import entry_for
from oarlock_trainer.datasets.label_list import Row, parse_list
from oarlock_trainer.datasets.listed import Listed, is_for_labels, read_lists
from oarlock_trainer.datasets.splits import Split, Splitter, named_lists
from oarlock_trainer.datasets.tags import as_label, read_tags
from oarlock_trainer.datasets.tree import SAMPLE_SUFFIXES, Tree
from oarlock_trainer.errors import BadDataError

_OR_FOLDERS = " If the folders are the classes, set `format: folders`."


def read(tree: Tree, spec: Dataset) -> Draft | None:
    images = np.fromiter((entry for entry, _ in tree.ending(*SAMPLE_SUFFIXES)), np.int32)
    if tree.is_listed and not images.size:
        return None
    is_open = spec.format == "auto" and not (named_lists(spec) or spec.columns.image or spec.columns.label)
    try:
        usable, faults = read_lists(tree, spec, images, partial(_parse, spec))
    except BadDataError as error:
        raise BadDataError(f"{error}{_OR_FOLDERS * bool(is_open and folders.read(tree, spec))}") from None
    training = next((listed for listed in usable if listed.split in (Split.TRAIN, Split.UNNAMED)), None)
    is_sure = training and (training.split == Split.TRAIN or is_for_labels(training.name))
    by_folders = folders.read(tree, spec) if is_open and not is_sure and (usable or faults) else None
    if training and 2 * len(training.paths) >= len(by_folders or ()):
        in_shards = bool((np.asarray(tree.entries.files)[images] != images).any())
        draft = _from_lists(Draft("shards" if in_shards else "list"), tree, spec, usable)
        if unused := int(np.isin(images, draft.entries, invert=True).sum()):
            draft.notes.append(f"{plural(unused, 'image')} with no row in a list: not used.")
        draft.notes += [f"A list is not used: {fault}" for fault in faults[:1]]
        return draft
    # With no `train/` above them, the folders may be mere batches, and the unclear list may hold the real labels.
    if faults and not (by_folders and Split.TRAIN in by_folders.splits):
        raise BadDataError(faults[0] + _OR_FOLDERS * bool(by_folders))
    for listed in usable:  # Tiny ImageNet has class folders to train on, and one folder and a list to validate on
        if by_folders and listed is not training and listed.split not in by_folders.splits:
            if np.isin(listed.images, by_folders.entries).any() or not by_folders.label_texts.keys() >= {
                *listed.labels
            }:
                by_folders.notes.append(f"{listed.name} does not go with the class folders: not used.")
            else:
                _add(by_folders, tree, listed, Splitter.of(spec))
                by_folders.labels_from += f" and {listed.name}"
    return by_folders


def _parse(spec: Dataset, name: str, text: str) -> Iterable[Row]:
    """An image with several tags may have a row for each."""
    rows = parse_list(name, text, spec.columns, may_be_empty=bool(spec.multi_label))
    if not spec.multi_label:
        return rows
    found = list(rows)
    labels, tags = list({row.label for row in found}), defaultdict[tuple[str, Split], set[str]](set)
    parts = dict(zip(labels, read_tags(labels, is_wanted=True, may_hide_tags=True)[0], strict=True))
    for row in found:
        tags[row.path, row.split].update(parts[row.label])
    return [Row(path, as_label(each), split) for (path, split), each in tags.items()]


def _from_lists(draft: Draft, tree: Tree, spec: Dataset, usable: list[Listed]) -> Draft:
    """A repeated row could be both trained on and held out. Two labels mean a wrong list, a wrong join, or tags."""
    draft.name_sources([listed.name for listed in usable], has_splits=len(usable) > 1 or usable[0].has_own_splits)
    draft.is_declared = draft.format == "shards"
    for listed in usable:
        _add(draft, tree, listed, Splitter.of(spec))
    names = np.fromiter((hash(tree.name(entry)) for entry in draft.entries), np.int64)
    labels, splits, texts = np.asarray(draft.labels), np.asarray(draft.splits), list(draft.label_texts)
    order = np.lexsort((splits, names))
    earlier, later = (rows[names[order[1:]] == names[order[:-1]]] for rows in (order[:-1], order[1:]))
    for at in np.flatnonzero(labels[earlier] != labels[later])[:1]:
        raise BadDataError(
            f"Expected one label for {tree.name(draft.entries[earlier[at]])}, and found {texts[labels[earlier[at]]]!r}"
            f" and {texts[labels[later[at]]]!r}. If an image may have several, set `dataset.multiLabel: true`."
        )
    if shared := int(((splits[earlier] == Split.TRAIN) & (splits[later] != Split.TRAIN)).sum()):
        draft.notes.append(f"The lists put {plural(shared, 'training image')} in another split too.")
    if (repeats := later[splits[earlier] == splits[later]]).size:
        draft.notes.append(f"{plural(len(repeats), 'repeated row')}: not used.")
        draft.entries, draft.labels, draft.splits = (
            array(column.typecode, np.delete(column, repeats).tobytes())
            for column in (draft.entries, draft.labels, draft.splits)
        )
    return draft


def _add(draft: Draft, tree: Tree, listed: Listed, splitter: Splitter) -> None:
    """A row with no image becomes an unreadable sample, unless shards were chosen from a larger set."""
    for path, label, split, image in zip(listed.paths, listed.labels, listed.splits, listed.images, strict=True):
        if split == Split.TRAIN:
            draft.declared.add(draft.label(label))
        if image >= 0 or draft.format != "shards":
            entry = entry_for(tree, listed.name, path, int(image))
            draft.add(splitter(tree.name(entry), Split(split)), entry, label)
    if draft.format == "shards" and (absent := plural(int((listed.images < 0).sum()), "image")) != "0 images":
        draft.notes.append(f"{listed.name} lists {absent} that the chosen archives do not hold: not used.")
