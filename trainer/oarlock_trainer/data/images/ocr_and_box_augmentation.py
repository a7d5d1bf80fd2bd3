"""What the model sees of a line of text, and of a scene with boxes. `crop: resized` stands for random changes."""

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from oarlock_trainer.data.images.augmentation import View
from oarlock_trainer.data.images.decode import Pixels, resize

_MOST_ZOOM = math.log(1.4)
_MOST_STRETCH = math.log(1.15)
_GREY = 127
_LEAST_VISIBLE_SHARE = 0.25
_LEAST_PIXELS = 2


@dataclass(frozen=True)
class LineView(View):
    """Scaled to the height, and padded on the right with its own background. One that is too long is squeezed."""

    def enough(self, draws: list[float], height: int, width: int) -> float:
        return min(height, width) * self.height / height

    def render(self, image: Pixels, draws: list[float], out: Pixels) -> None:
        stretch = 0.85 + 0.25 * draws[0] if self.crop == "resized" else 1.0
        columns = min(self.width, max(1, round(stretch * image.shape[1] * self.height / image.shape[0])))
        line: Any = self.in_own_colours(resize(image, self.height, columns))
        background = np.median(np.concatenate([line[0], line[-1], line[:, -1]]), axis=0)
        if self.crop == "resized":
            scale, slant, lift = 0.88 + 0.16 * draws[1], 0.2 * (draws[2] - 0.5), 0.1 * (draws[3] - 0.5)
            middle = self.height / 2
            moves = np.array([[1, slant, -slant * middle], [0, scale, (1 - scale) * middle + lift * self.height]])
            line = cv2.warpAffine(line, moves, (columns, self.height), borderValue=background.tolist())
        out[:, :columns], out[:, columns:] = line.reshape(self.height, columns, -1), background

    def __str__(self) -> str:
        return "slight stretches, slants and lifts" if self.crop == "resized" else "none"


@dataclass(frozen=True)
class SceneView(View):
    """Stretched to the size, so that a box's place follows from the draws alone, wherever it is worked out."""

    is_zoomed: bool = False

    def enough(self, draws: list[float], height: int, width: int) -> float:
        return min(height, width)

    def window(self, draws: list[float]) -> tuple[float, float, float, float]:
        """A place `x` across the image, from 0 to 1, goes to `x * a + b`. Gives a and b across, and then down."""
        across, left, down, top = 1.0, 0.0, 1.0, 0.0
        if self.crop == "resized" and self.is_zoomed:
            zoom, stretch = math.exp(_MOST_ZOOM * (2 * draws[0] - 1)), math.exp(_MOST_STRETCH * (2 * draws[1] - 1))
            across, down = zoom * stretch, zoom / stretch
            top, left = (
                (1 - scale) / 2 + (abs(1 - scale) + 0.15) * (draw - 0.5)
                for scale, draw in ((down, draws[2]), (across, draws[3]))
            )
        is_flipped = self.crop == "resized" and self.flip and draws[4] < 0.5
        return (-across, 1 - left, down, top) if is_flipped else (across, left, down, top)

    def render(self, image: Pixels, draws: list[float], out: Pixels) -> None:
        across, left, down, top = self.window(draws)
        rows, columns = max(1, round(down * self.height)), max(1, round(abs(across) * self.width))
        scaled = self.in_own_colours(resize(image, rows, columns))
        # OpenCV counts from the middle of a pixel.
        sign = math.copysign(1, across)
        moves = np.array([[sign, 0, left * self.width + (sign - 1) / 2], [0, 1, top * self.height]])
        moved = cv2.warpAffine(
            scaled, moves, (self.width, self.height), flags=cv2.INTER_NEAREST, borderValue=(_GREY,) * 3
        )
        out[...] = moved.reshape(out.shape)

    def moved(self, boxes: NDArray[np.float32], draws: list[float]) -> NDArray[np.float32]:
        """Rows of class and edges, in the view's pixels. One that is mostly cut off is left out, unless a crowd."""
        across, left, down, top = self.window(draws)
        xs = np.sort(boxes[:, 1::2] * across + left, axis=1) * self.width
        ys = (boxes[:, 2::2] * down + top) * self.height
        area = np.diff(xs)[:, 0] * np.diff(ys)[:, 0]
        xs, ys = xs.clip(0, self.width), ys.clip(0, self.height)
        widths, heights = np.diff(xs)[:, 0], np.diff(ys)[:, 0]
        is_kept = (widths * heights >= _LEAST_VISIBLE_SHARE * area) & (np.minimum(widths, heights) >= _LEAST_PIXELS)
        rows = np.stack([boxes[:, 0], xs[:, 0], ys[:, 0], xs[:, 1], ys[:, 1]], 1).astype(np.float32)
        return rows[is_kept | (rows[:, 0] < 0)] if self.crop == "resized" else rows

    def __str__(self) -> str:
        return " and ".join(["zooms, stretches and shifts"] * self.is_zoomed + ["flips"] * self.flip) or "none"
