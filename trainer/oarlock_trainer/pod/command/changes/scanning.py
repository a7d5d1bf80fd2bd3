"""Lists a script's two folders as they are now. Paths count from their parent, and links are not followed."""

import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from oarlock.code.exclusions import Rules, reason_to_exclude
from oarlock.spec.fields.code import DATA_DIR, OUTPUT_DIR
from oarlock.store import layout

Kind = Literal["file", "program", "link", "folder"]
ROOTS = (layout.OUTPUT, layout.WORKING_FOLDER)
IGNORED = ".oarlockignore names it"


def shown(path: str) -> str:
    """As the script would write it."""
    root, _, rest = os.fsencode(path).decode(errors="backslashreplace").partition("/")
    return f"${OUTPUT_DIR}/{rest}" if root == layout.OUTPUT else rest


class Stamp(NamedTuple):
    kind: Kind
    size: int = 0
    modified_ns: int = 0
    inode: int = 0
    target: str = ""
    """Of a link, as it is stored."""

    @property
    def modified(self) -> float:
        return self.modified_ns / 1e9

    @classmethod
    def of_file(cls, status: os.stat_result) -> "Stamp":
        return cls("program" if status.st_mode & 0o100 else "file", status.st_size, status.st_mtime_ns, status.st_ino)


class Scanner:
    def __init__(self, top: Path, rules: list[Rules], data: Path | None) -> None:
        self._top, self._rules, self._data = str(top), rules, data
        self._is_included: dict[str, bool] = {}
        self.left_out: dict[str, str] = {}
        """Why, for what is excluded and is no cache. Whoever tells the user of it clears this."""

    def scan(self) -> dict[str, Stamp]:
        """Of folders, only the empty ones."""
        found: dict[str, Stamp] = {}
        known, self._is_included = self._is_included, {}
        folders = list[str](ROOTS)
        while folders:
            entries = self._entries(folder := folders.pop())
            if entries == [] and folder not in ROOTS:
                found[folder] = Stamp("folder")
            for entry in entries or ():
                with suppress(OSError):  # it has just been removed
                    path, is_folder = f"{folder}/{entry.name}", entry.is_dir(follow_symlinks=False)
                    if not self._includes(path + "/" * is_folder, known):
                        continue
                    if is_folder:
                        folders.append(path)
                    elif stamp := self._stamp(path, entry):
                        found[path] = stamp
        return found

    def _entries(self, folder: str) -> list[os.DirEntry[str]] | None:
        try:
            with os.scandir(f"{self._top}/{folder}") as entries:
                return list(entries)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            self.left_out[f"{folder}/"] = f"it cannot be read ({error.strerror})"
            return None

    def _includes(self, path: str, known: dict[str, bool]) -> bool:
        is_included = known.get(path)
        if is_included is None or (is_included and path.endswith("/")):  # a folder may have become a virtualenv
            why = reason_to_exclude(path.partition("/")[2], f"{self._top}/{path}", self._rules)
            if why in ("key", "ignored"):
                self.left_out[path] = "it may hold a key" if why == "key" else IGNORED
            is_included = why is None
        self._is_included[path] = is_included
        return is_included

    def _stamp(self, path: str, entry: os.DirEntry[str]) -> Stamp | None:
        status = entry.stat(follow_symlinks=False)
        if stat.S_ISLNK(status.st_mode):
            target = self._portable(path, os.readlink(entry.path))  # noqa: PTH115
            return Stamp("link", len(os.fsencode(target)), status.st_mtime_ns, status.st_ino, target)
        return Stamp.of_file(status) if stat.S_ISREG(status.st_mode) else None

    def _portable(self, path: str, target: str) -> str:
        """The script's folders and its dataset lie elsewhere in the next attempt."""
        for root in ROOTS:
            if f"{target}/".startswith(f"{self._top}/{root}/"):
                return os.path.relpath(target, Path(self._top, path).parent)
        if self._data and f"{target}/".startswith(f"{self._data}/"):
            return f"${DATA_DIR}{target.removeprefix(str(self._data))}"
        return target
