"""Takes in what a pod's script sends through a named pipe: the calls of `oarlock.report`, and the hook's messages."""

import json
import os
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

_DRAIN_SECONDS = 5


class Pipe:
    def __init__(self, path: Path, take: Callable[[dict[str, Any]], None]) -> None:
        os.mkfifo(path, 0o600)
        self.path, self._take = path, take
        self._descriptor = os.open(path, os.O_RDWR)  # as a writer too, so that it never ends
        weakref.finalize(self, os.close, self._descriptor)
        self._ends, self._is_closing = threading.Semaphore(0), False
        threading.Thread(target=self._read, name="reports", daemon=True).start()

    def drain(self) -> None:
        """Waits until all that has been sent is taken."""
        os.write(self._descriptor, b"\nend\n")
        self._ends.acquire(timeout=_DRAIN_SECONDS)

    def close(self) -> None:
        self._is_closing = True
        self.drain()

    def _read(self) -> None:
        with os.fdopen(self._descriptor, "rb", closefd=False) as lines:
            for line in lines:
                if line == b"end\n":
                    self._ends.release()
                    if self._is_closing:
                        return
                with suppress(ValueError, KeyError, TypeError):
                    self._take(json.loads(line))
