"""Gives all ranks the first rank's buffers, as ordinary DDP does. What is large is sent only if it differs."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from oarlock_trainer.distributed.gang import Gang
from oarlock_trainer.model_state.digests import digest
from oarlock_trainer.model_state.stash import is_dense, is_expanded, overwrite

LARGE_BYTES = 2**18


class Slot(NamedTuple):
    """Where a tensor is kept. A layer may put another in its place at any time."""

    layer: nn.Module
    name: str

    @property
    def tensor(self) -> Tensor | None:
        found: Tensor | None = getattr(self.layer, self.name, None)
        return found if found is not None and is_dense(found) else None

    @property
    def form(self) -> tuple[torch.Size, torch.dtype] | None:
        return None if (tensor := self.tensor) is None else (tensor.shape, tensor.dtype)

    def put(self, source: Tensor, device: torch.device) -> None:
        if (target := self.tensor) is None:
            setattr(self.layer, self.name, source.to(device, copy=True))
        else:
            overwrite(target, source)


def slots_of(model: nn.Module, kind: str) -> dict[str, Slot]:
    """`kind` is "buffers" or "parameters". Unlike torch's own lists, it includes those that are None so far."""
    return {
        f"{path}.{name}".lstrip("."): Slot(layer, name)
        for path, layer in model.named_modules()
        for name, _ in getattr(layer, f"_{kind}").items()
    }


def tensors_in(slots: Collection[Slot]) -> list[Tensor]:
    return [tensor for slot in slots if (tensor := slot.tensor) is not None]


def match_first_rank(slots: Sequence[Slot], gang: Gang, ranks: range) -> None:
    """A collective, and the host waits for it. A tensor whose shape differs between ranks is a cache, and stays."""
    if not slots or len(ranks) == 1:
        return
    device = gang.device.torch
    forms = torch.tensor([zlib.crc32(repr(slot.form).encode()) for slot in slots], device=device)
    digests = [forms[0] * 0 if slot.tensor is None else digest(slot.tensor).to(device) for slot in slots]
    same_forms, same_contents = gang.are_equal(torch.stack([forms, torch.stack(digests)]), ranks).tolist()
    differing = zip(slots, same_forms, same_contents, strict=True)
    gang.broadcast(tensors_in([slot for slot, fits, is_same in differing if fits and not is_same]), ranks)


class BufferBroadcast:
    """For use after every step. Small buffers are sent without a look, so that the host need not wait."""

    def __init__(self, slots: Sequence[Slot], gang: Gang, *, resized: Collection[Slot]) -> None:
        self._gang = gang
        self._checked: list[Slot] = []
        by_type: dict[torch.dtype, list[tuple[Slot, Tensor]]] = defaultdict(list)
        for slot in slots:
            if (tensor := slot.tensor) is None or tensor.nbytes >= LARGE_BYTES or slot in resized:
                self._checked.append(slot)
            else:
                by_type[tensor.dtype].append((slot, tensor))
        # The message keeps its layout and its last values, even if a rank resizes a buffer.
        widest_first = [pair for dtype in sorted(by_type, key=lambda dtype: -dtype.itemsize) for pair in by_type[dtype]]
        sizes = [tensor.nbytes for _, tensor in widest_first]
        self._message = torch.empty(sum(sizes), dtype=torch.uint8, device=gang.device.torch)
        self._places = [
            (slot, piece.view(tensor.dtype).view(tensor.shape).copy_(tensor.detach()))
            for (slot, tensor), piece in zip(widest_first, self._message.split(sizes), strict=True)
            if tensor.numel()
        ]

    @torch.no_grad()
    def __call__(self, ranks: range) -> None:
        if self._places and len(ranks) > 1:
            fitting = [(slot.tensor, place) for slot, place in self._places]
            pairs = [(own, place) for own, place in fitting if own is not None and _fits(own, place)]
            tensors, places = [own for own, _ in pairs], [place for _, place in pairs]
            if pairs and self._gang.rank == ranks.start:
                torch._foreach_copy_(places, tensors)
            self._gang.broadcast([self._message], ranks)
            if pairs and self._gang.rank != ranks.start:
                torch._foreach_copy_(tensors, places)
        match_first_rank(self._checked, self._gang, ranks)


def _fits(tensor: Tensor, place: Tensor) -> bool:
    return tensor.shape == place.shape and tensor.dtype == place.dtype and not is_expanded(tensor)
