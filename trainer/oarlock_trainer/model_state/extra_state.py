"""What a layer's `get_extra_state` gives, as named tensors and with no pickle.

A tensor keeps its key. Anything else becomes JSON under `KEY:json`, with the tensors in it under `KEY:0`, `KEY:1`, ...
"""

import base64
import json
from collections import OrderedDict, deque
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from safetensors import torch as safetensors
from torch import Tensor

from oarlock_trainer.errors import BadCodeError

_JSON = ":json"
_SEQUENCES = {kind.__name__: kind for kind in (list, tuple, set, frozenset, torch.Size)}
_MAPPINGS = {kind.__name__: kind for kind in (dict, OrderedDict)}


def flatten(state: Mapping[str, Any]) -> dict[str, Tensor]:
    """From a `state_dict`."""
    flat: dict[str, Tensor] = {}
    for key, value in state.items():
        if isinstance(value, Tensor):
            flat[key] = value.detach()
            continue
        tensors: list[Tensor] = []
        text = json.dumps(_encode(value, tensors, key))
        flat[key + _JSON] = torch.frombuffer(bytearray(text.encode()), dtype=torch.uint8)
        flat |= {f"{key}:{number}": tensor for number, tensor in enumerate(tensors)}
    return flat


def unflatten(flat: Mapping[str, Tensor], device: torch.device) -> dict[str, Any]:
    """A `state_dict`. A layer keeps the extra state that it is given, so that is copied, to the device."""
    state: dict[str, Any] = dict(flat)
    for key, tensor in flat.items():
        if key.endswith(_JSON):
            name, tensors = key.removesuffix(_JSON), list[Tensor]()
            while (inner := state.pop(f"{name}:{len(tensors)}", None)) is not None:
                tensors.append(inner)
            state[name] = _decode(json.loads(state.pop(key).numpy().tobytes()), tensors, device)
        elif is_extra(key):
            state[key] = tensor.to(device, copy=True)
    return state


def is_extra(key: str) -> bool:
    return key.rpartition(".")[2] == "_extra_state"


def to_text(value: Any) -> str:
    flat = {key: tensor.to("cpu", copy=True).contiguous() for key, tensor in flatten({"all": value}).items()}
    return base64.b64encode(safetensors.save(flat)).decode()


def from_text(text: str, device: torch.device) -> Any:
    return unflatten(safetensors.load(base64.b64decode(text)), device)["all"]


def _encode(value: Any, tensors: list[Tensor], key: str) -> Any:
    """A plain value is itself, and any other is a list that starts with its kind."""
    kind = type(value).__name__
    if isinstance(value, Tensor):
        tensors.append(value.detach())
        return ["tensor", len(tensors) - 1, value.is_cpu]
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biuf":
        tensors.append(torch.from_numpy(np.array(value)))
        return ["array", len(tensors) - 1, isinstance(value, np.generic)]
    if isinstance(value, int | float | str | None):
        return value
    if isinstance(value, bytes):
        return ["bytes", value.hex()]
    if type(value) in _SEQUENCES.values():
        return [kind, [_encode(item, tensors, key) for item in value]]
    if type(value) in _MAPPINGS.values():
        return [kind, [_encode(item, tensors, key) for item in value.items()]]
    if isinstance(value, deque):
        return ["deque", [_encode(item, tensors, key) for item in value], value.maxlen]
    raise BadCodeError(
        f"The model's {key} holds a {kind}, which cannot be saved without pickle."
        " Have `get_extra_state` give tensors, arrays, numbers and text, in lists, tuples and dicts."
    )


def _decode(code: Any, tensors: list[Tensor], device: torch.device) -> Any:
    match code:
        case ["tensor", number, is_cpu]:
            return tensors[number].to("cpu" if is_cpu else device, copy=True)
        case ["array", number, is_scalar]:
            array = tensors[number].numpy().copy()
            return array[()] if is_scalar else array
        case ["bytes", text]:
            return bytes.fromhex(text)
        case ["deque", items, most]:
            return deque((_decode(item, tensors, device) for item in items), most)
        case [kind, items]:
            return (_SEQUENCES | _MAPPINGS)[kind]([_decode(item, tensors, device) for item in items])
    return code
