from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from oarlock.wire.report import Chance
from oarlock_trainer.datasets.views import View
from oarlock_trainer.loading.image_feed import NO_LABEL, ImageFeed
from oarlock_trainer.loading.images import Pictures
from oarlock_trainer.task import Context, Score, Sum
from oarlock_trainer.tasks.images import ImageTask, expect_shape
from oarlock_trainer.tasks.outputs import main_output

_RUNNERS_UP = 5


class Classification(ImageTask):
    built_in_name = "classification"
    framing, view_kind = Pictures(), View

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        chances: dict[Literal["train", "val"], Chance | None] = {
            "train": _chance(self.data.train, len(self.data.classes), context.spec.label_smoothing),
            "val": _chance(self.data.validation, len(self.data.classes), 0.0),
        }
        context.facts.chance = {split: chance for split, chance in chances.items() if chance}

    def score(self, model: nn.Module, batch: tuple[Tensor, Tensor]) -> Score:
        pixels, labels = batch
        outputs = model(self.normalise(pixels))
        expect_shape(logits := main_output(outputs), (len(labels), len(self.data.classes)), "one for each class")
        self.context.heeded.add("label_smoothing")
        smoothing = self.context.spec.label_smoothing if model.training else 0.0

        def summed(scores: Tensor) -> Tensor:
            return functional.cross_entropy(
                scores.float(), labels, reduction="sum", ignore_index=NO_LABEL, label_smoothing=smoothing
            )

        loss = self._heads.add_losses(summed(logits), outputs, summed) if model.training else summed(logits)
        return Score(loss, metrics={"accuracy": Sum((logits.argmax(1) == labels).sum(), (labels != NO_LABEL).sum())})

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"classes": self.data.classes}

    @classmethod
    def interpret(cls, outputs: Tensor, names: Sequence[str], view: View, size: tuple[int, int]) -> Mapping[str, Any]:
        chances, places = outputs.softmax(0).topk(min(_RUNNERS_UP, len(names)))
        top = [{"label": names[at], "confidence": chance} for at, chance in zip(places, chances.tolist(), strict=True)]
        return {**top[0], "top": top}


def _chance(feed: ImageFeed, classes: int, smoothing: float) -> Chance | None:
    counts = np.bincount(feed.index.labels[feed.rows.start : feed.rows.stop], minlength=classes)
    if np.count_nonzero(counts) < 2:
        return None
    shares = (1 - smoothing) * counts / len(feed) + smoothing / classes
    shares = shares[shares > 0]
    return Chance(accuracy=counts.max() / len(feed), loss=-(shares * np.log(shares)).sum())
