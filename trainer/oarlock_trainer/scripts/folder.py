"""One pod's output folder: whether it lies still, and private copies of what has changed in it.

A save is several files, and nothing says when it is complete. So the folder counts as settled once nothing in it has
changed for a while and no rank has a file in it open for writing. Logs never lie still, so they are taken as they are.
"""

import hashlib
import os
import re
import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from oarlock.store import ObjectInfo, StoreError, open_store
from oarlock.store.base import CHUNK_BYTES

_LOG = re.compile(
    r"""(^|/)(
        [^/]*\.(log|out|err|csv|tsv|jsonl|wandb) | [^/]*tfevents[^/]* | logs? | metrics\.json
        | ([^/]*[-_.])?(logs?|stdout|stderr|results)([-_.][^/]*)?\.txt(\.rank\d+)?
    )$""",
    re.VERBOSE,
)
_HELD_FOR_A_LOG_SECONDS = 600


class Content(NamedTuple):
    size: int
    sha256: str
    modified: float = 0.0
    """Scripts often take the newest file to be their last save."""


class Changes(NamedTuple):
    """Since the folder was restored."""

    written: dict[str, Content]
    removed: list[str]


def is_log(path: str) -> bool:
    return _LOG.search(path) is not None


class OutputFolder:
    def __init__(self, path: Path, copies: Path) -> None:
        for folder in (path, copies):
            folder.mkdir(parents=True, exist_ok=True)
        self.path, self._copies = path.resolve(), copies
        self._restored: dict[str, str] = {}
        self._seen: dict[str, str] = {}
        self._contents: dict[tuple[str, str], Content] = {}
        self._changed_at = time.monotonic()
        self._held_since: dict[str, float] = {}
        self.saves = self.log_lines = 0
        """Counters that rise when a look finds a change."""
        self.changed: list[Path] = []
        self.restless = ""
        """The file that last kept the folder from being settled."""

    def mark_restored(self) -> None:
        self._restored = self._seen = self._versions()

    def look(self, being_written: Iterable[str] | None = None) -> float:
        """For how many seconds it has lain still."""
        before, self._seen = self._seen, self._versions()
        changed = {path for path, _ in before.items() ^ self._seen.items()}
        self.changed = [self.path / path for path in changed & self._seen.keys()]
        held = {os.path.relpath(path, self.path) for path in being_written or ()} & self._seen.keys()
        now = time.monotonic()
        self._held_since = (
            {path: self._held_since.get(path, now) for path in held} if being_written is not None else self._held_since
        )
        logs = {
            path
            for path in changed | held
            if is_log(path) or now - self._held_since.get(path, now) > _HELD_FOR_A_LOG_SECONDS
        }
        self.log_lines += bool(changed)
        self.saves += bool(changed - logs)
        if restless := sorted((changed | held) - logs):
            self._changed_at, self.restless = time.monotonic(), restless[0]
        return time.monotonic() - self._changed_at

    def copy_changes(self, in_storage: Collection[str]) -> Changes | None:
        """As of the last look. None if the folder has moved since. Content that is `in_storage` needs no copy."""
        seen, saves, contents = self._seen, self.saves, {}
        for file in seen.items() - self._restored.items():
            known = self._contents.get(file)
            if known and (known.sha256 in in_storage or self.copy_of(known.sha256).exists()):
                contents[file] = known
                continue
            with suppress(FileNotFoundError):
                contents[file] = self._copy(file[0])
        self._contents = contents
        self.drop_copies(keeping={content.sha256 for content in contents.values()}.difference(in_storage))
        self.look()
        written = {path: content for (path, _), content in contents.items()}
        return Changes(written, sorted(self._restored.keys() - seen.keys())) if self.saves == saves else None

    def copy_of(self, sha256: str) -> Path:
        return self._copies / sha256

    def drop_copies(self, *, keeping: Collection[str] = ()) -> None:
        for path in self._copies.iterdir():
            if path.name not in keeping:
                path.unlink()

    def _copy(self, path: str) -> Content:
        digest, partial = hashlib.sha256(), self._copies / "partial"
        with (self.path / path).open("rb") as source, partial.open("wb") as target:
            while chunk := source.read(CHUNK_BYTES):
                digest.update(chunk)
                target.write(chunk)
            size, modified = target.tell(), os.fstat(source.fileno()).st_mtime
        partial.replace(self.copy_of(digest.hexdigest()))
        return Content(size, digest.hexdigest(), modified)

    def _versions(self) -> dict[str, str]:
        return {
            item.key: item.version for item in self._list() if item.key.encode(errors="replace").decode() == item.key
        }

    def _list(self) -> list[ObjectInfo]:
        while True:
            try:
                return list(open_store(str(self.path)).list())
            except StoreError as error:  # the script may remove a folder while it is being listed
                if not isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
                    raise
