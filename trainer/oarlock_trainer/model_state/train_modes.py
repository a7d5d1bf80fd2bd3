"""Which of a model's layers are in training mode."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import torch
from torch import Tensor, nn
from torch.nn.modules.batchnorm import _BatchNorm


def begin_training(model: nn.Module, is_trained: Callable[[nn.Parameter], bool]) -> None:
    """Like `model.train()`, but a frozen part that arrives in evaluation mode stays in it."""

    def is_frozen(part: nn.Module) -> bool:
        return bool(weights := list(part.parameters())) and not any(map(is_trained, weights))

    parts = [part for part in model.modules() if is_frozen(part)]
    staying = [layer for part in parts for layer in part.modules() if not layer.training]
    model.train()
    for layer in staying:
        layer.training = False


@contextmanager
def allowing_one_sample(model: nn.Module) -> Iterator[None]:
    """Batch norm cannot train on one value for each channel. Inside, such a value is its own mean.

    So the layer gives its bias, and its running statistics stay as they are. Normalising by those would be unbounded,
    since early in training they lag far behind the weights.
    """
    with ExitStack() as hooks:
        for layer in model.modules():
            if isinstance(layer, _BatchNorm) and not isinstance(layer, nn.SyncBatchNorm):
                _allow_one_value(layer, hooks)
        yield


def _allow_one_value(layer: _BatchNorm, hooks: ExitStack) -> None:
    was_tracking: list[bool] = []

    def before(_: nn.Module, inputs: tuple[Tensor, ...]) -> tuple[Tensor, ...] | None:
        if not (layer.training and inputs) or inputs[0].ndim < 2 or inputs[0].numel() != inputs[0].shape[1]:
            return None
        was_tracking.append(layer.track_running_stats)
        layer.track_running_stats = False
        return (torch.cat([inputs[0]] * 2), *inputs[1:])

    def after(_: nn.Module, __: object, output: Tensor) -> Tensor | None:
        if not was_tracking:
            return None
        layer.track_running_stats = was_tracking.pop()
        return output[:1].clone()

    hooks.enter_context(layer.register_forward_pre_hook(before))
    hooks.enter_context(layer.register_forward_hook(after))
