"""Puts a checkpoint's files in storage. Frozen weights are stored once, and later manifests refer to that file.

The platform removes content that no kept manifest lists. So content is reused only if the newest manifest lists it.
"""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor

from oarlock.store import StoreError, layout, open_store
from oarlock.wire.manifest import CheckpointFile
from oarlock.wire.plan import Plan
from oarlock_trainer.checkpoint.safetensors_layout import lay_out
from oarlock_trainer.checkpoint.staging import StagedFile, stage
from oarlock_trainer.checkpoint.state import Part
from oarlock_trainer.device import Device
from oarlock_trainer.runtime.activity import activity


@dataclass
class FrozenFile:
    keys: set[str]
    content: StagedFile | CheckpointFile
    """The copy is given up once a manifest lists the file."""
    is_finite: bool | None = None


class Snapshot(NamedTuple):
    """A rank's files of one step, in host memory."""

    step: int
    changing: list[StagedFile]
    frozen: list[FrozenFile]

    def is_finite(self) -> bool:
        for file in self.frozen:
            if file.is_finite is None and isinstance(file.content, StagedFile):
                file.is_finite = file.content.is_finite()
        return all(file.is_finite for file in self.frozen) and all(file.is_finite() for file in self.changing)


class Uploads:
    def __init__(self, plan: Plan, device: Device) -> None:
        self._store, self._attempt, self._device = open_store(plan.storage), plan.number, device
        self._frozen: list[FrozenFile] = []
        self.reusable: list[CheckpointFile] = []
        """The shared content that the newest manifest lists, or that the next will."""
        self._published: set[str] = set()

    def snapshot(self, step: int, parts: list[Part], buffer: Tensor) -> Snapshot:
        self._frozen = [self._frozen_file(part) for part in parts if part.is_frozen]
        return Snapshot(step, stage([part for part in parts if not part.is_frozen], buffer, self._device), self._frozen)

    def upload(self, snapshot: Snapshot) -> list[CheckpointFile]:
        files = [self._upload_frozen(snapshot.step, file) for file in snapshot.frozen]
        for file in snapshot.changing:
            self._write(layout.checkpoint_file(snapshot.step, file.part.name), file)
            files.append(_described(file))
        return files

    def note_published(self, snapshot: Snapshot, files: list[CheckpointFile], *, is_surely_kept: bool = True) -> None:
        shared = [file for file in files if file.stored]
        self._published |= {file.stored for file in files if file.stored}
        if not is_surely_kept:
            self.reusable = [file for file in self.reusable if not self._is_of_step(file.stored, snapshot.step)]
            return
        self.reusable = shared
        for frozen in snapshot.frozen:
            if isinstance(staged := frozen.content, StagedFile):
                frozen.content = next(file for file in self.reusable if file.name == staged.part.name)

    def discard(self, step: int) -> None:
        """The files of a checkpoint that will get no manifest. They may be what keeps the disk full."""
        with suppress(StoreError):
            self._store.delete(layout.checkpoint_prefix(step))
            if not any(self._is_of_step(stored, step) for stored in self._published):
                self.reusable = [file for file in self.reusable if not self._is_of_step(file.stored, step)]
                self._store.delete(f"{layout.CONTENTS}/{step}")

    def _is_of_step(self, stored: str | None, step: int) -> bool:
        return stored is not None and stored.startswith(layout.content(self._attempt, step, ""))

    def _frozen_file(self, part: Part) -> FrozenFile:
        if known := next((file for file in self._frozen if file.keys == part.tensors.keys()), None):
            return known
        buffer = torch.empty(lay_out(part.tensors).room, dtype=torch.uint8)  # torch would keep a pinned one for ever
        return FrozenFile(set(part.tensors), stage([part], buffer, self._device)[0])

    def _upload_frozen(self, step: int, frozen: FrozenFile) -> CheckpointFile:
        if not isinstance(staged := frozen.content, StagedFile):
            return staged
        file = _described(staged)
        stored = next((known.stored for known in self.reusable if known.sha256 == file.sha256), None)
        file.stored = stored or layout.content(self._attempt, step, file.sha256)
        if not stored:
            self._write(file.stored.partition("/")[2], staged)  # the store's keys count from the attempt's prefix
            self.reusable = [*self.reusable, file]
        return file

    def _write(self, key: str, file: StagedFile) -> None:
        file.wait()
        activity.wait_for_storage(
            partial(self._store.upload_from_memory, key, file.content.numpy().data, activity.note)
        )


def _described(file: StagedFile) -> CheckpointFile:
    file.wait()
    content = file.content.numpy().data
    return file.part.described(len(content), hashlib.sha256(content).hexdigest())
