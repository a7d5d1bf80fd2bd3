"""Saves checkpoints while training goes on, and drops none.

The training thread only copies its state to the host. A thread uploads the files and tells rank 0 on the side, so
saving needs no collective and can land between syncs. The manifest is handed on when every rank's files are in
storage. One checkpoint is in flight at a time: if storage is slower than the cadence, training waits.
"""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import save_file
from torch import Tensor

from oarlock import layout
from oarlock.files import sha256_of
from oarlock.store import StoreError, open_store, patiently
from oarlock.wire.manifest import CheckpointFile, Manifest
from oarlock_trainer import limits
from oarlock_trainer.background import Background
from oarlock_trainer.channel import Channel, Message
from oarlock_trainer.checkpoint.state import Part
from oarlock_trainer.loading.order import ORDER_VERSION
from oarlock_trainer.task import Context

_Copy = tuple[Part, Callable[[], dict[str, Tensor]]]


class CheckpointWriter:
    def __init__(self, context: Context, channel: Channel, *, total_steps: int, description: dict[str, Any]) -> None:
        self._store, self._scratch = open_store(context.plan.storage), context.scratch
        self._gang, self._device, self._channel = context.gang, context.device, channel
        self._total_steps, self._description = total_steps, description
        self.background = Background("checkpoint")

    def save(self, step: int, parts: list[Part], *, after: Callable[[], None]) -> None:
        """`after` waits for what must reach the supervisor before the manifest does."""
        self.background.finish()
        copies = [(part, self._device.fetch(part.tensors)) for part in parts]
        self.background.submit(partial(self._write, step, copies, after))

    def _write(self, step: int, copies: list[_Copy], after: Callable[[], None]) -> None:
        own = [self._upload(step, part, fetch()).model_dump() for part, fetch in copies]
        of_ranks = self._gang.gather(f"checkpoint/{step}", own)
        if not of_ranks:
            return
        after()
        manifest = Manifest(
            step=step,
            total_steps=self._total_steps,
            time=datetime.now(UTC),
            ranks=self._gang.size,
            order_version=ORDER_VERSION,
            files=[CheckpointFile.model_validate(file) for files in of_ranks for file in files],
            description=self._description,
        )
        self._channel.send(Message(manifest=manifest))

    def _upload(self, step: int, part: Part, tensors: dict[str, Tensor]) -> CheckpointFile:
        path = self._scratch / part.name
        try:
            save_file(tensors, path, metadata={"format": "pt"})
            upload = partial(self._store.upload, layout.checkpoint_file(step, part.name), path)
            patiently(upload, seconds=limits.STORAGE_OUTAGE_SECONDS)
            size = path.stat().st_size
            return CheckpointFile(name=part.name, holds=part.holds, rank=part.rank, size=size, sha256=sha256_of(path))
        except SafetensorError as error:
            raise StoreError(f"Cannot write a checkpoint to the pod's disk: {error}.") from error
        finally:
            path.unlink(missing_ok=True)
