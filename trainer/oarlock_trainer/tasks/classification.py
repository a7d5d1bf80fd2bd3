from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from oarlock.spec.model import TORCHVISION
from oarlock_trainer.datasets import Images, open_images
from oarlock_trainer.models import ImageShape, build_model
from oarlock_trainer.task import Context, Indices, Score, Splits, Sum, Task

_VALUES_FOR_STATISTICS = 20_000_000


class _Samples:
    def __init__(self, images: Images) -> None:
        self._images = images

    def __len__(self) -> int:
        return len(self._images.labels)

    def batch(self, indices: Indices) -> tuple[Tensor, Tensor]:
        return torch.from_numpy(self._images.pixels(indices)), torch.from_numpy(self._images.labels[indices])


class Classification(Task):
    """Images stay bytes until they are on the device, and are normalised there."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        spec = context.spec
        self._data = open_images(spec.dataset, context.scratch, colour=spec.model.name.startswith(TORCHVISION))
        height, width, channels = self._data.train.shape
        self._shape = ImageShape(channels, height, width)
        self._mean, self._std = _statistics(self._data.train)
        self._on_device: tuple[Tensor, Tensor] | None = None
        context.say(f"Images: {self._data.summary}, {len(self._data.classes)} classes, {channels}x{height}x{width}.")

    def samples(self) -> Splits:
        return Splits(_Samples(self._data.train), _Samples(self._data.validation))

    def model(self) -> nn.Module:
        return build_model(self.context.spec.model, self._shape, len(self._data.classes))

    def score(self, model: nn.Module, batch: tuple[Tensor, Tensor]) -> Score:
        pixels, labels = batch
        logits = model(self._normalise(pixels)).float()
        accuracy = Sum((logits.argmax(1) == labels).sum(), len(labels))
        return Score(functional.cross_entropy(logits, labels, reduction="sum"), metrics={"accuracy": accuracy})

    def describe(self) -> dict[str, Any]:
        return {
            "task": "classification",
            "model": self.context.spec.model.model_dump(),
            "classes": self._data.classes,
            "preprocessing": {**self._shape._asdict(), "mean": self._mean, "std": self._std},
        }

    def _normalise(self, pixels: Tensor) -> Tensor:
        if self._on_device is None:
            self._on_device = torch.tensor(self._mean).to(pixels.device), torch.tensor(self._std).to(pixels.device)
        mean, std = self._on_device
        return pixels.float().div_(255).sub_(mean).div_(std).permute(0, 3, 1, 2)


def _statistics(images: Images) -> tuple[list[float], list[float]]:
    """The mean and deviation of each channel, on a scale of 0 to 1, from samples spread over the whole split."""
    count = min(len(images.labels), max(1, _VALUES_FOR_STATISTICS // int(np.prod(images.shape))))
    pixels = images.pixels(np.arange(count) * len(images.labels) // count).reshape(-1, images.shape[2]) / 255
    return pixels.mean(0).round(4).tolist(), np.maximum(pixels.std(0), 1e-2).round(4).tolist()
