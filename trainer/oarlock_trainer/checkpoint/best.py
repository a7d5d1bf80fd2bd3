"""Which evaluated steps are the best, and which of their weights are still waiting in host memory to be uploaded.

Early in a run each evaluation beats the last, so uploading them all would be wasteful. One that is beaten while it
waits is never uploaded.
"""

import math
import time

from oarlock.spec.fields.training import Checkpointing
from oarlock_trainer.checkpoint.uploads import Snapshot

_UPLOAD_SHARE = 0.02
_SHORTEST_GAP_SECONDS = 5
_MOST_WAITING_BYTES = 256 * 2**20


class Leaderboard:
    """The best `keepBest` scores, or the best one. Every rank keeps the same."""

    def __init__(self, wanted: Checkpointing, best_so_far: float | None) -> None:
        self._metric, self._places = wanted.metric, wanted.keep_best or 1
        self._sign = 1 if wanted.mode == "min" else -1
        self._entries: list[tuple[float, int]] = [] if best_so_far is None else [(self._sign * best_so_far, -1)]

    @property
    def steps(self) -> set[int]:
        return {step for _, step in self._entries}

    def admits(self, step: int, values: dict[str, float]) -> bool:
        """A tie does not displace the earlier step."""
        if math.isfinite(score := values.get(self._metric, math.nan)):
            self._entries = sorted([*self._entries, (self._sign * score, step)])[: self._places]
        return step in self.steps


class WaitingWeights:
    def __init__(self) -> None:
        self.snapshots: list[Snapshot] = []
        """Oldest first."""
        self.held_steps: list[int] = []
        """Of the restore points under way. What was the best as of one, a later step cannot displace."""
        self._due_at = time.monotonic() + _SHORTEST_GAP_SECONDS

    def keep_only(self, steps: set[int]) -> None:
        held = max(self.held_steps, default=-1)
        self.snapshots = [kept for kept in self.snapshots if kept.step in steps or kept.step <= held]

    def has_room_for(self, size: int) -> bool:
        return not self.snapshots or size * (len(self.snapshots) + 1) <= _MOST_WAITING_BYTES

    def has_any(self, before_step: int) -> bool:
        return any(snapshot.step < before_step for snapshot in self.snapshots)

    def is_due(self, before_step: int) -> bool:
        return self.has_any(before_step) and time.monotonic() >= self._due_at

    def take(self, before_step: float) -> list[Snapshot]:
        taken = [snapshot for snapshot in self.snapshots if snapshot.step < before_step]
        self.snapshots = self.snapshots[len(taken) :]
        return taken

    def begin_upload(self) -> None:
        self._due_at = math.inf

    def note_upload(self, seconds: float) -> None:
        self._due_at = time.monotonic() + max(_SHORTEST_GAP_SECONDS, seconds / _UPLOAD_SHARE)
