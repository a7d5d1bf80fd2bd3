"""The trainer's public names."""

import json
from pathlib import Path

from safetensors.torch import load_file
from torch import nn

from oarlock.spec.model import Model
from oarlock.wire.manifest import DESCRIPTION_FILE, WEIGHTS_FILE
from oarlock_trainer.loading.feed import Samples
from oarlock_trainer.models import ImageShape, build_model
from oarlock_trainer.task import Context, Score, Splits, Sum, Task

__all__ = ["Context", "Samples", "Score", "Splits", "Sum", "Task", "load_model"]


def load_model(folder: str | Path) -> nn.Module:
    """The model that `oarlock download` left in a folder, on the CPU and in evaluation mode."""
    description = json.loads(Path(folder, DESCRIPTION_FILE).read_bytes())
    shape = ImageShape(*(description["preprocessing"][name] for name in ImageShape._fields))
    model = build_model(Model.model_validate(description["model"]), shape, len(description["classes"]))
    model.load_state_dict(load_file(Path(folder, WEIGHTS_FILE)))
    return model.eval()
