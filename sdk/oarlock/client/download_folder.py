"""The folder that a download goes to. It never comes to hold two jobs' files, and nobody's file is replaced unasked.

Nothing is added to a script's output to mark it, so this machine remembers which files it has put where.
"""

import json
import os
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

from oarlock._internal.atomic_files import sha256_of
from oarlock.checkpoints.adapters import ADAPTER_WEIGHTS_FILE
from oarlock.checkpoints.script_files import ancestors
from oarlock.errors import OarlockError
from oarlock.local.known_folders import Downloaded, recall, remember
from oarlock.wire.manifest import CODE_FOLDER, DESCRIPTION_FILE, WEIGHTS_FILE

_WAYS_OUT = "Choose another folder, or add --force to replace it."


class DownloadFolder:
    def __init__(self, path: Path, job_id: str, *, force: bool) -> None:
        path.mkdir(parents=True, exist_ok=True)
        self._path, self._job_id, self._force = path, job_id, force
        self.path = path.resolve()
        self._owner, self._earlier = download_in(path)

    def check(self, checksums: Mapping[str, str | None]) -> None:
        """For the files that are to come, before anything is fetched."""
        if self._force:
            return
        if self._owner not in (None, self._job_id):
            raise OarlockError(f"{self._path} holds a download of job {self._owner}. {_WAYS_OUT}")
        for place in self._in_the_way(checksums):
            if not self._is_replaceable(place, checksums.get(place)):
                problem = f"{self._path / place} exists, and is not what a download of this job left there."
                raise OarlockError(f"{problem} {_WAYS_OUT}")

    def fill(
        self,
        staging: Path,
        places: Collection[str],
        empty_folders: Collection[str] = (),
        *,
        unwanted: Collection[str] = (),
    ) -> None:
        """Moves the files in, in place of the earlier download and of those that are `unwanted`."""
        for place in sorted({*self._earlier, *self._in_the_way([*places, *unwanted])}, reverse=True):
            if os.path.lexists(self._path / place) and not self._is_behind_a_link(place):
                _remove(self._path / place)
        for place in self._earlier:
            for folder in ancestors(place):
                with suppress(OSError):
                    (self._path / folder).rmdir()
        for place in places:
            (self._path / place).parent.mkdir(parents=True, exist_ok=True)
            (staging / place).replace(self._path / place)
        for folder in empty_folders:
            if not self._is_behind_a_link(folder):
                with suppress(FileExistsError, NotADirectoryError):
                    (self._path / folder).mkdir(parents=True)
        stamps = {quote(os.fsencode(place)): _stamp(self._path / place) for place in places}
        remember(_subject(self._path), Downloaded(job=self._job_id, stamps=stamps))

    def _in_the_way(self, places: Collection[str]) -> list[str]:
        folders = sorted({folder for place in places for folder in ancestors(place)})
        blocked = [place for place in folders if not _is_folder(self._path / place)]
        return [place for place in (*blocked, *places) if os.path.lexists(self._path / place)]

    def _is_replaceable(self, place: str, checksum: str | None) -> bool:
        there = self._path / place
        if not self._earlier.isdisjoint((place, *ancestors(place))):
            return True
        if _is_folder(there):  # as `latest/`, which the script has since made a link
            return all(self._is_replaceable(f"{place}/{path.name}", None) for path in there.iterdir())
        return checksum is not None and there.is_file() and sha256_of(there) == checksum

    def _is_behind_a_link(self, place: str) -> bool:
        return any((self._path / folder).is_symlink() for folder in ancestors(place))


def download_in(folder: Path) -> tuple[str | None, set[str]]:
    """Whose download the folder holds, and those of its files that are still as they came."""
    note = recall(Downloaded, _subject(folder)) or Downloaded(job="", stamps={})
    stamps = {os.fsdecode(unquote_to_bytes(place)): stamp for place, stamp in note.stamps.items()}
    intact = {place for place, stamp in stamps.items() if stamp and _stamp(folder / place) == stamp}
    return (note.job, intact) if intact else _described_model(folder)


def _described_model(folder: Path) -> tuple[str | None, set[str]]:
    """One that was copied here, or downloaded on another machine."""
    with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
        description = json.loads((folder / DESCRIPTION_FILE).read_bytes())
        listed = {place for place in description.get("files", [WEIGHTS_FILE]) if _is_file_in(folder, place)}
        if "step" in description and listed & {WEIGHTS_FILE, ADAPTER_WEIGHTS_FILE}:
            job_id, code = str(description["job"]), [CODE_FOLDER] if description.get("code") else []
            return job_id, {*listed, DESCRIPTION_FILE, *code}
    return None, set()


def _subject(folder: Path) -> str:
    """Not its path, so that it is known under a new name too."""
    status = folder.stat()
    return f"{status.st_dev}:{status.st_ino}"


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.lstat()
        return status.st_size, status.st_mtime_ns
    return None


def _is_file_in(folder: Path, place: str) -> bool:
    return {"", ".", ".."}.isdisjoint(place.split("/")) and (folder / place).is_file()


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _remove(path: Path) -> None:
    if _is_folder(path):
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
