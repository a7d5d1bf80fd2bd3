"""On pod 0: makes one snapshot of what all pods have marked. Contents are stored first, and the manifest last."""

import tempfile
import time
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from pydantic import JsonValue

from oarlock._internal.atomic_files import write_chunks
from oarlock._internal.formatting import plural, size
from oarlock._internal.parallel import in_threads
from oarlock.checkpoints.script_files import Name
from oarlock.checkpoints.stored import StoredCheckpoint
from oarlock.store import layout, open_store, patiently
from oarlock.wire.manifest import CheckpointFile, Manifest
from oarlock.wire.plan import ResumePoint
from oarlock_trainer.checkpoint.manifests import read_manifest
from oarlock_trainer.pod.command.changes.file_kinds import has_save_format, is_data
from oarlock_trainer.pod.command.peers import Link
from oarlock_trainer.pod.command.snapshots.contents import THREADS, Entry
from oarlock_trainer.pod.command.snapshots.folders import Offer
from oarlock_trainer.pod.command.snapshots.joining import (
    REPLACED_CODE,
    Files,
    Written,
    as_entry,
    as_listed,
    is_same,
    join,
    unfinished_save,
)
from oarlock_trainer.pod.pod import Pod
from oarlock_trainer.runtime import timeouts

_UNFINISHED_SECONDS = 600


class Publisher:
    def __init__(self, pod: Pod, link: Link, code_digests: Mapping[str, str]) -> None:
        self._pod, self._plan, self._link, self._code = pod, pod.setup.plan, link, code_digests
        self._number = self._plan.last_snapshot
        self._restored: Files = {}
        self._published: Files = {}
        self._written: dict[int, Written] = {}
        self.awaited: str | None = None
        """The file that the last try found missing from a save."""
        self._awaited_since = 0.0
        self.withheld: list[str] = []
        """The first few files that hold a secret, as the script would name them."""
        self.saved_at: datetime | None = None

    def start_from(self, point: ResumePoint) -> None:
        files = read_manifest(open_store(point.uri), point.step).files
        keys = in_threads(partial(self._key_in_job, StoredCheckpoint(point.uri)), files, THREADS)
        self._restored = {Name.of(file): as_entry(file, key) for file, key in zip(files, keys, strict=True)}
        self._published, self._number = self._restored, max(self._number, point.step)
        self.saved_at = _newest_save(self._restored)
        self._pod.say(f"Restored snapshot {point.step:,} of the output: {_describe(self._restored)}.")

    def leave_out(self, paths: Mapping[int, list[str]]) -> None:
        """Of those that were restored, by pod."""
        self._written = {pod: dict.fromkeys(theirs) for pod, theirs in paths.items()}

    def publish(
        self,
        offers: Mapping[int, Offer],
        *,
        with_bulk: bool = False,
        is_over: bool = False,
        is_sound: bool = True,
        is_final: bool = False,
        once_read: Callable[[], object] = lambda: None,
    ) -> bool:
        """False if what was marked is gone, or lacks a file. One that is not sound is never restored."""
        answers = self._link.ask("capture", with_bulk, is_over)
        once_read()
        needed = {pod for pod, offer in offers.items() if is_final or (is_sound and offer.has_work)}
        is_stored = (
            needed <= answers.keys()
            and None not in answers.values()
            and self._store(
                {pod: _as_written(answer) for pod, answer in answers.items()}, is_sound=is_sound, is_final=is_final
            )
        )
        self.withheld = sorted({path for paths in self._link.ask("release", is_stored).values() for path in paths})[:10]
        return is_stored

    def _store(self, captured: dict[int, Written], *, is_sound: bool, is_final: bool) -> bool:
        known = {entry.sha256: entry.key for entry in self._published.values()}
        uploads = self._assign_keys(captured, known)
        written = {pod: self._written.get(pod, {}) | captured.get(pod, {}) for pod in self._written | captured}
        files = join(self._restored, written)
        if is_sound and not is_final and self._lacks_a_file(files):
            return False
        is_new = files.keys() != self._published.keys() or any(
            not is_same(entry, self._published[name]) for name, entry in files.items()
        )
        if is_new or is_final:
            answers = self._link.ask("upload", uploads)
            if not all(answers.get(pod) for pod, keys in uploads.items() if keys):
                return False
            self._announce(files, is_sound=is_sound, is_new=is_new)
            self._commit(files, is_sound=is_sound, is_final=is_final)
        given = {name.path for name in self._restored}
        self._written = {
            pod: {path: entry for path, entry in theirs.items() if entry or path in given}
            for pod, theirs in written.items()
        }
        return True

    def _assign_keys(self, captured: dict[int, Written], known: dict[str, str | None]) -> dict[int, dict[str, str]]:
        """Returns what each pod has to upload. Only what the newest snapshot lists is sure to be still stored."""
        uploads: dict[int, dict[str, str]] = {pod: {} for pod in captured}
        for pod, theirs in captured.items():
            for path, entry in theirs.items():
                if not entry or not entry.size:
                    continue
                if not (key := known.get(entry.sha256) or entry.key):
                    key = uploads[pod][entry.sha256] = layout.content(self._plan.number, self._number + 1, entry.sha256)
                known[entry.sha256], theirs[path] = key, entry._replace(key=key)
        return uploads

    def _lacks_a_file(self, files: Files) -> bool:
        """A script may use a known layout in its own way, so the file is given up in the end."""
        if (awaited := unfinished_save(files, self._published)) != self.awaited:
            self.awaited, self._awaited_since = awaited, time.monotonic()
        return awaited is not None and time.monotonic() - self._awaited_since < _UNFINISHED_SECONDS

    def _announce(self, files: Files, *, is_sound: bool, is_new: bool) -> None:
        """Only a final manifest tells the platform of a success, so one is written even if nothing is new."""
        number = self._number + 1
        if files and not is_new:
            self._pod.say(
                f"The output has not changed. Snapshot {number:,} marks it as final, and stores no file again."
            )
            return
        aside = "" if is_sound else " The script was cut off, so it is for download, and will not be restored."
        self._pod.say(f"Published snapshot {number:,} of the output: {_describe(files)}.{aside}")

    def _commit(self, files: Files, *, is_sound: bool, is_final: bool) -> None:
        self._number, self._published = self._number + 1, files
        replaced: dict[str, JsonValue] = {
            Name(name.path).in_manifest()["name"]: self._code[name.path] for name in files if name.path in self._code
        }
        manifest = Manifest(
            step=self._number,
            total_steps=self._number if is_final else 0,
            time=datetime.now(UTC),
            ranks=self._plan.placement.ranks,
            order_version=0,
            is_finite=is_sound,
            files=[as_listed(name, entry) for name, entry in files.items()],
            description={REPLACED_CODE: replaced} if replaced else {},
        )
        self._pod.outbox.commit(manifest)
        self.saved_at = _newest_save(files) if is_sound else self.saved_at

    def _key_in_job(self, source: StoredCheckpoint, file: CheckpointFile) -> str | None:
        """A file that lies beside its manifest, or in another job, goes with them. So it is stored anew."""
        job_uri = layout.job_uri(self._plan.storage)
        if not file.size or (file.stored and layout.job_uri(source.uri) == job_uri):
            return file.stored
        key = layout.content(self._plan.number, layout.AHEAD, file.sha256)

        def copy() -> None:
            with tempfile.NamedTemporaryFile(dir=self._pod.scratch) as between:
                write_chunks(Path(between.name), source.stream(file))
                open_store(job_uri).upload(key, Path(between.name))

        patiently(copy, seconds=timeouts.STORAGE_OUTAGE_SECONDS)
        return key


def _as_written(answer: dict[str, list[object] | None]) -> Written:
    return {path: Entry._make(entry) if entry else None for path, entry in answer.items()}


def _newest_save(files: Files) -> datetime | None:
    """A file that seems to be of the future may have been copied with its time."""
    saves = (entry for name, entry in files.items() if has_save_format(name.path) and not is_data(name.path))
    newest = max((entry.modified for entry in saves if 0 < entry.modified < time.time() + 60), default=None)
    return datetime.fromtimestamp(newest, UTC) if newest else None


def _describe(files: Files) -> str:
    return f"{plural(len(files), 'file')}, {size(sum(entry.size for entry in files.values()))}"
