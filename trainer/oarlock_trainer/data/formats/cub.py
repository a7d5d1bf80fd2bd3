"""As CUB-200 and NABirds keep it: `images.txt` gives each image an id, and other lists its class and split."""

import posixpath

from oarlock.spec.fields.dataset import Dataset
from oarlock_trainer.data.index.draft import Draft
from oarlock_trainer.data.index.splits import Split, Splitter, several_datasets
from oarlock_trainer.data.label_lists.image_paths import all_images, entries_of
from oarlock_trainer.data.parsing.text import read_lines
from oarlock_trainer.data.storage.tree import Tree
from oarlock_trainer.errors import BadDataError

_IMAGES, _LABELS, _NAMES, _SPLITS = "images.txt", "image_class_labels.txt", "classes.txt", "train_test_split.txt"


def read(tree: Tree, spec: Dataset) -> Draft | None:
    found = [tree.name(entry) for entry, _ in tree.called(_LABELS, ".txt")]
    if len(found) > 1:
        raise several_datasets(*found[:2])
    beside = (
        pair for pair in tree.ending(".txt") if found and posixpath.dirname(pair[1]) == posixpath.dirname(found[0])
    )
    files = {posixpath.basename(name).lower(): entry for entry, name in beside}
    if _IMAGES not in files:
        return None
    paths, labels, names, is_train = (_by_id(tree, files.get(name)) for name in (_IMAGES, _LABELS, _NAMES, _SPLITS))
    entries = entries_of(tree, tree.name(files[_IMAGES]), Split.UNNAMED, list(paths.values()), all_images(tree))
    if not entries:
        return None
    draft, splitter = Draft("list", is_declared=True, labels_from=found[0], splits_from=_SPLITS), Splitter.of(spec)
    for key, entry in zip(paths, entries, strict=True):
        if key not in labels or (names and labels[key] not in names):
            raise BadDataError(f"{found[0]} gives no known class for the image with the id {key[:200]}.")
        if is_train and is_train.get(key) not in ("0", "1"):
            raise BadDataError(f"{_SPLITS} gives neither 1 nor 0 for the image with the id {key[:200]}.")
        split = Split.TEST if is_train.get(key) == "0" else Split.TRAIN
        draft.add(splitter(tree.name(entry), split), entry, names.get(labels[key], labels[key]))
    draft.class_names = [name for name in dict.fromkeys(names.values()) if name in draft.label_texts] or None
    return draft


def _by_id(tree: Tree, entry: int | None) -> dict[str, str]:
    rows = (line.split(maxsplit=1) for line in (read_lines(tree, entry) if entry is not None else ()))
    return {row[0]: row[1].strip() for row in rows if len(row) == 2 and row[0] != "#"}
