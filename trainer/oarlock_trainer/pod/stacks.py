"""Takes the Python stacks of ranks and of their children. `pod/hook/_oarlock_stacks.py` is the other side."""

import os
import re
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from oarlock_trainer.pod.hook._oarlock_stacks import REQUEST, SIGNAL, SIGNALLED, THREAD_NAME

_ANSWER_SECONDS, _SIGNAL_SECONDS, _LOOK_SECONDS = 3.0, 2.0, 0.05
_LONGEST_TEXT = 100_000
_THREAD = re.compile(r"^(?:Current thread|Thread) 0x.*\n((?:  .*\n)*)", re.MULTILINE)


def stacks_folder(scratch: Path) -> Path:
    return scratch.resolve() / "stacks"


class StackTaker:
    def __init__(self, scratch: Path, mask: Callable[[str], str]) -> None:
        self._folder, self._mask, self._lock = stacks_folder(scratch), mask, threading.Lock()
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / SIGNALLED).touch()

    def take(self, families: Mapping[int, list[psutil.Process]]) -> dict[int, str]:
        """From each rank's processes to a masked text. It takes seconds."""
        with self._lock:
            dumps = self._ask([process for family in families.values() for process in family])
        return {rank: self._mask(_describe(family, dumps))[:_LONGEST_TEXT] for rank, family in families.items()}

    def _ask(self, processes: list[psutil.Process]) -> dict[int, str]:
        awaited, request = list(filter(self._can_answer, processes)), self._folder / REQUEST
        with TemporaryDirectory(dir=self._folder, ignore_cleanup_errors=True) as answers:
            paths = {process: Path(answers, str(process.pid)) for process in awaited}
            request.unlink(missing_ok=True)
            request.symlink_to(answers)
            _wait(lambda: all(path.exists() for path in paths.values()), _ANSWER_SECONDS)
            dumps = {
                process.pid: path.read_text(errors="replace") if path.exists() else self._ask_by_signal(process)
                for process, path in paths.items()
            }
            request.unlink()
        return dumps

    def _can_answer(self, process: psutil.Process) -> bool:
        with suppress(psutil.Error, OSError):
            is_stopped = process.status() == psutil.STATUS_STOPPED
            return not is_stopped and any(file.path == str(self._folder / SIGNALLED) for file in process.open_files())
        return False

    def _ask_by_signal(self, process: psutil.Process) -> str:
        """All processes write to one file, so they are asked in turn."""
        if not self._can_answer(process):
            return ""
        path, sizes = self._folder / SIGNALLED, [0]

        def has_written() -> bool:
            sizes.append(path.stat().st_size)
            return len(sizes) > 3 and 0 < sizes[-1] == sizes[-3]

        path.write_bytes(b"")
        with suppress(OSError):
            os.kill(_answering_thread(process.pid), SIGNAL)
            _wait(has_written, _SIGNAL_SECONDS)
        return path.read_text(errors="replace")


def _wait(condition: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(_LOOK_SECONDS)


def _answering_thread(pid: int) -> int:
    """Linux gives a signal to the thread whose id it was sent to, and then no call of the script's is interrupted."""
    for name in Path(f"/proc/{pid}/task").glob("*/comm"):
        with suppress(OSError):
            if name.read_bytes().strip() == THREAD_NAME.encode():
                return int(name.parent.name)
    return pid


def _describe(family: list[psutil.Process], dumps: Mapping[int, str]) -> str:
    """Processes with the same stacks, as loader workers have, are shown once."""
    alike = defaultdict(list)
    for process in family:
        with suppress(psutil.Error):
            is_stopped = process.status() == psutil.STATUS_STOPPED
            why = "It has been stopped by a signal.\n" if is_stopped else "It shows no Python stack.\n"
            alike[process.name(), _threads(dumps.get(process.pid, "")) or why].append(str(process.pid))
    parts = [f"Process {', '.join(pids)} ({name})\n{text}" for (name, text), pids in alike.items()]
    return "\n".join(parts) or "It has ended.\n"


def _threads(dump: str) -> str:
    """faulthandler writes the main thread last."""
    stacks = [frames for frames in reversed(_THREAD.findall(dump)) if "_oarlock_stacks.py" not in frames]
    return "".join(
        f"{f'Thread {number}' if number else 'Main thread, with the latest call first'}:\n{frames}"
        for number, frames in enumerate(stacks)
    )
