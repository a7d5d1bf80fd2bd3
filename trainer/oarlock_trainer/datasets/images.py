from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class Images:
    labels: NDArray[np.int64]
    shape: tuple[int, int, int]
    """Height, width and channels."""
    source: Pixels | Callable[[int], Image.Image]

    def pixels(self, indices: NDArray[np.int64]) -> Pixels:
        if isinstance(self.source, np.ndarray) and self.source.shape[1:] == self.shape:
            return self.source[indices]
        height, width, channels = self.shape
        fitted = [
            ImageOps.fit(self._open(index).convert("L" if channels == 1 else "RGB"), (width, height))
            for index in indices
        ]
        return np.stack([np.asarray(image).reshape(self.shape) for image in fitted])

    def _open(self, index: int) -> Image.Image:
        return self.source(index) if callable(self.source) else Image.fromarray(self.source[index].squeeze())


@dataclass(frozen=True)
class ImageData:
    summary: str
    classes: list[str]
    train: Images
    validation: Images

    def shaped(self, side: int | None, *, colour: bool) -> "ImageData":
        height, width, channels = self.train.shape
        shape = (side or height, side or width, 3 if colour else channels)
        return replace(self, train=replace(self.train, shape=shape), validation=replace(self.validation, shape=shape))


def from_arrays(pixels: Pixels, labels: NDArray[np.uint8]) -> Images:
    return Images(labels.astype(np.int64), pixels.shape[1:], pixels)
