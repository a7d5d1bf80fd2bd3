from itertools import count, pairwise
from typing import NamedTuple

from torch import Tensor, nn

from oarlock.spec.fields.model import ConvnetArgs, MlpArgs

_LARGEST_FULL_SIZE_STEM = 64
_LARGEST_LAST_SIDE = 4
_LEAST_STAGES = 3
_MOST_WIDENING = 8


class ImageShape(NamedTuple):
    channels: int
    height: int
    width: int


class Scale(nn.Module):
    def __init__(self, factor: float) -> None:
        super().__init__()
        self.factor = factor

    def forward(self, inputs: Tensor) -> Tensor:
        return inputs * self.factor


def convnet(shape: ImageShape, classes: int, args: ConvnetArgs) -> nn.Sequential:
    """Stages that halve the image and double the width, until at most 4 pixels a side are left."""
    stride = 1 if min(shape.height, shape.width) <= _LARGEST_FULL_SIZE_STEM else 2
    side, width = min(shape.height, shape.width) // stride, shape.channels
    layers: list[nn.Module] = []
    for stage in count():
        if stage >= _LEAST_STAGES and side <= _LARGEST_LAST_SIDE:
            break
        inputs, width = width, args.width * min(2**stage, _MOST_WIDENING)
        layers += convolution(inputs, width, 1 if stage else stride, is_pooled=side > _LARGEST_LAST_SIDE)
        side //= 2
    head = [nn.AdaptiveMaxPool2d(1), nn.Flatten(), nn.Dropout(args.dropout), nn.Linear(width, classes), Scale(1 / 4)]
    return nn.Sequential(*layers, *convolution(width, width), *head)


def mlp(shape: ImageShape, classes: int, args: MlpArgs) -> nn.Sequential:
    widths = [shape.channels * shape.height * shape.width, *args.hidden]
    layers: list[nn.Module] = [nn.Flatten()]
    for inputs, outputs in pairwise(widths):
        layers += [nn.Linear(inputs, outputs), nn.ReLU(), nn.Dropout(args.dropout)]
    return nn.Sequential(*layers, nn.Linear(widths[-1], classes))


def convolution(inputs: int, outputs: int, stride: int = 1, *, is_pooled: bool = False) -> list[nn.Module]:
    """Pooling comes first, which leaves the rest a quarter of the work."""
    return [
        nn.Conv2d(inputs, outputs, 3, stride, padding=1, bias=False),
        *([nn.MaxPool2d(2)] if is_pooled else []),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    ]
