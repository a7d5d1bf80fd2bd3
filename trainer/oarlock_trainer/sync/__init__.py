"""How ranks keep their models together."""

from torch import nn

from oarlock_trainer.device import Device
from oarlock_trainer.gang import Gang
from oarlock_trainer.ledger import Ledger
from oarlock_trainer.sync.averaging import PeriodicAveraging
from oarlock_trainer.sync.base import Alone, SyncStrategy
from oarlock_trainer.sync.ddp import EveryStep

__all__ = ["SyncStrategy", "choose_strategy"]


def choose_strategy(model: nn.Module, interval: int, gang: Gang, device: Device, ledger: Ledger) -> SyncStrategy:
    if gang.size == 1:
        return Alone(model, gang)
    if interval == 1:
        return EveryStep(model, gang, device, ledger)
    return PeriodicAveraging(model, gang, interval)
