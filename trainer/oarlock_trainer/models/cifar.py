"""Two well-known nets for small images."""

from torch import Tensor, nn

from oarlock.spec.fields.model import Resnet9Args
from oarlock_trainer.models.small import ImageShape, Scale, convolution

_CAFFE_PIXEL_DEVIATION = 64


class Residual(nn.Module):
    def __init__(self, *layers: nn.Module) -> None:
        super().__init__()
        self.branch = nn.Sequential(*layers)

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = inputs + self.branch(inputs)
        return outputs


def resnet9(shape: ImageShape, classes: int, args: Resnet9Args) -> nn.Sequential:
    """David Page's design for DAWNBench."""
    widths = [args.width * 2**stage for stage in range(4)]
    layers = convolution(shape.channels, widths[0])
    for stage, width in enumerate(widths[1:]):
        layers += [*convolution(widths[stage], width), nn.MaxPool2d(2)]
        if stage != 1:
            layers.append(Residual(*convolution(width, width), *convolution(width, width)))
    return nn.Sequential(*layers, nn.AdaptiveMaxPool2d(1), nn.Flatten(), nn.Linear(widths[-1], classes), Scale(1 / 8))


def cifar10_quick(shape: ImageShape, classes: int) -> nn.Sequential:
    """Caffe's example, with its initial weights. Those expect pixels that are centred and not scaled down."""
    area = max(1, shape.height // 8) * max(1, shape.width // 8)
    weighted = [
        nn.Conv2d(shape.channels, 32, 5, padding=2),
        nn.Conv2d(32, 32, 5, padding=2),
        nn.Conv2d(32, 64, 5, padding=2),
    ]
    dense = [nn.Linear(64 * area, 64), nn.Linear(64, classes)]
    layers: list[nn.Conv2d | nn.Linear] = [*weighted, *dense]
    for layer, deviation in zip(layers, (1e-4, 0.01, 0.01, 0.1, 0.1), strict=True):
        nn.init.normal_(layer.weight, std=deviation)
        assert layer.bias is not None
        nn.init.zeros_(layer.bias)
    return nn.Sequential(
        Scale(_CAFFE_PIXEL_DEVIATION),
        *(weighted[0], nn.MaxPool2d(3, 2, ceil_mode=True), nn.ReLU(inplace=True)),
        *(weighted[1], nn.ReLU(inplace=True), nn.AvgPool2d(3, 2, ceil_mode=True)),
        *(weighted[2], nn.ReLU(inplace=True), nn.AvgPool2d(3, 2, ceil_mode=True)),
        nn.Flatten(),
        *dense,
    )
