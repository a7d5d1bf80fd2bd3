"""Finds the TensorBoard event files that a script writes, and reads what is new in them."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from oarlock_trainer.pod.command.watching.curves import Kind, Reading, Source
from oarlock_trainer.pod.command.watching.metric_names import qualified
from oarlock_trainer.pod.command.watching.tensorboard_format import read_scalars

_MOST_RECORDS = 20_000  # of one file at a time
_SEARCH_SHARE = 0.02
_TICK_SECONDS = 2  # of the coarsest file system's clock
_PID = re.compile(r"\.(\d+)\.\d+(\.\D.*)?$")
_OF_HPARAMS = re.compile(r"\d{10}\.\d+")  # `add_hparams` repeats final scores in such a folder, at step 0


class _Listing(NamedTuple):
    modified_at: float
    listed_at: float
    folders: list[Path]


class EventFiles:
    """To be made before the script starts. What the files hold by then was restored, or came with the code."""

    def __init__(self, folders: list[Path], first_rank: int) -> None:
        self._roots, self._first_rank = {folder.resolve() for folder in folders}, first_rank
        self._ranks: dict[int | Path, int] = {}
        self._listings: dict[Path, _Listing] = {}
        self._offsets: dict[Path, int] = {}
        self._search_due, self._began_at = 0.0, float("inf")
        self.changes = 0
        """Rises when a folder or an event file changes."""
        self._search()
        self._began_at = time.time() - _TICK_SECONDS

    def note_writer(self, folder: Path, *, pid: int, rank: int) -> None:
        """From any thread."""
        self._ranks |= {pid: rank, folder: min(rank, self._ranks.get(folder, rank))}
        self._roots, self._search_due = self._roots | {folder}, 0.0

    def read(self, *, is_last: bool = False) -> Iterator[Reading]:
        if is_last or time.monotonic() >= self._search_due:
            self._search()
        for path in list(self._offsets):
            with suppress(OSError):
                yield from self._read(path, most_records=2**62 if is_last else _MOST_RECORDS)

    def _read(self, path: Path, *, most_records: int) -> Iterator[Reading]:
        size, offset = path.stat().st_size, self._offsets[path]
        if size == offset:
            return
        with path.open("rb") as file:
            file.seek(offset if offset < size else 0)
            scalars = read_scalars(file, size, most_records=most_records)
            self._offsets[path] = file.tell()
        self.changes += self._offsets[path] != offset
        pid = int(found[1]) if (found := _PID.search(path.name)) else -1
        source = Source(Kind.EVENTS, self._ranks.get(pid, self._ranks.get(path.parent, self._first_rank)), str(path))
        tags = {tag: qualified(tag, path.parent) for tag in {scalar.tag for scalar in scalars}}
        if _OF_HPARAMS.fullmatch(path.parent.name) and not any(scalar.step for scalar in scalars):
            return
        yield from (Reading(source, tags[tag], step, moment, value) for tag, step, moment, value in scalars)

    def _search(self) -> None:
        """Only folders that have changed are listed, since one may hold a dataset."""
        began, waiting, seen = time.thread_time(), list(self._roots), set()
        while waiting:
            if (folder := waiting.pop()) not in seen:
                seen.add(folder)
                with suppress(OSError):
                    waiting += self._list(folder).folders
        self._search_due = time.monotonic() + (time.thread_time() - began) / _SEARCH_SHARE

    def _list(self, folder: Path) -> _Listing:
        modified_at, known = folder.stat().st_mtime, self._listings.get(folder)
        if known and known.modified_at == modified_at and known.listed_at > modified_at + _TICK_SECONDS:
            return known
        self.changes += not known or known.modified_at != modified_at
        listing = _Listing(modified_at, time.time(), [])
        for entry in list(os.scandir(folder)):
            if entry.is_dir(follow_symlinks=False):
                listing.folders.append(Path(entry.path))
            elif ".tfevents." in entry.name and entry.is_file(follow_symlinks=False):
                status = entry.stat()
                self._offsets.setdefault(Path(entry.path), status.st_size if status.st_mtime < self._began_at else 0)
        self._listings[folder] = listing
        return listing
