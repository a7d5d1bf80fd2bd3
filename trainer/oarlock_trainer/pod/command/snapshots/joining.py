"""Joins all pods' folders into one list of files."""

import posixpath
import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from oarlock.checkpoints.script_files import Name, ancestors
from oarlock.wire.manifest import CheckpointFile
from oarlock_trainer.pod.command.snapshots.contents import Entry

Item = TypeVar("Item")
Files = dict[Name, Entry]
Written = dict[str, Entry | None]
"""By one pod, since it was restored. None is a path that it removed."""

REPLACED_CODE = "replacedCode"
"""In a snapshot's description: the checksums of the code's files that the script wrote over."""
_TRAINER_FOLDER = re.compile(r"(.*/)?checkpoint-(\d+)")


def overlay(below: Mapping[str, Item], above: Mapping[str, Item], is_folder: Callable[[Item], bool]) -> dict[str, Item]:
    """Without what is below where one has a file and the other a folder."""
    folders = {folder for path in above for folder in ancestors(path)}
    leaves = {path for path, item in above.items() if not is_folder(item)}
    kept = {path: item for path, item in below.items() if path not in folders and leaves.isdisjoint(ancestors(path))}
    return kept | dict(above)


def join(restored: Files, written: Mapping[int, Written]) -> Files:
    """What a pod wrote replaces what it was given. Where pods differ, all but the lowest keep their own version."""
    given, fresh, own = dict(restored), dict[str, Entry](), Files()
    for pod, changes in sorted(written.items()):
        theirs = {}
        for path, entry in changes.items():
            is_own = Name(path, pod) in restored
            given.pop(Name(path, pod if is_own else None), None)
            if entry and is_own:
                own[Name(path, pod)] = entry
            elif entry:
                theirs[path] = entry
        fresh = overlay(theirs, fresh, _is_folder) if fresh else theirs
        own |= {Name(path, pod): entry for path, entry in theirs.items() if not is_same(entry, fresh.get(path))}
    shared = overlay({name.path: entry for name, entry in given.items() if name.pod is None}, fresh, _is_folder)
    own = {name: entry for name, entry in given.items() if name.pod is not None} | own
    own = {name: entry for name, entry in own.items() if not is_same(entry, shared.get(name.path))}
    files = {Name(path): entry for path, entry in shared.items()} | own
    filled = {folder for name in files for folder in ancestors(name.path)}
    listed = [(name, entry) for name, entry in files.items() if not (_is_folder(entry) and name.path in filled)]
    return dict(sorted(listed, key=lambda file: (file[0].pod or 0, file[0].path)))


def unfinished_save(files: Files, before: Files) -> str | None:
    """Two common layouts end with a known file, so that even a first save is not taken in a long pause."""
    paths = {name.path for name in files}
    fresh = {posixpath.dirname(name.path): name.path for name in files if not is_same(files[name], before.get(name))}
    numbered = [match for path in paths if (match := _TRAINER_FOLDER.fullmatch(posixpath.dirname(path)))]
    touched = [match for match in numbered if match[0] in fresh]
    is_trainer = any(path.endswith("/training_args.bin") for path in paths)
    newest = max(touched, key=lambda match: int(match[2]))[0] if touched and is_trainer else None
    expected = [f"{newest}/trainer_state.json"] if newest else []
    expected += [posixpath.join(folder, ".metadata") for folder, path in fresh.items() if path.endswith(".distcp")]
    return next((path for path in expected if path not in paths), None)


def as_entry(file: CheckpointFile, key: str | None) -> Entry:
    return Entry(file.kind, file.size, file.sha256, file.modified or 0.0, key)


def as_listed(name: Name, entry: Entry) -> CheckpointFile:
    fields = {"kind": entry.kind, "size": entry.size, "sha256": entry.sha256, "modified": entry.modified}
    return CheckpointFile.model_validate(name.in_manifest() | fields | {"holds": "output", "stored": entry.key})


def _is_folder(entry: Entry) -> bool:
    return entry.kind == "folder"


def is_same(entry: Entry, other: Entry | None) -> bool:
    return other is not None and (entry.kind, entry.sha256) == (other.kind, other.sha256)
