"""Saves what training changes in the plain attributes of a task and its layers, such as a step counter or a queue.

An ordinary loop never has to save these, since nothing restarts it. An object's attributes are saved all together or
not at all: a flag or a counter may stand for something that was made on the way, and a new process would never make it.
"""

import math
import zlib
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from oarlock_trainer.checkpoint.object_state import parts_of, restore_items
from oarlock_trainer.checkpoint.safetensors_layout import can_hold
from oarlock_trainer.errors import BadCodeError
from oarlock_trainer.model_state import extra_state
from oarlock_trainer.model_state.digests import digest
from oarlock_trainer.model_state.stash import has_extra_state, has_state_dict, is_helper
from oarlock_trainer.runtime.user_code import is_from_own_code
from oarlock_trainer.sync.base import Tensors
from oarlock_trainer.task import Task

_MOST_BYTES, _MOST_ITEMS, _MOST_DEPTH = 2**28, 1000, 6
"""What is larger is probably data, and only its count of writes or its items' identities are compared."""
_OF_EVERY_LAYER = frozenset(vars(nn.Module())) - {"training"}
_KEY, _TASK = "attributes", "task"


class _TensorMark(NamedTuple):
    shape: torch.Size
    device: torch.device
    content: object


class Attributes:
    def __init__(
        self, task: Task, model: nn.Module, optimizer: torch.optim.Optimizer, made_in_trial: Mapping[str, Any]
    ) -> None:
        """Before a checkpoint is loaded. The first step will make `made_in_trial` again, as the task's attributes."""
        self._say, self._device, self._model = task.context.say, task.context.device.torch, model
        self._owners = dict(_owners(task, model))
        self._saved_elsewhere = {id(item) for item in (task, task.context, optimizer, *model.modules())}
        self._storages: set[int] = set()
        self._first, self._first_fittings = self._marks(), self._fittings()
        self._first_items = {path: dict(vars(owner)) for path, owner in self._owners.items() if self._is_users(path)}
        self._told: set[str] = set()
        if _TASK in self._owners and _may_copy_first_weights(task):
            shapes = {tensor.shape for tensor in (*model.parameters(), *model.buffers())}
            for name, mark in self._first[_TASK].items():
                self._first[_TASK][name] = _with_tensors_changed(mark, shapes.__contains__)
        made = {name: item for name, item in made_in_trial.items() if has_state_dict(item) or is_helper(item)}
        self._made_kinds = {name: type(item) for name, item in made.items()}
        self._made_marks = {
            name: _with_tensors_changed(self._mark(item), lambda _: True) for name, item in made.items()
        }
        self._spares = made if task.context.plan.resume_from else {}
        """A resumed job makes no first step, so the saved state of such an object goes into the trial's."""

    def state(self) -> Tensors:
        """If they hold tensors, the host waits for the device."""
        changed = {
            path: names
            for path, marks in self._marks().items()
            if (names := [name for name, mark in marks.items() if mark != self._first[path].get(name)])
        }
        if self._fittings() != self._first_fittings:
            if any(map(self._is_users, changed)):
                self._warn("the model's hooks or layers", "the task and its layers")
            return {}
        values = {path: found for path, names in changed.items() if (found := self._values(path, names))}
        return extra_state.flatten({_KEY: values}) if values else {}

    @torch.no_grad()
    def load(self, state: Tensors) -> None:
        spares, self._spares = self._spares, {}
        for path, values in extra_state.unflatten(state, self._device).get(_KEY, {}).items():
            if (owner := self._owners.get(path)) is None:  # new code has taken it out
                continue
            needed = [name for name, (kind, _) in values.items() if kind == "parts"]
            found = vars(owner) | (spares if path == _TASK else {})
            if missing := [name for name in needed if found.get(name) is None]:
                kind = type(owner).__name__
                self._say(f"`{kind}.{missing[0]}` no longer exists, so the attributes of `{kind}` start anew.")
                continue
            vars(owner).update({name: found[name] for name in needed})
            restore_items(vars(owner), values)

    def _values(self, path: str, names: list[str]) -> dict[str, Any]:
        owner, values = self._owners[path], {}
        if not self._is_users(path) and not all(_is_setting(owner, name) for name in names):
            return {}
        for name in names:
            try:
                item = vars(owner)[name]
                is_as_in_trial = path == _TASK and type(item) is self._made_kinds.get(name)
                kind, content = self._value(item, (self._made_marks if is_as_in_trial else self._first[path]).get(name))
            except (BadCodeError, KeyError):
                self._warn(f"`{type(owner).__name__}.{name}`", f"`{type(owner).__name__}`")
                return {}
            is_same_object = kind == "whole" and item is self._first_items.get(path, {}).get(name)
            values[name] = "in place" if is_same_object else kind, content
        return values

    def _value(self, item: Any, first: object, depth: int = 0) -> tuple[str, Any]:
        """The whole item, or those of its parts that have changed."""
        with suppress(BadCodeError):
            content = item.copy() if type(item) in (list, deque, set) else item  # a loader may be adding to it
            content = dict(item) if type(item) in (dict, OrderedDict, defaultdict, Counter) else content
            tensors = extra_state.flatten({_KEY: content}).values()
            is_plain = all(can_hold(tensor) and not self._is_saved_elsewhere(tensor) for tensor in tensors)
            if is_plain and (type(content) is type(item) or isinstance(first, dict | tuple)):
                return "whole", content
        parts = None if isinstance(item, tuple) else parts_of(item)
        if parts is None or not isinstance(first, dict) or (isinstance(item, list | deque) and len(item) != len(first)):
            raise BadCodeError("It was made during training, and is no plain value.")
        changed = [key for key, part in parts.items() if self._mark(part, depth + 1) != first.get(key)]
        return "parts", {key: self._value(parts[key], first.get(key), depth + 1) for key in changed}

    def _marks(self) -> dict[str, dict[str, object]]:
        tensors = (*self._model.parameters(), *self._model.buffers()) if self._owners else ()
        self._storages = {tensor.untyped_storage().data_ptr() for tensor in tensors if can_hold(tensor)}
        return {path: dict(self._marks_of(path)) for path in self._owners}

    def _marks_of(self, path: str) -> Iterator[tuple[str, object]]:
        owner, is_users = self._owners[path], self._is_users(path)
        for name, item in list(vars(owner).items()):
            if path == _TASK or name not in _OF_EVERY_LAYER:
                yield name, (id(item), item.shape) if isinstance(item, Tensor) and not is_users else self._mark(item)
        # A checkpoint leaves out such a buffer once it is resized, so its layer must notice that it needs filling.
        for name in owner._non_persistent_buffers_set if isinstance(owner, nn.Module) else ():
            yield name, getattr(getattr(owner, name, None), "shape", ())

    def _mark(self, item: Any, depth: int = 0) -> object:
        """Something that changes when the item does."""
        if isinstance(item, int | float | str | bytes | np.generic | None):
            return repr(item)  # since NaN differs from itself
        if self._is_saved_elsewhere(item) or depth > _MOST_DEPTH:
            return type(item)
        if isinstance(item, Tensor):
            return _mark_of_tensor(item, _MOST_BYTES)
        if isinstance(item, nn.Module):  # it is no data, however large
            return {
                key: _mark_of_tensor(part, math.inf)
                if isinstance(part, Tensor) and not self._is_saved_elsewhere(part)
                else self._mark(part, depth + 1)
                for key, part in item.state_dict(keep_vars=True).items()
            }
        if isinstance(item, np.ndarray) and item.nbytes <= _MOST_BYTES and not isinstance(item, np.memmap):
            return item.shape, zlib.crc32(item.tobytes())
        if isinstance(item, set):
            return len(item), hash(frozenset(item))
        if isinstance(item, list | tuple | deque | dict) and len(item) > _MOST_ITEMS:
            places = np.fromiter(map(id, list(item.values() if isinstance(item, dict) else item)), np.uint64)
            return len(item), zlib.crc32(places.data)
        if (parts := parts_of(item)) is not None:
            return {key: self._mark(part, depth + 1) for key, part in parts.items()}
        return id(item)

    def _fittings(self) -> list[int]:
        """How many layers, weights and hooks of the user's each layer has. A library adds its own hooks again."""
        return [
            len(layer._modules) + len(layer._parameters) + sum(map(_is_users_hook, _hooks(layer)))
            for layer in self._owners.values()
            if isinstance(layer, nn.Module)
        ]

    def _is_users(self, path: str) -> bool:
        return path == _TASK or is_from_own_code(type(self._owners[path]))

    def _is_saved_elsewhere(self, item: object) -> bool:
        if isinstance(item, Tensor):
            return can_hold(item) and bool(item.numel()) and item.untyped_storage().data_ptr() in self._storages
        return id(item) in self._saved_elsewhere

    def _warn(self, obstacle: str, whose: str) -> None:
        if obstacle not in self._told:
            self._told.add(obstacle)
            self._say(
                f"Training changes {obstacle}, which no checkpoint can hold. So after a resume the attributes of"
                f" {whose} start anew. If the result depends on them, keep them in the model's buffers or extra state."
            )


def _owners(task: Task, model: nn.Module) -> Iterator[tuple[str, object]]:
    """The task, the model's layers, and those of modules that the task keeps beside the model."""
    spec, roots, seen = task.context.spec, {"model": model}, set[nn.Module]()
    if spec.has_own_task:
        yield _TASK, task
        roots |= {f"{_TASK}.{name}": item for name, item in vars(task).items() if isinstance(item, nn.Module)}
    for prefix, root in roots.items() if spec.imports_own_code else ():
        for path, layer in root.named_modules(seen, prefix):
            if not has_extra_state(layer) and not isinstance(layer, torch.jit.ScriptModule):
                yield path, layer


def _hooks(layer: nn.Module) -> list[Any]:
    return [*layer._forward_pre_hooks.values(), *layer._forward_hooks.values(), *layer._backward_hooks.values()]


def _is_users_hook(hook: Any) -> bool:
    function = getattr(hook, "func", hook)  # of a partial
    return hasattr(function, "__module__") and is_from_own_code(function)


def _is_setting(layer: object, name: str) -> bool:
    """Of a library's layer, such as dropout's `p`. Whatever else changes there is one of its caches."""
    return name == "training" or (type(vars(layer).get(name)) in (int, float) and not name.startswith("_"))


def _mark_of_tensor(tensor: Tensor, most_bytes: float) -> object:
    if not can_hold(tensor) or tensor.is_meta:
        return id(tensor), tensor.is_inference() or tensor._version
    if 0 < tensor.nbytes <= most_bytes:
        return _TensorMark(tensor.shape, tensor.device, int(digest(tensor)))
    return _TensorMark(tensor.shape, tensor.device, (tensor.data_ptr(), tensor.is_inference() or tensor._version))


def _with_tensors_changed(mark: object, is_chosen: Callable[[torch.Size], bool]) -> object:
    """The chosen tensors will differ from this mark, so they are always saved."""
    if isinstance(mark, dict):
        return {key: _with_tensors_changed(part, is_chosen) for key, part in mark.items()}
    return () if isinstance(mark, _TensorMark) and is_chosen(mark.shape) else mark


def _may_copy_first_weights(task: Task) -> bool:
    """These methods see the weights of `initFrom` or `pretrained` at first, and random ones after a resume."""
    spec = task.context.spec
    has_a_look = any(getattr(type(task), name, None) is not getattr(Task, name) for name in ("review", "optimizer"))
    return has_a_look and bool(spec.init_from or (spec.model and spec.model.pretrained))
