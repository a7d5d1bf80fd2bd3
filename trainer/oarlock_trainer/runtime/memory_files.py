"""Files with no name, which a supervisor holds open and hands to its ranks. They go with their last process.

The constants are the variables in which a rank finds the descriptors.
"""

import os
import struct
import tempfile

OWN_SLOTS = ("OARLOCK_SLOT_0_FD", "OARLOCK_SLOT_1_FD")
"""A rank's two newest restore points."""
FIRST_SLOTS = ("OARLOCK_FIRST_SLOT_0_FD", "OARLOCK_FIRST_SLOT_1_FD")
"""Those of the pod's first rank, which also hold what all ranks have in common."""
FROZEN = "OARLOCK_FROZEN_FD"
"""The weights that training does not change, once for all the restore points of the pod."""
DOWNLOAD = "OARLOCK_DOWNLOAD_FD"
"""What the pod's first rank has read from storage for all of them."""
ALLOWANCE = "OARLOCK_ALLOWANCE_FD"
"""How many bytes the pod's restore points may take at present."""

_COUNT = struct.Struct("<Q")


def create() -> int:
    if hasattr(os, "memfd_create"):
        return os.memfd_create("oarlock")
    with tempfile.TemporaryFile() as file:  # on macOS, whose shared memory cannot be resized
        return os.dup(file.fileno())


def inherited(variable: str) -> int | None:
    """None in a rank that has no supervisor."""
    if (number := os.environ.get(variable)) is None:
        return None
    os.set_inheritable(int(number), False)
    return int(number)


def read_count(descriptor: int) -> int:
    """The number at the start of a file, or 0 if it is empty."""
    return int(_COUNT.unpack(os.pread(descriptor, _COUNT.size, 0).ljust(_COUNT.size, b"\0"))[0])


def write_count(descriptor: int, count: int) -> None:
    os.pwrite(descriptor, _COUNT.pack(count), 0)
