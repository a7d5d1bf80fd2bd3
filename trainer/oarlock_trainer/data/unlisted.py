"""A label list in S3 names every sample, so its dataset needs no listing, and no right to list."""

import posixpath
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from oarlock._internal.parallel import in_threads
from oarlock.spec.fields.dataset import Dataset
from oarlock.store import Content, ObjectNotFoundError, StoreError, StoreUnavailableError
from oarlock_trainer.data.formats.detection.data_yaml import parse_yaml
from oarlock_trainer.data.formats.detection.image_sets import DESCRIPTION_SUFFIXES, YAML_SUFFIXES
from oarlock_trainer.data.index.splits import LIST_SUFFIXES, is_list, named_lists, named_splits
from oarlock_trainer.data.label_lists.columns import parse_list
from oarlock_trainer.data.label_lists.image_paths import relative_to
from oarlock_trainer.data.parsing.text import decode_text, whole
from oarlock_trainer.data.storage.origin import Origin, version_number
from oarlock_trainer.data.storage.tree import Entries
from oarlock_trainer.errors import BadDataError
from oarlock_trainer.runtime import timeouts
from oarlock_trainer.runtime.activity import activity

_ROWS_TRIED = 3


class Survey(NamedTuple):
    spec: Dataset
    root: str
    entries: Entries
    as_of: float | None = None
    """Set if `entries` holds only the lists."""


def survey_lists(spec: Dataset) -> Survey:
    """With no entries if the dataset has to be listed."""
    spec = _from_file(spec, LIST_SUFFIXES)
    root, entries = spec.uri.rstrip("/"), Entries()
    origin, nothing = Origin(root), Survey(spec, root, Entries())
    has_prefixes = not all(map(is_list, named_splits(spec).values()))
    is_asked_for = spec.format == "list" or (spec.format == "auto" and named_lists(spec))
    if not origin.is_remote or not is_asked_for or has_prefixes:
        return nothing
    names = _likely_lists(spec)
    found = {
        name: content
        for name, content in zip(names, in_threads(partial(_try, origin), names, 8), strict=True)
        if content
    }
    if not found or not found.keys() >= set(named_lists(spec)):
        return nothing
    first = next(iter(found))
    rows = parse_list(first, decode_text(found[first].data), spec.columns, may_be_empty=True)
    paths = [relative_to(first, row.path) for row in islice(rows, _ROWS_TRIED)]
    if not any(_try(origin, path, length=1) for path in paths):
        return nothing  # the images are in archives, or elsewhere than the list says
    for name, content in found.items():
        entries.add_file(name, len(content.data), version_number(content.version))
    # The store's clock shows whole seconds.
    return Survey(spec, root, entries, as_of=found[first].served + 1)


def survey_annotated(spec: Dataset) -> Survey:
    """With no entries."""
    given, spec = spec, _from_file(spec, (*LIST_SUFFIXES, *DESCRIPTION_SUFFIXES))
    if spec is not given and (root := _root_elsewhere(spec)):
        name = posixpath.relpath(f"/{spec.uri}/{spec.label_file}", f"/{root}")
        spec = spec.model_copy(update={"uri": root, "label_file": name})
    return Survey(spec, spec.uri.rstrip("/"), Entries())


def _root_elsewhere(spec: Dataset) -> str | None:
    """COCO keeps its files in `annotations/`, and Ultralytics' `path` may lead away from the YAML file."""
    name, (parent, folder) = spec.label_file or "", posixpath.split(spec.uri)
    if name.lower().endswith(".json") and folder.lower() == "annotations" and parent != "s3:":
        return parent
    origin = Origin(spec.uri)
    if not name.lower().endswith(YAML_SUFFIXES) or not (content := _try(origin, name)):
        return None
    described = parse_yaml(name, whole(name, decode_text(content.data)))
    if not described or not described.paths or (origin.is_remote and described.root.startswith("/")):
        return None
    root = posixpath.normpath(posixpath.join("/", origin.folder, described.root)).lstrip("/")
    is_inside = f"{root}/".startswith(f"{origin.folder}/")
    # A copy's YAML file may still give the original's place.
    here, there = (posixpath.normpath(f"{each}/{described.paths[0][1]}") for each in (origin.folder, root))
    is_elsewhere = not is_inside and root and not _exists(origin, here) and _exists(origin, there)
    return origin.top.uri(root) if is_elsewhere else None


def _exists(origin: Origin, key: str) -> bool:
    """As a file or a folder."""
    folder, name = posixpath.split(key)
    children = partial(origin.top.children, folder, starting=name)
    try:
        found = activity.wait_for_storage(lambda: list(children()), timeouts.STORAGE_START_SECONDS)
    except StoreUnavailableError:
        raise
    except StoreError:
        return False
    return any((each if isinstance(each, str) else each.key).rstrip("/") == key for each in found)


def _from_file(spec: Dataset, suffixes: tuple[str, ...]) -> Dataset:
    """A URI that is itself a list, or a file such as data.yaml, stands for its folder and becomes `labelFile`."""
    if spec.label_file or not spec.uri.lower().endswith(suffixes):
        return spec
    folder, name = posixpath.split(spec.uri)
    return spec.model_copy(update={"uri": folder, "label_file": name})


def add_outside_lists(root: str, entries: Entries, spec: Dataset) -> None:
    """A list may lie outside what was listed: one that the spec names, or `train.txt` for shards that a URI picks."""
    origin, named = Origin(root), named_lists(spec)
    are_picked_shards = root != spec.uri.rstrip("/") and all(name.lower().endswith(".tar") for name in entries.names)
    wanted = named or ["train.txt", "../train.txt"] * are_picked_shards
    if spec.alphabet:
        named, wanted = [*named, spec.alphabet], [*wanted, spec.alphabet]
    for name in sorted(set(wanted).difference(entries.names)) if wanted else ():
        if content := _try(origin, name):
            entries.add_file(name, len(content.data), version_number(content.version))
        elif named:
            what = "alphabet" if name == spec.alphabet else "label list"
            raise BadDataError(f"The {what} {origin.top.uri(origin.full_key(name))} does not exist.")


def _likely_lists(spec: Dataset) -> list[str]:
    named = named_lists(spec)
    has_train = spec.label_file or spec.train
    names = (
        named if has_train else [f"{stem}{suffix}" for stem in ("train", "labels") for suffix in LIST_SUFFIXES] + named
    )
    if not spec.validation:
        folder = posixpath.dirname(names[0])
        stems = ("val", "valid", "validation", "test")
        names = names + [posixpath.join(folder, stem + suffix) for stem in stems for suffix in LIST_SUFFIXES]
    return list(dict.fromkeys(names))


def _try(origin: Origin, key: str, length: int | None = None) -> Content | None:
    try:
        read = partial(origin.top.read_range, origin.full_key(key), 0, length)
        with suppress(ObjectNotFoundError):
            return activity.wait_for_storage(read, timeouts.STORAGE_START_SECONDS)
    except StoreUnavailableError:
        raise
    except StoreError:
        pass  # without the right to list, S3 says "denied" for what is missing
    return None
