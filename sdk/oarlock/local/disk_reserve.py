"""Two files that hold some room for the day that the disk is full.

Removing checkpoints takes a platform that can write to its database. A running platform gives up only the first file,
since whatever is filling the disk may take that room too. The second is for the user's next command.
"""

import os
import shutil
from contextlib import suppress

from oarlock._internal.settings import home

_FOR_PLATFORM, _FOR_COMMANDS = "reserve-1", "reserve-2"
_BYTES_EACH = 8 * 2**20
_ALMOST_FULL_BYTES, _PLENTY_BYTES = 4 * 2**20, 32 * 2**20


def tend_reserve() -> None:
    """For as long as a platform runs."""
    _release_if_full(_FOR_PLATFORM)
    if _free_bytes() > _PLENTY_BYTES:
        _take(_FOR_COMMANDS)
        _take(_FOR_PLATFORM)


def release_reserve() -> None:
    """As a command starts."""
    _release_if_full(_FOR_PLATFORM, _FOR_COMMANDS)


def restore_reserve() -> None:
    """As a command ends, so that the next one finds room too."""
    _take(_FOR_COMMANDS)


def _release_if_full(*names: str) -> None:
    for name in names if _free_bytes() < _ALMOST_FULL_BYTES else ():
        (home() / name).unlink(missing_ok=True)


def _take(name: str) -> None:
    """As much as fits."""
    with suppress(OSError), (home() / name).open("ab", buffering=0) as file:
        if (missing := _BYTES_EACH - file.tell()) > 0:
            file.write(os.urandom(missing))  # zeros would be compressed away


def _free_bytes() -> int:
    return shutil.disk_usage(home()).free
