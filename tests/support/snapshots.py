"""Snapshots of a script's output, stored as a pod stores them, for a staged attempt."""

import hashlib
import os
from typing import NamedTuple

from oarlock.checkpoints.script_files import Name
from oarlock.store import layout, open_store
from oarlock.wire.manifest import CheckpointFile, Manifest
from oarlock.wire.report import SavedCheckpoint
from support.stage import now

SCRIPT = {"command": ["python", "train.py"], "model": None, "dataset": None}
MODIFIED = 1_700_000_000


class Special(NamedTuple):
    kind: str
    text: str = ""


def link(target):
    return Special("link", target)


def publish(attempt, number, files, *, after=None, is_reported=True, **fields):
    """Contents that the manifest `after` lists are shared with it. A path starts with `output/` or `code/`."""
    store = open_store(layout.job_uri(attempt.plan["storage"]))
    keys, entries = {file.sha256: file.stored for file in after.files} if after else {}, []
    for name, item in files.items():
        kind, text = item if isinstance(item, Special) else ("file", item)
        checksum = hashlib.sha256(content := os.fsencode(text)).hexdigest()
        if content and checksum not in keys:
            keys[checksum] = layout.content(attempt.plan["number"], number, checksum)
            store.write(keys[checksum], content)
        names = (name if isinstance(name, Name) else Name(name)).in_manifest()
        facts = {"size": len(content), "sha256": checksum, "stored": keys.get(checksum), "modified": MODIFIED}
        entries.append(CheckpointFile(holds="output", kind=kind, **names, **facts))
    fields |= {"ranks": 1, "order_version": 0, "files": entries, "description": {}}
    manifest = Manifest(step=number, total_steps=0, time=now(), **fields)
    attempt.store.write(layout.manifest(number), manifest.sealed())
    if is_reported:
        attempt.report(checkpoints=[SavedCheckpoint.of(manifest)])
    return manifest


def tree(folder):
    """Each file's text, and each link's target."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: link(str(path.readlink())) if path.is_symlink() else path.read_text()
        for name, path in paths.items()
        if path.is_symlink() or path.is_file()
    }
