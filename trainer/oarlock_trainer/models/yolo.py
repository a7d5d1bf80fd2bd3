"""A small one-stage detector with no anchors. Coarser levels give context to the one grid that predicts."""

import math
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from oarlock.spec.fields.model import YoloArgs
from oarlock_trainer.models.cifar import Residual
from oarlock_trainer.models.small import ImageShape, convolution

_FIRST_CHANCE = 0.01


class Yolo(nn.Module):
    """To (batch, 4 + classes, height / 8, width / 8): a box and each class's score, for each cell."""

    def __init__(self, shape: ImageShape, classes: int, args: YoloArgs) -> None:
        super().__init__()
        width = args.width
        self.stem = nn.Sequential(*convolution(shape.channels, width, 2), *convolution(width, 2 * width, 2))
        widths = [2 * width, 4 * width, 6 * width, 8 * width]
        self.levels = nn.ModuleList(
            nn.Sequential(*convolution(inputs, outputs, 2), Residual(*convolution(outputs, outputs)))
            for inputs, outputs in pairwise(widths)
        )
        self.downwards = nn.ModuleList(nn.Conv2d(widths[level + 1], widths[level], 1) for level in (2, 1))
        self.blends = nn.ModuleList(nn.Sequential(*convolution(widths[level], widths[level])) for level in (2, 1))
        self.boxes = nn.Conv2d(widths[1], 4, 1)
        self.classes = nn.Conv2d(widths[1], classes, 1)
        assert self.classes.bias is not None
        nn.init.constant_(self.classes.bias, math.log(_FIRST_CHANCE))

    def forward(self, images: Tensor) -> Tensor:
        maps = [self.stem(images)]
        for level in self.levels:
            maps.append(level(maps[-1]))
        features = maps.pop()
        for narrow, blend in zip(self.downwards, self.blends, strict=True):
            finer = maps.pop()
            features = blend(finer + functional.interpolate(narrow(features), finer.shape[2:]))
        return torch.cat([self.boxes(features), self.classes(features)], 1)
