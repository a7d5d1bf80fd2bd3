"""Images with a .txt file of rows `class cx cy w h`, beside each or under `labels/`. A .data file may tie them up."""

import math
import posixpath
import re
from functools import partial

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from oarlock.parallel import in_threads
from oarlock.spec.dataset import Dataset
from oarlock.text import plural
from oarlock_trainer.datasets import limits
from oarlock_trainer.datasets.classes import whole_number
from oarlock_trainer.datasets.draft import Draft
from oarlock_trainer.datasets.formats.boxes import READING_THREADS, Box, choose_images, draft_of, lines_of
from oarlock_trainer.datasets.joining import all_images, relative_to
from oarlock_trainer.datasets.splits import Split, split_in
from oarlock_trainer.datasets.text import decode_text, read_lines
from oarlock_trainer.datasets.tree import Tree
from oarlock_trainer.errors import BadDataError

_IMAGE_FOLDER = re.compile(r"(?<![^/])(?:images|JPEGImages)(?=/)")
_LARGEST_SHARE = 1.5


def read(tree: Tree, spec: Dataset) -> Draft | None:
    texts = {name: entry for entry, name in tree.ending(".txt", ".names", ".list")}
    if all(_label_of(tree.name(image), texts) is None for image in all_images(tree)):
        return None
    (settings, classes), notes = _data_file(tree, spec, texts), list[str]()
    lists = {
        split: settings[key] for key, split in (("train", Split.TRAIN), ("valid", Split.VALIDATION)) if key in settings
    }
    images = choose_images(tree, spec, all_images(tree), lists or _usual_lists(tree), notes)
    names = _class_names(tree, settings.get("names"), notes)
    if names and classes not in (None, len(names)):
        raise BadDataError(
            f"The .data file gives `classes = {classes}`, and there are {plural(len(names), 'name')}, from {names[0]!r}"
            f" to {names[-1]!r}. Each line of the names' file is a class."
        )
    labels = (_label_of(tree.name(image), texts) for _, image in images)
    boxes = list(in_threads(partial(_boxes, tree, len(names) or limits.MOST_CLASSES), labels, READING_THREADS))
    used = 1 + max((box.label for each in boxes for box in each), default=0)
    if used < len(names):
        notes.append(
            f"The last class, {names[-1]!r}, has no box. If the first, {names[0]!r}, is a title, remove it:"
            " it shifts every name."
        )
    names = names or [str(label) for label in range(used)]
    return draft_of("darknet", names, ((*image, each) for image, each in zip(images, boxes, strict=True)), notes)


def _label_of(image: str, texts: dict[str, int]) -> int | None:
    beside = posixpath.splitext(image)[0] + ".txt"
    elsewhere = [beside[: match.start()] + "labels" + beside[match.end() :] for match in _IMAGE_FOLDER.finditer(beside)]
    return next((texts[name] for name in (*reversed(elsewhere), beside) if name in texts), None)


def _data_file(tree: Tree, spec: Dataset, texts: dict[str, int]) -> tuple[dict[str, int], int | None]:
    """The files that it names, often by another machine's paths, and how many classes it declares."""
    found = [(entry, name) for entry, name in tree.ending(".data") if spec.label_file in (None, name)]
    if len(found) > 1:
        raise BadDataError(
            f"{found[0][1]} and {found[1][1]} each describe a dataset. Choose one: end `dataset.uri` with its name,"
            " or remove the other."
        )
    settings, classes = {}, None
    for entry, name in found:
        for line in lines_of(tree, entry).values():
            key, _, value = (part.strip().strip("\"'") for part in line.partition("="))
            is_overruled = {"train": spec.train, "valid": spec.validation}.get(key := key.lower())
            classes = whole_number(value) if key == "classes" else classes
            if key not in ("train", "valid", "names") or not value or is_overruled:
                continue
            parts = value.replace("\\", "/").split("/")
            tails = ["/".join(parts[at:]) for at in range(len(parts))]
            places = [place for tail in tails for place in (relative_to(name, tail), tail) if place in texts]
            places = places or [place for place in texts if posixpath.basename(place) == parts[-1]]
            if not places:
                raise BadDataError(f"{name} gives `{key} = {value}`, and there is no such file in {spec.uri}.")
            settings[key] = texts[places[0]]
    return settings, classes


def _usual_lists(tree: Tree) -> dict[Split, int]:
    found = {split_in(match[1]): entry for entry, match in tree.called(r"(train|val|valid|test)\.txt", ".txt")}
    if Split.VALIDATION in found:
        found.pop(Split.TEST, None)
    return found if Split.TRAIN in found else {}


def _class_names(tree: Tree, named: int | None, notes: list[str]) -> list[str]:
    usual = (entry for entry, _ in tree.called(r".*\.(names|labels)|classes\.txt", ".names", ".labels", ".txt"))
    if (entry := next(usual, None) if named is None else named) is not None:
        notes.append(f"The classes' names come from {tree.name(entry)}.")
        return list(lines_of(tree, entry).values())
    for entry, name in tree.ending(".yaml", ".yml"):
        if re.search(r"""(?:^|[\r\n{,])\s*["']?names["']?\s*:""", decode_text(tree.read(entry))):
            notes.append(f"The classes' names come from {name}.")
            return _names_in_yaml(name, "\n".join(read_lines(tree, entry)))
    return []


def _names_in_yaml(name: str, text: str) -> list[str]:
    try:
        document = YAML(typ="base", pure=True).load(text)
    except YAMLError as error:
        raise BadDataError(f"{name} is not valid YAML: {' '.join(str(error).split())}") from None
    names = document.get("names") if isinstance(document, dict) else None
    if isinstance(names, dict):
        names = [names.get(str(number)) for number in range(len(names))]
    if not isinstance(names, list) or not all(each and isinstance(each, str) for each in names):
        raise BadDataError(f"Expected `names` in {name} to be a list, or to give a name for each number from 0.")
    return names


def _boxes(tree: Tree, classes: int, entry: int | None) -> list[Box]:
    if entry is None:
        return []
    boxes = []
    for number, line in lines_of(tree, entry).items():
        try:
            boxes += [] if line.startswith("#") else [_box(line, classes)]
        except ValueError as error:
            raise BadDataError(f"{tree.name(entry)}, line {number}: {error}, and found {line[:200]!r}.") from None
    return boxes


def _box(line: str, classes: int) -> Box:
    cells = line.replace(",", ".").split()  # labelling tools write the machine's own decimal mark
    try:
        x, y, width, height = map(float, cells[1:])
    except ValueError:
        raise ValueError("expected `class cx cy w h`") from None
    if (label := whole_number(cells[0])) is None or not 0 <= label < classes:
        raise ValueError(f"expected a class from 0 to {classes - 1}")
    if not all(math.isfinite(value) and abs(value) <= _LARGEST_SHARE for value in (x, y, width, height)):
        raise ValueError("expected shares of the image, from 0 to 1")
    return Box(label, x - width / 2, y - height / 2, x + width / 2, y + height / 2)
