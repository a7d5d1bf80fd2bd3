"""Builds a rank's model, and the parts that step, evaluate and save it."""

from collections.abc import Callable

import torch
from torch import nn

from oarlock_trainer.checkpoint.state import State
from oarlock_trainer.errors import BadCodeError
from oarlock_trainer.evaluate import Evaluator
from oarlock_trainer.ledger import Ledger
from oarlock_trainer.loading.feed import Feed, Loaded
from oarlock_trainer.nests import map_tensors
from oarlock_trainer.preflight import preflight
from oarlock_trainer.random_state import seed_all
from oarlock_trainer.step import Stepper
from oarlock_trainer.sync import choose_strategy
from oarlock_trainer.task import Task
from oarlock_trainer.weights.transplant import load_first_weights


class Learner:
    def __init__(self, task: Task, validation: Feed) -> None:
        self._task, self._has_validation = task, len(validation) > 0
        self.model = build_model(task)
        self.evaluator = Evaluator(task, self.model, validation)

    def prepare(self, step: int, first: Loaded | None, ledger: Ledger, on_pace: Callable[[str], None]) -> None:
        """Before a checkpoint is loaded. `first` is the first batch of `step`, unless no step is left."""
        task, context = self._task, self._task.context
        skips = first is not None and preflight(
            task, self.model, self.evaluator.copy, first.batch, has_validation=self._has_validation
        )
        self.sync = choose_strategy(self.model, context.spec, context.gang, ledger, on_pace, skips_parameters=skips)
        self.stepper = Stepper(task, self.sync, ledger)
        self.state = State(self.sync, self.stepper.optimizer, self.stepper.scaler, context.device)
        if first:
            self.stepper.rehearse(step, map_tensors(torch.clone, first.batch))


def build_model(task: Task) -> nn.Module:
    """The same weights on every rank."""
    context = task.context
    seed_all(context.spec.seed)
    if not isinstance(model := task.model(), nn.Module):
        raise BadCodeError(f"The model must be a torch.nn.Module, and is a {type(model).__name__}.")
    if any(map(nn.parameter.is_lazy, model.parameters())):
        raise BadCodeError("The model has lazy layers. Run it once on zeros before you return it, or give their sizes.")
    if not context.plan.resume_from:
        load_first_weights(task, model)
    task.review(model)
    # A part that the user has put in evaluation mode, such as a frozen backbone, stays so.
    return context.device.place(model if model.training else model.train(), keeps_layout=context.spec.imports_own_code)
