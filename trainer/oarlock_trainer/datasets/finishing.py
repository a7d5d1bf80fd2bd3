"""Turns a draft into an index: settles splits and classes, holds out validation, and sorts the samples."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oarlock.spec.dataset import Dataset
from oarlock.text import plural
from oarlock_trainer.datasets.classes import (
    class_of,
    lookalikes,
    name_classes,
    numbers_among_words,
    with_other_spellings,
)
from oarlock_trainer.datasets.draft import Draft
from oarlock_trainer.datasets.index import Summary, save_column
from oarlock_trainer.datasets.origin import PACK
from oarlock_trainer.datasets.splits import Split
from oarlock_trainer.datasets.strings import as_unicode
from oarlock_trainer.datasets.tree import Tree
from oarlock_trainer.errors import BadDataError
from oarlock_trainer.randomness import permute

_HOLD_OUT_SEED = 0  # not the job's seed: jobs that differ in it are still scored on the same samples

Mask = NDArray[np.bool_]


def finish(draft: Draft, tree: Tree, spec: Dataset, folder: Path) -> Summary:
    is_train, is_validation = _choose_splits(draft, spec)
    if draft.targets is None:
        classes, labels = _number_labels(draft, tree, is_train, is_validation)
    else:
        classes, labels = list(draft.class_names or _characters(draft, is_train)), np.zeros(len(draft), np.int32)
    if not is_validation.any() and spec.hold_out:
        is_validation = _hold_out(labels, is_train, spec.hold_out)
        is_train &= ~is_validation
        held = plural(int(is_validation.sum()), "sample")
        of = " of each class" * (draft.targets is None)
        draft.notes.append(f"There is no validation split, so {spec.hold_out:.0%}{of} is held out: {held}.")
    columns = _locate(draft, tree) | {"labels": labels}
    if draft.targets is not None:
        counts = np.asarray(draft.labels)
        columns |= {"labels": counts, "target_starts": counts.cumsum(dtype=np.int64) - counts}
        np.save(folder / "targets.npy", np.asarray(draft.targets))
    rows = np.lexsort((columns["offsets"], columns["files"], ~is_validation, ~is_train))
    train, validation = int(is_train.sum()), int(is_validation.sum())
    left_out = len(draft) - train - validation
    if left_out:
        draft.notes.append(f"{plural(left_out, 'sample')} in neither the training nor the validation split: not used.")
    rows = rows[: train + validation]
    for name, values in columns.items():
        save_column(folder, name, values[rows])
    save_column(folder, "names", np.asarray(tree.entries.names.blob))
    save_column(folder, "name_ends", np.asarray(tree.entries.names.ends))
    save_column(folder, "versions", np.asarray(tree.entries.versions))
    is_listed = np.asarray(tree.entries.versions) > PACK
    save_column(folder, "file_sizes", np.asarray(tree.entries.sizes) * is_listed)
    ends = np.zeros(len(tree.entries), np.int64)
    np.maximum.at(ends, columns["files"], (columns["offsets"] + columns["sizes"]) * (is_train | is_validation))
    return Summary(
        root=tree.origin.root,
        format=draft.format,
        classes=list(map(as_unicode, classes)),
        train=train,
        validation=validation,
        bytes=int(columns["sizes"].sum(where=is_train | is_validation)),
        file_bytes=int(ends.sum()),
        has_packs=bool((np.asarray(tree.entries.versions)[ends > 0] == PACK).any()),
        in_containers=2 * int((columns["files"] != columns["entries"]).sum()) > len(draft) or bool(draft.runs),
        records=draft.records,
        is_photographs=draft.is_photographs,
        notes=list(map(as_unicode, draft.notes)),
    )


def _choose_splits(draft: Draft, spec: Dataset) -> tuple[Mask, Mask]:
    splits = np.asarray(draft.splits)
    present = {Split(value) for value in np.unique(splits).tolist()}
    if spec.train and Split.TRAIN not in present:
        raise BadDataError(f"`dataset.train` is {spec.train}, and no sample in {spec.uri} starts with that.")
    if spec.validation and Split.VALIDATION not in present:
        raise BadDataError(f"`dataset.validation` is {spec.validation}, and no sample in {spec.uri} starts with that.")
    train = next((split for split in (Split.TRAIN, Split.UNNAMED) if split in present), None)
    if train is None:
        raise BadDataError(
            f"{spec.uri} holds only validation or test samples: say which to train on in `dataset.train`."
        )
    validation = Split.VALIDATION if Split.VALIDATION in present else Split.TEST
    if validation == Split.TEST and Split.TEST in present:
        draft.notes.append("The test split serves as validation.")
    return splits == train, splits == validation


def _characters(draft: Draft, is_train: Mask) -> list[str]:
    found = np.unique(np.asarray(draft.targets)[is_train.repeat(draft.labels)]).tolist()
    if not found:
        raise BadDataError("All of the training labels are empty.")
    return list(map(chr, found))


def _number_labels(draft: Draft, tree: Tree, is_train: Mask, is_validation: Mask) -> tuple[list[str], NDArray[Any]]:
    texts, written = list(draft.label_texts), np.asarray(draft.labels)
    known = draft.declared.union(np.unique(written[is_train]).tolist())
    names, classes = name_classes([texts[number] for number in known], draft.class_names)
    if len(names) < 2:
        raise BadDataError(f"Expected at least two classes, and found only {names[0]!r}.")
    draft.notes += lookalikes(names) + ([] if draft.class_names else numbers_among_words(names))
    classes = with_other_spellings(classes, texts)
    labels = np.array([class_of(text, classes) for text in texts], np.int32)[written]
    if (strays := np.flatnonzero(is_validation & (labels < 0))).size:
        raise BadDataError(
            f"Expected validation labels among the {len(names):,} training classes ({names[0]} to {names[-1]}),"
            f" and found {texts[written[strays[0]]]!r} for {tree.name(draft.entries[strays[0]])}."
        )
    return names, labels


def _hold_out(labels: NDArray[Any], is_train: Mask, share: float) -> Mask:
    """Takes each class's share, to within one sample, and never its last sample."""
    rows = np.flatnonzero(is_train).astype(np.uint32)
    rows = rows[np.argsort(labels[rows], kind="stable")]
    is_held, start, owed = np.zeros(len(labels), bool), 0, 0.5
    for label, count in enumerate(np.bincount(labels[rows]).tolist()):
        owed += count * share
        if (taken := min(int(owed), count - 1)) > 0:
            is_held[rows[start + permute(np.arange(taken), count, _HOLD_OUT_SEED, label)]] = True
        start, owed = start + count, owed % 1
    return is_held


def _locate(draft: Draft, tree: Tree) -> dict[str, NDArray[Any]]:
    entries = np.asarray(draft.entries)
    offsets, sizes = np.asarray(tree.entries.offsets)[entries], np.asarray(tree.entries.sizes)[entries]
    records = np.zeros(len(draft), np.uint32)
    for run in draft.runs:
        assert draft.records is not None
        rows = slice(run.first_sample, run.first_sample + run.count)
        offsets[rows] += run.start + run.stride * np.arange(run.count)
        sizes[rows], records[rows] = draft.records.size, np.arange(1, run.count + 1)
    files = np.asarray(tree.entries.files)[entries]
    return {"entries": entries, "files": files, "offsets": offsets, "sizes": sizes, "records": records}
