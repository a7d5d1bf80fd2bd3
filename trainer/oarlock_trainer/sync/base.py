from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from torch import nn

from oarlock_trainer.gang import Gang


class Agreement(NamedTuple):
    """Which state is identical on all ranks."""

    parameters: bool
    buffers: bool
    optimizer: bool


class SyncStrategy(ABC):
    pools_gradients = False
    """The backward pass leaves the sum of all ranks' gradients on every rank."""

    def __init__(self, model: nn.Module, gang: Gang) -> None:
        self.model, self.gang = model, gang
        self.module = model
        """What training calls."""
        self.agreement = Agreement(parameters=True, buffers=True, optimizer=True)

    def accumulating(self) -> AbstractContextManager[None]:
        """Wraps every forward and backward pass of a step but the last."""
        return nullcontext()

    @abstractmethod
    def after_step(self, step: int, *, is_last: bool) -> None:
        """Sync if it is time, and update `agreement`. After the last step, parameters and buffers must agree."""

    @abstractmethod
    def __str__(self) -> str: ...


class Alone(SyncStrategy):
    def after_step(self, step: int, *, is_last: bool) -> None:
        pass

    def __str__(self) -> str:
        return "one rank, so nothing to sync"
