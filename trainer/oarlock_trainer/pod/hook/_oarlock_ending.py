"""Leaves a note when a script's main program is over: how it ended, and which files it was still writing.

By the time that the supervisor sees a process end, Python has closed its files, half written or not.
"""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import wraps
from types import FrameType
from typing import Any

FOLDER_VARIABLE = "OARLOCK_ENDINGS_DIR"
_MAIN_VARIABLE = "OARLOCK_MAIN_PYTHON"

_note: dict[str, Any] = {}
_last_exit: dict[str, Any] = {}


def install() -> None:
    if not (folder := os.environ.get(FOLDER_VARIABLE)):
        return
    pid = os.getpid()
    is_main = os.environ.setdefault(_MAIN_VARIABLE, str(pid)) == str(pid)
    _note.update(pid=pid, rank=os.environ.get("RANK", "") if is_main else None, began=time.time())
    with suppress(Exception):
        if is_main:
            _write(folder)
        sys.exit = _noting(sys.exit)
        signal.signal = _watching_handlers(signal.signal, folder)
        # Unlike `atexit`, this runs before the script's own exit handlers, any of which may crash.
        threading._register_atexit(_note_the_end, folder)  # type: ignore[attr-defined]


def _noting(leave: Any) -> Any:
    """It may be called in the middle of a save."""

    @wraps(leave)
    def noted(status: object = None, /) -> None:
        if threading.current_thread() is threading.main_thread():
            _last_exit.update(
                is_success=status is None or (isinstance(status, int) and not status), open=[*_open_now()]
            )
        leave(status)

    return noted


def _watching_handlers(set_handler: Any, folder: str) -> Any:
    """If a handler of SIGTERM raises, the files that are open get closed as they are."""

    def note(**facts: Any) -> None:
        with suppress(Exception):
            if _note["pid"] == os.getpid():
                _note.update(facts)
                _write(folder)

    @wraps(set_handler)
    def set_watched(signalnum: int, handler: Any) -> Any:
        if signalnum != signal.SIGTERM or not callable(handler) or hasattr(handler, "_oarlock_handler"):
            return set_handler(signalnum, handler)

        def watched(*arguments: Any) -> Any:
            note(is_handling=True)
            before = set(_open_now())
            try:
                return handler(*arguments)
            except BaseException:
                note(broken_at=time.time(), broken=[*before.intersection(_open_now())])
                raise

        watched._oarlock_handler = handler  # type: ignore[attr-defined]
        return set_handler(signalnum, watched)

    return set_watched


def _note_the_end(folder: str) -> None:
    with suppress(Exception):
        import traceback

        error = getattr(sys, "last_value", None)
        if _note["pid"] != os.getpid() or (_note["rank"] is None and error is None and "is_handling" not in _note):
            return  # a forked process holds its parent's files
        # Python removes that name once the script has run to its last line, or has raised.
        has_run_out = not hasattr(sys.modules["__main__"], "__file__") and sys.argv[0] != "-c"
        exited = {} if has_run_out else _last_exit
        is_alone = all(thread.daemon or thread is threading.main_thread() for thread in threading.enumerate())
        frames = traceback.walk_tb(getattr(sys, "last_traceback", None))
        unwound = [path for frame, line in frames for path in _closed_by_unwinding(frame, line)]
        _note.update(
            ended=time.time(),
            error="".join(traceback.format_exception_only(type(error), error))[:5000] if error else "",
            is_success=error is None and is_alone and exited.get("is_success", has_run_out),
            open=[*_open_now(), *exited.get("open", ()), *unwound],
        )
        _write(folder)


def _write(folder: str) -> None:
    path = f"{folder}/{os.getpid()}"
    with open(f"{path}.new", "w", encoding="ascii") as file:  # noqa: PTH123
        file.write(ascii(_note))
    os.replace(f"{path}.new", f"{path}.note")  # noqa: PTH105


def _open_now() -> Iterator[str]:
    """Only Linux tells."""
    with suppress(OSError):
        for entry in list(os.scandir("/proc/self/fd")):
            with suppress(OSError):
                if os.lstat(entry.path).st_mode & 0o200:
                    yield os.readlink(entry.path)  # noqa: PTH115


def _closed_by_unwinding(frame: FrameType, line: int) -> Iterator[str]:
    """The files of the `with` blocks that the exception left."""
    import ast
    import linecache

    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))):
            if isinstance(node, ast.With) and node.lineno <= line <= (node.end_lineno or 0):
                for item in node.items:
                    file = frame.f_locals.get(getattr(item.optional_vars, "id", ""))
                    yield from _written_through(file)


def _written_through(file: Any) -> Iterator[str]:
    name, mode = getattr(file, "name", None), getattr(file, "mode", None)
    if isinstance(name, (str, os.PathLike)) and isinstance(mode, str) and set(mode) & set("wax+"):
        yield os.path.realpath(name)
