"""What the reconciler needs from a place that runs pods."""

from collections.abc import Callable, Mapping
from typing import Protocol

from oarlock.errors import OarlockError
from oarlock.wire.capacity import Capacity
from oarlock.wire.reasons import Reason
from oarlock.wire.work import Observation, WantedPod


class BackendError(OarlockError):
    """The call failed. The next pass makes it again."""

    reason = Reason.LAUNCH_FAILED
    """What the job shows if this stopped its launch. The platform goes by it in how long it waits."""


class Backend(Protocol):
    """Keeps no truth in memory, and every call may be repeated: the operator can be killed at any line."""

    def watch(self, wake: Callable[[], None]) -> None:
        """Start calling `wake` when something may have changed."""

    def capacity(self) -> Capacity: ...

    def observe(self, pods: Mapping[str, int]) -> dict[str, Observation]:
        """What there is of each pod, now, given its id and its index. One that cannot be seen is left out."""

    def launch(self, pod: WantedPod) -> None:
        """Create whatever is missing of the pod."""

    def remove(self, pod_id: str) -> None:
        """Begin or go on stopping the pod and removing what it left. Does not wait."""
