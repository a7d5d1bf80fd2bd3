"""Pascal VOC: an .xml file for each image, beside it or under `Annotations/`, and lists under `ImageSets/Main/`."""

import math
import posixpath
import re
import unicodedata
from contextlib import suppress
from functools import partial
from xml.etree import ElementTree

from oarlock.parallel import in_threads
from oarlock.spec.dataset import Dataset
from oarlock.text import plural
from oarlock_trainer.datasets import decode
from oarlock_trainer.datasets.classes import lookalikes
from oarlock_trainer.datasets.draft import Draft
from oarlock_trainer.datasets.formats.boxes import READING_THREADS, Box, choose_images, draft_of, training_list
from oarlock_trainer.datasets.joining import all_images
from oarlock_trainer.datasets.origin import UnreadableError
from oarlock_trainer.datasets.splits import Split, several_datasets
from oarlock_trainer.datasets.text import decode_text
from oarlock_trainer.datasets.tree import Tree
from oarlock_trainer.errors import BadDataError

_Objects = list[tuple[str, tuple[float, ...]]]
_KINDS_OF_FOLDER = re.compile(r"(?<![^/])(?:annotations?|annots|xmls?|labels|jpegimages|images|imgs?)/")


def read(tree: Tree, spec: Dataset) -> Draft | None:
    files = {_key(name): entry for entry, name in tree.ending(".xml")}
    everything = all_images(tree)  # with VOC's masks, which have the names of their photographs
    annotated = everything[[_key(tree.name(image)) in files for image in everything]] if everything.size else everything
    if not annotated.size:
        return None
    notes: list[str] = []
    chosen = choose_images(tree, spec, annotated, _image_sets(tree, spec), notes)
    images = [(split, image) for split, image in chosen if _key(tree.name(image)) in files]
    if len(images) < len(chosen):
        notes.append(f"{plural(len(chosen) - len(images), 'image')} listed with no image or no .xml file: not used.")
    pairs = ((files[_key(tree.name(image))], image) for _, image in images)
    objects = list(in_threads(partial(_objects, tree), pairs, READING_THREADS))
    names = sorted({name for each in objects for name, _ in each})
    notes += lookalikes(names)
    labels = {name: label for label, name in enumerate(names)}
    boxes = ([Box(labels[name], *edges) for name, edges in each] for each in objects)
    return draft_of("voc", names, ((*image, each) for image, each in zip(images, boxes, strict=True)), notes)


def _key(name: str) -> str:
    return _KINDS_OF_FOLDER.sub("", posixpath.splitext(name)[0].lower())


def _image_sets(tree: Tree, spec: Dataset) -> dict[Split, int]:
    sets: dict[str, int] = {}
    named = spec.train or training_list(spec)
    for entry, match in tree.called(r"(train|val|trainval|test)\.txt", ".txt"):
        if not re.search(r"/(Layout|Segmentation|Action)/", name := tree.name(entry)):
            if match[1] in sets and not named:
                raise several_datasets(tree.name(sets[match[1]]), name)
            sets[match[1]] = entry
    if "trainval" in (named or ""):
        sets.pop("val", None)  # which is part of it
    for train, validation in (
        ("train", "val"),
        ("trainval", "test"),
        ("train", "test"),
        ("trainval", ""),
        ("train", ""),
    ):
        if train in sets and (not validation or validation in sets):
            return {Split.TRAIN: sets[train]} | ({Split.VALIDATION: sets[validation]} if validation else {})
    return {}


def _objects(tree: Tree, pair: tuple[int, int]) -> _Objects:
    entry, image = pair
    try:
        root = _parse(tree.read(entry))
        width, height = _size(root, tree, image)
        return [
            (_class_name(item), tuple(_number(item, f"bndbox/{edge}") / side for edge, side in _edges(width, height)))
            for item in root.findall("object")
        ]
    except (ElementTree.ParseError, ValueError, LookupError, UnreadableError) as error:
        raise BadDataError(f"{tree.name(entry)} is not a VOC annotation: {error}.") from None


def _parse(content: bytes) -> ElementTree.Element:
    """Expat cannot read GBK or Shift JIS. Tools also declare one encoding and write another, mostly in <path>."""
    text = decode_text(content)
    if "\ufffd" in text and (declared := re.match(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""", content)):
        text = content.decode(declared[1].decode(), "replace")
    return ElementTree.fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", text))


def _class_name(item: ElementTree.Element) -> str:
    if "\ufffd" in (name := _text(item, "name")):
        raise ValueError(f"the name {name!r} is in an encoding that the file does not declare. Save it as UTF-8")
    return unicodedata.normalize("NFC", name)


def _edges(width: float, height: float) -> tuple[tuple[str, float], ...]:
    return ("xmin", width), ("ymin", height), ("xmax", width), ("ymax", height)


def _size(root: ElementTree.Element, tree: Tree, image: int) -> tuple[float, float]:
    """Some labelling tools write a size of 0."""
    with suppress(ValueError):
        if min(size := (_number(root, "size/width"), _number(root, "size/height"))) > 0:
            return size
    height, width, _ = decode.decode(tree.read(image)).shape
    return width, height


def _text(item: ElementTree.Element, path: str) -> str:
    if not (text := (item.findtext(path) or "").strip()):
        raise ValueError(f"an <{item.tag}> has no {path}")
    return text


def _number(item: ElementTree.Element, path: str) -> float:
    if not math.isfinite(value := float(_text(item, path).replace(",", "."))):
        raise ValueError(f"{path} is {value}")
    return value
