"""Takes a Python object's state apart, and puts saved parts back into an object that a new process has made.

A saved value is a pair of its kind and its content. The kind is "whole", "in place" or "parts".
"""

from collections import Counter, defaultdict, deque
from typing import Any

import numpy as np
from torch import Tensor, nn

from oarlock_trainer.model_state.random_state import Accessors, accessors_of
from oarlock_trainer.model_state.stash import has_state_dict, is_helper, overwrite


def parts_of(item: Any) -> dict[Any, Any] | None:
    """Of a container, a generator, an object that has a `state_dict`, or one of the user's helpers."""
    if isinstance(item, dict):
        return dict(item)
    if isinstance(item, list | tuple | deque):
        return dict(enumerate(list(item)))
    if isinstance(item, nn.Module):
        return item.state_dict()
    if access := _state_access(item):
        return {"state": access[0]()}
    return dict(vars(item)) if is_helper(item) else None


def _state_access(item: Any) -> Accessors | None:
    return accessors_of(item) or ((item.state_dict, item.load_state_dict) if has_state_dict(item) else None)


def restore_items(target: Any, values: dict[Any, Any]) -> None:
    for key, (kind, content) in values.items():
        current = target.get(key) if isinstance(target, dict) else target[key]
        if kind == "parts":
            _restore_parts(current, content)
        elif not (kind == "in place" or isinstance(current, defaultdict | Counter)) or not _fill(current, content):
            target[key] = content


def _restore_parts(item: Any, values: dict[Any, Any]) -> None:
    if isinstance(item, dict | list | deque):
        restore_items(item, values)
    elif (access := _state_access(item)) and (parts := parts_of(item)):
        restore_items(parts, {key: value for key, value in values.items() if key in parts})
        if isinstance(item, nn.Module):
            _convert(item, parts)
        access[1](parts if isinstance(item, nn.Module) else parts["state"])
    elif is_helper(item):
        restore_items(vars(item), values)


def _convert(module: nn.Module, state: dict[str, Any]) -> None:
    """To the device and types that training gave it, since a flag that comes back may say that this has been done."""
    tensors = {key: item for key, item in state.items() if isinstance(item, Tensor)}
    if device := next((tensor.device for tensor in tensors.values() if not tensor.is_cpu), None):
        module.to(device)
    for key, own in module.state_dict(keep_vars=True).items():
        if isinstance(own, Tensor) and key in tensors:
            overwrite(own, tensors[key])


def _fill(item: Any, content: Any) -> bool:
    """For an object that training changes in place, since others may refer to it."""
    if isinstance(item, Tensor) and isinstance(content, Tensor):
        overwrite(item, content)
    elif isinstance(item, np.ndarray) and item.shape == np.shape(content):
        np.copyto(item, content)
    elif isinstance(item, list | deque | dict | set) and isinstance(item, type(content)):
        item.clear()
        (item.extend if isinstance(item, list | deque) else item.update)(content)
    else:
        return False
    return True
