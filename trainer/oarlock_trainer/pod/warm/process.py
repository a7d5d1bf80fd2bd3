"""One warm process, seen from its supervisor. Nothing here runs a thread.

A forked rank is made the supervisor's own child. So its exit status needs no relay, and it outlives the warm process.
"""

import ctypes
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from multiprocessing import connection
from pathlib import Path

import psutil

from oarlock._internal.formatting import duration
from oarlock_trainer.runtime.handover import Child, Forked, Order, changes_between

# Importing torch makes a million objects, and no garbage. The rank turns the collector on again.
_START = "import gc; gc.disable(); from oarlock_trainer.training.warm import main; main()"
_LOOK_SECONDS, _IDLE_SECONDS, _LONGEST_SECONDS = 0.1, 20, 600
_MOST_OUTPUT_BYTES = 2**20
_SET_CHILD_SUBREAPER, _GET_CHILD_SUBREAPER = 36, 37


@dataclass(frozen=True)
class Recipe:
    """All that shapes a Python as it starts and imports. A warm process serves only ranks of its own recipe."""

    python: str
    folder: Path
    variables: Mapping[str, str]
    extras: tuple[str, ...]


class WarmProcessError(Exception):
    """Its text completes "The warm process ..."."""


class WarmProcess:
    def __init__(self, recipe: Recipe, labels: Mapping[str, str], *, may_fork: bool) -> None:
        """`labels` are variables that nothing reads at import, and that show whose process this is."""
        self._environment = {**labels, **recipe.variables}
        self._first_folder = recipe.folder.stat()
        self.forks: bool | None = None
        """None until it has imported everything."""
        with ExitStack() as undo:
            # A file, since nobody reads it between attempts.
            self._output = undo.enter_context(tempfile.TemporaryFile("a+b", buffering=0, dir=recipe.folder))
            self._line, theirs = socket.socketpair()
            undo.enter_context(self._line)
            with theirs:
                self._process = subprocess.Popen(
                    [recipe.python, "-P", "-c", _START, "fork" if may_fork else "spare", *recipe.extras],
                    cwd=recipe.folder,
                    env=self._environment,
                    stdin=theirs.fileno(),  # it ends when this closes, however the supervisor died
                    stdout=self._output,
                    stderr=subprocess.STDOUT,
                )
            undo.pop_all()
        self.pid, self._folder, self._shown_bytes = self._process.pid, recipe.folder, 0

    @property
    def is_useless(self) -> bool:
        """It has ended, or its folder was deleted during the imports, which ask for the current one."""
        if self._process.poll() is not None:
            return True
        with suppress(OSError):
            if os.path.samestat(self._first_folder, self._folder.stat()):
                return False
        return self.is_importing

    @property
    def is_importing(self) -> bool:
        return self.forks is None and not connection.wait([self._line], 0)

    def await_imports(self, gives_up: Callable[[], bool]) -> None:
        if self.forks is None and (answer := self._answer(gives_up)) is not None:
            self.forks = bool(answer)

    def new_output(self) -> str:
        output = os.pread(self._output.fileno(), _MOST_OUTPUT_BYTES, self._shown_bytes)
        self._shown_bytes += len(output)
        return output.decode(errors="replace")

    def start_rank(self, environment: Mapping[str, str], descriptors: Mapping[str, int]) -> Child:
        """If it does not fork, this process is the rank from now on."""
        changes = changes_between(self._environment, environment)
        with ExitStack() as theirs, ExitStack() as undo:
            (their_input, lifeline), (output, their_output) = os.pipe(), os.pipe()
            theirs.callback(os.close, their_input)
            theirs.callback(os.close, their_output)
            stdin, stdout = (
                undo.enter_context(os.fdopen(lifeline, "wb", 0)),
                undo.enter_context(os.fdopen(output, "rb")),
            )
            passed = [their_input, their_output, *descriptors.values()]
            rank = self._give(Order(str(self._folder), changes, passed, list(descriptors)))
            stdin.write(b".")  # it may begin
            undo.pop_all()
        rank.stdin, rank.stdout = stdin, stdout
        if not self.forks:
            self._let_go()
        return rank

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        self._let_go()

    def _let_go(self) -> None:
        self._line.close()
        self._output.close()

    def _give(self, order: Order) -> Child:
        with _adopting_orphans() if self.forks else ExitStack():
            self._line.settimeout(_IDLE_SECONDS)
            with suppress(OSError):  # the wait for its answer finds out why
                order.send(self._line)
            pid = self._answer(lambda: False)
        assert pid is not None
        if not self.forks:
            return self._process
        try:
            os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        except ChildProcessError:
            raise WarmProcessError("forked a rank that the pod could not adopt") from None
        return Forked(pid)

    def _answer(self, gives_up: Callable[[], bool]) -> int | None:
        """Imports can take minutes from a slow disk, so it counts as hung only once it has stopped using the CPU."""
        looks = idle_looks = 0  # not the clock, which goes on while a laptop sleeps
        used = None
        while not connection.wait([self._line], _LOOK_SECONDS):
            if gives_up():
                return None
            before, used = used, self._cpu_seconds()
            looks, idle_looks = looks + 1, idle_looks + 1 if used == before else 0
            if idle_looks * _LOOK_SECONDS > _IDLE_SECONDS or looks * _LOOK_SECONDS > _LONGEST_SECONDS:
                raise WarmProcessError(f"gave no answer for {duration(looks * _LOOK_SECONDS)}")
        with suppress(OSError, ValueError):
            return int(self._line.recv(32))
        with suppress(subprocess.TimeoutExpired):
            status = self._process.wait(_IDLE_SECONDS)
            raise WarmProcessError(f"exited with status {status}" if status >= 0 else f"was ended by signal {-status}")
        raise WarmProcessError("hung up")

    def _cpu_seconds(self) -> float | None:
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            if process.status() == psutil.STATUS_STOPPED:
                raise WarmProcessError("was stopped by a signal")
            return sum(process.cpu_times()[:4])
        return None


def can_adopt_orphans() -> bool:
    return sys.platform == "linux" and _prctl(_GET_CHILD_SUBREAPER, ctypes.byref(ctypes.c_int())) == 0


@contextmanager
def _adopting_orphans() -> Iterator[None]:
    """Only for a moment, or the supervisor would have to reap whatever a job's code leaves behind."""
    _prctl(_GET_CHILD_SUBREAPER, ctypes.byref(before := ctypes.c_int()))
    _prctl(_SET_CHILD_SUBREAPER, ctypes.c_ulong(1))
    try:
        yield
    finally:
        _prctl(_SET_CHILD_SUBREAPER, ctypes.c_ulong(before.value))


def _prctl(option: int, argument: object) -> int:
    return int(ctypes.CDLL(None).prctl(option, argument, *[ctypes.c_ulong(0)] * 3))
