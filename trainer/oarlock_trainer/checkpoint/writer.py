"""Saves checkpoints while training goes on, and drops none.

The training thread only copies its state into a host buffer, which is kept. A thread uploads the files from there and
tells rank 0 on the side, so saving needs no collective and can land between syncs. The manifest is handed on when
every rank's files are in storage. One checkpoint is in flight at a time, which bounds the memory: if storage is slower
than the cadence, training waits.
"""

import hashlib
from collections.abc import Callable
from concurrent.futures import Future
from datetime import UTC, datetime
from functools import partial
from typing import Any, Literal, NamedTuple

import torch
from torch import Tensor

from oarlock import layout
from oarlock.store import open_store
from oarlock.wire.manifest import CheckpointFile, Manifest
from oarlock_trainer.activity import activity
from oarlock_trainer.background import Background
from oarlock_trainer.channel import Channel, Message
from oarlock_trainer.checkpoint.packing import lay_out, tensors_in
from oarlock_trainer.checkpoint.state import Part
from oarlock_trainer.errors import DivergedError
from oarlock_trainer.loading.order import ORDER_VERSION
from oarlock_trainer.metrics import Standing
from oarlock_trainer.task import Context

Evaluation = Literal["done", "interrupted"] | None

_SPARE_BYTES = 2**16


class Moment(NamedTuple):
    step: int
    evaluation: Evaluation
    standing: Future[Standing]
    """It is done once the metrics up to the step have reached the supervisor."""


class CheckpointWriter:
    def __init__(self, context: Context, channel: Channel, *, total_steps: int, description: dict[str, Any]) -> None:
        self._store, self._sync = open_store(context.plan.storage), context.sync
        self._gang, self._device, self._channel = context.gang, context.device, channel
        self._total_steps, self._description = total_steps, description
        self._buffer = torch.empty(0, dtype=torch.uint8)
        self.background = Background("checkpoint")

    def prepare(self, parts: list[Part]) -> None:
        """So that the first save is as quick as the rest, and a lack of memory shows now and not at an eviction."""
        self.background.submit(partial(self._reserve, sum(lay_out(part.tensors).room for part in parts)))

    def save(self, moment: Moment, parts: list[Part]) -> None:
        self.background.finish()
        layouts = [lay_out(part.tensors) for part in parts]
        self._reserve(sum(item.room for item in layouts))
        files, start = [], 0
        for part, item in zip(parts, layouts, strict=True):
            file, start = self._buffer[start : start + item.size], start + item.room
            file.numpy().data[: len(item.header)] = item.header
            files.append((part._replace(tensors=tensors_in(file)), file))
        targets = [copy.tensors[key] for (copy, _), part in zip(files, parts, strict=True) for key in part.tensors]
        copied = self._device.copy_out(targets, [tensor for part in parts for tensor in part.tensors.values()])
        self.background.submit(partial(self._write, moment, files, copied))

    def _reserve(self, size: int) -> None:
        if len(self._buffer) < size:
            self._buffer = torch.empty(0, dtype=torch.uint8)
            self._buffer = self._device.host_buffer(size + _SPARE_BYTES)

    def _write(self, moment: Moment, files: list[tuple[Part, Tensor]], copied: Callable[[], None]) -> None:
        copied()
        own = [self._upload(moment.step, part, file).model_dump() for part, file in files]
        of_ranks = self._gang.gather(f"checkpoint/{moment.step}", [own, all(_is_finite(part) for part, _ in files)])
        if not of_ranks:
            return
        standing = moment.standing.result()
        manifest = Manifest(
            step=moment.step,
            total_steps=self._total_steps,
            unreadable=standing.unreadable,
            time=datetime.now(UTC),
            ranks=self._gang.size,
            sync=self._sync,
            order_version=ORDER_VERSION,
            is_finite=standing.is_loss_finite and all(is_finite for _, is_finite in of_ranks),
            evaluation=moment.evaluation,
            files=[CheckpointFile.model_validate(file) for theirs, _ in of_ranks for file in theirs],
            description=self._description,
        )
        if manifest.is_final and not manifest.is_finite:
            raise DivergedError("the weights are not finite after the last step")
        self._channel.send(Message(manifest=manifest))

    def _upload(self, step: int, part: Part, file: Tensor) -> CheckpointFile:
        content, key = file.numpy().data, layout.checkpoint_file(step, part.name)
        activity.wait_for_storage(partial(self._store.upload_from_memory, key, content, activity.note))
        checksum = hashlib.sha256(content).hexdigest()
        return CheckpointFile(name=part.name, holds=part.holds, rank=part.rank, size=len(content), sha256=checksum)


def _is_finite(part: Part) -> bool:
    """One pass over each tensor, and no copy of it."""
    for key, tensor in part.tensors.items():
        if not tensor.is_floating_point() or not tensor.numel() or tensor.element_size() == 1:
            continue
        if key not in part.may_be_infinite:
            if not all(bound.isfinite() for bound in tensor.aminmax()):
                return False
        elif part.holds == "model" and tensor.max().isnan():
            return False
    return True
