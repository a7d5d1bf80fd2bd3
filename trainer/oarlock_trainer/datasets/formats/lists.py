"""A CSV, TSV or text list of paths and labels. The images lie loose, or in tar shards as SparkNet keeps them."""

import posixpath
import unicodedata
from array import array
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oarlock.spec.dataset import Dataset
from oarlock.text import plural
from oarlock_trainer.datasets.draft import Draft
from oarlock_trainer.datasets.label_list import parse_list
from oarlock_trainer.datasets.origin import UNLISTED
from oarlock_trainer.datasets.splits import Split, Splitter, split_in
from oarlock_trainer.datasets.strings import Strings, join
from oarlock_trainer.datasets.tree import SAMPLE_SUFFIXES, Tree
from oarlock_trainer.errors import BadDataError

LIST_SUFFIXES = (".csv", ".tsv", ".txt")
_MOST_LISTS = 50

# From the strictest way to join a row to an image, to the loosest. Lists often hold another machine's paths.
_KEYS: tuple[Callable[[str], str], ...] = (
    lambda path: "/".join(path.rsplit("/", 2)[-2:]),
    lambda path: path.rpartition("/")[2],
    lambda path: posixpath.splitext(path.rpartition("/")[2].lower())[0],
)


class _Rows(NamedTuple):
    paths: Strings
    labels: "array[int]"
    splits: "array[int]"


def is_list(key: str) -> bool:
    return key.lower().endswith(LIST_SUFFIXES)


def named_lists(spec: Dataset) -> list[str]:
    return [
        key
        for key in (spec.label_file, spec.train, spec.validation)
        if key and (key is spec.label_file or is_list(key))
    ]


def splitter_of(spec: Dataset) -> Splitter:
    """`train` and `validation` are prefixes only if they are not lists."""
    return Splitter(*(None if key and is_list(key) else key for key in (spec.train, spec.validation)))


def relative_to(list_name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(list_name), path.lstrip("/")))


def read(tree: Tree, spec: Dataset) -> Draft | None:
    images = np.fromiter((entry for entry, _ in tree.ending(*SAMPLE_SUFFIXES)), np.int32)
    if tree.is_listed and not images.size:
        return None
    in_shards = bool((np.asarray(tree.entries.files)[images] != images).any())
    draft = Draft("shards with a label list" if in_shards else "label list")
    splitter = splitter_of(spec)
    done: set[Split] = set()
    for entry, split in _find_lists(tree, spec):
        if split in done or (split == Split.UNNAMED and Split.TRAIN in done):
            continue
        rows = _parse(tree, entry, split, spec, draft)
        found = _find_images(tree, entry, rows, images, split) if tree.is_listed else np.full(len(rows.paths), -1)
        if rows.paths and ((found >= 0).any() or not tree.is_listed):
            _add(draft, tree, entry, rows, found, splitter, is_subset=in_shards)
            done.add(split)
        elif tree.name(entry) in named_lists(spec) and split == Split.VALIDATION and done:
            raise BadDataError(f"None of the images that {tree.name(entry)} lists is in {spec.uri}.")
    return draft if done - {Split.VALIDATION, Split.TEST} else None


def _find_lists(tree: Tree, spec: Dataset) -> list[tuple[int, Split]]:
    """The lists that the spec names, and the likeliest for the splits that it does not."""
    given = {spec.label_file: Split.TRAIN, spec.train: Split.TRAIN, spec.validation: Split.VALIDATION}
    named = (
        [(entry, given[name]) for entry, name in enumerate(tree.entries.names) if name in named_lists(spec)]
        if named_lists(spec)
        else []
    )
    settled = {split for _, split in named}
    settled |= {Split.UNNAMED} if Split.TRAIN in settled else set()
    settled |= {Split.TEST} if Split.VALIDATION in settled else set()
    guesses = []
    for entry, name in tree.ending(*LIST_SUFFIXES):
        split = split_in(posixpath.basename(name))
        split = split if split != Split.UNNAMED else split_in(posixpath.basename(posixpath.dirname(name)))
        if split not in settled and name not in named_lists(spec):
            guesses.append((split, name.count("/"), len(name), entry))
    best = [(entry, split) for split, _, _, entry in sorted(guesses, key=lambda guess: guess[1:])[:_MOST_LISTS]]
    return sorted(named + best, key=lambda pair: Split.TRAIN + 0.5 if pair[1] == Split.UNNAMED else pair[1])


def _parse(tree: Tree, entry: int, split: Split, spec: Dataset, draft: Draft) -> _Rows:
    rows = _Rows(Strings(), array("i"), array("b"))
    for row in parse_list(tree.name(entry), tree.read(entry), spec.columns):
        rows.paths.append(row.path)
        rows.labels.append(draft.label(row.label))
        rows.splits.append(
            row.split if row.split != Split.UNNAMED else Split.TRAIN if split == Split.UNNAMED else split
        )
    return rows


def _find_images(tree: Tree, entry: int, rows: _Rows, images: NDArray[np.int32], split: Split) -> NDArray[np.int64]:
    """Each row's entry, or -1. The way of joining that finds the most is used for the whole list."""

    def attempt(
        wanted: Callable[[str], str], offered: Callable[[str], str], pool: NDArray[np.int32]
    ) -> NDArray[np.int64]:
        # macOS stores names decomposed.
        paths = (unicodedata.normalize("NFC", wanted(path)) for path in rows.paths)
        positions = join(paths, (unicodedata.normalize("NFC", offered(tree.name(image))) for image in pool))
        return np.append(pool, -1)[positions].astype(np.int64)

    list_name, by_words = tree.name(entry), Splitter(None, None)
    best = attempt(lambda path: relative_to(list_name, path), str, images)
    if (best >= 0).all():
        return best
    # Train and validation may both have a 0001.jpg.
    own = images[[by_words(posixpath.dirname(tree.name(image))) == split for image in images]]
    for key in _KEYS:
        for pool in (own, images) if 0 < len(own) < len(images) else (images,):
            if (best >= 0).sum() < min(len(best), len(pool)):
                best = max(best, attempt(key, key, pool), key=lambda found: int((found >= 0).sum()))
    return best


def _add(
    draft: Draft, tree: Tree, entry: int, rows: _Rows, found: NDArray[np.int64], splitter: Splitter, *, is_subset: bool
) -> None:
    """A row with no image becomes an unreadable sample, unless shards were chosen from a larger set."""
    list_name, absent = tree.name(entry), 0
    for path, label, split, image in zip(rows.paths, rows.labels, rows.splits, found, strict=True):
        if split == Split.TRAIN:
            draft.declared.add(label)
        if image < 0 and is_subset:
            absent += 1
            continue
        number = int(image) if image >= 0 else tree.entries.add_file(relative_to(list_name, path), 0, UNLISTED)
        draft.entries.append(number)
        draft.labels.append(label)
        draft.splits.append(splitter(tree.name(number), Split(split)))
    if absent:
        draft.notes.append(
            f"{list_name} lists {plural(absent, 'image')} that the chosen archives do not hold: not used."
        )
