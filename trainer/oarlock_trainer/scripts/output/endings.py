"""Whether a script's ranks ended in order, so that what they left can be restored.

`scripts/hook/_oarlock_ending.py` leaves the notes that this reads. With no note, only an exit status of 0 counts.
"""

import ast
import re
import signal
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from oarlock_trainer.scripts.output.changes import Changes
from oarlock_trainer.scripts.process import ScriptRank

_CRASHES = (signal.SIGABRT, signal.SIGSEGV)
_SIGNALLED = 128
_SHUTDOWN_SECONDS = 60
_INTERRUPTED = re.compile(
    r"KeyboardInterrupt|SignalException|(ProcessExited|ChildFailed|CalledProcess).*(SIG[A-Z]{3,4}|status 13\d)\b",
    re.DOTALL,
)


class Note(NamedTuple):
    pid: int
    rank: str | None
    """None for a process that another Python started."""
    began: float
    ended: float | None = None
    error: str = ""
    is_success: bool = False
    open: Sequence[str] = ()


class Endings:
    def __init__(self, folder: Path, ranks: list[ScriptRank], say: Callable[[str], None]) -> None:
        folder.mkdir(exist_ok=True)
        self.folder, self._ranks, self._say = folder, ranks, say
        self._notes: dict[Path, Note] = {}
        self._is_in_order: dict[ScriptRank, bool] = {}
        self._has_broken_off = False
        self.is_raising = False
        """A process has just raised. It may take a while to end."""

    @property
    def is_in_order(self) -> bool:
        return all(self._is_in_order.values()) and not self._has_broken_off

    def is_still_in_order(self) -> bool:
        """Also, no rank has failed since they were judged."""
        return self.is_in_order and all(rank in self._is_in_order for rank in self._ranks if rank.status)

    def judge(self, ended: list[ScriptRank], changes: Changes) -> None:
        """`changes` must have looked at the files since these ranks ended."""
        for path in self.folder.glob("*.note"):
            if path not in self._notes or self._notes[path].ended is None:
                self._notes[path] = Note(**ast.literal_eval(path.read_text()))
        raised = [note for note in self._notes.values() if note.error and self._is_current(note)]
        self.is_raising = bool(raised)
        self._has_broken_off = any(_INTERRUPTED.search(note.error) or changes.unfinished(note.open) for note in raised)
        for rank in ended:
            if rank not in self._is_in_order:
                self._is_in_order[rank] = self._judge_rank(rank, changes)

    def _is_current(self, note: Note) -> bool:
        """A shell script may go on after one of its programs has failed."""
        is_a_rank = any(rank.pid == note.pid for rank in self._ranks)
        return is_a_rank or time.time() - (note.ended or 0) < _SHUTDOWN_SECONDS

    def _judge_rank(self, rank: ScriptRank, changes: Changes) -> bool:
        status = rank.status or 0
        if not status and not rank.was_asked_to_stop:
            return True
        own = (note for note in self._notes.values() if note.rank == str(rank.rank))
        note = max(own, key=lambda note: note.began, default=None)
        if note is None or note.ended is None:
            return rank.has_left_in_order
        if changes.unfinished(note.open) or _INTERRUPTED.search(note.error):
            return False
        if note.pid != rank.pid:  # what else the shell ran may have been cut short
            return 0 <= status < _SIGNALLED or status - _SIGNALLED in _CRASHES or rank.has_left_in_order
        if status >= 0:
            return True
        # It died as Python shut down. Rank 0 may have been saving, in an exit handler or a thread.
        if not rank.rank and changes.last_write > note.ended:
            return False
        is_done = note.is_success and -status in _CRASHES and self._has_just_ended(note, rank)
        if is_done and not changes.cut_off_save():
            rank.count_as_success()
            self._say(
                f"Rank {rank.rank} ran to its end, and then crashed as Python shut down"
                f" ({signal.Signals(-status).name}). It counts as finished."
            )
        return True

    @staticmethod
    def _has_just_ended(note: Note, rank: ScriptRank) -> bool:
        return rank.ended_at.timestamp() - (note.ended or 0) < _SHUTDOWN_SECONDS
