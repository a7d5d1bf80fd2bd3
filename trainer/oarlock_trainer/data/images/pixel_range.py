"""Which values of a deep image, one that is not plain 8 bits, are black and white.

One range serves a whole dataset, since brightness may be what tells its classes apart.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from oarlock.wire.dataset import PixelRange
from oarlock_trainer.data.storage.origin import UnreadableError
from oarlock_trainer.errors import BadDataError

Range = tuple[float, float]

_FAINT = 1 / 16
"""Values that span less of a range would keep under 16 grey levels."""
_USUAL_RANGES = [(0.0, 1.0), (-1.0, 1.0), *((0.0, 2.0**bits - 1) for bits in range(8, 17))]
_LEAST_FILL, _HEADROOM = 1 / 3, 1 / 8
_OUTLYING_SHARE, _OUTLYING_SPANS = 0.05, 3
_MOST_TOO_BRIGHT = 0.9
_MOST_MEASURED_PIXELS = 2**20
_LARGEST_VALUE = 1e30  # maps mark missing values with the largest float


class Span(NamedTuple):
    """Of one image's values."""

    name: str
    dtype: np.dtype[Any]
    low: float
    high: float


def to_bytes(values: NDArray[Any], pixel_range: PixelRange) -> NDArray[np.uint8]:
    """Values beyond the range are clipped, and NaN is black. An image that this would blank out is unreadable."""
    if values.dtype == np.uint8:
        return values
    if pixel_range is None:
        return _by_type_and_rounded(values)
    black, white = (0.0, white_of(values.dtype)) if pixel_range == "type" else pixel_range
    low, high = float(np.fmin.reduce(values, None)), float(np.fmax.reduce(values, None))
    if math.isnan(low):
        raise UnreadableError("all its values are NaN")
    if pixel_range == "type":
        is_lost = not _fills_type(values.dtype, low, high) and (low, high) != (0, 0)
    else:
        is_lost = low < high and (high < black or (high > white and (values > white).mean() > _MOST_TOO_BRIGHT))
    if is_lost:
        raise UnreadableError(
            f"its {values.dtype.name} values, {_words((low, high))}, would be lost where {_words((black, white))}"
            " is black to white (`dataset.pixelRange` sets that range)"
        )
    with np.errstate(over="ignore"):
        levels = np.subtract(values, black, dtype=np.float64)
        levels *= 256 / (white - black)  # so that 0 to 65535 gives the upper byte, and 0 to 255 changes nothing
    return np.asarray(np.fmin(np.fmax(levels, 0, out=levels), 255, out=levels), np.uint8)


def white_of(dtype: np.dtype[Any]) -> float:
    return 1.0 if dtype.kind == "f" else 65535.0 if dtype.name == "uint16" else 255.0


def span_of(name: str, values: NDArray[Any]) -> Span | None:
    """Without hot pixels, and without a value such as -9999 that stands for no data. None if no value is finite."""
    if values.dtype == np.uint8:
        return Span(name, values.dtype, 0, 255)
    values = values[..., :-1] if values.shape[2] in (2, 4) else values
    step = math.ceil(math.sqrt(values.shape[0] * values.shape[1] / _MOST_MEASURED_PIXELS))
    image = np.array(values[::step, ::step], np.float64, order="C")
    is_known = np.abs(image) < _LARGEST_VALUE
    if not is_known.any():
        return None
    low, high = _without_markers(image[is_known])
    is_known &= (image >= low) & (image <= high)
    known = image[is_known]
    smooth = cv2.medianBlur(np.where(is_known, image, np.median(known)).astype(np.float32), 3)
    if (reach := float(np.ptp(smooth))) > 0:
        known = known[(known >= smooth.min() - 2 * reach) & (known <= smooth.max() + 2 * reach)]
    return Span(name, values.dtype, float(known.min()), float(known.max()))


def choose_range(spans: Sequence[Span]) -> PixelRange:
    """From a spread of a dataset's images. It is `type` if they differ in depth, and each depth is used in full."""
    by_kind: dict[str, list[Span]] = {}
    for span in spans:
        kind = span.dtype.name if span.dtype.itemsize == 1 else "floats" if span.dtype.kind == "f" else "integers"
        by_kind.setdefault(kind, []).append(span)
    deep = [span for span in spans if span.dtype != np.uint8]
    if not deep:
        return "type"
    chosen = _rounded(*_bulk(deep))
    ranges = [_bulk(group) for group in by_kind.values()]
    if len(by_kind) == 1 or (("uint8" not in by_kind or chosen == (0, 255)) and all(suits(chosen, r) for r in ranges)):
        return chosen
    if fill_their_types(deep):
        return "type"
    found = " and ".join(
        f"{group[0].dtype.name} from {_words(_bulk(group))}, as in {group[0].name}," for group in by_kind.values()
    )
    raise BadDataError(
        f"The images differ in depth: {found} may or may not share a scale. Leave one kind out with `dataset.exclude`,"
        f" or say what is black and white in those that are not 8-bit: `dataset.pixelRange: {as_setting(chosen)}`."
    )


def values_range(spans: Sequence[Span]) -> Range:
    """Of the deep images, outliers aside."""
    return _bulk([span for span in spans if span.dtype != np.uint8])


def suits(pixel_range: Range, values: Range) -> bool:
    """Whether most of such values lie in the range, and stay apart in it."""
    (black, white), (low, high) = pixel_range, values
    shared = min(white, high) - max(black, low)
    return shared >= (high - low) / 2 and shared >= _FAINT * (white - black)


def fill_their_types(spans: Sequence[Span]) -> bool:
    return all(
        _fills_type(dtype, *_bulk([span for span in spans if span.dtype == dtype]))
        for dtype in {span.dtype for span in spans}
    )


def as_setting(pixel_range: Range) -> str:
    return f"[{_words(pixel_range, ', ')}]"


def describe(pixel_range: Range) -> str:
    return f"{_words(pixel_range)} is black to white in images that are not 8-bit"


def _fills_type(dtype: np.dtype[Any], low: float, high: float) -> bool:
    return low >= 0 and _FAINT * white_of(dtype) <= high <= white_of(dtype)


def _without_markers(values: NDArray[np.float64]) -> Range:
    """The least or greatest value is a marker if it lies farther from the others than they spread. Zero never is."""
    low, high = float(values.min()), float(values.max())
    inner = values[(values > low) & (values < high)]
    if not inner.size or not (spread := np.ptp(inner)):
        return low, high
    return (
        float(inner.min()) if low and inner.min() - low > spread else low,
        float(inner.max()) if high and high - inner.max() > spread else high,
    )


def _bulk(spans: Sequence[Span]) -> Range:
    """Without the few images whose values lie far from all others'."""
    lows, highs = np.array([(span.low, span.high) for span in spans]).T
    low = np.quantile(lows, _OUTLYING_SHARE, method="lower")
    high = np.quantile(highs, 1 - _OUTLYING_SHARE, method="higher")
    reach = _OUTLYING_SPANS * (high - low) if high > low else math.inf
    return float(lows[lows >= low - reach].min()), float(highs[highs <= high + reach].max())


def _rounded(low: float, high: float) -> Range:
    """A usual range if the values fill one, and else theirs, with room for the images that were not looked at."""
    for black, white in _USUAL_RANGES:
        if black <= low and high <= white and high - low >= _LEAST_FILL * (white - black):
            return black, white
    room = _HEADROOM * (high - low or abs(high) or 1)
    digits = 1 - math.floor(math.log10(room))
    return round(max(low - room, 0.0) if low >= 0 else low - room, digits), round(high + room, digits)


def _words(values: Range, between: str = " to ") -> str:
    return between.join(f"{value:.7g}" for value in values)


def _by_type_and_rounded(values: NDArray[Any]) -> NDArray[np.uint8]:
    """For the jobs and models of release 0.1.0, which have no range."""
    white = 1 if values.dtype.kind == "f" else 65535 if values.dtype == np.uint16 else 255
    if not ((values >= 0) & (values <= white)).all():
        raise UnreadableError(f"its {values.dtype} pixels are not all from 0 to {white}")
    return np.asarray((values * (255 / white)).round(), np.uint8)
