"""The names of a script's files in a snapshot, and their places in a download."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote_to_bytes

from oarlock.errors import OarlockError
from oarlock.store import layout
from oarlock.wire.manifest import CheckpointFile

BESIDE_OUTPUT = "working-folder"
_NAME = re.compile(rf"(?:{layout.OTHER_PODS}/([0-9]+)/)?((?:{layout.OUTPUT}|{layout.WORKING_FOLDER})/.+)", re.DOTALL)


class Name(NamedTuple):
    path: str
    """It starts with one of the script's two folders, and may hold any bytes, as `os.fsdecode` gives them."""
    pod: int | None = None
    """Set for a pod's own version of a path that a lower pod wrote too."""

    @classmethod
    def of(cls, file: CheckpointFile) -> "Name":
        text = unquote_to_bytes(file.exact_name).decode(errors="surrogateescape") if file.exact_name else file.name
        if not (match := _NAME.fullmatch(text)) or "\0" in text or not {"", ".", ".."}.isdisjoint(text.split("/")):
            raise OarlockError(f"The snapshot lists {file.name[:200]!r}, which lies outside the script's folders.")
        return cls(match[2], int(match[1]) if match[1] else None)

    def in_manifest(self) -> dict[str, str]:
        raw = (self.path if self.pod is None else f"{layout.OTHER_PODS}/{self.pod}/{self.path}").encode(
            errors="surrogateescape"
        )
        name = raw.decode(errors="backslashreplace")
        return {"name": name} | ({} if name.encode() == raw else {"exact_name": quote(raw)})


def ancestors(path: str) -> Iterator[str]:
    while path := path.rpartition("/")[0]:
        yield path


class DownloadPlan:
    """Both of the script's folders become one. If they would clash, the working folder gets a folder of its own."""

    def __init__(self, files: Iterable[CheckpointFile]) -> None:
        names = [(Name.of(file), file.kind) for file in files]
        trees = {root: _Tree() for root in (layout.OUTPUT, layout.WORKING_FOLDER)}
        for name, kind in names:
            root, _, path = name.path.partition("/")
            trees[root].add(path, is_folder=kind == "folder")
        output, working = trees.values()
        self._taken = {path.partition("/")[0] for tree in trees.values() for path in tree.leaves | tree.folders}
        clashes = output.leaves & (working.leaves | working.folders) or working.leaves & output.folders
        self._leads = {layout.OUTPUT: "", layout.WORKING_FOLDER: f"{self._free(BESIDE_OUTPUT)}/" if clashes else ""}
        self._links = {self._place(name) for name, kind in names if kind == "link"}

    def place_of(self, file: CheckpointFile) -> str:
        place = self._place(Name.of(file))
        if not self._links.isdisjoint(ancestors(place)):
            raise OarlockError(f"The snapshot lists {file.name[:200]!r}, which lies behind a link.")
        return place

    def target_of(self, link: CheckpointFile, content: bytes) -> str | None:
        """None if it leads out of the download. It climbs only at its start, so neither can a chain of links."""
        name, text = Name.of(link), os.fsdecode(content)
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name.path), text))
        if target.partition("/")[0] not in self._leads or text.startswith("$") or "\0" in text:
            return None
        place, own = (f"/{self._place(Name(path, name.pod))}" for path in (target, name.path))
        return posixpath.relpath(place, posixpath.dirname(own))

    def _place(self, name: Name) -> str:
        root, _, path = name.path.partition("/")
        return ("" if name.pod is None else f"{self._free(f'pod-{name.pod}')}/") + self._leads[root] + path

    def _free(self, folder: str) -> str:
        while folder in self._taken:
            folder += "_"
        return folder


class _Tree:
    def __init__(self) -> None:
        self.leaves: set[str] = set()
        self.folders: set[str] = set()

    def add(self, path: str, *, is_folder: bool) -> None:
        (self.folders if is_folder else self.leaves).add(path)
        self.folders.update(ancestors(path))
