"""Puts a snapshot's files back into a script's two folders. Nothing is put in place until all is whole."""

import hashlib
import os
import shutil
import stat
from functools import partial
from pathlib import Path

from oarlock._internal.atomic_files import write_chunks
from oarlock._internal.parallel import in_threads
from oarlock.checkpoints.script_files import Name, ancestors
from oarlock.checkpoints.stored import StoredCheckpoint
from oarlock.spec.fields.code import DATA_DIR
from oarlock.store import open_store, patiently
from oarlock.wire.manifest import CheckpointFile
from oarlock.wire.plan import ResumePoint
from oarlock_trainer.checkpoint.manifests import NotWholeError, read_manifest
from oarlock_trainer.pod.command.snapshots.contents import THREADS
from oarlock_trainer.pod.command.snapshots.joining import REPLACED_CODE, overlay
from oarlock_trainer.runtime import timeouts


class Restoration:
    """Making it fetches the snapshot, and raises one of `manifests.DAMAGE` if that is not whole."""

    def __init__(self, point: ResumePoint, pod: int, top: Path) -> None:
        self._top, self._staging, self._stored = top, top / "restoring", StoredCheckpoint(point.uri)
        shutil.rmtree(self._staging, ignore_errors=True)
        self._staging.mkdir()
        self._manifest = read_manifest(open_store(point.uri), point.step)
        named = {Name.of(file): file for file in self._manifest.files}
        shared, own = ({name.path: file for name, file in named.items() if name.pod == each} for each in (None, pod))
        self._files = overlay(shared, own, lambda file: file.kind == "folder")
        list(in_threads(self._fetch_patiently, enumerate(self._files.values()), THREADS))

    def put_in_place(self, data: Path | None) -> list[str]:
        """Returns the paths where the code has something new, which is left as it is."""
        beaten, folders = [], set[str]()
        for number, (path, file) in enumerate(self._files.items()):
            if not self._make_way(path, file, folders):
                beaten.append(path)
            elif file.kind == "folder":
                (self._top / path).mkdir(exist_ok=True)
            else:
                self._move(self._staging / str(number), self._top / path, file, data)
        shutil.rmtree(self._staging)
        return beaten

    def _fetch_patiently(self, numbered: tuple[int, CheckpointFile]) -> None:
        patiently(partial(self._fetch, *numbered), seconds=timeouts.STORAGE_OUTAGE_SECONDS)

    def _fetch(self, number: int, file: CheckpointFile) -> None:
        if write_chunks(self._staging / str(number), self._stored.stream(file)) != file.sha256:
            raise NotWholeError(f"{file.name} does not match its checksum")

    def _make_way(self, path: str, file: CheckpointFile, folders: set[str]) -> bool:
        for folder in reversed([*ancestors(path)]):
            if folder not in folders:
                if (self._top / folder).is_symlink() or (self._top / folder).is_file():
                    return False
                (self._top / folder).mkdir(exist_ok=True)
                folders.add(folder)
        if not os.path.lexists(place := self._top / path):
            return True
        if place.is_symlink() or place.is_dir() or file.kind == "folder":
            return file.kind == "folder" and not place.is_symlink() and place.is_dir()
        replaced = self._manifest.description.get(REPLACED_CODE)
        was = replaced.get(Name(path).in_manifest()["name"]) if isinstance(replaced, dict) else None
        return digest_of(place) in (was, file.sha256)

    @staticmethod
    def _move(staged: Path, place: Path, file: CheckpointFile, data: Path | None) -> None:
        if file.kind == "link":
            target = os.fsdecode(staged.read_bytes())
            if data and f"{target}/".startswith(f"${DATA_DIR}/"):
                target = f"{data}{target.removeprefix(f'${DATA_DIR}')}"
            staged.unlink()
            staged.symlink_to(target)
        elif file.kind == "program":
            staged.chmod(staged.stat().st_mode | stat.S_IXUSR | stat.S_IXGRP | stat.S_IXOTH)
        if file.modified:
            os.utime(staged, (file.modified, file.modified), follow_symlinks=False)
        staged.replace(place)


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
