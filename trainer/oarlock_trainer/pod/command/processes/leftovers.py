"""Processes that a script's ranks have left running. One may be finishing a save, and another may be a daemon."""

import shlex
import time
from contextlib import suppress

import psutil

_PATIENCE_SECONDS = 30


class Leftovers:
    def __init__(self, variable: str, value: str) -> None:
        """They are known by a variable that only this pod's ranks were given."""
        self._variable, self._value = variable, value
        self._deadline: float | None = None
        self.commands: list[str] = []

    def are_awaited(self) -> bool:
        """Ask once the ranks have ended."""
        if self._deadline is None or (self.commands and time.monotonic() < self._deadline):
            self._deadline, self.commands = self._deadline or time.monotonic() + _PATIENCE_SECONDS, []
            for process in psutil.process_iter():
                with suppress(psutil.Error, OSError):
                    if process.environ().get(self._variable) == self._value:
                        self.commands.append(shlex.join(process.cmdline())[:200])
        return bool(self.commands) and time.monotonic() < self._deadline
