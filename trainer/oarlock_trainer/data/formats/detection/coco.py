"""COCO: JSON files that each list images and their boxes. A file's name or folder says which split it is."""

import posixpath
import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from oarlock._internal.formatting import plural
from oarlock._internal.parallel import in_threads
from oarlock.spec.fields.dataset import Dataset
from oarlock_trainer.data.formats.detection.box_orientation import Annotation, place_boxes
from oarlock_trainer.data.formats.detection.coco_file import CocoFile, Picture, may_be_coco, read_file
from oarlock_trainer.data.formats.detection.image_sets import (
    ImageSet,
    choose_images,
    description,
    every_image,
    given_splits,
)
from oarlock_trainer.data.index.boxes import READING_THREADS, Box, draft_of
from oarlock_trainer.data.index.classes import lookalikes
from oarlock_trainer.data.index.draft import Draft
from oarlock_trainer.data.index.splits import Split, Splitter
from oarlock_trainer.data.label_lists.image_paths import entries_of
from oarlock_trainer.data.storage.origin import UNLISTED
from oarlock_trainer.data.storage.patterns import Selector
from oarlock_trainer.data.storage.tree import Tree
from oarlock_trainer.errors import BadDataError

_OTHER_TASKS = re.compile(r"(captions|person_keypoints|stuff|panoptic|labels|image_info)_")
_HOW_TO_CHOOSE = (
    "Name the files to use in `dataset.train` and `dataset.validation`, or the others in `dataset.exclude`."
)


class _Part(NamedTuple):
    members: ImageSet
    file: CocoFile
    pictures: dict[int, Picture]


def read(tree: Tree, spec: Dataset) -> Draft | None:
    if not _is_json(description(spec) or ".json") or not (images := every_image(tree)).size:
        return None
    entries = {tree.name(image): image for image in images.tolist()}
    parts = [part for found in _files(tree, spec) if (part := _find_images(tree, entries, *found))]
    if not parts:
        return None
    _refuse_versions(tree, parts)
    notes, given = list[str](), given_splits(spec)
    sets = [each for each, *_ in parts if each.is_named or each.split not in (Split.UNNAMED, *given)]
    pictures = {image: picture for part in reversed(parts) for image, picture in part.pictures.items()}
    choice = choose_images(tree, spec, np.fromiter(pictures, np.int32), sets, notes)
    samples = [(split, image) for split, image in choice.samples if image in pictures]
    if missing := len(choice.samples) - len(samples):
        notes.append(f"{plural(missing, 'image')} listed, and in no JSON file: not used.")
    if orphans := sum(part.file.orphans for part in parts):
        notes.append(f"{plural(orphans, 'annotation')} of images that are not listed: not used.")
    # Classes are joined by name, since each file may number them in its own way.
    names = list(dict.fromkeys(name for part in parts for name in part.file.classes))
    notes += lookalikes(names)
    labels = {name: label for label, name in enumerate(names)}
    own = {(part.members.split, image): picture for part in parts for image, picture in part.pictures.items()}
    annotations = [_annotation(own.get(sample, pictures[sample[1]]), labels) for sample in samples]
    draft = draft_of("coco", names, place_boxes(tree, samples, annotations, notes), notes)
    return choice._replace(is_declared=True).describe(draft, " and ".join(part.members.source for part in parts))


def is_named(spec: Dataset) -> bool:
    return bool(_named_files(spec))


def refuse_beside(tree: Tree, spec: Dataset, layout: str) -> None:
    """For a layout that declares no splits. Reading it instead would train on COCO's validation images."""
    if spec.format == "auto" and Split.TRAIN not in given_splits(spec):
        for members, _ in _files(tree, spec):
            if members.split != Split.UNNAMED:
                raise BadDataError(
                    f"{spec.uri} has labels in two formats: {layout}, and COCO's in {members.source}. Choose one:"
                    f" set `dataset.format: coco` or `dataset.format: {layout}`."
                )


def _is_json(name: str) -> bool:
    return name.lower().endswith(".json")


def _named_files(spec: Dataset) -> dict[Split, str]:
    keys = {Split.TRAIN: description(spec) or ""} | given_splits(spec)
    return {split: key for split, key in keys.items() if _is_json(key)}


def _files(tree: Tree, spec: Dataset) -> Iterator[tuple[ImageSet, CocoFile]]:
    """The training files first. Each set has no images yet."""
    named, everything = _named_files(spec), dict(tree.ending(".json"))
    chosen = [(split, entry) for split, key in named.items() for entry in _selected(everything, key, spec)]
    with_instances = {posixpath.dirname(name) for name in everything.values() if "/instances_" in f"/{name}"}
    others = [
        entry
        for entry, name in everything.items()
        if entry not in {entry for _, entry in chosen}
        and not (posixpath.dirname(name) in with_instances and _OTHER_TASKS.match(posixpath.basename(name)))
    ]
    likely = zip(others, in_threads(partial(may_be_coco, tree), others, READING_THREADS), strict=True)
    found = [(Splitter()(everything[entry]), entry) for entry, is_likely in likely if is_likely]
    has_train, has_prefixes = False, bool(given_splits(spec).keys() - named)
    for split, entry in sorted(chosen + [pair for pair in found if pair[0] not in named]):
        if split == Split.UNNAMED and has_train and not has_prefixes:
            continue  # such as the whole, beside the splits that were cut from it
        file, is_chosen = read_file(tree, entry), (split, entry) in chosen
        if is_chosen and not file:
            raise BadDataError(f"{everything[entry]} has no `images` and `annotations` with boxes, as COCO's files do.")
        if file and file.pictures and (is_chosen or split != Split.TEST or any(each.objects for each in file.pictures)):
            has_train |= split == Split.TRAIN
            yield ImageSet(split, everything[entry], [], is_named=is_chosen), file


def _selected(files: dict[int, str], key: str, spec: Dataset) -> list[int]:
    selector = Selector(key)
    if not (entries := [entry for entry, name in files.items() if selector(name)]):
        raise BadDataError(f"There is no file {key} in {spec.uri}.")
    return entries


def _find_images(tree: Tree, entries: dict[str, int], members: ImageSet, file: CocoFile) -> _Part | None:
    """In the usual folder that has the most of them, or else wherever their names lead."""
    name, paths = members.source, [picture.path for picture in file.pictures]
    here, subset = posixpath.dirname(name), posixpath.splitext(posixpath.basename(name))[0].removeprefix("instances_")
    inner = (subset, f"images/{subset}", "", "images", "data")
    folders = [posixpath.join(outer, each) for outer in (here, posixpath.dirname(here)) for each in inner]
    places = ([posixpath.normpath(posixpath.join(folder, path.lstrip("/"))) for path in paths] for folder in folders)
    best = max(places, key=lambda names: sum(each in entries for each in names))
    if 2 * sum(each in entries for each in best) >= len(best):
        found = [entries[each] if each in entries else tree.entries.add_file(each, 0, UNLISTED) for each in best]
    elif not (found := entries_of(tree, name, members.split, paths, np.fromiter(entries.values(), np.int32))):
        if members.split == Split.TEST and not members.is_named:
            return None
        raise BadDataError(
            f"None of the images that {name} lists, such as {paths[0][:200]}, is in {tree.origin.root} once and only"
            f" once. `dataset.uri` must hold the images too. {_HOW_TO_CHOOSE}"
        )
    pictures: dict[int, Picture] = {}
    for image, picture in zip(found, file.pictures, strict=True):
        if (first := pictures.setdefault(image, picture)) is not picture:
            first.objects.extend(picture.objects)
    return _Part(members._replace(images=list(pictures)), file, pictures)


def _refuse_versions(tree: Tree, parts: list[_Part]) -> None:
    """Files that name no split and share no image are batches of one dataset. Others may be versions of it."""
    firsts, sources = dict[Split, str](), dict[tuple[Split, int], str]()
    for members, *_ in parts:
        first = firsts.setdefault(members.split, members.source)
        if first != members.source and members.split != Split.UNNAMED and not members.is_named:
            raise BadDataError(
                f"{first} and {members.source} each give a {members.split.name.lower()} split. {_HOW_TO_CHOOSE}"
            )
        for image in members.images:
            if (other := sources.setdefault((members.split, image), members.source)) != members.source:
                raise BadDataError(f"{other} and {members.source} both label {tree.name(image)}. {_HOW_TO_CHOOSE}")


def _annotation(picture: Picture, labels: dict[str, int]) -> Annotation:
    boxes = [Box(~labels[name] if is_crowd else labels[name], *edges) for name, is_crowd, edges in picture.objects]
    return Annotation(picture.size, boxes)
