"""Checksums of a dataset's files, in the form of S3's ETags, so that a listing of S3 gives them with no download."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from oarlock._internal.parallel import in_threads
from oarlock_trainer.data.storage.origin import File, Origin, version_number
from oarlock_trainer.data.storage.strings import Strings
from oarlock_trainer.data.storage.tree import IMAGE_SUFFIXES
from oarlock_trainer.runtime.randomness import permute

Result = TypeVar("Result")

NO_CHECKSUM = 0
MOST_FILES, MOST_BYTES = 100_000, 8 * 2**30
"""What is read of a dataset before training starts."""
PART_MEBIBYTES = ((8, 16), (5, 15, 50, 64, 100, 128))
"""The parts in which tools upload a large object: first those of the AWS CLI, boto3 and Oarlock, then others'."""

_MEBIBYTE = 2**20
_CHUNK_BYTES = 8 * _MEBIBYTE
_FILES_OF_ANY_SIZE = 8
_MOST_LISTS = 1000
_THREADS = 16


def checksum_of(chunks: Iterable[bytes]) -> int:
    return etags_of(chunks, ())[0]


def etags_of(chunks: Iterable[bytes], part_mebibytes: Sequence[int]) -> list[int]:
    """For an upload in one piece, and then for one in parts of each size. Only the last chunk may end within a MiB."""
    whole, done = _md5(), 0
    parts: dict[int, list[Any]] = {size: [] for size in part_mebibytes}
    for chunk in chunks:
        whole.update(chunk)
        for start in range(0, len(chunk), _MEBIBYTE) if parts else ():
            for size, digests in parts.items():
                if done % size == 0:
                    digests.append(_md5())
                digests[-1].update(memoryview(chunk)[start : start + _MEBIBYTE])
            done += 1
    in_parts = (f"{_md5(b''.join(md5.digest() for md5 in each)).hexdigest()}-{len(each)}" for each in parts.values())
    return [version_number(etag) for etag in (whole.hexdigest(), *in_parts)]


def _md5(data: bytes = b"") -> Any:
    return hashlib.md5(data, usedforsecurity=False)


def read_in_chunks(origin: Origin, file: File) -> Iterator[bytes]:
    """Raises `UnreadableError` unless all of it is of the file's version."""
    start = 0
    while len(chunk := origin.read(file, start, _CHUNK_BYTES)) == _CHUNK_BYTES:
        yield chunk
        start += _CHUNK_BYTES
    yield chunk


def within_budget(numbers: NDArray[Any], names: Strings, sizes: NDArray[Any], most_files: int) -> list[int]:
    """All of these files, or else the few that are not images and a spread of the others."""
    if len(numbers) <= most_files and sizes[numbers].sum() <= MOST_BYTES:
        return list(numbers.tolist())
    spread = numbers[permute(np.arange(min(most_files, len(numbers))), len(numbers), 0, 0)].tolist()
    others = [number for number in numbers.tolist() if not names[number].lower().endswith(IMAGE_SUFFIXES)]
    lists = sorted(others, key=lambda number: int(sizes[number])) if len(others) <= _MOST_LISTS else []
    chosen, room = dict.fromkeys(spread[:_FILES_OF_ANY_SIZE]), MOST_BYTES
    for number in (*lists, *spread):
        if len(chosen) < most_files and number not in chosen and sizes[number] <= room:
            chosen[number] = None
            room -= int(sizes[number])
    return sorted(chosen)


def for_each_file(work: Callable[[int], Result], numbers: Sequence[int]) -> Iterator[Result]:
    """In threads, which take many files at a time: handing over one small file costs more than reading it."""
    at_once = max(1, min(256, len(numbers) // (8 * _THREADS)))
    batches = (numbers[first : first + at_once] for first in range(0, len(numbers), at_once))
    for results in in_threads(lambda batch: list(map(work, batch)), batches, _THREADS):
        yield from results
