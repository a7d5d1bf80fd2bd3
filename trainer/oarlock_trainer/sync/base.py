from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from torch import Tensor, nn

from oarlock_trainer.gang import Gang

Tensors = dict[str, Tensor]


class Agreement(NamedTuple):
    """Which state is identical on all ranks."""

    parameters: bool
    buffers: bool
    optimizer: bool

    def differing(self, model: nn.Module) -> list[Tensor]:
        return [*(() if self.parameters else model.parameters()), *(() if self.buffers else model.buffers())]


class Stepping(NamedTuple):
    """How a step's gradients are made."""

    module: nn.Module
    """What training calls."""
    ranks: range
    """The backward pass leaves the sum of these ranks' gradients on each of them."""

    def accumulating(self) -> AbstractContextManager[None]:
        """Wraps every forward and backward pass of a step but the last."""
        return self.module.no_sync() if isinstance(self.module, nn.parallel.DistributedDataParallel) else nullcontext()


class SyncState(NamedTuple):
    shared: Tensors
    own: Tensors


class SyncStrategy(ABC):
    def __init__(self, model: nn.Module, gang: Gang) -> None:
        self.model, self.gang = model, gang
        self.agreement = Agreement(parameters=True, buffers=True, optimizer=True)

    @abstractmethod
    def before_step(self, step: int) -> Stepping: ...

    @abstractmethod
    def after_step(self, step: int) -> None:
        """Sync if it is time, and update `agreement`."""

    def average(self) -> None:
        """Make parameters and buffers agree, as after the last step."""
        self.gang.average(self.agreement.differing(self.model))
        self.agreement = self.agreement._replace(parameters=True, buffers=True)

    def finish(self) -> None:  # noqa: B027
        """Wait for what is under way, before the ranks part."""

    def state(self) -> SyncState:
        """What a checkpoint must hold beside the model, for an exact resume."""
        return SyncState({}, {})

    def load(self, step: int, state: Tensors, *, is_exact: bool) -> None:  # noqa: B027
        """Called once the model is restored. If not exactly, it is the old ranks' mean, and `state` may not fit."""

    @abstractmethod
    def __str__(self) -> str: ...


class Alone(SyncStrategy):
    def __init__(self, model: nn.Module, gang: Gang, forward: nn.Module) -> None:
        super().__init__(model, gang)
        self._stepping = Stepping(forward, range(gang.rank, gang.rank + 1))

    def before_step(self, step: int) -> Stepping:
        return self._stepping

    def after_step(self, step: int) -> None:
        pass

    def __str__(self) -> str:
        return "one rank, so nothing to sync"
