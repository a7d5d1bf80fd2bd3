"""Leaves a note when a script's main program is over: whether it raised, and which files it was still writing.

By the time that the supervisor sees a process end, Python has closed its files, half written or not.
"""

from __future__ import annotations

import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from types import FrameType

FOLDER_VARIABLE = "OARLOCK_ENDINGS_DIR"


def install() -> None:
    if folder := os.environ.get(FOLDER_VARIABLE):
        # Unlike `atexit`, this runs before the script's own exit handlers, any of which may crash.
        threading._register_atexit(_leave_note, folder)  # type: ignore[attr-defined]


def _leave_note(folder: str) -> None:
    with suppress(Exception):
        import json
        import traceback

        frames = list(traceback.walk_tb(getattr(sys, "last_traceback", None)))
        note = {
            "rank": int(os.environ.get("RANK", 0)),
            "has_raised": bool(frames),
            "saving_in": next((frame.f_code.co_name for frame, _ in frames if _saves(frame)), ""),
            "open": [*_open_now(), *(path for frame, line in frames for path in _closed_by_unwinding(frame, line))],
        }
        with open(f"{folder}/{os.getpid()}.json", "w") as file:  # noqa: PTH123
            json.dump(note, file)


def _saves(frame: FrameType) -> bool:
    return re.search(r"(^|_)(save|dump)(_|$|[A-Z])", frame.f_code.co_name) is not None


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
                    name, mode = getattr(file, "name", None), getattr(file, "mode", None)
                    if isinstance(name, (str, os.PathLike)) and isinstance(mode, str) and set(mode) & set("wax+"):
                        yield os.path.realpath(name)
