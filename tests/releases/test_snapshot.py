"""A script's snapshot as 0.1.0 stored it, with its files beside the manifest."""

import json
import shutil

from oarlock.wire.plan import ResumePoint
from support.inputs.datasets import write
from support.trainer.playback import Playback

MANIFEST = {
    "version": 1,
    "step": 1,
    "totalSteps": 0,
    "time": "2026-12-29T17:03:30.043520Z",
    "ranks": 1,
    "sync": {},
    "orderVersion": 0,
    "isFinite": True,
    "evaluation": None,
    "unreadable": {},
    "files": [
        {
            "name": "output/a/model.pt",
            "holds": "output",
            "rank": None,
            "size": 3,
            "sha256": "cba06b5736faf67e54b07b561eae94395e774c517a7d910a54369e1263ccfbd4",
            "modified": 1798563804.5872676,
        },
        {
            "name": "output/empty",
            "holds": "output",
            "rank": None,
            "size": 0,
            "sha256": "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
            "modified": 1798563804.5872676,
        },
    ],
    "description": {},
    "checksum": "800ccf0be239a80c15672bde5ca22faf33714c7a6ccfd1e2a07d058c39fd533c",
}


def test_it_is_restored_and_the_next_snapshot_does_not_depend_on_it(tmp_path, monkeypatch):
    files = {"manifest.json": json.dumps(MANIFEST), "output/a/model.pt": "old", "output/empty": ""}
    stored = write(tmp_path / "job/attempt-1/checkpoints/step-000000001", files)

    def script(run):
        shutil.rmtree(stored)
        run.write("found", (run.working.parent / "output/a/model.pt").read_text())
        yield 10

    (snapshot,) = Playback(tmp_path, monkeypatch, [ResumePoint(attempt=1, step=1, uri=str(stored))]).play(script)
    assert snapshot.files == {"a/model.pt": b"old", "empty": b"", "found": b"old"}
