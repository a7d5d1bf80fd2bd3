from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from oarlock.spec.model import TORCHVISION
from oarlock_trainer.errors import BadSpecError
from oarlock_trainer.loading.image_feed import NO_LABEL
from oarlock_trainer.loading.images import open_images
from oarlock_trainer.models import ImageShape, build_model
from oarlock_trainer.task import Context, Score, Splits, Sum, Task


class Classification(Task):
    """Images stay bytes until they are on the device, and are normalised there."""

    advice = " Try another `dataset.imageSize`, or a larger `batchSize`."

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._data = open_images(context, needs_colour=context.spec.model.name.startswith(TORCHVISION))
        view, profile = self._data.view, self._data.profile
        self._shape = ImageShape(view.channels, view.height, view.width)
        self._mean, self._std = (values * (view.channels // len(values)) for values in (profile.mean, profile.std))
        # As long as a row of pixels: a last dimension of three would not be vectorised.
        mean, std = (
            torch.tensor(values * view.width, device=context.device.torch) for values in (self._mean, self._std)
        )
        self._scale, self._offset = 1 / (255 * std), -mean / std
        self._inputs = torch.empty(
            context.at_once, view.height, view.width * view.channels, device=context.device.torch
        )

    def samples(self) -> Splits:
        return Splits(self._data.train, self._data.validation)

    def model(self) -> nn.Module:
        return build_model(self.context.spec.model, self._shape, len(self._data.classes))

    def score(self, model: nn.Module, batch: tuple[Tensor, Tensor]) -> Score:
        pixels, labels = batch
        logits, expected = model(self.normalise(pixels)), (len(labels), len(self._data.classes))
        if (found := tuple(logits.shape) if isinstance(logits, Tensor) else type(logits).__name__) != expected:
            raise BadSpecError(
                f"Expected the model to give scores of shape {expected}, one for each class, and found {found}."
            )
        smoothing = self.context.spec.label_smoothing if model.training else 0.0
        loss = functional.cross_entropy(
            logits.float(), labels, reduction="sum", ignore_index=NO_LABEL, label_smoothing=smoothing
        )
        return Score(loss, metrics={"accuracy": Sum((logits.argmax(1) == labels).sum(), (labels != NO_LABEL).sum())})

    def normalise(self, pixels: Tensor) -> Tensor:
        """Good until the next call: on the CPU, faulting in fresh memory would cost more than the arithmetic."""
        rows = self._inputs[: len(pixels)].copy_(pixels.flatten(2))
        return torch.addcmul(self._offset, rows, self._scale, out=rows).view(pixels.shape).permute(0, 3, 1, 2)

    def describe(self) -> dict[str, Any]:
        preprocessing = {"centreCrop": self._data.view.centre_share, "mean": self._mean, "std": self._std}
        return {
            "task": "classification",
            "model": self.context.spec.model.model_dump(),
            "classes": self._data.classes,
            "preprocessing": self._shape._asdict() | preprocessing,
        }

    def close(self) -> None:
        self._data.close()
