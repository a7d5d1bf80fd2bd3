"""The file that ties a dataset in darknet's layout together: Ultralytics' data.yaml, or darknet's own .data file."""

import posixpath
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from math import prod
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from oarlock.spec.fields.dataset import Dataset
from oarlock_trainer.data.formats.detection.image_sets import YAML_SUFFIXES, description, lines_of
from oarlock_trainer.data.index.classes import whole_number
from oarlock_trainer.data.index.splits import Split
from oarlock_trainer.data.parsing.text import decode_text, read_text
from oarlock_trainer.data.storage.tree import Tree
from oarlock_trainer.errors import BadDataError

_SPLITS = {"train": Split.TRAIN, "test": Split.TEST} | dict.fromkeys(("val", "valid", "validation"), Split.VALIDATION)
_NOTHING = ("", "~", "null", "Null", "NULL", "None")
_TELLING_KEY = re.compile(r"""(?:^|[\r\n{,])\s*["']?(?:names|nc|val)["']?\s*:""")
_HEAD_BYTES = 2**20


@dataclass
class Description:
    name: str = ""
    root: str = ""
    """What its paths count from."""
    paths: list[tuple[Split, str]] = field(default_factory=list)
    optional: Collection[Split] = ()
    """Splits that it names whether or not they exist."""
    names: list[str] = field(default_factory=list)
    names_file: str = ""
    """Where `names` come from, or where to read them."""
    classes: int | None = None
    keypoint_values: int = 0

    def find(self, path: str, places: Collection[str]) -> str | None:
        """Where a path leads, though it may be another machine's, or count from another folder."""
        whole, folder = self._joined(path), posixpath.dirname(self.name)
        rivals = {
            tail for _, other in self.paths if self._joined(other) != whole for tail in _tails(self._joined(other))
        }
        tails = [tail for tail in _tails(whole) if tail not in rivals or tail == _tails(path)[0]]
        exact = [] if _is_absolute(whole) else [posixpath.join(folder, whole)]
        moved = [posixpath.join(base, tail) for tail in tails for base in (folder, "")]
        if place := next((each for each in map(posixpath.normpath, exact + moved) if each in places), None):
            return place
        for tail in tails:
            # A list or a file of names is known by its name. A folder such as `images` is not.
            is_telling = len(tail) >= len(_tails(path)[0]) or "/" in tail or "." in tail
            if is_telling and (deeper := [each for each in places if each.endswith(f"/{tail}")]):
                return deeper[0] if len(deeper) == 1 else None
        return None

    def _joined(self, path: str) -> str:
        return posixpath.normpath(path if _is_absolute(path) else posixpath.join(self.root, path))


def read_description(tree: Tree, spec: Dataset) -> Description:
    """An empty one if the dataset has none."""
    named = description(spec)
    files = [(entry, name) for entry, name in tree.ending(".data", *YAML_SUFFIXES) if named in (None, name)]
    found = [each for entry, name in files if (each := _read(tree, entry, name, is_named=bool(named)))]
    if named and not found:
        raise BadDataError(f"{named} describes no dataset: expected `train`, `val` and `names` in it.")
    chosen = [each for each in found if each.paths or not each.names] or found
    if len(chosen) > 1:
        raise BadDataError(
            f"{chosen[0].name} and {chosen[1].name} each describe a dataset. Choose one: end `dataset.uri` with its"
            " name, or give that in `dataset.labelFile`."
        )
    described = chosen[0] if chosen else Description()
    if not described.names_file and (other := next((each for each in found if each.names), None)):
        described.names, described.names_file = other.names, other.names_file
    return described


def parse_yaml(name: str, text: str) -> Description | None:
    """None if it is about something else. Its `download` is a script, and is never run."""
    try:
        document = YAML(typ="base", pure=True).load(text)
    except (YAMLError, RecursionError) as error:
        raise BadDataError(f"{name} is not valid YAML: {' '.join(str(error).split())}") from None
    items = document.items() if isinstance(document, dict) else ()
    values = {str(key).lower(): value for key, value in items if value not in _NOTHING}
    is_path = isinstance(values.get("train"), str | list) and str(values["train"]).lower() not in ("true", "false")
    if "names" not in values and not (is_path and values.keys() & {"nc", "val"}):
        return None
    paths = [(split, path) for key, split in _SPLITS.items() for path in _paths(name, key, values.get(key, []))]
    # Roboflow names all three splits in every export.
    optional = [Split.TEST] if (Split.TEST, "../test/images") in paths else []
    return Description(
        name,
        root=next(iter(_paths(name, "path", values.get("path", []))), ""),
        paths=paths,
        optional=[Split.VALIDATION, Split.TEST] if "roboflow" in values else optional,
        names=_names(name, values.get("names", [])),
        names_file=name if "names" in values else "",
        classes=_count(name, "nc", values["nc"]) if "nc" in values else None,
        keypoint_values=_count(name, "kpt_shape", values["kpt_shape"]) if "kpt_shape" in values else 0,
    )


def _read(tree: Tree, entry: int, name: str, *, is_named: bool) -> Description | None:
    if name.lower().endswith(".data"):
        return _parse_data(name, lines_of(tree, entry).values())
    head = decode_text(tree.read(entry, 0, _HEAD_BYTES))
    try:
        return parse_yaml(name, read_text(tree, entry)) if is_named or _TELLING_KEY.search(head) else None
    except BadDataError as error:
        if is_named:
            raise
        raise BadDataError(f"{str(error).rstrip('.')}. Correct it, or name it in `dataset.exclude`.") from None


def _parse_data(name: str, lines: Collection[str]) -> Description:
    rows = ([part.strip().strip("\"'").replace("\\", "/") for part in line.partition("=")] for line in lines)
    values = {key.lower(): value for key, _, value in rows if value}
    return Description(
        name,
        paths=[(split, values[key]) for key, split in _SPLITS.items() if key in values],
        optional=[Split.TEST],  # darknet itself does not read it
        names_file=values.get("names", ""),
        classes=whole_number(values.get("classes", "")),
    )


def _paths(name: str, key: str, value: Any) -> Iterator[str]:
    for path in value if isinstance(value, list) else [value]:
        if not isinstance(path, str):
            raise BadDataError(f"Expected `{key}` in {name} to be a path, or a list of paths.")
        yield path.replace("\\", "/")


def _names(name: str, names: Any) -> list[str]:
    if isinstance(names, dict):
        names = [names.get(str(number)) for number in range(len(names))]
    if not isinstance(names, list) or not all(each and isinstance(each, str) for each in names):
        raise BadDataError(f"Expected `names` in {name} to be a list, or to give a name for each number from 0.")
    return names


def _count(name: str, key: str, value: Any) -> int:
    numbers = [whole_number(str(each)) or 0 for each in (value if isinstance(value, list) else [value])]
    if min(numbers, default=0) < 1:
        raise BadDataError(f"Expected `{key}` in {name} to be in whole numbers from 1, and found {str(value)[:200]}.")
    return prod(numbers)


def _is_absolute(path: str) -> bool:
    return bool(re.match(r"[/~]|[A-Za-z]:", path))


def _tails(path: str) -> list[str]:
    """The longest first."""
    parts = [part for part in path.split("/") if part not in ("", ".", "..")]
    return ["/".join(parts[at:]) for at in range(len(parts))] or ["."]
