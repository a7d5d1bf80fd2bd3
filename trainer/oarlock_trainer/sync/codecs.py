"""How differences are put on the wire. Each code can be summed as it is, so one all-reduce exchanges it."""

import torch
from torch import Tensor

from oarlock_trainer.distributed.gang import Gang

BLOCK = 512
MOST_RANKS_FOR_BYTES = 16

_HEADROOM = 1.5


class Floats:
    def __init__(self, dtype: torch.dtype) -> None:
        self._dtype = dtype

    def encode(self, differences: Tensor, ranges: Tensor | None) -> Tensor:
        return differences.to(self._dtype)

    def decode(self, code: Tensor, ranges: Tensor | None) -> Tensor:
        return code.to(torch.float32, copy=True)


class Bytes:
    """Whole numbers so small that all ranks' add up within a byte.

    All ranks must use one scale for each block. They take it from the largest difference of the exchange before, so
    that none has to wait for it. What is clipped or rounded away is part of the rank's next difference.
    """

    def __init__(self, gang: Gang) -> None:
        self._levels = 127 // gang.size

    def encode(self, differences: Tensor, ranges: Tensor | None) -> Tensor:
        blocks = differences.view(-1, BLOCK).div_(self._unit(ranges))
        return blocks.round_().clamp_(-self._levels, self._levels).to(torch.int8).view(-1)

    def decode(self, code: Tensor, ranges: Tensor | None) -> Tensor:
        return code.view(-1, BLOCK).float().mul_(self._unit(ranges)).view(-1)

    def _unit(self, ranges: Tensor | None) -> Tensor:
        assert ranges is not None
        return (ranges * (_HEADROOM / self._levels)).clamp_(min=1e-30)[:, None]


def ranges_of(differences: Tensor) -> Tensor:
    return differences.view(-1, BLOCK).abs().amax(1)
