"""Sorts a rank's state into files. What is identical on all ranks is written once, by rank 0."""

from typing import Literal, NamedTuple

import torch
from torch import Tensor, nn

from oarlock.wire.manifest import WEIGHTS_FILE
from oarlock_trainer.device import Device
from oarlock_trainer.sync.base import Agreement


class Part(NamedTuple):
    name: str
    holds: Literal["model", "state"]
    rank: int | None
    tensors: dict[str, Tensor]


def parts_of_rank(
    rank: int,
    agreement: Agreement,
    model: nn.Module,
    optimizer: torch.optim.Optimizer,
    scaler: torch.amp.GradScaler,
    device: Device,
) -> list[Part]:
    shared, own = _split_weights(model, agreement)
    trained = _optimizer_state(model, optimizer)
    trained |= {f"scaler/{key}": torch.tensor(value, dtype=torch.float64) for key, value in scaler.state_dict().items()}
    random = {f"random/{key}": state for key, state in device.random_state().items()}
    parts = [
        Part("model-shared.safetensors" if own else WEIGHTS_FILE, "model", None, shared),
        Part(f"model-rank-{rank}.safetensors", "model", rank, own),
        Part("state-shared.safetensors", "state", None, trained if agreement.optimizer else {}),
        Part(f"state-rank-{rank}.safetensors", "state", rank, random if agreement.optimizer else random | trained),
    ]
    return [part for part in parts if part.tensors and (part.rank or 0) == rank]


def _split_weights(model: nn.Module, agreement: Agreement) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
    shared: dict[str, Tensor] = {}
    own: dict[str, Tensor] = {}
    for key, tensor in model.state_dict(keep_vars=True).items():
        agrees = agreement.parameters if isinstance(tensor, nn.Parameter) else agreement.buffers
        (shared if agrees else own)[key] = tensor
    return shared, own


def _optimizer_state(model: nn.Module, optimizer: torch.optim.Optimizer) -> dict[str, Tensor]:
    return {
        f"optimizer/{name}/{key}": torch.as_tensor(value)
        for name, parameter in model.named_parameters()
        for key, value in optimizer.state.get(parameter, {}).items()
        if value is not None
    }
