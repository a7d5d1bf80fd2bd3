from itertools import pairwise
from typing import NamedTuple

from torch import nn

from oarlock.spec.model import ConvnetArgs, MlpArgs

_LARGEST_FULL_SIZE_STEM = 64
_LARGEST_LAST_SIDE = 8
_MOST_WIDENING = 8


class ImageShape(NamedTuple):
    channels: int
    height: int
    width: int


def convnet(shape: ImageShape, classes: int, args: ConvnetArgs) -> nn.Sequential:
    """A stem, then stages that halve the image and double the width until at most 8 pixels a side are left."""
    side, width = min(shape.height, shape.width), args.width
    stride = 1 if side <= _LARGEST_FULL_SIZE_STEM else 2
    layers = convolution(shape.channels, width, stride)
    side //= stride
    while side > 1:
        wider = min(2 * width, _MOST_WIDENING * args.width)
        layers += [nn.MaxPool2d(2), *convolution(width, wider), *convolution(wider, wider)]
        side, width = side // 2, wider
        if side <= _LARGEST_LAST_SIDE:
            break
    head = [nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Dropout(args.dropout), nn.Linear(width, classes)]
    return nn.Sequential(*layers, *head)


def mlp(shape: ImageShape, classes: int, args: MlpArgs) -> nn.Sequential:
    widths = [shape.channels * shape.height * shape.width, *args.hidden]
    layers: list[nn.Module] = [nn.Flatten()]
    for inputs, outputs in pairwise(widths):
        layers += [nn.Linear(inputs, outputs), nn.ReLU(), nn.Dropout(args.dropout)]
    return nn.Sequential(*layers, nn.Linear(widths[-1], classes))


def convolution(inputs: int, outputs: int, stride: int = 1) -> list[nn.Module]:
    return [
        nn.Conv2d(inputs, outputs, 3, stride, padding=1, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    ]
