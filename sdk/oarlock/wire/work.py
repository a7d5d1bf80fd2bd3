"""The conversation between the platform, which decides, and the operator, which acts and observes."""

from enum import StrEnum

from oarlock.wire.base import Index, Text, Wire
from oarlock.wire.plan import Plan
from oarlock.wire.reasons import Cause


class Assignment(Wire):
    plan: Plan
    token: str
    launched: bool
    """An operator has seen it exist. If it is missing now, it is lost, and must not be made again."""


class Work(Wire):
    revision: str
    wanted: list[Assignment]
    ended: list[str]
    """Attempts to remove. The operator removes no others."""


class Capacity(Wire):
    gpus_by_node: dict[Text, Index]
    max_attempts: Index | None = None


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
    attempt_id: Text
    sight: Sight
    cause: Cause | None = None
    """Why it waits, or why it failed."""


class OperatorReport(Wire):
    capacity: Capacity
    observations: list[Observation]
