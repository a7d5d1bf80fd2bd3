"""Restore points in the supervisor's memory, which survive the death of any rank.

Each rank has two slots, and fills the one that does not hold the last committed point. The first rank of each pod also
copies what all ranks have in common, so that a restart sends nothing over the network.
"""

import time

from torch import Tensor

from oarlock._internal.formatting import size
from oarlock.wire.manifest import CheckpointFile, Manifest
from oarlock_trainer.checkpoint.pod_memory import Area, Index, Slots, holding
from oarlock_trainer.checkpoint.reader import Found
from oarlock_trainer.checkpoint.safetensors_layout import lay_out
from oarlock_trainer.checkpoint.staging import StagedFile, room_for, stage
from oarlock_trainer.checkpoint.state import Part
from oarlock_trainer.checkpoint.writer import CheckpointWriter
from oarlock_trainer.restore_points.keeper import Keeper, ObstacleError, Occasion, size_of
from oarlock_trainer.restore_points.pace import Pace
from oarlock_trainer.runtime.channel import Channel, Message
from oarlock_trainer.task import Context

SHARE = 0.006
SHORTEST_GAP_SECONDS = 1.0
_COPIED_BYTES_PER_SECOND = 10e9
_MARGIN = 1.25  # so that a pod at its limit does not take the memory and give it back in turns
_LOOK_SECONDS = 0.5


class InMemory(Keeper):
    kind, place = "memory", "in memory"

    def __init__(
        self, context: Context, channel: Channel, writer: CheckpointWriter, slots: Slots, found: Found | None
    ) -> None:
        super().__init__(context, channel, writer, Pace(SHARE, SHORTEST_GAP_SECONDS))
        self._slots, self._is_first = slots, context.is_first_in_pod
        is_resumed = found is not None and found.point.kind == "memory"
        self._committed = holding(slots.own, found.point) if found and is_resumed else None
        self._frozen_keys = {key for _, tensors in slots.frozen.read() for key in tensors} if self._is_first else set()
        self._new_frozen: StagedFile | None = None
        self._has_frozen, self._holds_memory, self._must_give_back = False, is_resumed, False
        self._needed_bytes, self._looked_at = 0, 0.0

    def prepare(self, parts: list[Part]) -> None:
        self._needed_bytes = self._bytes_of_pod(parts)
        self.pace.estimate_seconds = size_of([part for part in parts if not part.is_frozen]) / _COPIED_BYTES_PER_SECOND

    def give_back_if_needed(self) -> None:
        """After each step, since the job may come to need the memory long before the next point is due."""
        if self._holds_memory and self.is_idle and (now := time.monotonic()) > self._looked_at + _LOOK_SECONDS:
            self._looked_at = now
            if self._must_give_back or self._needed_bytes > self._slots.allowed_bytes():
                self._give_back()

    @property
    def _filling(self) -> Area:
        return next(area for area in self._slots.own if area is not self._committed)

    def _bytes_of_pod(self, parts: list[Part]) -> int:
        ranks = self._context.plan.placement.ranks_per_node
        return sum(size_of([part]) * (1 if part.is_frozen else 2 if part.rank is None else 2 * ranks) for part in parts)

    def _give_back(self) -> None:
        self._slots.clear(is_first=self._is_first)
        self._committed, self._frozen_keys, self._holds_memory, self._must_give_back = None, set(), False, False

    def _copy(self, parts: list[Part]) -> list[StagedFile]:
        self._needed_bytes, allowed = self._bytes_of_pod(parts), self._slots.allowed_bytes()
        if self._needed_bytes * (1 if self._holds_memory else _MARGIN) > allowed:
            raise ObstacleError(
                f"They would take {size(self._needed_bytes)} in each pod, and may take {size(allowed)}, which is half"
                " of the memory that is free. To have them, raise `resources.memory`."
            )
        self._holds_memory = True
        parts = [part for part in parts if self._is_first or part.rank is not None]
        frozen = next((part for part in parts if part.is_frozen), None)
        self._has_frozen, self._new_frozen = frozen is not None, None
        # Weights that have begun to train since are in the slot too, and that copy counts.
        if frozen and not frozen.tensors.keys() <= self._frozen_keys:
            began = time.thread_time()
            self._frozen_keys, room = set(), _opened(self._slots.frozen, lay_out(frozen.tensors).room)
            [self._new_frozen] = stage([frozen], room, self._device)
            self._setup_seconds += time.thread_time() - began
        changing, needed, began = [part for part in parts if not part.is_frozen], room_for(parts), time.thread_time()
        room = _opened(self._filling, needed)
        self._setup_seconds += time.thread_time() - began
        return stage(changing, room, self._device)

    def _put_away(self, occasion: Occasion, files: list[StagedFile]) -> tuple[list[CheckpointFile] | None, float]:
        frozen, self._new_frozen = self._new_frozen, None
        if not all(file.is_finite() for file in ([frozen, *files] if frozen else files)):
            return None, 0.0
        described = [file.part.described(len(file.content)) for file in files]
        manifest = self._manifest(occasion, [], occasion.moment.standing.result())
        origin = {"attempt": self._context.plan.number, "rank": self._gang.rank}
        try:
            if frozen:
                self._slots.frozen.seal(Index(files=[frozen.part.described(len(frozen.content))]))
                self._frozen_keys = set(frozen.part.tensors)
            index = Index(files=described, manifest=manifest, has_frozen=self._has_frozen, **origin)
            self._filling.seal(index)
        except OSError as error:
            raise _no_memory(error) from None
        return [], 0.0

    def _conclude(self, step: int, manifest: Manifest | None) -> None:
        if manifest:
            self._channel.send(Message(memory_step=step))

    def _note_outcome(self, *, is_committed: bool, has_obstacle: bool) -> None:
        self._must_give_back |= has_obstacle and self._holds_memory  # a point that some pod lacks is of no use
        if is_committed:
            self._committed = self._filling


def _opened(area: Area, size: int) -> Tensor:
    try:
        return area.open(size)
    except OSError as error:
        raise _no_memory(error) from None


def _no_memory(error: OSError) -> ObstacleError:
    return ObstacleError(f"The system refused room for them: {error.strerror}.")
