"""Pins a job's files as an attempt starts: records their checksums, and compares a dataset that is in a new place."""

import io
import os
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oarlock._internal.atomic_files import write_whole
from oarlock._internal.formatting import plural, size
from oarlock.store import StoreError, StoreUnavailableError
from oarlock.wire.plan import Plan
from oarlock_trainer.data.pinning import checksums
from oarlock_trainer.data.pinning.checksums import (
    NO_CHECKSUM,
    checksum_of,
    for_each_file,
    read_in_chunks,
    within_budget,
)
from oarlock_trainer.data.pinning.pinned_files import CHECKSUMS_FILE, PLACE_FILE, PinnedFiles, PinnedOrigin, Place
from oarlock_trainer.data.storage.origin import PACK, UNLISTED, Origin, UnreadableError, version_number
from oarlock_trainer.data.storage.strings import join
from oarlock_trainer.data.storage.tree import Entries
from oarlock_trainer.runtime.activity import activity
from oarlock_trainer.runtime.channel import say
from oarlock_trainer.runtime.input_records import read_record, write_record

_MOST_LISTED = 20_000
_MOST_DOWNLOADS = 2000
_QUICK_FILES, _QUICK_BYTES = 20_000, 2**30


@dataclass
class Pinning:
    plan: Plan
    files: PinnedFiles
    place: Place
    samples_files: NDArray[Any] | None = None
    """Of an index whose images were never listed: the file of each sample."""

    def __post_init__(self) -> None:
        self._storage = f"{self.plan.index_storage}/{self.place.fingerprint}"
        self._as_of = self.plan.pin.as_of if self.plan.pin else None
        self._listed = np.flatnonzero(self.files.versions > PACK)
        used = np.unique(self.samples_files) if self.samples_files is not None else np.empty(0, np.int64)
        self._unlisted = used[self.files.versions[used] == UNLISTED].astype(np.int64)

    def load_checksums(self) -> None:
        """Those that follow from the index alone are stored beside it, for all jobs. Others are this job's own."""
        name = f"checksums-{self.place.fingerprint}.npy"
        is_in_s3, is_shared = self.place.first_root.startswith("s3://"), not len(self._unlisted)
        if is_in_s3 and is_shared:
            content: bytes | None = _as_npy(self._etags())
        elif not (is_shared and (content := read_record([self._storage], name))):
            content, is_shared = read_record([self.plan.storage, *self.plan.earlier_storage], name), False
            if content is None:
                values, is_shared = (self._etags(), False) if is_in_s3 else self._read_checksums()
                content = _as_npy(values)
            write_record(self._storage if is_shared else self.plan.storage, name, content)
        assert content is not None
        write_whole(self.files.folder / CHECKSUMS_FILE, content)

    def finish(self, record: str) -> None:
        content = self.place.model_dump_json().encode()
        write_record(self.plan.storage, record, content)
        write_whole(self.files.folder / PLACE_FILE, content)

    def compare_listing(self, entries: Entries, *, is_new_place: bool) -> None:
        """Names and sizes, and as many files' bytes as the budget allows. Others are compared when they are read."""
        files, listed = self.files, self._listed
        found = join((files.names[number] for number in listed.tolist()), entries.names)
        for number in listed[found < 0][:1].tolist():
            raise self.place.refusal(files.names[number], "is missing")
        for entry in np.setdiff1d(np.arange(len(entries)), found)[:1].tolist() if is_new_place else ():
            raise self.place.refusal(entries.names[entry], "is new")
        sizes, versions = np.zeros((2, len(files.versions)), np.int64)
        sizes[listed], versions[listed] = np.asarray(entries.sizes)[found], np.asarray(entries.versions)[found]
        for number in listed[sizes[listed] != files.sizes[listed]][:1].tolist() if files.sizes is not None else ():
            raise self.place.refusal(files.names[number], "has changed")
        is_same = versions == files.checksums if is_new_place else versions == files.versions
        most = _MOST_DOWNLOADS if self.place.root.startswith("s3://") else checksums.MOST_FILES
        self._compare(within_budget(listed[~is_same[listed]], files.names, sizes, most), versions)

    def compare_unlisted(self) -> None:
        """The label lists, and a spread of the images that they name."""
        known = self._unlisted[self.files.checksums[self._unlisted] != NO_CHECKSUM]
        images, nothing = known if len(known) else self._unlisted, np.zeros(len(self.files.versions), np.int64)
        spread = within_budget(images, self.files.names, nothing, _MOST_DOWNLOADS)
        self._compare([*self._listed.tolist(), *spread], nothing)

    def announce_move(self) -> None:
        numbers = np.concatenate([self._listed, self._unlisted])
        unknown = int((self.files.checksums[numbers] == NO_CHECKSUM).sum())
        rest = f" {plural(unknown, 'file')} had no checksum, and could be compared only by name and size."
        say_once(f"The dataset is now at {self.place.uri}, and matches the job's.{rest * bool(unknown)}")

    def _compare(self, numbers: list[int], versions: NDArray[Any]) -> None:
        origin = PinnedOrigin(self.files, self.place, self._storage, as_of=self._as_of)

        def compare(number: int) -> None:
            file = self.files.file(number)
            try:
                version = int(versions[number]) or origin.version_now(file)
            except UnreadableError:
                if self.files.checksums[number] == NO_CHECKSUM:
                    return  # a list may name an image that never existed
                raise self.place.refusal(file.key, "is missing") from None
            if not origin.has_same_bytes(file, version):
                raise self.place.refusal(file.key, origin.complaint(file))

        list(for_each_file(compare, numbers))

    def _etags(self) -> NDArray[Any]:
        """Of images that the index has not listed, those that a short listing shows, if the job may list."""
        values = np.where(self.files.versions > PACK, self.files.versions, NO_CHECKSUM).astype(np.uint32)
        if not len(self._unlisted):
            return values
        origin = Origin(self.place.first_root)
        try:
            found = activity.wait_for_storage(lambda: list(islice(origin.top.list(origin.folder), _MOST_LISTED)))
        except StoreUnavailableError:
            raise
        except StoreError:
            return values
        as_of = self._as_of or float("inf")
        etags = {item.key: version_number(item.version) for item in found if item.modified <= as_of}
        keys = (origin.full_key(self.files.names[number]) for number in self._unlisted.tolist())
        values[self._unlisted] = [etags.get(key, NO_CHECKSUM) for key in keys]
        return values

    def _read_checksums(self) -> tuple[NDArray[Any], bool]:
        """With whether every file that was tried still had its pinned version."""
        files = self.files
        sizes = files.sizes if files.sizes is not None else np.zeros(len(files.versions), np.int64)
        chosen = within_budget(self._listed, files.names, sizes, checksums.MOST_FILES)
        if (total := int(sizes[chosen].sum())) > _QUICK_BYTES or len(chosen) > _QUICK_FILES:
            say_once(f"Taking checksums of {plural(len(chosen), 'file')}, {size(total)}, so that a copy is recognised.")
        origins = [Origin(root) for root in dict.fromkeys((self.place.first_root, self.place.root))]
        values = np.zeros(len(files.versions), np.uint32)
        values[chosen] = list(for_each_file(partial(self._read_checksum, origins), chosen))
        return values, bool(values[chosen].all())

    def _read_checksum(self, origins: list[Origin], number: int) -> int:
        for origin in origins:
            try:
                with suppress(UnreadableError):
                    return checksum_of(read_in_chunks(origin, self.files.file(number)))
            except StoreUnavailableError:
                raise
            except StoreError:
                pass  # a file that the job may not read is an error only if training needs it
        return NO_CHECKSUM


def read_recorded_place(prefixes: list[str], record: str) -> Place | None:
    content = read_record(prefixes, record)
    return Place.model_validate_json(content) if content else None


def say_once(line: str) -> None:
    """Any one rank of a pod may be the one that pins."""
    if os.environ.get("GROUP_RANK", "0") == "0":
        say(line)


def _as_npy(values: NDArray[Any]) -> bytes:
    np.save(file := io.BytesIO(), values)
    return file.getvalue()
