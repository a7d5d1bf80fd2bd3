"""The memory of a pod's restore points. The supervisor owns it, so that it outlives the ranks that fill it."""

import os
from collections import defaultdict

from oarlock.wire.plan import Plan
from oarlock_trainer.runtime import memory_files

_SHARE_OF_FREE = 0.5


class PointMemory:
    """It outlives attempts, and has no thread."""

    def __init__(self) -> None:
        self._files: dict[str, int] = defaultdict(memory_files.create)

    def descriptors(self, local_rank: int) -> dict[str, int]:
        common = (memory_files.FROZEN, memory_files.DOWNLOAD, memory_files.ALLOWANCE)
        found = {variable: self._files[variable] for variable in common}
        for variables, owner in ((memory_files.OWN_SLOTS, local_rank), (memory_files.FIRST_SLOTS, 0)):
            found |= {variable: self._files[f"{owner}/{slot}"] for slot, variable in enumerate(variables)}
        return found

    def begin_attempt(self, plan: Plan) -> None:
        """Only a point that the plan lists can ever be used."""
        if any(point.kind == "memory" for point in plan.resume_from):
            os.ftruncate(self._files[memory_files.DOWNLOAD], 0)
        else:
            self.close()

    def held_bytes(self) -> int:
        return sum(os.fstat(file).st_size for name, file in self._files.items() if name != memory_files.ALLOWANCE)

    def allow(self, *, free_bytes: int) -> None:
        """`free_bytes` is what the pod could still take. Ranks give their points up when they no longer fit."""
        allowance = _SHARE_OF_FREE * max(0, free_bytes + self.held_bytes())
        memory_files.write_count(self._files[memory_files.ALLOWANCE], int(allowance))

    def close(self) -> None:
        while self._files:
            os.close(self._files.popitem()[1])
