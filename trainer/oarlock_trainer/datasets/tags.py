"""Whether each label is one class or several tags. A list, such as `["a", "b"]`, declares that it holds tags."""

import ast
import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from oarlock_trainer.errors import BadDataError

_SEPARATORS = "|;,"
_SETTINGS = "Set `dataset.multiLabel: true` if an image may have several tags, or `false` if {}."


def as_label(tags: Iterable[object]) -> str:
    return json.dumps(sorted(set(map(str, tags))), ensure_ascii=False)


def read_tags(labels: Sequence[str], is_wanted: bool | None, *, may_hide_tags: bool) -> tuple[list[list[str]], bool]:
    """Each label's tags, and whether to learn them as tags. If not, a label has one, or none if it is missing."""
    declared = [tags for label in labels if (tags := _in_list(label)) is not None]
    if len(declared) < len(labels):
        parts = _split(labels) if is_wanted or (is_wanted is None and may_hide_tags) else []
        if is_wanted:
            return parts, True
        if parts and (doubt := _doubt(labels, parts)):
            raise BadDataError(f"{doubt} {_SETTINGS.format('each label is the name of one class')}")
        return [[label] for label in labels], False
    several = next((tags for tags in declared if len(tags) > 1), None)
    if several and is_wanted is False:
        raise BadDataError(
            f"`dataset.multiLabel` is false, and an image has the labels {several[0]!r} and {several[1]!r}."
            " Remove that setting, or name one column in `dataset.columns.label`."
        )
    if not several and is_wanted is None and not all(declared):
        otherwise = "it has one class, and those with none are to be left out"
        raise BadDataError(f"Some images have one label, and others have none. {_SETTINGS.format(otherwise)}")
    return declared, bool(several or is_wanted)


def _in_list(label: str) -> list[str] | None:
    if label.startswith("["):
        with suppress(ValueError, SyntaxError, RecursionError):
            if isinstance(tags := ast.literal_eval(label), list):
                return list(dict.fromkeys(map(str, tags)))
    return None if label else []


def _split(labels: Sequence[str]) -> list[list[str]]:
    separator = next((mark for mark in _SEPARATORS if any(mark in label for label in labels)), None)
    parts = (re.sub(r"^\[(.*)\]$", r"\1", label).split(separator) for label in labels)
    return [list(dict.fromkeys(filter(None, (tag.strip(" '\"") for tag in tags)))) for tags in parts]


def _doubt(labels: Sequence[str], parts: list[list[str]]) -> str | None:
    """`sea lion` beside `lion` is a name. Tags also occur alone, or in another order, or in many combinations."""
    alone, first = {tags[0] for tags in parts if len(tags) == 1}, dict[frozenset[str], str]()
    joined = [(label, tags) for label, tags in zip(labels, parts, strict=True) if len(tags) > 1]
    for label, tags in joined:
        if (other := first.setdefault(frozenset(tags), label)).split() != label.split():
            return f"The labels {other[:200]!r} and {label[:200]!r} may be the same tags in two orders."
    words = {tag for tags in parts for tag in tags}
    for label, tags in joined:
        if alone.issuperset(tags) or len(words) < len(first) + len(alone) or "|" in label or ";" in label:
            return f"The label {label[:200]!r} may be {len(tags)} tags, or the name of one class."
    return None
