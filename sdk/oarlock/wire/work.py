"""The conversation between the platform, which decides, and the operator, which makes pods and observes them."""

from enum import StrEnum

from oarlock.wire.base import Text, Wire
from oarlock.wire.capacity import Capacity
from oarlock.wire.plan import Plan
from oarlock.wire.reasons import Cause


class WantedPod(Wire):
    id: str
    index: int
    token: str
    first_plan: Plan
    """It gives the pod its shape. Which attempts the pod runs, it learns from the platform."""
    avoid: list[str] = []
    """Nodes that it must not run on."""


class Work(Wire):
    """Pods are given by their ids, with the index by which messages name each."""

    revision: str
    wanted: list[WantedPod]
    """Pods to launch."""
    launched: dict[str, int] = {}
    """An operator has seen these exist. One that is missing now is lost, and must not be made again."""
    retired: dict[str, int]
    """Pods to remove. The operator removes no others."""


class Sight(StrEnum):
    ABSENT = "absent"
    PARTIAL = "partial"
    """Half launched or half removed."""
    PENDING = "pending"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"

    @property
    def is_launched(self) -> bool:
        return self not in (Sight.ABSENT, Sight.PARTIAL)


class Observation(Wire):
    pod_id: Text
    sight: Sight
    cause: Cause | None = None
    """Why it waits, or why it failed."""
    node: Text | None = None
    is_refused: bool = False
    """Its node could not give it its GPUs. Unlike a cause, which the pod may have written, this is Kubernetes' word."""


class OperatorReport(Wire):
    capacity: Capacity
    observations: list[Observation]
