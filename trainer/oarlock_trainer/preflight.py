"""Before the first step, one real batch goes through a copy of the model, so that a mismatch fails at once."""

import traceback

import torch
from torch import Tensor, nn
from torch.utils._pytree import tree_leaves

from oarlock.spec.base import suggest
from oarlock.spec.job import DEFAULT_METRIC
from oarlock_trainer import random_state
from oarlock_trainer.channel import say
from oarlock_trainer.device import Device
from oarlock_trainer.errors import BadSpecError, is_out_of_host_memory
from oarlock_trainer.loading.feed import Batch
from oarlock_trainer.task import Score, Task


def preflight(task: Task, copy: nn.Module, batch: Batch, device: Device, *, has_validation: bool) -> None:
    given: list[str] = []
    watch = copy.register_forward_pre_hook(lambda _, inputs: given.append(_shapes(inputs)))
    try:
        with torch.no_grad(), random_state.forked(device), device.autocast():
            score = task.score(copy.train(), batch)
    except (RuntimeError, ValueError, IndexError, AssertionError) as error:
        if isinstance(error, torch.OutOfMemoryError | torch.AcceleratorError) or is_out_of_host_memory(error):
            raise  # the machine's fault, and the task's advice would mislead
        say("".join(traceback.format_exception(error)).rstrip())
        problem = next(iter(str(error).strip().splitlines()), type(error).__name__).rstrip(".")
        raise BadSpecError(
            f"The model {task.context.spec.model.name} cannot take the first batch, of shape"
            f" {given[0] if given else _shapes(batch)}: {problem}.{task.advice}"
        ) from None
    finally:
        watch.remove()
        copy.eval()
    if score.loss.ndim:
        raise BadSpecError(f"Expected the task's loss to be one number, and found shape {_shapes(score.loss)}.")
    _check_metric(task, score, has_validation)


def _check_metric(task: Task, score: Score, has_validation: bool) -> None:
    wanted, splits = task.context.spec.checkpoint, ("train", "val") if has_validation else ("train",)
    known = [f"{split}/{name}" for split in splits for name in ("loss", *score.metrics)]
    if wanted.metric not in known and (wanted.keep_best or wanted.metric != DEFAULT_METRIC):
        raise BadSpecError(f"This job has no {wanted.metric} for `checkpoint.metric`. {suggest(wanted.metric, known)}")


def _shapes(nest: Batch) -> str:
    return " and ".join(str(tuple(leaf.shape)) for leaf in tree_leaves(nest) if isinstance(leaf, Tensor))
