"""A folder for each class, under `train/` and `val/` or with no split. An archive counts as a folder."""

import re
from collections import defaultdict
from collections.abc import Iterable

from oarlock.spec.dataset import Dataset
from oarlock.text import plural
from oarlock_trainer.datasets.archives import ARCHIVE
from oarlock_trainer.datasets.draft import Draft
from oarlock_trainer.datasets.splits import Split, Splitter, split_in
from oarlock_trainer.datasets.tree import IMAGE_SUFFIXES, SAMPLE_SUFFIXES, Tree

_Folder = tuple[str, ...]
_SHARD = re.compile(r"(?:.*[-_.]|shard|part)\d{2,}|0\d{2,}")


def read(tree: Tree, spec: Dataset) -> Draft | None:
    suffixes = IMAGE_SUFFIXES if next(tree.ending(*IMAGE_SUFFIXES), None) else SAMPLE_SUFFIXES
    folders = {name.rpartition("/")[0] for _, name in tree.ending(*suffixes)} - {""}
    places = _place(folders, Splitter.of(spec))
    if len({label for _, label in places.values()}) < 2:
        return None
    draft, loose = Draft("class folders"), 0
    for entry, name in tree.ending(*suffixes):
        if place := places.get(name.rpartition("/")[0]):
            draft.add(place[0], entry, place[1])
        else:
            loose += 1
    if loose:
        draft.notes.append(f"{plural(loose, 'image')} in no class's folder: not used.")
    return draft


def _place(folders: set[str], splitter: Splitter) -> dict[str, tuple[Split, str]]:
    """The split and the class of each folder that has both."""
    paths = _without_shared_start({folder: tuple(folder.split("/")) for folder in folders})
    # A folder names a split only if it holds other folders: `train` alone is a class of vehicles.
    split_folders = {path[0] for path in paths.values() if len(path) > 1 and split_in(path[0]) != Split.UNNAMED}
    groups: dict[Split, dict[str, _Folder]] = defaultdict(dict)
    for folder, path in paths.items():
        depth = next((depth for depth, part in enumerate(path[:-1]) if split_in(part) != Split.UNNAMED), None)
        if depth is not None:
            groups[splitter(f"{folder}/", split_in(path[depth]))][folder] = path[depth + 1 :]
        elif not (split_folders and split_in(path[-1]) != Split.UNNAMED):  # not an unlabelled test set
            groups[splitter(f"{folder}/", Split.UNNAMED)][folder] = path
    places: dict[str, tuple[Split, str]] = {}
    for split, group in groups.items():
        unpacked = {folder: _without_archives(path) for folder, path in group.items()}
        labels = {folder: path[0] for folder, path in _without_shared_start(unpacked).items()}
        if not _are_shards(labels.values()):
            places |= {folder: (split, ARCHIVE.sub("", label)) for folder, label in labels.items()}
    return places


def _without_shared_start(paths: dict[str, _Folder]) -> dict[str, _Folder]:
    """Drops the wrappers that hold everything. Their own images belong to no class."""
    while len({path[0] for path in paths.values()}) == 1:
        deeper = {folder: path[1:] for folder, path in paths.items() if len(path) > 1}
        if not deeper:
            break
        paths = deeper
    return paths


def _without_archives(path: _Folder) -> _Folder:
    """`cats.zip` is a class if it holds images, and only a wrapper if it holds folders."""
    return (*(part for part in path[:-1] if not ARCHIVE.search(part)), path[-1])


def _are_shards(labels: Iterable[str]) -> bool:
    return all(ARCHIVE.search(label) and _SHARD.fullmatch(ARCHIVE.sub("", label)) for label in labels)
