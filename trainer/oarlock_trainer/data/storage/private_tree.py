"""A pod's own tree of a cached dataset. What a script adds, renames or deletes there reaches no other job.

Small files are copies, which it may also rewrite. The others are read-only hard links, which take no room.
"""

import errno
import heapq
import os
import secrets
import shutil
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from oarlock._internal import locks
from oarlock._internal.remove_folder import remove_folder
from oarlock.store.base import CHUNK_BYTES
from oarlock_trainer.data.storage.tree import IMAGE_SUFFIXES
from oarlock_trainer.errors import BadDataError

READ_ONLY = 0o444

_MOST_COPIES, _MOST_COPIED_BYTES = 2000, 64 * 2**20
_TREES = "trees"


class PrivateTree:
    """In the pod's scratch folder, which goes with the pod. If no link can reach there, it is beside the cache."""

    def __init__(self, scratch: Path, cache_folder: Path) -> None:
        (trees := cache_folder / _TREES).mkdir(exist_ok=True)
        scratch.mkdir(parents=True, exist_ok=True)
        name = secrets.token_hex(8)
        with locks.take(cache_folder / f"{_TREES}.lock"):
            _remove_abandoned(trees)
            self._lock_path = trees / f"{name}.lock"
            self._lock = locks.take(self._lock_path)
        self.path = scratch / "dataset" if _can_link(self._lock_path, scratch / name) else trees / name
        self.path.mkdir()
        self._folders = {self.path}

    def link(self, source: Path, key: str) -> bool:
        """False if the file has to be copied."""
        target = self._make_room(key)
        try:
            target.hardlink_to(source)
        except OSError:
            return False
        status = target.stat()
        # Root can write to a read-only file, so it shares one with the cache, which checks it, and with no other pod.
        if os.geteuid() == 0 and status.st_nlink > 2:
            target.unlink()
            return False
        if stat.S_IMODE(status.st_mode) != READ_ONLY:
            target.chmod(READ_ONLY)
        return True

    def copy(self, source: Path, key: str) -> None:
        """The copy gets the date that the source has afterwards, which shows a write that came in between."""
        if not os.access(source, os.R_OK):
            source.chmod(READ_ONLY)
        try:
            with source.open("rb") as original, (target := self._make_room(key)).open("xb") as copy:
                shutil.copyfileobj(original, copy, CHUNK_BYTES)
                status = os.fstat(original.fileno())
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            raise BadDataError(
                f"The disk has no room for this pod's copy of {key}. Free some, or wait for the other jobs that use"
                " the dataset, and resume the job."
            ) from None
        os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))

    def remove(self) -> None:
        with suppress(OSError):  # what is left goes with the pod, or when the next tree is made
            remove_folder(self.path)
            self._lock_path.unlink()
        self._lock.close()

    def _make_room(self, key: str) -> Path:
        if (folder := (target := self.path / key).parent) not in self._folders:
            folder.mkdir(parents=True, exist_ok=True)
            self._folders.add(folder)
        return target


def choose_copies(sizes: Mapping[str, int]) -> set[str]:
    """The smallest files, and images last: it is lists, indexes and lock files that scripts rewrite."""
    chosen, room = set(), _MOST_COPIED_BYTES
    for key in heapq.nsmallest(_MOST_COPIES, sizes, key=lambda key: (key.lower().endswith(IMAGE_SUFFIXES), sizes[key])):
        if sizes[key] <= room:
            chosen.add(key)
            room -= sizes[key]
    return chosen


def _can_link(source: Path, target: Path) -> bool:
    with suppress(OSError):
        target.hardlink_to(source)
        target.unlink()
        return True
    return False


def _remove_abandoned(trees: Path) -> None:
    """Those of pods that were killed. A tree's lock dies with its pod."""
    for path in trees.glob("*.lock"):
        with suppress(OSError):
            if not locks.is_held(path):
                remove_folder(path.with_suffix(""))
                path.unlink()
