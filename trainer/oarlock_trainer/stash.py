"""Lets the model itself be run, and then puts it back as it was. What is set aside waits in the host's memory.

A model need not be copyable, and a copy would double the device's memory.
"""

import random
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy, deepcopy
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.modules.lazy import LazyModuleMixin

from oarlock_trainer.user_code import is_from_own_code

_MOST_BYTES, _MOST_ITEMS = 2**28, 1000


@contextmanager
def preserved(model: nn.Module, *, parameters: bool = True) -> Iterator[None]:
    """Restores weights, buffers, modes, extra state and the layers' attributes. A lazy layer keeps what it becomes."""
    stash = _Stash(parameters=parameters)
    stash.add(model)
    try:
        yield
    finally:
        stash.restore()


@contextmanager
def attributes_preserved(holder: object) -> Iterator[None]:
    """Restores its counters, flags, layers, generators and queues. The rest may be data that loader threads use."""
    before, stash = dict(vars(holder)), _Stash(parameters=True)
    for item in before.values():
        if isinstance(item, nn.Module) or _rewinding(item) or _is_small(item):
            stash.add(item)
    try:
        yield
    finally:
        stash.restore()
        for name, item in dict(vars(holder)).items():
            if name in before and isinstance(item, int | float | Tensor):
                vars(holder)[name] = before[name]
            elif isinstance(item, int | float):
                del vars(holder)[name]


def is_dense(tensor: Tensor) -> bool:
    return tensor.layout == torch.strided and not tensor.is_quantized


def is_expanded(tensor: Tensor) -> bool:
    """Such a view cannot be written to."""
    strides = tensor.stride()
    return 0 in strides and any(size > 1 and not stride for size, stride in zip(tensor.shape, strides, strict=True))


def overwrite(target: Tensor, source: Tensor) -> None:
    """In place, unless the target is of another shape or is an expanded view."""
    if is_expanded(target) or (target.shape, target.dtype) != (source.shape, source.dtype):
        target.data = source.to(target.device, copy=True)
    else:
        target.data.copy_(source)


def has_extra_state(layer: nn.Module) -> bool:
    getter = getattr(type(layer), "get_extra_state", nn.Module.get_extra_state)
    return getter is not nn.Module.get_extra_state and not isinstance(layer, torch.jit.ScriptModule)


def is_lazy(layer: nn.Module) -> bool:
    return isinstance(layer, LazyModuleMixin) and hasattr(layer, "_initialize_hook")


class _Stash:
    def __init__(self, *, parameters: bool) -> None:
        self._has_parameters = parameters
        self._seen: dict[int, object] = {}
        self._undo: list[Callable[[], object]] = []

    def restore(self) -> None:
        with torch.no_grad():
            for undo in self._undo:
                undo()

    def add(self, item: Any) -> None:
        if isinstance(item, int | float | str | None) or id(item) in self._seen:
            return
        self._seen[id(item)] = item
        if isinstance(item, Tensor):
            self._add_tensor(item)
        elif isinstance(item, nn.Module):
            self._add_layer(item)
        elif isinstance(item, dict | list | set | deque | tuple):
            self._add_container(item)
        elif isinstance(item, np.ndarray) and item.flags.writeable and not isinstance(item, np.memmap):
            self._undo.append(partial(np.copyto, item, item.copy()))
        elif undo := _rewinding(item):
            self._undo.append(undo)
        elif _is_helper_of_the_model(item):
            self.add(vars(item))

    def _add_tensor(self, tensor: Tensor) -> None:
        if isinstance(tensor, nn.Parameter):
            if not self._has_parameters:
                return
            self._undo += [partial(setattr, tensor, name, getattr(tensor, name)) for name in ("requires_grad", "grad")]
        if is_dense(tensor) and not nn.parameter.is_lazy(tensor) and not tensor.is_inference():
            self._undo.append(partial(_put_back, tensor, tensor.detach().to("cpu", copy=True)))

    def _add_layer(self, layer: nn.Module) -> None:
        self._undo.append(partial(setattr, layer, "training", layer.training))
        if has_extra_state(layer) and type(layer).set_extra_state is not nn.Module.set_extra_state:
            # First, so that the tensors which the layer held are then put back in their places.
            self._undo.append(partial(layer.set_extra_state, deepcopy(layer.get_extra_state())))
        if not is_lazy(layer):
            self.add(vars(layer))
        for item in (*layer.children(), *layer.parameters(recurse=False), *layer.buffers(recurse=False)):
            self.add(item)

    def _add_container(self, container: Any) -> None:
        if type(container).__module__ in ("builtins", "collections") and not isinstance(container, tuple):
            self._undo.append(partial(_refill, container, copy(container)))
        for item in list(container.values() if isinstance(container, dict) else container):
            self.add(item)


def _is_small(item: object) -> bool:
    if isinstance(item, Tensor):
        return is_dense(item) and item.nbytes <= _MOST_BYTES
    return isinstance(item, list | deque) and len(item) <= _MOST_ITEMS


def _put_back(tensor: Tensor, before: Tensor) -> None:
    """One that is unchanged may lie in a file that is mapped read-only."""
    if not (tensor.is_cpu and tensor.dtype == before.dtype and torch.equal(tensor, before)):
        overwrite(tensor, before)


def _refill(container: Any, before: Any) -> None:
    """One that is unchanged is left alone, so that compiled code stays valid."""
    if len(container) == len(before) and _identities(container) == _identities(before):
        return
    container.clear()
    (container.extend if isinstance(container, list | deque) else container.update)(before)


def _identities(container: Any) -> list[int]:
    return [*map(id, container), *map(id, container.values() if isinstance(container, dict) else ())]


def _rewinding(generator: object) -> Callable[[], object] | None:
    if isinstance(generator, torch.Generator):
        return partial(generator.set_state, generator.get_state())
    if isinstance(generator, np.random.RandomState):
        return partial(generator.set_state, generator.get_state())
    if isinstance(generator, np.random.Generator):
        return partial(setattr, generator.bit_generator, "state", generator.bit_generator.state)
    if type(generator) is random.Random:
        return partial(generator.setstate, generator.getstate())
    return None


def _is_helper_of_the_model(item: object) -> bool:
    """Such as a running mean. A task or a dataset that the model refers to is in use by other threads."""
    is_data = any(hasattr(item, name) for name in ("__len__", "samples"))
    return is_from_own_code(type(item)) and isinstance(getattr(item, "__dict__", None), dict) and not is_data
