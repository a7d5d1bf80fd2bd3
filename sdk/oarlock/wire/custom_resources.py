"""What the operator and the platform tell each other about `OarlockJob` objects."""

from typing import Any

from pydantic import Field

from oarlock.wire.base import Text, Wire
from oarlock.wire.reasons import Phase


class SeenObject(Wire):
    namespace: Text = Field(max_length=63)
    is_home: bool
    """The namespace is the platform's own, which is the default project's unless another has it."""
    name: Text = Field(max_length=253)
    spec: dict[str, Any]


class BoundObject(Wire):
    uid: str
    namespace: str
    suspend: bool
    """As the object last said it. The job may have been suspended or resumed in another way since."""
    job_id: str
    project: str
    phase: Phase
    reason: str | None
    message: str | None
    step: int
    total_steps: int | None
