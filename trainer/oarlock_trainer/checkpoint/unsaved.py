"""Notices state that training changes and that no checkpoint holds, such as a counter in one of the task's attributes.

It cannot simply be saved too: a flag may stand for something that a new process has yet to do.
"""

from collections import deque

from torch import Tensor, nn

from oarlock_trainer.stash import has_extra_state
from oarlock_trainer.task import Task
from oarlock_trainer.user_code import is_from_own_code


class UnsavedState:
    def __init__(self, task: Task, model: nn.Module) -> None:
        self._say = task.context.say
        layers = [layer for layer in model.modules() if is_from_own_code(type(layer)) and not has_extra_state(layer)]
        self._holders: list[object] = [task, *layers] if task.context.spec.has_own_task else [*layers]
        self._model = model
        self._first = [_marks(holder) for holder in self._holders]
        self._told: set[str] = set()

    def warn_of_changes(self) -> None:
        """Once for each name. It reads no tensor, so the host does not wait."""
        saved = {id(tensor) for tensor in (*self._model.parameters(), *self._model.buffers())}
        changed = {
            f"`{type(holder).__name__}.{name}`"
            for holder, first in zip(self._holders, self._first, strict=True)
            for name, mark in _marks(holder).items()
            if mark != first.get(name) and id(vars(holder).get(name)) not in saved
        }
        if names := sorted(changed - self._told):
            self._told |= changed
            self._say(
                f"Training changes {', '.join(names)}, which no checkpoint holds. If the result depends on that,"
                " a resume is not exact: keep it in a buffer of the model, or in its extra state."
            )


def _marks(holder: object) -> dict[str, object]:
    """For each counter, tensor and queue, something that changes when it does."""
    marks: dict[str, object] = {}
    for name, item in list(vars(holder).items()):
        if isinstance(item, int | float) and name != "training":
            marks[name] = repr(item)  # since NaN differs from itself
        elif isinstance(item, Tensor) and item.grad_fn is None and not item.is_inference():
            marks[name] = (id(item), item._version)
        elif isinstance(item, list | deque):
            marks[name] = (len(item), id(item[-1]) if item else None)
    return marks
