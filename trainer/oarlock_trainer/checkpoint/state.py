"""All that a rank needs to go on, to and from named tensors. What is identical on all ranks is written once.

The schedule and the place in the data are functions of the step, so they need no saving.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import torch
from torch import Tensor, nn

from oarlock.wire.manifest import WEIGHTS_FILE
from oarlock_trainer import random_state
from oarlock_trainer.device import Device
from oarlock_trainer.errors import BadCodeError, DamagedCheckpointError
from oarlock_trainer.metrics import Tally
from oarlock_trainer.sync.base import Agreement, SyncStrategy, Tensors

OPTIMIZER, SCALER, RANDOM, SYNC, TALLY = "optimizer/", "scaler/", "random/", "sync/", "tally/"
_GROUPS, _PLAIN = ":group", ":number"
"""Marks what a task's own optimizer keeps as a Python number."""


class Part(NamedTuple):
    name: str
    holds: Literal["model", "state"]
    rank: int | None
    tensors: Tensors
    may_be_infinite: frozenset[str] = frozenset()
    """Such as an attention mask, or the sum of a loss that overflowed once."""
    is_frozen: bool = False
    """Training never changes these tensors, so all of a job's checkpoints share one file."""


class Saved(NamedTuple):
    weights: Tensors
    state: Tensors
    differing: frozenset[str]
    """The keys for which other ranks have other values."""


@dataclass
class State:
    sync: SyncStrategy
    optimizer: torch.optim.Optimizer
    scaler: torch.amp.GradScaler
    device: Device

    def __post_init__(self) -> None:
        self._first_groups = [dict(group) for group in self.optimizer.param_groups]

    def parts(self, tally: Tally) -> list[Part]:
        rank, agreement = self.sync.gang.rank, self.sync.agreement
        shared, own, buffers = self._split_weights()
        trained = self._optimizer_state() | self._group_state()
        scaler = {key: torch.tensor(value, dtype=torch.float64) for key, value in self.scaler.state_dict().items()}
        trained |= _under(SCALER, scaler)
        private = _under(RANDOM, random_state.capture(self.device)) | _under(TALLY, tally.sums)
        common, unsent = (_under(SYNC, tensors) for tensors in self.sync.state())
        private |= unsent
        unchecked = frozenset([*private, *_under(SCALER, scaler)])
        private |= {} if agreement.optimizer else trained
        parts = [
            Part("model-shared.safetensors" if own else WEIGHTS_FILE, "model", None, shared, buffers),
            Part(f"model-rank-{rank}.safetensors", "model", rank, own, buffers),
            Part(
                "state-shared.safetensors", "state", None, common | (trained if agreement.optimizer else {}), unchecked
            ),
            Part(f"state-rank-{rank}.safetensors", "state", rank, private, unchecked),
        ]
        return [part for part in parts if part.tensors and (part.rank or 0) == rank]

    def load(self, step: int, saved: Saved, *, is_exact: bool) -> Tally:
        """Keeps no reference into `saved`. Returns the metrics' sums since their last point."""
        model = self.sync.model
        try:
            model.load_state_dict(saved.weights)
        except RuntimeError as error:
            raise DamagedCheckpointError(
                f"The checkpoint does not fit the model: {' '.join(str(error).split())}"
            ) from None
        self._load_optimizer(_within(OPTIMIZER, saved.state))
        if (scaler := _within(SCALER, saved.state)) and self.scaler.is_enabled():
            kinds = self.scaler.state_dict()
            self.scaler.load_state_dict({key: type(kinds[key])(value.item()) for key, value in scaler.items()})
        if generators := _within(RANDOM, saved.state):
            random_state.restore(self.device, generators)
        self.sync.load(step, _within(SYNC, saved.state), is_exact=is_exact)
        parameters = {key for key, _ in model.named_parameters(remove_duplicate=False)}
        self.sync.agreement = Agreement(
            parameters=saved.differing.isdisjoint(parameters),
            buffers=saved.differing.isdisjoint(saved.weights.keys() - parameters),
            optimizer=not any(key.startswith((OPTIMIZER, SCALER)) for key in saved.differing),
        )
        tally = Tally(self.device)
        tally.sums = {name: pair.to(self.device.torch, copy=True) for name, pair in _within(TALLY, saved.state).items()}
        return tally

    def _split_weights(self) -> tuple[Tensors, Tensors, frozenset[str]]:
        weights, agreement = self.sync.model.state_dict(keep_vars=True), self.sync.agreement
        buffers = frozenset(key for key, tensor in weights.items() if not isinstance(tensor, nn.Parameter))
        shared: Tensors = {}
        own: Tensors = {}
        for key, tensor in weights.items():
            (shared if (agreement.buffers if key in buffers else agreement.parameters) else own)[key] = tensor.detach()
        return shared, own, buffers

    def _optimizer_state(self) -> Tensors:
        return {
            f"{OPTIMIZER}{name}/{key}{_PLAIN * (not isinstance(value, Tensor))}": _as_tensor(key, value)
            for name, parameter in self.sync.model.named_parameters()
            for key, value in self.optimizer.state.get(parameter, {}).items()
            if value is not None
        }

    def _group_state(self) -> Tensors:
        """Some optimizers count in their groups. The rest there is the job's recipe, which a resume may change."""
        return {
            f"{OPTIMIZER}{_GROUPS}{number}/{key}": _as_tensor(key, value)
            for number, (group, first) in enumerate(zip(self.optimizer.param_groups, self._first_groups, strict=True))
            for key, value in group.items()
            if key != "lr" and isinstance(value, int | float) and value != first.get(key)
        }

    def _load_optimizer(self, tensors: Tensors) -> None:
        parameters = dict(self.sync.model.named_parameters())
        in_order = (parameter for group in self.optimizer.param_groups for parameter in group["params"])
        numbers = {parameter: number for number, parameter in enumerate(in_order)}
        whole = self.optimizer.state_dict()
        state: dict[int, dict[str, Any]] = defaultdict(dict, whole["state"])
        for path, value in tensors.items():
            name, _, key = path.rpartition("/")
            if name.startswith(_GROUPS):
                whole["param_groups"][int(name.removeprefix(_GROUPS))][key] = value.item()
                continue
            parameter = parameters[name]
            if key.endswith(_PLAIN):
                state[numbers[parameter]][key.removesuffix(_PLAIN)] = value.item()
                continue
            # With its parameter's strides: fused kernels insist on that, and others would round differently.
            is_alike = key != "step" and value.shape == parameter.shape
            state[numbers[parameter]][key] = torch.empty_like(parameter).copy_(value) if is_alike else value.clone()
        self.optimizer.load_state_dict(whole | {"state": dict(state)})


def _as_tensor(key: str, value: object) -> Tensor:
    if not isinstance(value, Tensor | int | float):
        raise BadCodeError(
            f"The optimizer keeps {key!r} as a {type(value).__name__}. Only tensors and numbers can be saved."
        )
    return torch.tensor(value, dtype=torch.float64) if isinstance(value, float) else torch.as_tensor(value)


def _under(prefix: str, tensors: Mapping[str, Tensor]) -> Tensors:
    return {prefix + key: tensor for key, tensor in tensors.items()}


def _within(prefix: str, tensors: Tensors) -> Tensors:
    return {key.removeprefix(prefix): tensor for key, tensor in tensors.items() if key.startswith(prefix)}
