"""What has changed in one pod's folders since the last snapshot, and what a snapshot would take of that now."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from oarlock.store import layout
from oarlock_trainer.pod.command.changes import file_kinds
from oarlock_trainer.pod.command.changes.save_history import History, Turn
from oarlock_trainer.pod.command.changes.scanning import ROOTS, Scanner, Stamp
from oarlock_trainer.pod.command.changes.selection import Selection, find_bulk, is_large, place_of
from oarlock_trainer.pod.command.changes.settling import Change, Settling, Verdict

_TAIL_BYTES, _ADDED_BYTES = 64, 4096
_LOG_BYTES_PER_SECOND = 10**6


class _Tail(NamedTuple):
    """A file's last bytes. If they are still in their place later, it has only grown."""

    data: bytes
    seen: float
    first_seen: float


class Changes:
    def __init__(self, top: Path, scanner: Scanner, code: dict[str, Stamp], settle_seconds: float) -> None:
        self._top, self._scanner, self._code, self._settle = top, scanner, code, settle_seconds
        self._settling = Settling(settle_seconds)
        self.seen = scanner.scan()
        self.stored = dict(self.seen)
        """As the last snapshot, or else the code, has them."""
        self.pending: dict[str, int] = {}
        """The paths that differ from that, each with the number of the burst that last changed it."""
        self.logs: set[str] = set()
        self.saves = {path for path, stamp in self.seen.items() if code.get(path) != stamp and file_kinds.is_save(path)}
        self.held: set[str] = set()
        """Open for writing."""
        self.version, self.last_write = 0, 0.0
        """Of all but logs: a counter of changes, and the time of the newest."""
        self._rewritten: set[str] = set()
        self._aside: set[str] = set()
        self._tails: dict[str, _Tail] = {}
        self._history, self._databases = History(settle_seconds), set[str]()
        self._opened: dict[str, float] = {}
        """When the files were first seen that are being written from their start."""
        self._closed: dict[str, Stamp] = {}
        self._first_save = self._first_own_save = float("inf")
        self._last_save = 0.0
        self._burst, self._verdict = 0, Verdict(None, frozenset(), frozenset(), frozenset())
        self._note_turns(self.saves)
        self._first_own_save = float("inf")

    def look(self, being_written: Callable[[], Mapping[str, bool]]) -> list[str]:
        """Returns the paths that have changed since the last look. Open files tell whether they are appended to."""
        before, was_held, self.seen = self.seen, self.held, self._scanner.scan()
        # Only now, so that a file which was closed meanwhile no longer has the stamp that was seen.
        open_files, now = being_written(), time.time()
        self.held = self.inside(open_files)
        anew = self.inside(path for path, is_appended in open_files.items() if not is_appended)
        self._opened = {path: self._opened.get(path, now) for path in anew}
        self._closed |= {path: before[path] for path in was_held - self.held}
        changed = [path for path, stamp in self.seen.items() if before.get(path) != stamp]
        self._burst += self._verdict.blocker is None
        noted = [self._note_change(path, before.get(path), now, was_held=path in was_held) for path in changed]
        noted += [self._note_removal(path, before[path], now) for path in before.keys() - self.seen.keys()]
        self.version += any(noted)
        self.held = self.inside(open_files)  # which now knows the new databases
        self._note_turns(self.seen.keys() & was_held.union(changed) - self.held - self.logs)
        # A memory map or a database may open for writing what it only reads.
        sizes = {path: self.seen[path].size for path in self.held - self.logs if path in self.pending}
        records = set(filter(file_kinds.has_log_word, sizes)) - self._rewritten
        self._verdict = self._settling.look(now, filter(None, noted), sizes, self.saves - records)
        self._aside |= self._verdict.stuck_open
        return changed

    def inside(self, absolute_paths: Iterable[str]) -> set[str]:
        """But for databases that are whole while they are open."""
        paths = {path.removeprefix(f"{self._top}/") for path in absolute_paths} & self.seen.keys()
        return {path for path in paths if file_kinds.database_of(path) not in self._databases}

    def has_journal(self, path: str) -> bool:
        """A database that is in the middle of a commit."""
        return path in self._databases and (self._top / f"{path}-journal").exists()

    def was_quiet(self, moment: float) -> bool:
        """No save was under way, as far as the files that are still unstored tell."""
        busy = self.logs | self._verdict.streaming | (self._verdict.restless - self.saves) | self._aside
        stamps = (self.seen[path] for path in self.pending.keys() & self.seen.keys() - busy)
        return not any(moment - self._settle < stamp.modified <= moment for stamp in stamps if stamp.kind != "folder")

    def left_open(self) -> set[str]:
        """Saves that nothing was added to between a look that found them open, and their closing."""
        return {path for path in self.saves & self.pending.keys() if self._closed.get(path) == self.seen[path]}

    def blocker(self, *, has_ended: bool) -> str | None:
        """A file that keeps the folders from being a consistent set."""
        waiting = self._settling.left_behind(time.time()) if has_ended else self._verdict.blocker
        return waiting or self.cut_off_save()

    def unfinished(self, open_paths: Iterable[str], *, until: float = float("inf")) -> set[str]:
        """Among files that were open at some moment, those that may be part of a save, unless written after `until`."""
        paths = self.inside(open_paths) & self.pending.keys() - self.logs
        paths = {path for path in paths if self.seen[path].modified <= until}
        self._aside |= set(filter(file_kinds.is_data, paths))
        return {path for path in paths - self._aside if self.seen[path].size or path in self.saves}

    def turns(self) -> list[Turn]:
        busy = self.logs | self._verdict.streaming | (self._verdict.restless - self.saves)
        return self._history.turns(time.time(), self.seen, self.saves, busy)

    def consistent(self, *, has_ended: bool, was_stopped: bool) -> Selection:
        """Only while nothing blocks."""
        verdict, pending = self._verdict, self.pending.keys()
        if has_ended:
            arriving = self._arriving_data(pending & verdict.streaming) if was_stopped else set()
            return self._select(pending & self._aside - self.logs | arriving, pending & self.logs, set())
        streams = pending & verdict.streaming
        loose = pending & (self.logs | verdict.restless)
        return self._select(set(verdict.stuck_open) | self._arriving_data(streams), loose, streams)

    def everything(self) -> Selection:
        return self._select(set(), self.pending.keys() & self.logs, set(), with_empty_saves=True)

    def mark_stored(self, stamps: dict[str, Stamp | None]) -> None:
        for path, stamp in stamps.items():
            if stamp is None:
                self.stored.pop(path, None)
            else:
                self.stored[path] = stamp
            self._aside.discard(path)
            self._update(path)

    def data(self) -> tuple[int, str]:
        """How much the script has fetched or unpacked, as far as names and times tell, and where most of it is."""
        sizes: Counter[str] = Counter()
        for path, stamp in self.seen.items():
            if self._code.get(path) != stamp and path not in self.logs and self._is_fetched(path, self._first_save):
                sizes[place_of(path)] += stamp.size
        return sizes.total(), max(sizes, key=sizes.__getitem__, default="/").partition("/")[2]

    def _is_fetched(self, path: str, first_save: float) -> bool:
        """What comes after a save may be the script's product, which a later save counts on."""
        if path in self.saves or path in self._rewritten:
            return False
        is_early = self.seen[path].modified < first_save and path.startswith(layout.WORKING_FOLDER)
        return is_early or file_kinds.is_data(path)

    def _select(
        self, left_out: set[str], loose: set[str], streams: set[str], *, with_empty_saves: bool = False
    ) -> Selection:
        if places := {place_of(path) for path in left_out if file_kinds.is_data(path)}:  # half would pass for the whole
            left_out = left_out | {
                path for path in self.pending if place_of(path) in places and file_kinds.is_data(path)
            }
        exact = {path: self.seen.get(path) for path in self.pending.keys() - left_out - loose}
        if not with_empty_saves:  # a script would take it for its last save
            folders = [path for path, stamp in exact.items() if stamp and stamp.kind == "folder"]
            for path in filter(file_kinds.is_save_folder, folders):
                del exact[path]
        beside_saves = {path.rpartition("/")[0] for path in self.saves}.difference(ROOTS)
        fresh = {
            path: stamp
            for path, stamp in exact.items()
            if stamp and path not in self.stored and self._is_fetched(path, self._first_own_save)
            if path in streams or path.rpartition("/")[0] not in beside_saves
        }
        others = [path for path, stamp in exact.items() if stamp and path not in fresh]
        bulk = find_bulk(fresh, others, self.pending, saves=self.saves.intersection(others))
        loose = (loose | streams) - left_out - bulk.keys()
        # A link or a removal cannot be half done, and a link must not get ahead of what it leads to.
        plain = {path for path in loose if path not in self.seen or self.seen[path].kind in ("link", "folder")}
        exact, loose = exact | {path: self.seen.get(path) for path in plain}, loose - plain
        return Selection({path: exact[path] for path in exact.keys() - bulk.keys() - loose}, frozenset(loose), bulk)

    def _arriving_data(self, streams: set[str]) -> set[str]:
        """Files that keep coming are a dataset if they are many or are pictures, until the script saves."""
        stamps = {path: self.seen[path] for path in streams if path in self.seen}
        are_media = any(file_kinds.is_media(path) and path.startswith(layout.WORKING_FOLDER) for path in stamps)
        is_like_data = are_media or is_large(stamps.values())
        if is_like_data and min(stamp.modified for stamp in stamps.values()) > self._last_save:
            places = set(map(place_of, streams))
            return {path for path in self.pending if place_of(path) in places}
        return set(filter(file_kinds.is_data, streams))

    def cut_off_save(self) -> str | None:
        """In the last save. An older file that is damaged will stay so."""
        stamps = {path: self.seen[path] for path in self.saves & self.pending.keys() - self._verdict.restless}
        stamps = {path: stamp for path, stamp in stamps.items() if stamp.kind != "link" and path not in self.held}
        since = max((stamp.modified for stamp in stamps.values()), default=0.0) - self._settle
        recent = (path for path, stamp in stamps.items() if stamp.modified >= since)
        return next((path for path in recent if file_kinds.is_cut_off(self._top / path)), None)

    def _note_change(self, path: str, before: Stamp | None, now: float, *, was_held: bool) -> Change | None:
        stamp = self.seen[path]
        self._update(path)
        if stamp.kind == "folder":
            return None
        head, added = (
            (b"", None) if stamp.kind == "link" or file_kinds.is_data(path) else self._sniff(path, before, now)
        )
        is_saved_again = file_kinds.has_save_format(path) and (path in self.saves or (before and not was_held))
        (self.saves.add if is_saved_again or file_kinds.is_save(path, head) else self.saves.discard)(path)
        if file_kinds.is_sqlite(head):
            self._databases.add(path)
        if added is None:
            self.logs.discard(path)
        elif file_kinds.is_lines(head, added) and self._may_be_a_log(path, now):
            self.logs.add(path)
        if path in self.logs or file_kinds.is_log_name(path):
            self.logs.add(path)
            self.saves.discard(path)
            self._settling.forget(path)
            return None
        if before and not was_held and added is None:
            self._rewritten.add(path)
        self.last_write = max(self.last_write, stamp.modified)
        return Change(path, min(now, stamp.modified), before is None, path in self.saves, is_added_to=added is not None)

    def _may_be_a_log(self, path: str, now: float) -> bool:
        """A save is not closed and opened again for each line. An open text may be a cache, until a save comes."""
        if self._opened.get(path, 0.0) > self._last_save and not file_kinds.has_log_word(path):
            return False
        is_old = now - self._tails[path].first_seen >= self._settle
        return is_old and (path not in self.saves or path not in self.held)

    def _sniff(self, path: str, before: Stamp | None, now: float) -> tuple[bytes, bytes | None]:
        """Its first bytes, and the start of what was added if it has only grown, at a log's pace."""
        stamp, tail, added = self.seen[path], self._tails.pop(path, None), None
        with suppress(OSError), (self._top / path).open("rb", buffering=0) as file:
            head = file.read(file_kinds.HEAD_BYTES)
            if tail and before and before.inode == stamp.inode:
                file.seek(before.size - len(tail.data))
                is_slow = 0 < stamp.size - before.size < _LOG_BYTES_PER_SECOND * max(1.0, now - tail.seen)
                added = file.read(_ADDED_BYTES) if is_slow and file.read(len(tail.data)) == tail.data else None
            file.seek(max(0, stamp.size - _TAIL_BYTES))
            first_seen = tail.first_seen if tail and added is not None else now
            self._tails[path] = _Tail(file.read(min(stamp.size, _TAIL_BYTES)), now, first_seen)
            return head, added
        return b"", None

    def _note_removal(self, path: str, before: Stamp, now: float) -> Change | None:
        self._update(path)
        self._settling.forget(path)
        self._tails.pop(path, None)
        is_minor = before.kind == "folder" or path in self.logs or path not in self.stored
        for paths in (self.saves, self.logs, self._aside, self._rewritten):
            paths.discard(path)
        return None if is_minor else Change(path, now, is_new=False, is_save=False)

    def _note_turns(self, paths: Iterable[str]) -> None:
        for path in sorted(paths, key=lambda path: self.seen[path].modified_ns):
            stamp, is_save = self.seen[path], path in self.saves
            is_aside = file_kinds.is_media(path) or (file_kinds.is_data(path) and not file_kinds.has_save_format(path))
            if is_save or not (
                is_aside or stamp.kind in ("folder", "link") or file_kinds.database_of(path) in self._databases
            ):
                self._history.note(path, stamp.modified, is_save=is_save)
            if is_save:
                self._last_save = max(self._last_save, stamp.modified)
                self._first_save = min(self._first_save, stamp.modified)
                self._first_own_save = min(self._first_own_save, stamp.modified)

    def _update(self, path: str) -> None:
        if self.seen.get(path) == self.stored.get(path):
            self.pending.pop(path, None)
        else:
            self.pending[path] = self._burst
