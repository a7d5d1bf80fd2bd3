"""A checkpoint's manifest. It is written last: with no manifest, there is no checkpoint."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from oarlock.wire.base import Count, Index, Moment, Wire

WEIGHTS_FILE = "model.safetensors"
DESCRIPTION_FILE = "model.json"


class CheckpointFile(Wire):
    name: str = Field(pattern=r"^\w[\w.-]*$", max_length=100)
    holds: Literal["model", "state"]
    """Weights and buffers, or the rest that training needs: optimizer, loss scaler, random state."""
    rank: Index | None = None
    """None for what is identical on all ranks."""
    size: Annotated[int, Field(ge=0, lt=2**48)]
    sha256: str


class Manifest(Wire):
    version: Literal[1] = 1
    step: Count
    total_steps: Count
    time: Moment
    ranks: Index
    order_version: Index
    files: list[CheckpointFile]
    description: dict[str, JsonValue]
    """What is needed to use the model, such as its classes and preprocessing."""
