"""Lets the supervisor have the stacks of this process, and of those that it forks.

A thread answers, since a signal would cut system calls short, and its handler would read frames that are changing.
Only if C code keeps the GIL, so that no frame changes, does the supervisor send that thread a signal.
"""

from __future__ import annotations

import faulthandler
import os
import signal
from _thread import start_new_thread
from contextlib import suppress
from os import readlink
from time import sleep

FOLDER_VARIABLE = "OARLOCK_STACKS_DIR"
REQUEST = "request"
"""A link to the folder for the answers, while the supervisor waits for them."""
SIGNALLED = "signalled"
"""The file for the answers to `SIGNAL`. A process that has it open has this module."""
SIGNAL = signal.SIGURG  # a process that has no handler for it ignores it
THREAD_NAME = "oarlock-stacks"
_LOOK_SECONDS = 0.5


def install() -> None:
    if folder := os.environ.get(FOLDER_VARIABLE):
        with suppress(OSError):
            faulthandler.register(SIGNAL, os.open(f"{folder}/{SIGNALLED}", os.O_WRONLY | os.O_APPEND))
            os.register_at_fork(after_in_child=lambda: _start(folder))
            _start(folder)


def _start(folder: str) -> None:
    """`threading` does not list such a thread, so a script that joins all of its threads still ends."""
    with suppress(RuntimeError):
        start_new_thread(_serve, (folder,))


def _serve(folder: str) -> None:
    signal.pthread_sigmask(signal.SIG_SETMASK, signal.valid_signals() - {SIGNAL})
    with suppress(OSError), open("/proc/thread-self/comm", "w") as name:  # noqa: PTH123
        name.write(THREAD_NAME)
    answered = None
    while True:
        sleep(_LOOK_SECONDS)
        with suppress(OSError):
            if (request := readlink(f"{folder}/{REQUEST}")) != answered:  # noqa: PTH115
                answered, path = request, f"{request}/{os.getpid()}"
                with open(f"{path}.draft", "w") as draft:  # noqa: PTH123
                    faulthandler.dump_traceback(draft)
                os.rename(f"{path}.draft", path)  # noqa: PTH104
