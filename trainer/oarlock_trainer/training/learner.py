"""Builds a rank's model, and the parts that step, evaluate and save it."""

from collections.abc import Callable
from operator import attrgetter

import numpy as np
import torch
from torch import nn
from torch.nn.modules.batchnorm import _NormBase

from oarlock.spec.fields.kinds import as_written, chosen_by_task
from oarlock_trainer.checkpoint.attributes import Attributes
from oarlock_trainer.checkpoint.state import State
from oarlock_trainer.data.loading.feed import Feed, Loaded
from oarlock_trainer.errors import BadCodeError
from oarlock_trainer.model_state import random_state
from oarlock_trainer.model_state.stash import is_lazy
from oarlock_trainer.model_state.train_modes import begin_training
from oarlock_trainer.pretrained.matching import load_first_weights
from oarlock_trainer.sync import choose_strategy
from oarlock_trainer.sync.buffers import match_first_rank, slots_of
from oarlock_trainer.sync.replica import Traits
from oarlock_trainer.task import Task
from oarlock_trainer.telemetry.ledger import Ledger
from oarlock_trainer.training.checks.mean_loss import load_probes
from oarlock_trainer.training.evaluate import Evaluator
from oarlock_trainer.training.optimizer import checked
from oarlock_trainer.training.preflight import preflight, trial, try_batch
from oarlock_trainer.training.step import Stepper


class Learner:
    def __init__(self, task: Task, validation: Feed) -> None:
        self._task, self._has_validation = task, len(validation) > 0
        self.model = build_model(task)
        self.evaluator = Evaluator(task, self.model, validation)
        self._probes = load_probes(task.context)

    def prepare(self, step: int, first: Loaded | None, ledger: Ledger, on_pace: Callable[[str], None]) -> None:
        """Before a checkpoint is loaded. `first` is the first batch of `step`, unless no step is left."""
        task, context, model = self._task, self._task.context, self.model
        if (own := task.optimizer(model)) is not None:
            checked(own, model, context.spec.optimizer, task.built_in_name)
        held = (
            {weights for group in own.param_groups for weights in group["params"]} if own else set(model.parameters())
        )
        begin_training(model, lambda weights: weights.requires_grad and weights in held)
        probes, self._probes = self._probes, []
        traits, made = Traits(), dict[str, object]()
        if first:
            traits, made = preflight(task, model, first.batch, probes, has_validation=self._has_validation)
        traits = traits._replace(unheld={name for name, weights in model.named_parameters() if weights not in held})
        context.facts.task_defaults = {
            as_written(path): attrgetter(path)(context.spec) for path in chosen_by_task(context.spec.task)
        }
        self.sync = self.evaluator.sync = choose_strategy(model, context.spec, context.gang, ledger, on_pace, traits)
        self.stepper = Stepper(task, self.sync, ledger, own)
        attributes = Attributes(task, model, self.stepper.optimizer, made)
        self.state = State(self.sync, self.stepper.optimizer, self.stepper.scaler, context.device, attributes)


def build_model(task: Task) -> nn.Module:
    """A collective. The same weights on every rank."""
    context = task.context
    random_state.seed_all(context.spec.seed)
    if not isinstance(model := task.model(), nn.Module):
        raise BadCodeError(f"The model must be a torch.nn.Module, and is a {type(model).__name__}.")
    if _lazy_tensors(model):
        _size_lazy_layers(task, model)
    if not context.plan.resume_from:
        load_first_weights(task, model)
    task.review(model)
    context.device.place(model, keeps_layout=context.spec.imports_own_code)
    # The seed does not reach a generator of the user's own.
    slots = [*slots_of(model, "parameters").values(), *slots_of(model, "buffers").values()]
    match_first_rank(slots, context.gang, context.gang.ranks)
    return model


def _size_lazy_layers(task: Task, model: nn.Module) -> None:
    """By a pass over the same samples on every rank, in evaluation mode if that reaches all of them."""
    context = task.context
    (batch,) = context.train.load(np.arange(min(context.at_once, len(context.train))))
    norms = [layer for layer in model.modules() if is_lazy(layer) and isinstance(layer, _NormBase)]
    model.to(context.device.torch)
    for is_training in (False, True):
        if _lazy_tensors(model):
            with trial(task, model), torch.set_grad_enabled(is_training), context.device.autocast():
                model.train(is_training)
                try_batch(task, model, batch)
    if names := _lazy_tensors(model):
        raise BadCodeError(f"The first batch does not reach the lazy layer of {names[0]}. Give that layer its sizes.")
    for layer in norms:
        layer.reset_running_stats()
    model.cpu()


def _lazy_tensors(model: nn.Module) -> list[str]:
    return [
        name for name, tensor in (*model.named_parameters(), *model.named_buffers()) if nn.parameter.is_lazy(tensor)
    ]
