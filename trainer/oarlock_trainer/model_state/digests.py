"""Tells whether a tensor has changed, with no copy of it. torch's version counter misses a write through `.data`."""

from functools import cache

import torch
from torch import Tensor

_CHUNK = 2**20
_MIXER = 0x2545F4914F6CDD1D


def digest(tensor: Tensor) -> Tensor:
    """64 bits, on the tensor's device. The sums wrap around, so they do not depend on the order of adding."""
    content = as_bytes(tensor)
    is_aligned = len(content) and not (len(content) % 4 or content.storage_offset() % 4)
    total = torch.zeros((), dtype=torch.int64, device=tensor.device)
    for chunk in (content.view(torch.int32) if is_aligned else content).split(_CHUNK):
        total.mul_(_MIXER).add_((chunk * _factors(tensor.device)[: len(chunk)]).sum())
    return total


def as_bytes(tensor: Tensor) -> Tensor:
    flat = tensor.detach().reshape(-1)
    return (flat if flat.stride(0) == 1 else flat.clone(memory_format=torch.contiguous_format)).view(torch.uint8)


@cache
def _factors(device: torch.device) -> Tensor:
    return torch.randint(2**62, (_CHUNK,), generator=torch.Generator().manual_seed(0)).mul_(2).add_(1).to(device)
