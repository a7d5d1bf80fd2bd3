"""What the model sees of an image, and the augmentation that suits a dataset.

Every random choice is a pure function of seed, epoch and sample, so ranks, workers and restarts change no pixel.
"""

import math
import re
from dataclasses import dataclass, replace
from typing import Literal, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from oarlock.spec import JobSpec
from oarlock.spec.fields.dataset import CENTRE_SHARE, DEFAULT_IMAGE_SIZE, decode_size_for
from oarlock.wire.dataset import Preprocessing, Profile
from oarlock_trainer.data.images.decode import Pixels, resize
from oarlock_trainer.data.index.index import Summary
from oarlock_trainer.runtime.randomness import uniform

_LARGEST_THUMBNAIL = 96
_SMALLEST_SIDE = 8
_DEFAULT_MIN_AREA = 0.25
_WIDEST_LOG_RATIO = math.log(4 / 3)
_MOST_NUMBERED_SYMBOLS = 62
_DIGIT_WORDS = {"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"}
_AUGMENT_STREAM = 2**40  # apart from the keys of the sample order


@dataclass(frozen=True)
class View:
    height: int
    width: int
    channels: int
    centre_share: float = 1.0
    crop: Literal["none", "shift", "resized"] = "none"
    flip: bool = False
    shift: int = 0
    min_area: float = 1.0
    seed: int = 0

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.height, self.width, self.channels

    def for_evaluation(self) -> Self:
        return replace(self, crop="none", flip=False, shift=0)

    def draws(self, rows: NDArray[np.int64], epoch: int) -> NDArray[np.float64]:
        """For each row: area, ratio, down, across and flip, each from 0 to 1."""
        return uniform(_AUGMENT_STREAM, self.seed, epoch, rows[:, None], np.arange(5))

    def box(self, height: int, width: int, draws: list[float]) -> tuple[int, int, int, int]:
        """Top, left, height and width of the part that is shown."""
        ratio, area, down, across = self.width / self.height, math.inf, 0.5, 0.5
        share = self.centre_share
        if self.crop == "resized":
            ratio *= math.exp(_WIDEST_LOG_RATIO * (2 * draws[1] - 1))
            area, down, across, share = self.min_area + (1 - self.min_area) * draws[0], draws[2], draws[3], 1.0
        tall = share * min(math.sqrt(area * height * width / ratio), height, width / ratio)
        rows, columns = max(1, round(tall)), max(1, round(tall * ratio))
        return int(down * (height - rows + 0.999)), int(across * (width - columns + 0.999)), rows, columns

    def enough(self, draws: list[float], height: int, width: int) -> float:
        """The shorter side at which the crop still has a pixel for each of the model's."""
        _, _, rows, columns = self.box(height, width, draws)
        return min(height, width) * max(self.height / rows, self.width / columns)

    def render(self, image: Pixels, draws: list[float], out: Pixels) -> None:
        """Shifts, and the flips that go with them, are left to the device, which does a whole batch at once."""
        if image.shape == out.shape and self.crop != "resized" and self.centre_share == 1:
            out[...] = image
            return
        top, left, rows, columns = self.box(image.shape[0], image.shape[1], draws)
        part = image[top : top + rows, left : left + columns]
        if part.shape[2] == self.channels:
            resize(part, self.height, self.width, out)
        else:
            out[...] = self.in_own_colours(resize(part, self.height, self.width))
        if self.crop == "resized" and self.flip and draws[4] < 0.5:
            cv2.flip(out, 1, out)

    def in_own_colours(self, image: Pixels) -> Pixels:
        if image.shape[2] == self.channels:
            return image
        converted = cv2.cvtColor(image, cv2.COLOR_GRAY2RGB if self.channels == 3 else cv2.COLOR_RGB2GRAY)
        return np.asarray(converted, np.uint8).reshape(*image.shape[:2], -1)

    def __str__(self) -> str:
        crops = {
            "none": [],
            "shift": [f"shifts of up to {self.shift} pixels"],
            "resized": [f"random crops of {self.min_area:.0%} to 100% of the area"],
        }
        return " and ".join(crops[self.crop] + ["flips"] * self.flip) or "none"


def choose_view(
    spec: JobSpec, summary: Summary, profile: Profile, *, needs_colour: bool, inherited: Preprocessing | None = None
) -> tuple[View, str]:
    """The training view, and the reason if the data decided against augmentation."""
    assert spec.dataset is not None
    (height, width), side = (
        (inherited.height, inherited.width) if inherited else (profile.height, profile.width),
        spec.dataset.image_size,
    )
    if side or not (inherited or (profile.is_uniform and min(height, width) <= DEFAULT_IMAGE_SIZE)):
        height = width = side or max(_SMALLEST_SIDE, min(height, width, DEFAULT_IMAGE_SIZE))
    doubt, shorter = _why_not_photographs(summary, profile), min(profile.height, profile.width)
    is_thumbnail = shorter <= _LARGEST_THUMBNAIL and shorter != (spec.dataset.decode_size or decode_size_for(side))
    given = spec.augment
    crop = given.crop if given.crop != "auto" else "none" if doubt else "shift" if is_thumbnail else "resized"
    view = View(
        height,
        width,
        channels=inherited.channels if inherited else 3 if needs_colour else len(profile.mean),
        centre_share=inherited.centre_crop if inherited else CENTRE_SHARE if crop == "resized" else 1.0,
        crop=crop,
        flip=not doubt if given.flip == "auto" else given.flip,
        shift=min(given.shift or max(1, min(height, width) // 16), min(height, width) - 1) if crop == "shift" else 0,
        min_area=given.min_area or _DEFAULT_MIN_AREA,
        seed=spec.seed,
    )
    return view, doubt if "auto" in (given.crop, given.flip) else ""


def _why_not_photographs(summary: Summary, profile: Profile) -> str:
    """A mirrored digit or letter is another sign, or none."""
    if summary.is_photographs:
        return ""
    if len(profile.mean) == 1:
        return "the images are grey"
    names = [re.sub(r"^(digit|number|num|class|letter|char)s?[-_ ]?", "", name.lower()) for name in summary.classes]
    are_few_numbers = len(names) <= _MOST_NUMBERED_SYMBOLS and all(name.isdigit() for name in names)
    signs = sum(len(name) == 1 or name in _DIGIT_WORDS for name in names)
    return "the classes may be digits or letters" if are_few_numbers or 2 * signs > len(names) else ""
