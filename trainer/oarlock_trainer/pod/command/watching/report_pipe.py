"""Takes in what a pod's script sends through a named pipe: the calls of `oarlock.report`, and the hook's messages."""

import json
import os
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from oarlock_trainer.pod.command.watching.progress_bars import Position

_MARKS_KEPT = 60
_DRAIN_SECONDS = 5


class Pipe:
    def __init__(self, path: Path, take: Callable[[dict[str, Any]], None]) -> None:
        os.mkfifo(path, 0o600)
        self.path, self._take = path, take
        self._descriptor = os.open(path, os.O_RDWR)  # as a writer too, so that it never ends
        self._ends = threading.Semaphore(0)
        threading.Thread(target=self._read, name="reports", daemon=True).start()

    def drain(self) -> None:
        """Waits until all that has been sent is taken."""
        os.write(self._descriptor, b"\nend\n")
        self._ends.acquire(timeout=_DRAIN_SECONDS)

    def _read(self) -> None:
        with os.fdopen(self._descriptor, "rb", closefd=False) as lines:
            for line in lines:
                if line == b"end\n":
                    self._ends.release()
                with suppress(ValueError, KeyError, TypeError):
                    self._take(json.loads(line))


class Pace:
    """The time left, from the newest steps that were told."""

    def __init__(self) -> None:
        self.calls = self.step = self._total_steps = 0
        self._marks: deque[tuple[float, int]] = deque(maxlen=_MARKS_KEPT)

    def note(self, step: int, total_steps: int | None) -> None:
        if step < self.step:
            self._marks.clear()
        self.calls, self.step, self._total_steps = self.calls + 1, step, total_steps or self._total_steps

    def position(self) -> Position | None:
        if not self.calls:
            return None
        if not self._marks or self._marks[-1][1] != self.step:
            self._marks.append((time.monotonic(), self.step))
        seconds, steps = (new - old for new, old in zip(self._marks[-1], self._marks[0], strict=True))
        left = max(0, self._total_steps - self.step) * seconds / steps if steps > 0 and self._total_steps else None
        return Position(self.step, self._total_steps, left)
