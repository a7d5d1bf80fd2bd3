"""One pod's share of a script's output. It does for its two folders what pod 0 asks, and decides nothing."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from oarlock._internal.parallel import in_threads
from oarlock.code.exclusions import rules_of_code
from oarlock.spec.fields.units import seconds
from oarlock.store import layout, open_store
from oarlock.wire.plan import ResumePoint
from oarlock_trainer.checkpoint.manifests import DAMAGE
from oarlock_trainer.pod.command.changes import file_kinds
from oarlock_trainer.pod.command.changes.pending import Changes
from oarlock_trainer.pod.command.changes.scanning import Scanner, Stamp, shown
from oarlock_trainer.pod.command.changes.selection import Selection, is_large
from oarlock_trainer.pod.command.snapshots.capture import Capture, Reader
from oarlock_trainer.pod.command.snapshots.contents import HOLDS_SECRET, THREADS, Contents, MovedError
from oarlock_trainer.pod.command.snapshots.joining import Written
from oarlock_trainer.pod.command.snapshots.large_uploads import BulkUploads
from oarlock_trainer.pod.command.snapshots.omissions import Omissions
from oarlock_trainer.pod.command.snapshots.restoring import Restoration, digest_of
from oarlock_trainer.pod.pod import Pod

Scope = Literal["settled", "left", "everything", "result"]
"""What has settled, what the script left when it ended in order, or all: after a failure, and after success."""

LOGS_SECONDS = 300
_LARGE_LOG_BYTES = 16 * 2**20


class Offer(NamedTuple):
    """What a snapshot of the marked set would bring."""

    has_work: bool = False
    """More than logs, status files and removals."""
    has_changes: bool = False
    has_only_logs: bool = False
    has_bulk: bool = False
    """That has yet to be uploaded."""


class Folders:
    def __init__(self, pod: Pod, data: Path | None, being_written: Callable[[], Mapping[str, bool]]) -> None:
        """The working folder holds the code by now."""
        self._pod, self._data, self._being_written, plan = pod, data, being_written, pod.setup.plan
        self.top = pod.scratch.resolve()  # as the kernel names open files
        (self.top / layout.OUTPUT).mkdir(exist_ok=True)
        working = self.top / layout.WORKING_FOLDER
        names = (str(path.relative_to(working)) for path in working.rglob("*"))
        self._scanner = Scanner(self.top, rules_of_code(working, names), data)
        self._code = self._scanner.scan()
        files = (path for path, stamp in self._code.items() if stamp.kind in ("file", "program"))
        self.code_digests = {} if pod.number else {path: digest_of(self.top / path) for path in files}
        self._contents = Contents(self.top, open_store(layout.job_uri(plan.storage)), pod.masker.forms)
        self._bulk = BulkUploads(self._contents, plan.number, pod.in_background)
        self._omissions = Omissions(pod)
        self._restoration: Restoration | None = None
        self._marked, self._scope, self._capture = Selection({}, frozenset(), {}), "settled", Capture()
        self._last_open: dict[str, Stamp] = {}
        self._with_secrets: set[str] = set()
        self._large_logs_at = time.monotonic()

    def fetch(self, point: ResumePoint) -> str | None:
        """Says what is wrong with the snapshot, if anything is."""
        try:
            self._restoration = Restoration(point, self._pod.number, self.top)
        except DAMAGE as error:
            return str(error)
        return None

    def open(self) -> list[str]:
        """Puts what was fetched last in place. Returns the paths where new code has beaten it."""
        beaten = self._restoration.put_in_place(self._data) if self._restoration else []
        self.changes = Changes(self.top, self._scanner, self._code, seconds(self._pod.spec.checkpoint.settle))
        self._scanner.left_out.clear()
        return beaten

    def look(self, is_undisturbed: Callable[[], bool]) -> list[Path]:
        """Returns the files that have changed since the look before. A signal closes files that are half written."""
        changed = self.changes.look(self._being_written)
        if is_undisturbed():
            self._last_open.clear()
        self._last_open |= {path: self.changes.seen[path] for path in self.changes.held}
        while self._scanner.left_out:
            self._omissions.tell(*self._scanner.left_out.popitem())
        return [self.top / path for path in changed]

    def mark(self, scope: Scope) -> Offer:
        """Remembers the files as the last look found them."""
        changes, is_stopping = self.changes, self._pod.is_stopping
        is_all = scope in ("everything", "result")
        chosen = (
            changes.everything() if is_all else changes.consistent(has_ended=scope == "left", was_stopped=is_stopping)
        )
        self._marked, self._scope = chosen, scope
        missing = self._bulk.missing(chosen.bulk)
        if has_bulk := is_large(missing.values()):
            self._bulk.begin(missing)
        rewritten = chosen.loose - changes.logs
        has_work = (
            any(stamp and stamp.kind != "folder" for stamp in chosen.exact.values())
            or bool(rewritten & changes.saves if changes.saves else rewritten)
            or bool(chosen.bulk and not has_bulk)
        )
        has_changes = bool(has_work or chosen.exact or chosen.loose)
        has_files = any(
            not stamp or stamp.kind != "folder" or file_kinds.is_save_folder(path)
            for path, stamp in chosen.exact.items()
        )
        return Offer(has_work, has_changes, not (has_files or chosen.bulk or rewritten), has_bulk)

    def capture(self, *, with_bulk: bool, is_over: bool, is_in_order: Callable[[], bool]) -> Written | None:
        """Reads the marked set. None if it is no longer there."""
        self.release(is_stored=False)
        chosen, changes = self._marked, self.changes
        if with_bulk:
            self._bulk.finish(chosen.bulk)
        is_time = is_over or time.monotonic() - self._large_logs_at > LOGS_SECONDS
        self._large_logs_at = time.monotonic() if is_time else self._large_logs_at
        logs = {path for path in chosen.loose & changes.logs if is_time or not self._is_large_log(path)}
        reader = Reader(self._contents, self._capture, changes, is_at_rest=is_over)
        missing = self._bulk.missing(chosen.bulk)
        is_bulk_in = with_bulk or not is_large(missing.values())
        try:
            if self._scope in ("everything", "result"):
                stamps = chosen.exact | (missing if is_bulk_in else {})
                reader.take_all(stamps, self._unfinished(stamps) if self._scope == "everything" else ())
            else:  # a file stays for as long as its successor is still being uploaded
                awaited = set() if is_bulk_in else set(map(file_kinds.without_numbers, missing))
                kept = {
                    path
                    for path, stamp in chosen.exact.items()
                    if not stamp and file_kinds.without_numbers(path) in awaited
                }
                reader.take_exactly({path: chosen.exact[path] for path in chosen.exact.keys() - kept})
                is_bulk_in = is_bulk_in and reader.take_if_there(missing)
            if is_bulk_in:
                self._capture.contents.update(self._bulk.stored(chosen.bulk) | self._capture.contents)
            reader.take_logs(logs)
            reader.take_if_whole(chosen.loose - changes.logs, self._being_written, is_in_order)
        except MovedError:
            self.release(is_stored=False)
            return None
        return self._capture.written()

    def upload(self, keys: dict[str, str]) -> bool:
        """By checksum. False if a file that was too large to copy has changed meanwhile."""
        contents = self._capture.by_digest()
        try:
            list(in_threads(lambda digest: self._contents.upload(contents[digest], keys[digest]), keys, THREADS))
        except MovedError:
            return False
        return True

    def release(self, *, is_stored: bool) -> list[str]:
        """Returns some of the files that are withheld for a secret by now."""
        capture, self._capture = self._capture, Capture()
        capture.discard()
        if is_stored:
            self.changes.mark_stored(capture.stamps)
            self._with_secrets -= capture.stamps.keys()
            for path, why in capture.withheld():
                self._omissions.tell(path, why)
                self._with_secrets |= {path} if why == HOLDS_SECRET else set()
        return [self._pod.masker(shown(path)) for path in sorted(self._with_secrets)[:10]]

    def _is_large_log(self, path: str) -> bool:
        return path in self.changes.seen and self.changes.seen[path].size > _LARGE_LOG_BYTES

    def _unfinished(self, stamps: dict[str, Stamp | None]) -> set[str]:
        """Files that were cut off as they replaced a stored one."""
        replacing = {path: stamp for path, stamp in stamps.items() if stamp and path in self.changes.stored}
        return {
            path
            for path, stamp in replacing.items()
            if path not in self.changes.logs and stamp.kind != "link"
            if self._last_open.get(path) == stamp or file_kinds.is_cut_off(self.top / path)
        }
