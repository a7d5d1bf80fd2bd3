"""Between two attempts, a pod is made as clean as a new one, but for what it means to keep."""

import os
import threading
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import psutil

from oarlock._internal.remove_folder import remove_folder
from oarlock.wire.plan import PodVariable

_THREADS_SECONDS, _DYING_SECONDS, _LOOK_SECONDS = 1.5, 10, 0.02


def end_leftovers(kept: Collection[int]) -> bool:
    """Whatever the attempt started, daemons too. False if one will not die, and so may still hold a GPU."""
    deadline = time.monotonic() + _DYING_SECONDS
    while found := _leftovers(kept):
        if time.monotonic() > deadline:
            return False
        for process in found:
            with suppress(psutil.Error):
                process.kill()
        time.sleep(_LOOK_SECONDS)
    for child in psutil.Process().children():  # a container's first process inherits the orphans
        if child.pid not in kept:
            with suppress(ChildProcessError):
                os.waitpid(child.pid, os.WNOHANG)
    return True


def _leftovers(kept: Collection[int]) -> list[psutil.Process]:
    """An orphan is known by the pod's process group, or by a variable that it has inherited."""
    own, mark = psutil.Process(), os.environ[PodVariable.WORK_DIR]
    spared, born_at, found = {own.pid, *kept}, own.create_time(), []
    family = {child.pid for child in own.children(recursive=True)}
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.pid in spared or process.create_time() < born_at or process.status() == psutil.STATUS_ZOMBIE:
                continue
            is_ours = process.pid in family or os.getpgid(process.pid) == own.pid
            # In a container, a shell from `kubectl exec` has the variable too, and has no parent there.
            if is_ours or (own.pid != 1 and process.environ().get(PodVariable.WORK_DIR) == mark):
                found.append(process)
    return found


def have_threads_ended(but: Collection[threading.Thread]) -> bool:
    deadline = time.monotonic() + _THREADS_SECONDS
    for thread in set(threading.enumerate()).difference(but):
        thread.join(max(0.0, deadline - time.monotonic()))
    return set(threading.enumerate()).issubset(but)


def empty_folder(folder: Path, but: Collection[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for path in (path for path in folder.iterdir() if path.name not in but):
        if path.is_dir() and not path.is_symlink():
            remove_folder(path)
        else:
            path.unlink()
