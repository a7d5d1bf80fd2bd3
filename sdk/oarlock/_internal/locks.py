"""File locks that die with the processes that hold them, so nothing stale is ever left."""

import fcntl
from pathlib import Path
from typing import BinaryIO


def take(path: Path, *, shared: bool = False) -> BinaryIO:
    """Wait for the lock. It is held until the file is closed here, and in every child that inherited it."""
    file = path.open("ab")
    fcntl.flock(file, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
    return file


def try_take(path: Path, *, shared: bool = False) -> BinaryIO | None:
    file = path.open("ab")
    try:
        fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        return None
    return file


def is_held(path: Path) -> bool:
    """Whether someone holds it exclusively. Two who ask at once do not see each other."""
    file = try_take(path, shared=True)
    if file:
        file.close()
    return file is None
