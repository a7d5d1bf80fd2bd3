"""A file that holds some room for the day that the disk is full.

Removing checkpoints takes a running platform, and that must be able to write to its database.
"""

import os
import shutil
from contextlib import suppress

from oarlock.settings import home

_RESERVE_BYTES = 16 * 2**20


def tend_reserve() -> None:
    """Gives the room up when the disk is almost full, and takes it again once there is plenty."""
    path, free = home() / "reserve", shutil.disk_usage(home()).free
    if free < _RESERVE_BYTES // 4:
        path.unlink(missing_ok=True)
    elif free > 2 * _RESERVE_BYTES and not path.exists():
        with suppress(OSError):
            path.write_bytes(os.urandom(2**20) * (_RESERVE_BYTES // 2**20))  # zeros would be compressed away
