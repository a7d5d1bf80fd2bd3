"""What the loop needs to know of a workload."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from torch import Tensor, nn

from oarlock.spec import JobSpec
from oarlock.wire.dataset import DatasetPin
from oarlock.wire.plan import CacheSetup, Plan
from oarlock_trainer.device import Device
from oarlock_trainer.gang import Gang
from oarlock_trainer.loading.feed import Batch, Feed, Samples


class Splits(NamedTuple):
    train: Samples | Feed
    validation: Samples | Feed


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


@dataclass
class Context:
    """A rank's surroundings."""

    plan: Plan
    gang: Gang
    device: Device
    scratch: Path
    """A folder that the ranks of one pod share."""
    cache: CacheSetup
    say: Callable[[str], None]
    """Adds a line to the job's log, once and not from every rank."""
    report_pin: Callable[[DatasetPin], None]
    notes: list[str] = field(default_factory=list)
    """Details for the log, which come after the size of the dataset."""

    @property
    def spec(self) -> JobSpec:
        return self.plan.spec

    @property
    def sync(self) -> dict[str, Any]:
        pods = {"pods": self.plan.placement.nodes} if self.spec.sync.within_pod else {}
        return {"interval": self.spec.sync_interval, **self.spec.sync.model_dump(exclude_defaults=True), **pods}

    @property
    def at_once(self) -> int:
        """The most samples in a batch that the task is given."""
        share = -(-self.spec.batch_size // self.gang.size)
        return min(share, self.spec.micro_batch_size or share)


class Task(ABC):
    """Each rank makes one, and calls `samples` and then `model`."""

    advice = ""
    """What to try when the model cannot take a batch."""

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

    def close(self) -> None:  # noqa: B027
        """Called when training has finished."""
