"""Safetensors files in memory that the ranks of a pod share, and that may outlive them.

An area begins with the place of its index, which is cleared before anything else is written and set after all the rest.
So a rank that is killed at any moment leaves an area that is whole, or one that is empty.
"""

import mmap
import os
from collections.abc import Sequence
from typing import NamedTuple, Self

import torch
from torch import Tensor

from oarlock.checkpoints.averaging import ALIGNMENT
from oarlock.wire.base import Wire
from oarlock.wire.manifest import CheckpointFile, Manifest
from oarlock.wire.plan import ResumePoint
from oarlock_trainer.checkpoint.safetensors_layout import tensors_in
from oarlock_trainer.runtime import memory_files
from oarlock_trainer.sync.base import Tensors

_HEAD_BYTES = 64
_SPARE_BYTES = 2**16
_ZEROS_BYTES = 2**20


class Index(Wire):
    files: list[CheckpointFile]
    """They follow each other in the area."""
    attempt: int = 0
    rank: int = 0
    manifest: Manifest | None = None
    has_frozen: bool = False


def aligned(size: int) -> int:
    return size + -size % ALIGNMENT


class Area:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._room = torch.empty(0, dtype=torch.uint8)

    def clear(self) -> None:
        """It gives its memory back, so no process may touch a tensor of it afterwards."""
        self._room = torch.empty(0, dtype=torch.uint8)
        os.ftruncate(self._descriptor, 0)

    def open(self, size: int) -> Tensor:
        """Room for files of that many bytes. What the area held is given up."""
        memory_files.write_count(self._descriptor, 0)
        if len(self._room) < size:
            self._room = self._map(_HEAD_BYTES + size + _SPARE_BYTES)[_HEAD_BYTES:]
        return self._room

    def seal(self, index: Index) -> None:
        start, text = _HEAD_BYTES + len(self._room), index.model_dump_json(exclude_defaults=True).encode()
        os.pwrite(self._descriptor, text, start)
        os.ftruncate(self._descriptor, start + len(text))
        memory_files.write_count(self._descriptor, start)

    def index(self) -> Index | None:
        if not (start := memory_files.read_count(self._descriptor)):
            return None
        text = os.pread(self._descriptor, os.fstat(self._descriptor).st_size - start, start)
        return Index.model_validate_json(text)

    def read(self) -> list[tuple[CheckpointFile, Tensors]]:
        """Views, which take no memory of their own. What is written to one stays in this process."""
        if not (index := self.index()):
            return []
        content = torch.frombuffer(mmap.mmap(self._descriptor, 0, access=mmap.ACCESS_COPY), dtype=torch.uint8)
        return list(zip(index.files, map(tensors_in, cut(content[_HEAD_BYTES:], index.files)), strict=True))

    def _map(self, size: int) -> Tensor:
        # Written and not just sized: a page that cannot be had is then an error here, and no signal later.
        zeros = bytes(_ZEROS_BYTES)
        while (length := os.fstat(self._descriptor).st_size) < size:
            os.pwrite(self._descriptor, zeros[: size - length], length)
        mapped = mmap.mmap(self._descriptor, size, mmap.MAP_SHARED | getattr(mmap, "MAP_POPULATE", 0))
        return torch.frombuffer(mapped, dtype=torch.uint8)


def cut(room: Tensor, files: Sequence[CheckpointFile]) -> list[Tensor]:
    contents, start = [], 0
    for file in files:
        contents.append(room[start : start + file.size])
        start += aligned(file.size)
    return contents


class Slots(NamedTuple):
    """The areas of restore points."""

    own: list[Area]
    first: list[Area]
    """Those of the pod's first rank."""
    frozen: Area
    allowance: int

    @classmethod
    def inherited(cls) -> Self | None:
        """None in a rank that has no supervisor."""
        variables = (*memory_files.OWN_SLOTS, *memory_files.FIRST_SLOTS, memory_files.FROZEN, memory_files.ALLOWANCE)
        found = [number for name in variables if (number := memory_files.inherited(name)) is not None]
        if len(found) < len(variables):
            return None
        areas = [Area(descriptor) for descriptor in found[:-1]]
        return cls(areas[:2], areas[2:4], areas[4], found[-1])

    def allowed_bytes(self) -> int:
        return memory_files.read_count(self.allowance)

    def clear(self, *, is_first: bool) -> None:
        for area in (*self.own, self.frozen) if is_first else self.own:
            area.clear()


def holding(areas: list[Area], point: ResumePoint) -> Area | None:
    for area in areas:
        index = area.index()
        if index and index.manifest and (index.attempt, index.manifest.step) == (point.attempt, point.step):
            return area
    return None
