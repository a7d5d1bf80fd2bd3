import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray


def fingerprint(content: bytes | NDArray[Any]) -> int:
    """64 bits, never all 0. Two checksums cost a tenth of a hash, and one would collide among millions of samples."""
    data = memoryview(content) if isinstance(content, bytes) else np.ascontiguousarray(content).data.cast("B")
    half = len(data) // 2
    return (zlib.crc32(data[:half]) << 32 | zlib.crc32(data[half:])) or 1
