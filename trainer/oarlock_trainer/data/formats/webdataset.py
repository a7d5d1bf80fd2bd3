"""Tar members that share a stem are one sample: `x.jpg` with its label in `x.cls`, `x.json` or `x.txt`."""

import json
from collections.abc import Iterator
from itertools import groupby

from oarlock._internal.formatting import plural
from oarlock.spec.fields.dataset import Columns, Dataset
from oarlock_trainer.data.index.draft import Draft
from oarlock_trainer.data.index.splits import Splitter
from oarlock_trainer.data.index.tags import written
from oarlock_trainer.data.label_lists.columns import LABEL_COLUMNS
from oarlock_trainer.data.storage.archives import ARCHIVE
from oarlock_trainer.data.storage.tree import SAMPLE_SUFFIXES, Tree

_LONGEST_LABEL = 200


def read(tree: Tree, spec: Dataset) -> Draft | None:
    if not tree.entries.texts.blob:
        return None
    draft, splitter, unlabelled = Draft("webdataset"), Splitter.of(spec), 0
    for stem, members in _samples(tree):
        wanted = f".{spec.columns.image.lower()}" if spec.columns.image else SAMPLE_SUFFIXES
        image = next((entry for suffix, entry in members.items() if f".{suffix}".endswith(wanted)), None)
        if image is None:
            continue
        if label := _label(tree, members, spec.columns):
            draft.add(splitter(_shard_of(stem)), image, label)
        else:
            unlabelled += 1
    if unlabelled:
        draft.notes.append(f"{plural(unlabelled, 'image')} with no label: not used.")
    return draft if len(draft) > unlabelled else None


def _samples(tree: Tree) -> Iterator[tuple[str, dict[str, int]]]:
    def parts() -> Iterator[tuple[str, str, int]]:
        for entry, name in enumerate(tree.entries.names):
            if tree.entries.files[entry] != entry:
                folder, _, base = name.rpartition("/")
                stem, _, suffix = base.partition(".")
                yield f"{folder}/{stem}", suffix.lower(), entry

    for stem, members in groupby(parts(), key=lambda part: part[0]):
        yield stem, {suffix: entry for _, suffix, entry in members}


def _shard_of(stem: str) -> str:
    parts = stem.split("/")
    last = max((depth for depth, part in enumerate(parts[:-1]) if ARCHIVE.search(part)), default=0)
    return "/".join(parts[: last + 1])


def _label(tree: Tree, members: dict[str, int], columns: Columns) -> str | None:
    def text(suffix: str) -> str:
        return tree.entries.texts[members[suffix]].strip("\ufeff \t\r\n") if suffix in members else ""

    plain = (columns.label.lower(),) if columns.label else ("cls", "label")
    if label := next(filter(None, map(text, plain)), None):
        return label
    try:
        fields = json.loads(text("json"))
        value = next(fields[key] for key in ((columns.label,) if columns.label else LABEL_COLUMNS) if key in fields)
        return written(value)
    except (ValueError, TypeError, StopIteration, RecursionError):
        word = "" if columns.label else text("txt")
        return word if len(word) <= _LONGEST_LABEL and len(word.split()) == 1 else None  # not a caption
