from torch import nn

from oarlock_trainer.gang import Gang
from oarlock_trainer.sync.base import Agreement, SyncStrategy


class PeriodicAveraging(SyncStrategy):
    """Ranks step alone, then average weights and floating-point buffers. Optimizer state stays with its rank."""

    def __init__(self, model: nn.Module, gang: Gang, interval: int) -> None:
        super().__init__(model, gang)
        self._interval = interval

    def after_step(self, step: int) -> None:
        self.agreement = Agreement(parameters=False, buffers=False, optimizer=False)
        if step % self._interval == 0:
            self.average()

    def __str__(self) -> str:
        return f"weights are averaged every {self._interval} steps"
