"""Many strings in two flat arrays, with no Python object for each."""

from array import array
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Strings:
    def __init__(self, blob: Any = None, ends: Any = None) -> None:
        """Starts empty and can grow, or reads the given arrays."""
        self.blob = bytearray() if blob is None else memoryview(blob)
        self.ends = array("q") if ends is None else memoryview(ends)

    def append(self, text: str) -> None:
        assert isinstance(self.blob, bytearray)
        assert isinstance(self.ends, array)
        self.blob += text.encode(errors="surrogateescape")
        self.ends.append(len(self.blob))

    def __len__(self) -> int:
        return len(self.ends)

    def __getitem__(self, number: int) -> str:
        return str(self.blob[self.ends[number - 1] if number else 0 : self.ends[number]], "utf-8", "surrogateescape")

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))


def as_unicode(text: str) -> str:
    """Spells out the bytes of a file name that is not UTF-8, which JSON cannot hold."""
    return text.encode(errors="backslashreplace").decode()


def join(wanted: Iterable[str], offered: Iterable[str]) -> NDArray[np.int64]:
    """For each wanted string, its position among those offered, or -1 if it is not there exactly once."""
    keys, hashes = (np.fromiter(map(hash, texts), np.int64) for texts in (wanted, offered))
    if not len(hashes):
        return np.full(len(keys), -1)
    distinct, first, counts = np.unique(hashes, return_index=True, return_counts=True)
    found = np.searchsorted(distinct, keys).clip(max=len(distinct) - 1)
    return np.where((distinct[found] == keys) & (counts[found] == 1), first[found], -1)
