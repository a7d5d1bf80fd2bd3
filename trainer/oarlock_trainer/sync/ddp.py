import inspect
from contextlib import AbstractContextManager
from typing import Any

import torch.distributed as dist
from torch import Tensor, nn
from torch.futures import Future
from torch.nn.parallel import DistributedDataParallel

from oarlock.wire.reasons import LedgerPart
from oarlock_trainer.device import Device
from oarlock_trainer.gang import Gang
from oarlock_trainer.ledger import Ledger
from oarlock_trainer.sync.base import Agreement, SyncStrategy


class EveryStep(SyncStrategy):
    """DDP. Buffers, such as batch norm's statistics, stay with their rank until the end."""

    pools_gradients = True

    def __init__(self, model: nn.Module, gang: Gang, device: Device, ledger: Ledger) -> None:
        super().__init__(model, gang)
        device_ids = [device.bound] if device.bound else None
        # Newer releases of torch have renamed the option, and warn of the old name.
        is_renamed = "forward_sync_buffers" in inspect.signature(DistributedDataParallel).parameters
        options: dict[str, Any] = {"forward_sync_buffers" if is_renamed else "broadcast_buffers": False}
        self.module = self._ddp = DistributedDataParallel(model, device_ids=device_ids, **options)
        self._ddp.register_comm_hook(ledger, _add_up)
        # DDP lays out its buckets anew after one pass. That changes the order of a sum, if it has over two terms.
        self.needs_rehearsal = gang.size > 2

    def accumulating(self) -> AbstractContextManager[None]:
        context: AbstractContextManager[None] = self._ddp.no_sync()
        return context

    def after_step(self, step: int) -> None:
        self.agreement = Agreement(parameters=True, buffers=False, optimizer=True)

    def __str__(self) -> str:
        return "gradients are summed every step (DDP)"


def _add_up(ledger: Ledger, bucket: dist.GradBucket) -> Future[Tensor]:
    """A sum and not DDP's mean, since ranks may hold unequal shares of a batch."""
    if bucket.is_last():
        ledger.switch(LedgerPart.SYNC)  # from here on, the backward pass only waits for the network
    summed: Future[Tensor] = dist.all_reduce(bucket.buffer(), async_op=True).get_future().then(_first)
    return summed


def _first(future: Future[list[Tensor]]) -> Tensor:
    return future.value()[0]
