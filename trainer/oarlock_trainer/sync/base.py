from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from torch import Tensor, nn

from oarlock_trainer.gang import Gang


class Agreement(NamedTuple):
    """Which state is identical on all ranks."""

    parameters: bool
    buffers: bool
    optimizer: bool

    def differing(self, model: nn.Module) -> list[Tensor]:
        return [*(() if self.parameters else model.parameters()), *(() if self.buffers else model.buffers())]


class SyncStrategy(ABC):
    pools_gradients = False
    """The backward pass leaves the sum of all ranks' gradients on every rank."""
    needs_rehearsal = False
    """Its first backward pass rounds differently from later ones, which a resumed job would show."""

    def __init__(self, model: nn.Module, gang: Gang) -> None:
        self.model, self.gang = model, gang
        self.module = model
        """What training calls."""
        self.agreement = Agreement(parameters=True, buffers=True, optimizer=True)

    def accumulating(self) -> AbstractContextManager[None]:
        """Wraps every forward and backward pass of a step but the last."""
        return nullcontext()

    @abstractmethod
    def after_step(self, step: int) -> None:
        """Sync if it is time, and update `agreement`."""

    def average(self) -> None:
        """Make parameters and buffers agree, as after the last step."""
        self.gang.average(self.agreement.differing(self.model))
        self.agreement = self.agreement._replace(parameters=True, buffers=True)

    @abstractmethod
    def __str__(self) -> str: ...


class Alone(SyncStrategy):
    def after_step(self, step: int) -> None:
        pass

    def __str__(self) -> str:
        return "one rank, so nothing to sync"
