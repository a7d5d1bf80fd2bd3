"""What a newer release has stored is refused as such."""

import json
from datetime import UTC, datetime

import pytest

from oarlock.store import open_store
from oarlock.wire.manifest import MANIFEST_VERSION, Manifest, checksum_of
from oarlock.wire.plan import ResumePoint
from oarlock_trainer.api import Predictor
from oarlock_trainer.checkpoint.manifests import NotWholeError, read_manifest
from oarlock_trainer.errors import NewerFormatError
from oarlock_trainer.pod.command.snapshots.restoring import Restoration

UNKNOWN_FILE = {"name": "a", "holds": "something new", "size": 0, "sha256": ""}


def write_manifest(folder, changes, *, is_sealed=True):
    manifest = Manifest(
        step=3, total_steps=9, time=datetime.now(UTC), ranks=1, order_version=1, files=[], description={}
    )
    document = json.loads(manifest.sealed()) | changes
    seal = {"checksum": checksum_of(document)} if is_sealed else {}
    (folder / "manifest.json").write_text(json.dumps(document | seal))
    return open_store(str(folder))


@pytest.mark.parametrize(
    "changes", [{"version": MANIFEST_VERSION + 1, "files": None}, {"orderVersion": 2}, {"files": [UNKNOWN_FILE]}]
)
def test_a_newer_checkpoint_or_snapshot_is_not_called_damaged(tmp_path, changes):
    (folder := tmp_path / "attempt-1/checkpoints/step-3").mkdir(parents=True)
    store = write_manifest(folder, changes)
    with pytest.raises(NewerFormatError, match="from a newer Oarlock") as refusal:
        read_manifest(store, 3)
    assert refusal.value.reason == "BadSpec"
    with pytest.raises(NewerFormatError):
        Restoration(ResumePoint(attempt=1, step=3, uri=str(folder)), 0, tmp_path)


def test_a_field_may_be_added_but_an_altered_manifest_is_damaged(tmp_path):
    assert read_manifest(write_manifest(tmp_path, {"added": 1}), 3).total_steps == 9
    with pytest.raises(NotWholeError, match="altered"):
        read_manifest(write_manifest(tmp_path, {"files": [UNKNOWN_FILE]}, is_sealed=False), 3)


def test_a_newer_download_is_refused(tmp_path):
    (tmp_path / "model.json").write_text('{"formatVersion": 3}')
    with pytest.raises(NewerFormatError, match="from a newer Oarlock"):
        Predictor(tmp_path)
