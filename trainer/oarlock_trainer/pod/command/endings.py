"""Whether a script's ranks ended in order, so that what they left can be restored.

`pod/hook/_oarlock_ending.py` leaves the notes that this reads. With no note, only the exit status counts.
"""

import ast
import re
import signal
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from oarlock_trainer.pod.command.changes.pending import Changes
from oarlock_trainer.pod.command.processes.script_rank import ScriptRank
from oarlock_trainer.pod.command.processes.signals import is_alive

_CRASHES = (signal.SIGABRT, signal.SIGSEGV)
_SIGNALLED = 128
_OBEDIENT = (0, -signal.SIGTERM, _SIGNALLED + signal.SIGTERM)
_SHUTDOWN_SECONDS, _UNWINDING_SECONDS = 60, 0.25
_KILLED_CHILD = re.compile(r"(ProcessExited|ChildFailed|CalledProcess).*(SIG[A-Z]{3,4}|status 13\d)\b", re.DOTALL)
_INTERRUPTED = re.compile(r"KeyboardInterrupt|SignalException")


class Note(NamedTuple):
    pid: int
    rank: str | None
    """None for a process that another Python started."""
    began: float
    ended: float | None = None
    error: str = ""
    is_success: bool = False
    open: Sequence[str] = ()
    is_handling: bool = False
    """Its handler of SIGTERM has been called."""
    broken_at: float = 0.0
    broken: Sequence[str] = ()
    """The files that were open when that handler raised."""


class Endings:
    def __init__(self, folder: Path, ranks: list[ScriptRank], say: Callable[[str], None]) -> None:
        folder.mkdir(exist_ok=True)
        self.folder, self._ranks, self._say = folder, ranks, say
        self._notes: dict[Path, Note] = {}
        self._is_in_order: dict[ScriptRank, bool] = {}
        self._has_broken_off = False
        self._stopped_at: float | None = None
        self._open_at_stop: list[str] = []
        self.is_raising = False
        """A process has just raised. It may take a while to end."""

    @property
    def is_in_order(self) -> bool:
        return all(self._is_in_order.values()) and not self._has_broken_off

    @property
    def has_only_begun(self) -> bool:
        """Pythons were started, and none has ended."""
        return bool(self._notes) and all(note.ended is None and is_alive(note.pid) for note in self._notes.values())

    def is_still_in_order(self) -> bool:
        """Also, no rank has failed since they were judged."""
        return self.is_in_order and all(rank in self._is_in_order for rank in self._ranks if rank.status)

    def note_stop(self, open_before: Iterable[str]) -> None:
        """Just before SIGTERM is sent."""
        self._open_at_stop, self._stopped_at = list(open_before), time.time()

    def judge(self, ended: list[ScriptRank], changes: Changes) -> None:
        """`changes` must have looked at the files since these ranks ended."""
        for path in self.folder.glob("*.note"):
            if path not in self._notes or self._notes[path].ended is None:
                self._notes[path] = Note(**ast.literal_eval(path.read_text()))
        raised = [note for note in self._notes.values() if note.error and self._is_current(note)]
        self.is_raising = bool(raised)
        was_calm = self._stopped_at is not None and changes.was_quiet(self._stopped_at)
        self._has_broken_off = (
            any(_KILLED_CHILD.search(note.error) or changes.unfinished(note.open) for note in raised)
            or (not was_calm and any(_INTERRUPTED.search(note.error) for note in raised))
            or bool(changes.unfinished(self._open_at_stop, until=self._stopped_at or 0))
            or any(
                changes.unfinished(note.broken, until=note.broken_at + _UNWINDING_SECONDS)
                for note in self._notes.values()
            )
        )
        for rank in ended:
            if rank not in self._is_in_order:
                self._is_in_order[rank] = self._judge_rank(rank, changes, was_calm=was_calm)

    def _is_current(self, note: Note) -> bool:
        """A shell script may go on after one of its programs has failed."""
        is_a_rank = any(note.pid in rank.program_pids for rank in self._ranks)
        return is_a_rank or time.time() - (note.ended or 0) < _SHUTDOWN_SECONDS

    def _judge_rank(self, rank: ScriptRank, changes: Changes, *, was_calm: bool) -> bool:
        own = (note for note in self._notes.values() if note.rank == str(rank.rank))
        note = max(own, key=lambda note: (note.pid in rank.program_pids, note.began), default=None)
        if not rank.status and not rank.was_asked_to_stop and not self._uncover_failure(rank, note, changes):
            return True
        status = rank.status or 0
        if rank.was_asked_to_stop and self._has_lost_a_handler():
            return False
        if note is None or note.ended is None:
            # One that the signal found at rest has cut nothing off.
            return rank.has_left_in_order or (rank.was_asked_to_stop and was_calm and status in _OBEDIENT)
        if changes.unfinished(note.open):
            return False
        if note.pid not in rank.program_pids:  # what else the shell ran may have been cut short
            is_orderly = 0 <= status < _SIGNALLED or status - _SIGNALLED in _CRASHES
            return is_orderly or rank.has_left_in_order or (was_calm and status in _OBEDIENT)
        return status >= 0 or self._judge_shutdown(rank, note, changes)

    def _has_lost_a_handler(self) -> bool:
        """A launcher may kill a rank that is still saving."""
        direct = {pid for rank in self._ranks for pid in rank.program_pids}
        unended = [path for path, note in self._notes.items() if note.is_handling and note.ended is None]
        dead = (path for path in unended if (pid := self._notes[path].pid) not in direct and not is_alive(pid))
        return any("ended" not in ast.literal_eval(path.read_text()) for path in dead)

    @staticmethod
    def _uncover_failure(rank: ScriptRank, note: Note | None, changes: Changes) -> bool:
        """A shell's status is that of its last command, such as `tee`."""
        if note is None or note.pid == rank.pid:
            return False
        is_killed = note.ended is None and not is_alive(note.pid)
        if is_killed and (rank.has_tee or changes.cut_off_save() or changes.left_open()):
            rank.count_as(-signal.SIGKILL)
        elif note.error and rank.has_tee:
            rank.count_as(1)
        return bool(rank.status)

    def _judge_shutdown(self, rank: ScriptRank, note: Note, changes: Changes) -> bool:
        """It died as Python shut down. Rank 0 may have been saving, in an exit handler or a thread."""
        ended, died_of = note.ended or 0, -(rank.status or 0)
        if not rank.rank and changes.last_write > ended:
            return False
        is_done = note.is_success and died_of in _CRASHES and rank.ended_at.timestamp() - ended < _SHUTDOWN_SECONDS
        if is_done and not changes.cut_off_save():
            rank.count_as_success()
            self._say(
                f"Rank {rank.rank} ran to its end, and then crashed as Python shut down"
                f" ({signal.Signals(died_of).name}). It counts as finished."
            )
        return True
