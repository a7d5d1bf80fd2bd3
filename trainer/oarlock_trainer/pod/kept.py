"""What a pod keeps from one attempt to the next. All its attempts have the same spec, but not the same placement."""

from dataclasses import dataclass

from oarlock_trainer.pod.workspace import Workspace


@dataclass
class Kept:
    workspace: Workspace | None = None

    def process_ids(self) -> set[int]:
        """Of the children that outlive an attempt. Any other is ended with it."""
        return set()

    def close(self) -> None:
        """As the pod ends."""
