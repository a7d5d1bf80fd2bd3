"""From the paths in a list to the images that they mean."""

import posixpath
import re
import unicodedata
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from oarlock_trainer.data.index.splits import Split, Splitter
from oarlock_trainer.data.storage.origin import UNLISTED
from oarlock_trainer.data.storage.strings import Strings, join
from oarlock_trainer.data.storage.tree import IMAGE_SUFFIXES, Tree

_IMAGE_SUFFIX = re.compile(rf"(?:{'|'.join(map(re.escape, IMAGE_SUFFIXES))})$")
# From the strictest way to join a row to an image, to the loosest. Lists often hold another machine's paths.
_KEYS: tuple[Callable[[str], str], ...] = (
    lambda path: "/".join(path.rsplit("/", 2)[-2:]),
    lambda path: path.rpartition("/")[2],
    lambda path: posixpath.splitext(path.rpartition("/")[2].lower())[0],
    lambda path: _IMAGE_SUFFIX.sub("", path.rpartition("/")[2].lower()),  # a listed stem may have dots of its own
)


def relative_to(list_name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(list_name), path.lstrip("/")))


def find_images(tree: Tree, name: str, split: Split, listed: Strings, images: NDArray[np.int32]) -> NDArray[np.int64]:
    """Each row's entry, or -1. The way of joining that finds the most is used for the whole list."""

    def attempt(
        wanted: Callable[[str], str], offered: Callable[[str], str], pool: NDArray[np.int32]
    ) -> NDArray[np.int64]:
        # macOS stores names decomposed.
        paths = (unicodedata.normalize("NFC", wanted(path)) for path in listed)
        positions = join(paths, (unicodedata.normalize("NFC", offered(tree.name(image))) for image in pool))
        return np.append(pool, -1)[positions].astype(np.int64)

    best = attempt(lambda path: relative_to(name, path), str, images)
    if (best >= 0).all():
        return best
    # Train and validation may both have a 0001.jpg.
    by_words, split = Splitter(), Split.TRAIN if split == Split.UNNAMED else split
    own = images[[by_words(posixpath.dirname(tree.name(image))) == split for image in images]]
    for key in _KEYS:
        for pool in (own, images) if 0 < len(own) < len(images) else (images,):
            if (best >= 0).sum() < min(len(best), len(pool)):
                best = max(best, attempt(key, key, pool), key=lambda found: int((found >= 0).sum()))
    return best


def all_images(tree: Tree) -> NDArray[np.int32]:
    return np.fromiter((entry for entry, _ in tree.ending(*IMAGE_SUFFIXES)), np.int32)


def entries_of(tree: Tree, name: str, split: Split, paths: list[str], images: NDArray[np.int32]) -> list[int]:
    """Empty if the list names no image at all. A row with no image becomes an unreadable sample."""
    listed = Strings()
    for path in paths:
        listed.append(path.replace("\\", "/"))
    found = find_images(tree, name, split, listed, images).tolist()
    if max(found, default=-1) < 0:
        return []
    return [entry_for(tree, name, path, image) for image, path in zip(found, listed, strict=True)]


def entry_for(tree: Tree, list_name: str, path: str, image: int) -> int:
    return image if image >= 0 else tree.entries.add_file(relative_to(list_name, path), 0, UNLISTED)
