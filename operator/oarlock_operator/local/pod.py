"""A supervisor and its ranks, as one process group. All that is known of it lies in its folder."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from oarlock._internal import locks
from oarlock.wire.plan import PodExit, PodVariable
from oarlock_operator.exits import read_exit, silent_death

# The shell writes its own pid and becomes the supervisor, so no process can run unrecorded.
_RECORD_PID = 'echo $$ >"$0.new" && mv "$0.new" "$0" && exec "$@"'


class LocalPod:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @property
    def is_alive(self) -> bool:
        """The supervisor inherits a lock. Unlike a pid, that cannot come to mean another process."""
        return self._folder.exists() and locks.is_held(self._folder / "alive")

    @property
    def was_started(self) -> bool:
        return self.is_alive or (self._folder / "pid").exists()

    def start(self, environment: dict[str, str]) -> subprocess.Popen[bytes]:
        self._folder.mkdir(exist_ok=True)
        variables = {
            PodVariable.IP: "127.0.0.1",
            PodVariable.WORK_DIR: str(self._folder / "work"),
            PodVariable.EXIT_FILE: str(self._folder / "exit.json"),
        }
        command = ["/bin/sh", "-c", _RECORD_PID, str(self._folder / "pid"), sys.executable, "-m", "oarlock_trainer"]
        with locks.take(self._folder / "alive") as lock, (self._folder / "errors").open("wb") as errors:
            return subprocess.Popen(
                command,
                env=environment | variables,
                cwd=self._folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                pass_fds=[lock.fileno()],
                start_new_session=True,
            )

    def exit(self, index: int) -> PodExit:
        """Only for a pod that has started and is no longer alive."""
        last_output = ""
        with suppress(FileNotFoundError):
            if written := read_exit((self._folder / "exit.json").read_bytes()):
                return written
        with suppress(FileNotFoundError):
            last_output = (self._folder / "errors").read_text(errors="replace")
        return PodExit(failure=silent_death(index, "died or was killed", last_output))

    def ask_to_stop(self) -> None:
        if self.is_alive and (pid := self._pid()):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGTERM)

    def kill(self) -> None:
        """End the whole group. Once the supervisor is gone, a process with its pid is a stranger's."""
        pid = self._pid()
        if pid and (self.is_alive or not _exists(pid)):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(pid, signal.SIGKILL)

    def _pid(self) -> int | None:
        try:
            return int((self._folder / "pid").read_text())
        except (FileNotFoundError, ValueError):
            return None


def _exists(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError as error:
        return not isinstance(error, ProcessLookupError)
    return True
