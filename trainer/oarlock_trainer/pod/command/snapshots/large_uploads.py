"""Uploads what a script has downloaded or unpacked, in the background, ahead of the snapshot that will list it."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from oarlock._internal.parallel import in_threads
from oarlock_trainer.pod.command.changes.scanning import Stamp
from oarlock_trainer.pod.command.snapshots.contents import Content, Contents, MovedError

_THREADS = 4


class BulkUploads:
    def __init__(self, contents: Contents, attempt: int, in_background: Callable[[Any], Future[Any]]) -> None:
        self._contents, self._attempt, self._in_background = contents, attempt, in_background
        self._stored: dict[str, Content] = {}
        self._running: Future[None] | None = None

    def stored(self, bulk: dict[str, Stamp]) -> dict[str, Content]:
        found = ((self._stored.get(path), stamp) for path, stamp in bulk.items())
        return {content.path: content for content, stamp in found if content and content.stamp == stamp}

    def missing(self, bulk: dict[str, Stamp]) -> dict[str, Stamp]:
        return {path: bulk[path] for path in bulk.keys() - self.stored(bulk).keys()}

    def begin(self, bulk: dict[str, Stamp]) -> None:
        """Unless it is busy."""
        if bulk and (self._running is None or self._running.done()):
            self._running = self._in_background(lambda: list(in_threads(self._store, bulk.items(), _THREADS)))

    def finish(self, bulk: dict[str, Stamp]) -> None:
        for _ in range(2):  # the run under way may have begun with fewer files
            self.begin(self.missing(bulk))
            if self._running:
                self._running.result()

    def _store(self, file: tuple[str, Stamp]) -> None:
        with suppress(MovedError):
            self._stored[file[0]] = self._contents.store_ahead(*file, self._attempt)
