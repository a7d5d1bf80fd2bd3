"""What is fetched while a pod imports torch, with a real S3 server."""

import os
import sys

import psutil
import pytest

from oarlock.store import open_store
from oarlock_trainer.data.indexing import Indexer
from oarlock_trainer.errors import BadDataError
from oarlock_trainer.gpu_check.jobs import read_run, start_pod, write_dataset
from oarlock_trainer.pod.warm.head_start import fetching_index, is_worth_it
from oarlock_trainer.pod.workspace import Workspace
from support.trainer.ranks import pod_setup
from support.waiting import wait_for

SLOW_IMPORTS = """
import glob, sys, time
while "training.warm" in str(sys.orig_argv) and not glob.glob({index!r}):
    time.sleep(0.05)
"""


@pytest.fixture
def setup(tmp_path, bucket):
    open_store(f"{bucket}/data").upload("patterns.npz", write_dataset(tmp_path, samples=64, side=8))
    setup = pod_setup(tmp_path, {"dataset": f"{bucket}/data", "steps": 2, "batchSize": 16})
    setup.plan.index_storage = f"{bucket}/indexes"
    return setup


def indexer(setup, scratch):
    return Indexer(setup.plan.index_storage, scratch, lambda _: None)


def workspace(setup, folder):
    (file := folder / "setup.json").write_text(setup.model_dump_json())
    return Workspace(sys.executable, folder, os.environ | {"OARLOCK_SETUP_FILE": str(file)})


def test_a_listing_made_ahead_is_used_once_and_only_for_the_same_dataset(tmp_path, setup):
    dataset, own = setup.plan.spec.dataset, indexer(setup, tmp_path)
    fingerprint = indexer(setup, tmp_path / "earlier").find_or_build(dataset).fingerprint
    own.list_ahead(dataset)
    with pytest.raises(BadDataError, match="empty"):
        own.find_or_build(dataset.model_copy(update={"uri": f"{dataset.uri}/other"}))
    own.list_ahead(dataset)
    open_store(dataset.uri).remove(["patterns.npz"])
    assert own.find_or_build(dataset).fingerprint == fingerprint
    with pytest.raises(BadDataError, match="empty"):
        own.find_or_build(dataset)


def test_one_that_hangs_is_cut_off(tmp_path, setup):
    (tmp_path / "sitecustomize.py").write_text("import signal; signal.pause()")
    (place := workspace(setup, tmp_path)).variables["PYTHONPATH"] = str(tmp_path)
    before = set(psutil.Process().children())
    with fetching_index(place, tmp_path):
        [child] = set(psutil.Process().children()) - before
    assert not child.is_running()


@pytest.mark.full
def test_a_pod_has_the_index_before_its_imports_end_and_so_has_one_that_replaces_it(tmp_path, setup):
    fingerprint = indexer(setup, tmp_path / "earlier").find_or_build(setup.plan.spec.dataset).fingerprint
    index = f"index-{fingerprint}/index.json"
    (tmp_path / "sitecustomize.py").write_text(SLOW_IMPORTS.format(index=f"{tmp_path}/work-0/{index}"))
    setup.plan.spec.env["PYTHONPATH"] = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    assert (is_worth_it(setup.plan, 0), is_worth_it(setup.plan, 1)) == (True, False)
    with start_pod(tmp_path, setup) as pod:
        try:
            assert pod.wait(200) == 0
        finally:
            pod.kill()
    [pin] = [report.pin for report in read_run(tmp_path).reports if report.pin]
    setup.plan.pin = pin
    assert (pin.fingerprint, is_worth_it(setup.plan, 1)) == (fingerprint, True)
    with fetching_index(workspace(setup, tmp_path), tmp_path / "new"):
        wait_for((tmp_path / "new" / index).exists, seconds=200)
