"""The start of a .npy file, read without unpickling what follows."""

from typing import IO, Any

import numpy as np
from numpy.lib import format as npy


def read_header(file: IO[bytes]) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    """The shape, whether the values are in Fortran's order, and their type. The file is left at the first value."""
    return npy.read_array_header_1_0(file) if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0(file)
