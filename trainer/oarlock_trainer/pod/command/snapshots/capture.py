"""The contents of one pod's share of a snapshot, between reading them and knowing that they are stored."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial

from oarlock._internal.parallel import in_threads
from oarlock_trainer.pod.command.changes import file_kinds
from oarlock_trainer.pod.command.changes.pending import Changes
from oarlock_trainer.pod.command.changes.scanning import Stamp
from oarlock_trainer.pod.command.snapshots.contents import THREADS, Content, Contents, MovedError
from oarlock_trainer.pod.command.snapshots.joining import Written

INCOMPLETE = ".incomplete"


class Capture:
    def __init__(self) -> None:
        self.contents: dict[str, Content | None] = {}
        """By the path that the snapshot gives them. None is a removal."""

    @property
    def stamps(self) -> dict[str, Stamp | None]:
        return {content.path if content else path: content and content.stamp for path, content in self.contents.items()}

    def written(self) -> Written:
        return {path: content and content.entry for path, content in self.contents.items()}

    def by_digest(self) -> dict[str, Content]:
        return {content.entry.sha256: content for content in self.contents.values() if content and content.entry}

    def withheld(self) -> Iterator[tuple[str, str]]:
        return ((each.path, each.why_withheld) for each in self.contents.values() if each and not each.entry)

    def discard(self) -> None:
        for content in filter(None, self.contents.values()):
            content.discard()


class Reader:
    """Fills a capture. `MovedError` says that the set which was asked for is gone."""

    def __init__(self, contents: Contents, capture: Capture, changes: Changes, *, is_at_rest: bool) -> None:
        self._contents, self._taken, self._changes = contents, capture.contents, changes
        self._is_at_rest = is_at_rest

    def take_exactly(self, stamps: Mapping[str, Stamp | None]) -> None:
        """All of them, or none."""
        fresh, moved = self._fresh(stamps), list[str]()

        def read(path: str) -> Content | None:
            if moved or not (stamp := stamps[path]):
                return None
            if not (content := self._read(path, stamp)):
                moved.append(path)
            return content

        found = dict(zip(fresh, in_threads(read, fresh, THREADS), strict=True))
        if moved:
            for content in filter(None, found.values()):
                content.discard()
            raise MovedError(moved[0])
        self._taken |= found

    def take_all(self, stamps: Mapping[str, Stamp | None], unfinished: Collection[str]) -> None:
        """Even what a process that the script left behind is writing. Half a file does not replace a whole one."""

        def read(path: str) -> Content | None:
            stamp = stamps[path]
            return stamp and (self._read(path, stamp) or self._read_as_it_is(path, may_change=True))

        fresh = self._fresh(stamps)
        for path, content in zip(fresh, in_threads(read, fresh, THREADS), strict=True):
            self._taken[path + INCOMPLETE * (path in unfinished)] = content

    def take_if_there(self, stamps: Mapping[str, Stamp]) -> bool:
        with suppress(MovedError):
            self.take_exactly(stamps)
            return True
        return False

    def take_logs(self, paths: Collection[str]) -> None:
        self._taken |= self._read_as_they_are(paths, may_change=True)

    def take_if_whole(
        self, paths: Collection[str], being_written: Callable[[], Iterable[str]], is_in_order: Callable[[], bool]
    ) -> None:
        """Of files that are rewritten all the time. Those that are caught in the middle keep the version they had."""
        if not paths:
            return
        found = self._read_as_they_are(paths, may_change=False)
        # In this order: a file that was half written when it was read is open, or has changed, or its writer died.
        held = self._changes.inside(being_written())
        whole = {
            path: content
            for path, content in found.items()
            if path not in held and self._contents.is_unchanged(content)
            if not (path in self._changes.saves and content.copy and file_kinds.is_cut_off(content.copy, name=path))
        }
        torn = {file_kinds.database_of(path) for path in set(paths) - whole.keys()}
        torn |= {path for path in whole if f"{path}-journal" not in whole and self._changes.has_journal(path)}
        whole = (
            {path: whole[path] for path in whole if file_kinds.database_of(path) not in torn} if is_in_order() else {}
        )
        for path in found.keys() - whole.keys():
            found[path].discard()
        has_other_save = not self._changes.saves.isdisjoint(self._taken)
        self._taken |= whole
        if self._changes.saves.intersection(paths) - whole.keys() and not has_other_save and is_in_order():
            raise MovedError

    def _fresh(self, stamps: Mapping[str, Stamp | None]) -> list[str]:
        return [path for path, stamp in stamps.items() if stamp != self._changes.stored.get(path)]

    def _read(self, path: str, stamp: Stamp) -> Content | None:
        with suppress(MovedError):
            return self._contents.read(path, stamp, is_at_rest=self._is_at_rest)
        return None

    def _read_as_it_is(self, path: str, *, may_change: bool) -> Content | None:
        with suppress(MovedError):
            return self._contents.read_as_it_is(path, may_change=may_change)
        return None

    def _read_as_they_are(self, paths: Collection[str], *, may_change: bool) -> dict[str, Content]:
        found = in_threads(partial(self._read_as_it_is, may_change=may_change), paths, THREADS)
        return {content.path: content for content in found if content}
