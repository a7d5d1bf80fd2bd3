"""What a snapshot takes of one pod's changes, and what it leaves for later so that no save waits for it."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from oarlock_trainer.pod.command.changes import file_kinds
from oarlock_trainer.pod.command.changes.scanning import Stamp

_BULK_BYTES, _BULK_FILES = 32 * 2**20, 500


class Selection(NamedTuple):
    exact: dict[str, Stamp | None]
    """The consistent set. A file must still have its stamp once it is read, and None is one that was removed."""
    loose: frozenset[str]
    """Taken as they are by then, if they are whole."""
    bulk: dict[str, Stamp]
    """Consistent with the rest, and too much for a save to wait for. All of it is taken, or none."""


def is_large(stamps: Iterable[Stamp]) -> bool:
    sizes = [stamp.size for stamp in stamps]
    return len(sizes) > _BULK_FILES or sum(sizes) > _BULK_BYTES


def place_of(path: str) -> str:
    """The file or folder at the top of one of the script's folders."""
    return "/".join(path.split("/", 2)[:2])


def stream_of(path: str) -> str:
    """The same for files that come as a series: those in one place, or those at the top that have one suffix."""
    root, name, *inside = path.split("/", 2)
    return f"{root}/{file_kinds.without_numbers(name)}/" if inside else f"{root}/*{posixpath.splitext(name)[1]}"


def find_bulk(
    fresh: Mapping[str, Stamp], others: Collection[str], bursts: Mapping[str, int], *, saves: Collection[str]
) -> dict[str, Stamp]:
    """Among new files that look like no save. `others` changed too, `saves` among them.

    `bursts` tells which changed together. What came with the last change may belong to it, and is bulk only if it lies
    apart: in a folder that began to fill earlier, or anywhere but beside a save that is known for one.
    """
    last = max((bursts[path] for path in others), default=None)
    together = {
        path for path in fresh if bursts[path] == last and not (file_kinds.is_data(path) or file_kinds.is_archive(path))
    }
    earlier_places = {place_of(path) for path in fresh.keys() - together}
    save_places = set(map(place_of, saves))

    def lies_apart(path: str) -> bool:
        if (place := place_of(path)) in earlier_places:
            return not is_large([fresh[path]])
        return bool(saves) and place != path and place not in save_places and not is_large([fresh[path]])

    streams: dict[str, dict[str, Stamp]] = defaultdict(dict)
    for path, stamp in fresh.items():
        if path not in together or lies_apart(path):
            streams["data" if file_kinds.is_data(path) else stream_of(path)][path] = stamp
    return {path: stamp for files in streams.values() if is_large(files.values()) for path, stamp in files.items()}
