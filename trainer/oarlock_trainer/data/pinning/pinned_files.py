"""Reads the files that a job has pinned, and accepts one with a new date, ETag or place if its bytes are the same.

A file is compared when it is read, and only if its version is new. So an ordinary restart lists and hashes nothing.
"""

import hashlib
import os
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oarlock._internal import locks
from oarlock.store import Content, StoreError, StoreUnavailableError
from oarlock.wire.base import Wire
from oarlock_trainer.data.pinning import checksums
from oarlock_trainer.data.pinning.checksums import NO_CHECKSUM, checksum_of, read_in_chunks
from oarlock_trainer.data.storage.origin import UNLISTED, File, Origin, UnreadableError, version_number
from oarlock_trainer.data.storage.strings import Strings, as_unicode
from oarlock_trainer.errors import BadDataError
from oarlock_trainer.runtime.input_records import read_record, write_record

PLACE_FILE, CHECKSUMS_FILE, SIZES_FILE = "place.json", "checksums.npy", "file_sizes.npy"

_WITNESSES = 16


class Place(Wire):
    """Where a job's pinned files are."""

    job_id: str
    fingerprint: str
    uri: str
    root: str
    """The folder that the files' names count from."""
    first_root: str
    """Where they were when they were pinned."""

    @property
    def has_moved(self) -> bool:
        return self.root != self.first_root

    def refusal(self, name: str, complaint: str) -> BadDataError:
        return BadDataError(
            f"The dataset {self.uri} is not what the job began with: {as_unicode(name)} {complaint}. Put the"
            f" original data there, or run `oarlock resume {self.job_id} --set dataset=PLACE` with a place that has"
            f" it. To train on other data, submit a new job with `initFrom: {self.job_id}`."
        )


class PinnedFiles:
    """Columns in a folder that a pod's processes share. An index has them too, among its members and packs."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.names = Strings(self._column("names.npy"), self._column("name_ends.npy"))
        self.versions = self._column("versions.npy")
        self.sizes = self._column(SIZES_FILE) if (folder / SIZES_FILE).exists() else None

    @cached_property
    def checksums(self) -> NDArray[Any]:
        return self._column(CHECKSUMS_FILE)

    def file(self, number: int) -> File:
        return File(self.names[number], int(self.versions[number]), number)

    def has_other_size(self, file: File, size: int) -> bool:
        return self.sizes is not None and file.version != UNLISTED and int(self.sizes[file.number]) != size

    def _column(self, name: str) -> NDArray[Any]:
        return np.asarray(np.load(self.folder / name, mmap_mode="r"))


def read_place(folder: Path) -> Place | None:
    """None unless a job has pinned the folder's files."""
    path = folder / PLACE_FILE
    return Place.model_validate_json(path.read_bytes()) if path.exists() else None


class PinnedOrigin(Origin):
    def __init__(self, files: PinnedFiles, place: Place, storage: str, *, as_of: float | None = None) -> None:
        """`storage` is the prefix of the files' index."""
        super().__init__(place.root, storage, as_of=as_of)
        self._files, self._place, self._storage = files, place, storage
        self._here, self._first = Origin(place.root), Origin(place.first_root, as_of=as_of)
        self._compare_once = lru_cache(maxsize=4096)(self._compare_for_all_readers)

    def check(self, file: File, content: Content, start: int) -> None:
        if self.has_version(file, content) and not (file.version == UNLISTED and self._place.has_moved):
            return
        checksum, version = int(self._files.checksums[file.number]), version_number(content.version)
        if checksum == version or (checksum and not start and checksum == checksum_of([content.data])):
            return
        is_whole = not start and not self._files.has_other_size(file, len(content.data))
        if (self.has_same_bytes if is_whole else self._compare_once)(file, version):
            return
        if self._place.has_moved:
            raise self._place.refusal(file.key, self.complaint(file))
        super().check(file, content, start)

    def complaint(self, file: File) -> str:
        if self._files.checksums[file.number] == NO_CHECKSUM:
            return "may have changed: it has a new date, and the job has no checksum of it"
        return "has changed"

    def has_same_bytes(self, file: File, version: int) -> bool:
        """Whether the file, which now has this version, is the one that was pinned."""
        now = File(file.key, version)
        try:
            if self._files.checksums[file.number] != NO_CHECKSUM:
                return self._has_checksum(now, int(self._files.checksums[file.number])) or self._equals_first(file, now)
            if version == file.version or (self._was_copied_whole and self._has_size(file, now)):
                return True
            return self._equals_first(file, now)
        except UnreadableError:
            return False

    def version_now(self, file: File) -> int:
        return version_number(self._here.fetch(file, 0, 1).version)

    def _compare_for_all_readers(self, file: File, version: int) -> bool:
        """Of a file that holds many samples. It is read whole once, and not by each worker, pod and attempt."""
        place = hashlib.sha256(os.fsencode(self.root)).hexdigest()[:16]
        name = f"same-{place}-{file.number}-{version}"
        if self._files.checksums[file.number] == NO_CHECKSUM:
            return self.has_same_bytes(file, version)
        with locks.take(self._files.folder / f"{file.number}.lock"):
            if read_record([self._storage], name) is None:
                if not self.has_same_bytes(file, version):
                    return False
                write_record(self._storage, name, b"same")
        return True

    def _has_checksum(self, now: File, checksum: int) -> bool:
        tries = checksums.PART_MEBIBYTES if self._first.is_remote else [()]
        return now.version == checksum or any(
            checksum in checksums.etags_of(read_in_chunks(self._here, now), parts) for parts in tries
        )

    def _has_size(self, file: File, now: File) -> bool:
        if file.version == UNLISTED or self._files.sizes is None:
            return file.version == UNLISTED
        size = int(self._files.sizes[file.number])
        return len(self._here.read(now, max(0, size - 1), 2)) == min(size, 1)

    def _equals_first(self, file: File, now: File) -> bool:
        """Not every ETag can be computed, as under KMS. Then only the original can tell, while it is there."""
        if not self._place.has_moved:
            return False
        try:
            first = checksum_of(read_in_chunks(self._first, file))
        except StoreUnavailableError:
            raise
        except StoreError:
            return False
        return first == checksum_of(read_in_chunks(self._here, now))

    @cached_property
    def _was_copied_whole(self) -> bool:
        """Whether a spread of the files with checksums are all new and yet the same. Then a new date is no edit."""
        known = np.flatnonzero(self._files.checksums)
        if len(known) < _WITNESSES // 2:
            return False
        witnesses = np.unique(known[np.arange(_WITNESSES) * len(known) // _WITNESSES]).tolist()
        return all(self._is_copy(self._files.file(number)) for number in witnesses)

    def _is_copy(self, file: File) -> bool:
        try:
            content = self._here.fetch(file, 0, 1)
        except UnreadableError:
            return False
        if not self._place.has_moved and self.has_version(file, content):
            return False
        is_same = self._compare_once(file, version_number(content.version))
        if self._place.has_moved and not is_same:
            raise self._place.refusal(file.key, "has changed")
        return is_same
