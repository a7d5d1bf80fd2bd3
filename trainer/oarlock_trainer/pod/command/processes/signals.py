"""Passes SIGTERM on to the programs that a shell is running, and keeps the shell from going on to its next line.

The shell itself would die of the signal at once. And if it went on, it would take half a training for a whole one.
"""

import os
import signal
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil

SHELLS = ("sh", "bash", "dash", "zsh")
_FILTERS = ("tee", "cat", "grep", "sed", "awk", "mawk", "gawk", "ts", "tr")
_LOOK_SECONDS = 0.05


class Stop:
    def __init__(self, pid: int) -> None:
        self.shells: list[psutil.Process] = []
        found = self._freeze(psutil.Process(pid))
        # With `tee` gone, a program would die of its next line of output.
        self.programs = [program for program, name in found if name not in _FILTERS] or [pair[0] for pair in found]
        for program in self.programs:
            with suppress(psutil.Error):
                program.terminate()

    def await_programs(self) -> int | None:
        """Their worst status, if they ran under a shell. A stopped shell does not collect it, so it can be read."""
        while self.shells and any(map(is_alive, self.programs)):
            time.sleep(_LOOK_SECONDS)
        statuses = list(map(_status, self.programs)) if self.shells else []
        return min(statuses, key=lambda status: (status == 0, status == -signal.SIGTERM), default=None)

    def end_shells(self) -> None:
        for shell in self.shells:
            with suppress(psutil.Error):
                shell.kill()

    def _freeze(self, process: psutil.Process) -> list[tuple[psutil.Process, str]]:
        try:
            if (name := Path(process.exe()).name) not in SHELLS:
                return [(process, name)]
            process.suspend()
            if found := [pair for child in process.children() for pair in self._freeze(child)]:
                self.shells.append(process)
                return found
            process.resume()
        except psutil.Error:
            return []
        return [(process, name)]


def hold_still(processes: Iterable[psutil.Process]) -> list[psutil.Process]:
    held = []
    for process in processes:
        with suppress(psutil.Error):
            process.suspend()
            held.append(process)
    return held


def let_go(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.resume()


def is_alive(process: psutil.Process | int) -> bool:
    with suppress(psutil.Error):
        process = psutil.Process(process) if isinstance(process, int) else process
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _status(zombie: psutil.Process) -> int:
    """Only Linux tells."""
    with suppress(OSError, ValueError):
        return os.waitstatus_to_exitcode(int(Path(f"/proc/{zombie.pid}/stat").read_bytes().split()[-1]))
    return -signal.SIGKILL
