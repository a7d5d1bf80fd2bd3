"""What the loop needs to know of a workload. A batch is any nest of tuples, lists and dicts of tensors."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn

from oarlock.spec import JobSpec

Batch = Any
Indices = NDArray[np.int64]


class Samples(Protocol):
    def __len__(self) -> int: ...

    def batch(self, indices: Indices) -> Batch:
        """Those samples, on the CPU. Called from several threads at once."""


class Splits(NamedTuple):
    train: Samples
    validation: Samples


class Sum(NamedTuple):
    """A metric as a total and a count, so that its mean is exact however the samples were shared out."""

    total: Tensor | float
    over: Tensor | float


@dataclass(frozen=True)
class Score:
    loss: Tensor
    """Summed over the batch, not averaged."""
    count: Tensor | int | None = None
    """What the loss is a sum over, such as tokens. Leave it out if that is the samples."""
    metrics: Mapping[str, Sum] = field(default_factory=dict)


@dataclass(frozen=True)
class Context:
    spec: JobSpec
    scratch: Path
    """A folder that the ranks of one pod share."""
    say: Callable[[str], None]
    """Adds a line to the job's log, once and not from every rank."""


class Task(ABC):
    """Each rank makes one, and calls `samples` and then `model`."""

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def samples(self) -> Splits: ...

    @abstractmethod
    def model(self) -> nn.Module: ...

    @abstractmethod
    def score(self, model: nn.Module, batch: Batch) -> Score:
        """Run the model on a batch that is on its device, in training and in evaluation."""

    def describe(self) -> dict[str, Any]:
        """What someone needs in order to use the weights, as JSON. It is kept with every checkpoint."""
        return {}
