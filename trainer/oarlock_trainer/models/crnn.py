"""Convolutions, and then an LSTM along the line, after Shi, Bai and Yao's CRNN."""

from torch import Tensor, nn

from oarlock.spec.fields.model import CrnnArgs
from oarlock_trainer.models.small import ImageShape, convolution


class Crnn(nn.Module):
    """From (batch, channels, height, width) to scores of (batch, frames, outputs)."""

    def __init__(self, shape: ImageShape, outputs: int, args: CrnnArgs) -> None:
        super().__init__()
        width, features = args.width, 2 * args.hidden
        self.columns = nn.Sequential(
            *convolution(shape.channels, width, stride=2),
            *convolution(width, 2 * width, is_pooled=True),
            *convolution(2 * width, 4 * width),
            nn.MaxPool2d((2, args.stride // 4), ceil_mode=True),
            *convolution(4 * width, 4 * width),
            nn.Conv2d(4 * width, features, (-(-((shape.height + 1) // 4) // 2), 1), bias=False),
            nn.BatchNorm2d(features),
            nn.ReLU(inplace=True),
        )
        self.context = nn.LSTM(features, args.hidden, batch_first=True, bidirectional=True)
        self.head = nn.Linear(features, outputs)

    def forward(self, images: Tensor) -> Tensor:
        frames = self.columns(images).squeeze(2).transpose(1, 2)
        # Beside the LSTM and not only through it, which shortens CTC's long stretch of predicting nothing.
        scores: Tensor = self.head(frames + self.context(frames)[0])
        return scores
