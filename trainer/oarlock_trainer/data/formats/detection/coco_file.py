"""Reads one file of COCO's JSON."""

import json
import math
import re
from contextlib import suppress
from typing import Any, NamedTuple

from oarlock_trainer.data.formats.detection.box_orientation import Size
from oarlock_trainer.data.index.classes import clean_label, whole_number
from oarlock_trainer.data.parsing.text import decode_text
from oarlock_trainer.data.storage.tree import Tree
from oarlock_trainer.errors import BadDataError

_HEAD_BYTES = 65_536
_TABLE = re.compile(r'"(?:images|annotations|categories)"\s*:\s*\[')


class Object(NamedTuple):
    name: str
    is_crowd: bool
    edges: tuple[float, float, float, float]


class Picture(NamedTuple):
    path: str
    size: Size | None
    objects: list[Object]


class CocoFile(NamedTuple):
    classes: list[str]
    """In the order of their ids."""
    pictures: list[Picture]
    orphans: int
    """Annotations of images that the file does not list."""


def may_be_coco(tree: Tree, entry: int) -> bool:
    return bool(_TABLE.search(decode_text(tree.read(entry, 0, _HEAD_BYTES))))


def read_file(tree: Tree, entry: int) -> CocoFile | None:
    """None for other JSON, and for COCO's files that have no boxes, such as captions."""
    name = tree.name(entry)
    try:
        document = json.loads(tree.read(entry), object_hook=_without_outline)
    except (ValueError, RecursionError) as error:
        raise BadDataError(
            f"{name} is not valid JSON in UTF-8: {error}. Fix it, or name it in `dataset.exclude`."
        ) from None
    tables = [document.get(key) for key in ("images", "annotations")] if isinstance(document, dict) else [None]
    if not all(isinstance(table, list) and all(isinstance(row, dict) for row in table) for table in tables):
        return None
    if document["annotations"] and not any("bbox" in row for row in document["annotations"]):
        return None
    try:
        return _from_tables(document)
    except KeyError as error:
        raise BadDataError(f"{name} is not in COCO's format: a field {error} is missing.") from None
    except (ValueError, TypeError, AttributeError, OverflowError) as error:
        raise BadDataError(f"{name} is not in COCO's format: {error}.") from None


def _without_outline(row: dict[str, Any]) -> dict[str, Any]:
    """Outlines are most of a file, and would take gigabytes as lists. One that has no box gives its own."""
    outline = row.pop("segmentation", None)
    if outline and isinstance(outline, list) and not row.get("bbox"):
        with suppress(TypeError, ValueError):
            values = [value for polygon in outline for value in polygon]
            xs, ys = values[::2], values[1::2]
            row["bbox"] = [min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)]
    return row


def _from_tables(document: dict[str, Any]) -> CocoFile:
    categories, images = _by_id(document, "categories"), _by_id(document, "images")
    names = {key: clean_label(str(row["name"])) or key for key, row in categories.items()}
    pictures = {key: Picture(row["file_name"].replace("\\", "/"), _size(row), []) for key, row in images.items()}
    orphans, used = 0, set()
    for row in document["annotations"]:
        if (category := _id(row["category_id"])) not in names:
            raise ValueError(f"annotation {row.get('id')} has the category {category}, which `categories` lacks")
        if picture := pictures.get(_id(row["image_id"])):
            picture.objects.append(Object(names[category], row.get("iscrowd") in (1, "1"), _edges(row)))
            used.add(category)
        else:
            orphans += 1
    # Roboflow adds a category 0 as the parent of the real ones.
    parents = [row.get("supercategory") for key, row in categories.items() if key != "0"]
    if "0" not in used and (root := categories.get("0", {})).get("supercategory") == "none" and root["name"] in parents:
        del names["0"]
    in_order = sorted(names, key=lambda key: whole_number(key) or 0)
    return CocoFile([names[key] for key in in_order], list(pictures.values()), orphans)


def _by_id(document: dict[str, Any], table: str) -> dict[str, dict[str, Any]]:
    rows: dict[str, dict[str, Any]] = {}
    for row in document[table]:
        if rows.setdefault(_id(row["id"]), row) != row:
            raise ValueError(f"two of its {table} have the id {row['id']}")
    return rows


def _id(value: Any) -> str:
    """Scripts write one id as 7, 7.0 and "7"."""
    return str(value).removesuffix(".0")


def _size(row: dict[str, Any]) -> Size | None:
    size = float(row.get("width") or 0), float(row.get("height") or 0)
    return size if all(0 < side < math.inf for side in size) else None


def _edges(row: dict[str, Any]) -> tuple[float, float, float, float]:
    with suppress(TypeError, ValueError):
        left, top, width, height = map(float, row.get("bbox") or ())
        attributes = row.get("attributes")
        if isinstance(attributes, dict) and (degrees := attributes.get("rotation")):  # CVAT's oriented boxes
            cos, sin = (abs(function(math.radians(degrees))) for function in (math.cos, math.sin))
            across, down = width * cos + height * sin, width * sin + height * cos
            left, top, width, height = left + (width - across) / 2, top + (height - down) / 2, across, down
        if math.isfinite(left + top + width + height):
            return left, top, left + width, top + height
    found = str(row.get("bbox"))[:200]
    raise ValueError(f"expected `bbox: [x, y, width, height]` in annotation {row.get('id')}, and found {found}")
