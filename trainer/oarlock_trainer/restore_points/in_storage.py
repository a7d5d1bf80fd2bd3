"""Restore points in storage, which survive the loss of a pod.

They borrow the host buffer of checkpoints, and give way to one at once. They wait for no outage, and no error of
storage fails the job. A point may list the frozen weights that a checkpoint has stored, but never the other way
round, so removing a point cannot harm a checkpoint.
"""

import hashlib
import os
import time
from contextlib import suppress
from functools import partial

import torch

from oarlock._internal.formatting import size
from oarlock.store import StoreError, layout, open_store
from oarlock.wire.manifest import CheckpointFile, Manifest
from oarlock_trainer.checkpoint.pod_memory import Slots
from oarlock_trainer.checkpoint.safetensors_layout import lay_out
from oarlock_trainer.checkpoint.staging import StagedFile, room_for, stage
from oarlock_trainer.checkpoint.state import Part
from oarlock_trainer.checkpoint.writer import CheckpointWriter
from oarlock_trainer.restore_points.keeper import Keeper, ObstacleError, Occasion, size_of
from oarlock_trainer.restore_points.pace import Pace
from oarlock_trainer.runtime.channel import Channel, Message
from oarlock_trainer.task import Context

SHARE = 0.004
SHORTEST_GAP_SECONDS = 10.0
_HASHED_BYTES_PER_SECOND = 2e9
_PIECE_BYTES = 32 * 2**20
_PROBED_FROM_BYTES, _PROBE_SHARE, _LARGEST_PROBE_BYTES = 8 * 2**20, 1 / 16, 32 * 2**20
_LONGEST_UPLOAD_SHARE = 0.1
"""Of the time, for uploads that compete with no sync."""


class _GivenUpError(Exception):
    pass


class InStorage(Keeper):
    kind, place = "stored", "in storage"

    def __init__(
        self, context: Context, channel: Channel, writer: CheckpointWriter, slots: Slots | None, waited_seconds: float
    ) -> None:
        super().__init__(context, channel, writer, Pace(SHARE, SHORTEST_GAP_SECONDS, waited_seconds=waited_seconds))
        self._store, self._slots = open_store(context.plan.storage), slots
        self._frozen: CheckpointFile | None = None
        self._frozen_keys: set[str] = set()
        self._has_frozen = self._is_closing = False
        self._changing_bytes = self._frozen_bytes = 0
        self._latency_seconds: float | None = None
        self._seconds_per_byte: float | None = None

    def prepare(self, parts: list[Part]) -> None:
        ranks, changing = self._context.plan.placement.ranks_per_node, [part for part in parts if not part.is_frozen]
        self._changing_bytes = sum(size_of([part]) * (1 if part.rank is None else ranks) for part in changing)
        self._frozen_bytes = size_of(parts) - size_of(changing)

    def is_due_by(self, moment: float) -> bool:
        """A large point would hold a slow link for long, so the link is timed before the first."""
        if not self._changing_bytes or not self.is_idle:
            return False
        first_bytes = self._changing_bytes + (0 if self._writer.uploads.reusable else self._frozen_bytes)
        self.pace.estimate_seconds = first_bytes * (1 / _HASHED_BYTES_PER_SECOND + (self._seconds_per_byte or 0.0))
        if not super().is_due_by(moment):
            return False
        if first_bytes >= _PROBED_FROM_BYTES and self._seconds_per_byte is None:
            self._chore = self.background.submit(partial(self._probe, int(first_bytes * _PROBE_SHARE)))
            return False
        return True

    def close(self) -> None:
        self._is_closing = True

    def _copy(self, parts: list[Part]) -> list[StagedFile] | None:
        parts = [part for part in parts if part.is_stored_by(self._gang.rank)]
        frozen = next((part for part in parts if part.is_frozen), None)
        self._has_frozen = frozen is not None
        frozen = None if frozen and self._is_stored(frozen) else frozen
        if frozen and self._slots and (needed := size_of([frozen])) > self._slots.allowed_bytes():
            raise ObstacleError(f"A copy of the frozen weights needs {size(needed)}: raise `resources.memory`.")
        with self._writer.lending_buffer(room_for(parts)) as buffer:
            if buffer is None:
                return None
            files = stage([part for part in parts if not part.is_frozen], buffer, self._device)
            if frozen:
                began, room = time.thread_time(), torch.empty(lay_out(frozen.tensors).room, dtype=torch.uint8)
                files = stage([frozen], room, self._device) + files
                self._setup_seconds += time.thread_time() - began
            return files

    def _is_stored(self, frozen: Part) -> bool:
        """Weights that have begun to train since are in the point's own files too, and that copy counts."""
        if self._frozen is None or not frozen.tensors.keys() <= self._frozen_keys:
            return False
        return not self._frozen.stored or self._frozen.stored == self._content_of_checkpoints(self._frozen)

    def _content_of_checkpoints(self, file: CheckpointFile) -> str | None:
        """It stays until a newer checkpoint no longer lists it, and that one also supersedes the point."""
        return next((known.stored for known in self._writer.uploads.reusable if known.sha256 == file.sha256), None)

    def _put_away(self, occasion: Occasion, files: list[StagedFile]) -> tuple[list[CheckpointFile] | None, float]:
        try:
            return self._upload_all(layout.restore_point_prefix(occasion.moment.step).rpartition("/")[2], files)
        except (StoreError, _GivenUpError) as error:  # a store may report the one as the other
            if self._must_give_way:
                return None, 0.0
            raise ObstacleError(str(error)) from None
        finally:
            files.clear()  # and with them the copy of the frozen weights, since a checkpoint may make its own next
            self._writer.return_buffer()

    def _upload_all(self, folder: str, files: list[StagedFile]) -> tuple[list[CheckpointFile] | None, float]:
        if not all(file.is_finite() for file in files):
            return None, 0.0
        began = time.thread_time()
        self._time_latency()
        if files[0].part.is_frozen:
            self._upload_frozen(files.pop(0))
        listed, seconds = [self._frozen] if self._frozen and self._has_frozen else [], began - time.thread_time()
        for file in files:
            listed.append(described := self._described(file))
            described.name = f"{folder}/{described.name}"
            seconds += self._write(f"{layout.RESTORE_POINTS}/{described.name}", file.content.numpy().data)
        return listed, seconds

    def _upload_frozen(self, file: StagedFile) -> None:
        described = self._described(file)
        described.name, described.stored = f"frozen/{described.sha256}", self._content_of_checkpoints(described)
        if not described.stored:
            self._write(f"{layout.RESTORE_POINTS}/{described.name}", file.content.numpy().data)
        self._frozen, self._frozen_keys = described, set(file.part.tensors)

    def _described(self, file: StagedFile) -> CheckpointFile:
        content, digest = file.content.numpy().data, hashlib.sha256()
        for start in range(0, len(content), _PIECE_BYTES):
            self._give_way()
            digest.update(content[start : start + _PIECE_BYTES])
        return file.part.described(len(content), digest.hexdigest())

    def _write(self, key: str, content: memoryview) -> float:
        """What it costs training, beside this thread's CPU time. A request's latency leaves the link free."""
        began, own_cpu = time.perf_counter(), time.thread_time()
        self._store.upload_from_memory(key, content, self._give_way)
        seconds = time.perf_counter() - began - (time.thread_time() - own_cpu) - (self._latency_seconds or 0.0)
        if self._context.plan.placement.nodes > 1:
            return max(0.0, seconds)
        # The threads that send the parts of a large file hash them once more.
        return max(len(content) / _HASHED_BYTES_PER_SECOND, seconds * SHARE / _LONGEST_UPLOAD_SHARE)

    @property
    def _must_give_way(self) -> bool:
        return self._is_closing or self._writer.wants_buffer

    def _give_way(self) -> None:
        if self._must_give_way:
            raise _GivenUpError

    @property
    def _probe_key(self) -> str:
        return f"{layout.RESTORE_POINTS}/probe-{self._gang.rank}"

    def _time_latency(self) -> None:
        """Twice, since the first request also makes the connection."""
        if self._latency_seconds is None:
            timings = []
            for _ in range(2):
                began = time.perf_counter()
                self._store.write(self._probe_key, b"")
                timings.append(time.perf_counter() - began)
            self._store.remove([self._probe_key])
            self._latency_seconds = min(timings)

    def _probe(self, wanted_bytes: int) -> None:
        self._seconds_per_byte = 0.0
        content = memoryview(os.urandom(min(wanted_bytes, _LARGEST_PROBE_BYTES)))
        with suppress(StoreError, _GivenUpError):
            self._time_latency()
            self._seconds_per_byte = self._write(self._probe_key, content) / len(content)
            self._store.remove([self._probe_key])

    def _conclude(self, step: int, manifest: Manifest | None) -> None:
        if manifest:
            self._channel.send(Message(point_manifest=manifest))
            return
        with suppress(StoreError):
            self._store.delete(layout.restore_point_prefix(step))
