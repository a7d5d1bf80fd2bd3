"""torchvision's classifiers, with random weights."""

from collections.abc import Mapping
from typing import Any

from torch import nn

from oarlock.errors import OarlockError
from oarlock.extras import require_extras
from oarlock.text import nearest
from oarlock_trainer.errors import BadSpecError
from oarlock_trainer.models.small import ImageShape

_WITH_AUXILIARY_HEADS = ("googlenet", "inception_v3")


def from_torchvision(name: str, args: Mapping[str, Any], shape: ImageShape, classes: int) -> nn.Module:
    try:
        require_extras(f"The model torchvision/{name}", "vision")
    except OarlockError as error:
        raise BadSpecError(str(error)) from None
    from torchvision import models

    known = models.list_models(module=models)
    if name not in known:
        raise BadSpecError(f"torchvision has no classifier {name!r}: try {nearest(name, known) or 'resnet50'}.")
    defaults: dict[str, Any] = {}
    if name in _WITH_AUXILIARY_HEADS:
        defaults = {"aux_logits": False, "init_weights": True}
    elif name.startswith("vit_"):
        defaults = {"image_size": shape.height}
    try:
        model: nn.Module = models.get_model(name, num_classes=classes, **(defaults | dict(args)))
    except (TypeError, ValueError, AssertionError) as error:
        raise BadSpecError(f"torchvision/{name} cannot be built with these `model.args` and images: {error}") from None
    return model
