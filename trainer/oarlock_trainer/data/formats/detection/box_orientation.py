"""Places boxes that are given in pixels on the upright image, which is what training sees.

Some labelling tools obey EXIF's orientation, and some show the pixels as they are stored. After a quarter turn, the
size in the annotation tells which. After a half turn, a mirroring, or a turn of a square it cannot, so those images
follow the rest of the dataset. If no image tells, the annotation agrees with the upright image, and is believed.
"""

import struct
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from PIL import ExifTags, Image

from oarlock._internal.formatting import plural
from oarlock._internal.parallel import in_threads
from oarlock_trainer.data.index.boxes import Box
from oarlock_trainer.data.index.splits import Split
from oarlock_trainer.data.storage.tree import Tree
from oarlock_trainer.errors import BadDataError

Size = tuple[float, float]
"""Width and height."""

_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "WEBP", "TIFF", "PPM")
_DAMAGE = (OSError, ValueError, SyntaxError, TypeError, KeyError, struct.error, Image.DecompressionBombError)
_WEBP_METADATA_FLAGS = 0b1100
_THREADS = 32
_OVERHANG = 1.05
_MOST_UNPLACED_SHARE = 0.05


class Annotation(NamedTuple):
    size: Size | None
    boxes: list[Box]
    """In pixels."""


class _Header(NamedTuple):
    size: Size
    """As stored."""
    orientation: int = 1

    @property
    def upright(self) -> Size:
        return _swapped(self.size) if self.orientation > 4 else self.size


class _Frame(Enum):
    """What an image's boxes were drawn on."""

    UPRIGHT = auto()
    STORED = auto()
    EITHER = auto()
    UNKNOWN = auto()


class _Image(NamedTuple):
    header: _Header
    size: Size
    """That the annotation gives, or else the stored one."""
    boxes: list[Box]
    has_size: bool

    @property
    def is_sideways(self) -> bool:
        """The annotation says landscape where the upright image is a portrait, or the reverse."""
        return _lean(self.size) * _lean(self.header.upright) < 0

    @property
    def fit(self) -> int:
        """1 if the boxes fit only the size, and -1 if they fit only with width and height swapped."""
        right, bottom = (max((box[at] for box in self.boxes), default=0) / _OVERHANG for at in (3, 4))
        as_given, swapped = (right <= width and bottom <= height for width, height in (self.size, self.size[::-1]))
        return as_given - swapped


def place_boxes(
    tree: Tree, samples: list[tuple[Split, int]], annotations: list[Annotation], notes: list[str]
) -> list[tuple[Split, int, list[Box]]]:
    """As shares of the upright image. Only the images' headers are read."""
    pairs = zip((entry for _, entry in samples), annotations, strict=True)
    images = list(in_threads(partial(_look_at, tree), pairs, _THREADS))
    # Some tools draw on the upright image and write the stored size. Boxes that overhang it give them away.
    are_sizes_swapped = {image.fit for image in images if image.is_sideways} - {0} == {-1}
    frames = [_frame(image, are_sizes_swapped=are_sizes_swapped) for image in images]
    told = {frame for frame, image in zip(frames, images, strict=True) if image.header.orientation > 4}
    told = told - {_Frame.EITHER} or {_Frame.UPRIGHT}
    usual = told.pop() if len(told) == 1 else _Frame.UNKNOWN
    frames = [usual if frame == _Frame.EITHER else frame for frame in frames]
    if turned := frames.count(_Frame.STORED):
        notes.append(f"The boxes of {plural(turned, 'image')} were drawn before EXIF's rotation, and are turned too.")
    if unplaced := [at for at, frame in enumerate(frames) if frame == _Frame.UNKNOWN]:
        why = _why_unplaced(tree.name(samples[unplaced[0]][1]), images[unplaced[0]])
        if len(unplaced) > _MOST_UNPLACED_SHARE * len(images):
            raise BadDataError(
                f"The boxes of {plural(len(unplaced), 'image')} cannot be placed: {why}. Save such images as they were"
                " shown for labelling, with no EXIF orientation, or name them in `dataset.exclude`."
            )
        notes.append(f"{plural(len(unplaced), 'image')} whose boxes cannot be placed, not used: {why}.")
    placed = zip(samples, images, frames, strict=True)
    return [(*sample, _as_shares(image, frame)) for sample, image, frame in placed if frame != _Frame.UNKNOWN]


def _frame(image: _Image, *, are_sizes_swapped: bool) -> _Frame:
    is_quarter_turn = image.header.orientation > 4
    if image.is_sideways:
        if image.fit < 0 or are_sizes_swapped:
            return _Frame.UPRIGHT
        if not is_quarter_turn:
            return _Frame.UNKNOWN
        return _Frame.STORED if image.has_size or image.fit else _Frame.EITHER
    is_told = is_quarter_turn and _lean(image.size) and _lean(image.header.size)
    return _Frame.UPRIGHT if is_told or image.header.orientation == 1 else _Frame.EITHER


def _why_unplaced(name: str, image: _Image) -> str:
    if image.is_sideways and image.header.orientation <= 4:
        (width, height), (given_width, given_height) = image.header.size, image.size
        return f"{name} is {width}x{height}, and its annotation says {given_width:g}x{given_height:g}"
    return (
        f"{name} has EXIF orientation {image.header.orientation}, and the dataset has some boxes that were drawn before"
        " such a rotation and some that were drawn after it"
    )


def _as_shares(image: _Image, frame: _Frame) -> list[Box]:
    width, height = _swapped(image.size) if image.is_sideways and frame == _Frame.UPRIGHT else image.size
    orientation = image.header.orientation if frame == _Frame.STORED else 1
    boxes = []
    for label, left, top, right, bottom in image.boxes:
        xs, ys = (left / width, right / width), (top / height, bottom / height)
        xs, ys = (ys, xs) if orientation > 4 else (xs, ys)
        xs = (1 - xs[1], 1 - xs[0]) if orientation in (2, 3, 6, 7) else xs
        ys = (1 - ys[1], 1 - ys[0]) if orientation in (3, 4, 7, 8) else ys
        boxes.append(Box(label, xs[0], ys[0], xs[1], ys[1]))
    return boxes


def _look_at(tree: Tree, pair: tuple[int, Annotation]) -> _Image:
    entry, (size, boxes) = pair
    if boxes and (header := _read_header(tree, entry, needs_size=size is None)):
        return _Image(header, size or header.size, boxes, has_size=size is not None)
    # Training counts a damaged image among the unreadable samples.
    return _Image(_Header(size or (1, 1)), size or (1, 1), boxes if size else [], has_size=True)


def _read_header(tree: Tree, entry: int, *, needs_size: bool) -> _Header | None:
    file = tree.open(entry)
    head = file.read(21).ljust(21)
    has_metadata = head[12:16] == b"VP8X" and head[20] & _WEBP_METADATA_FLAGS
    if head[8:12] == b"WEBP" and not has_metadata and not needs_size:
        return None  # Pillow would read all of it
    try:
        image = Image.open(file, formats=_FORMATS)
    except _DAMAGE:
        return None
    size, orientation = image.size, 1
    with suppress(*_DAMAGE):  # damaged metadata does not spoil the picture
        if image.format in ("JPEG", "MPO"):
            (exif := Image.Exif()).load(image.info.get("exif", b""))  # the decoder takes no orientation from XMP
        else:
            exif = Image.Image.getexif(image)  # PNG's own method decodes the pixels
        orientation = int(exif.get(ExifTags.Base.Orientation, 1))
        if image.format == "TIFF":  # whose `size` is the upright one
            size = exif[ExifTags.Base.ImageWidth], exif[ExifTags.Base.ImageLength]
    return _Header(size, orientation if 1 <= orientation <= 8 else 1)


def _lean(size: Size) -> int:
    return (size[0] > size[1]) - (size[0] < size[1])


def _swapped(size: Size) -> Size:
    return size[1], size[0]
