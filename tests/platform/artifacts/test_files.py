import hashlib
import json
import secrets
import shutil
from unittest.mock import patch

import numpy as np
import pytest
from safetensors.numpy import load_file, save

from oarlock.errors import OarlockError
from oarlock.store import layout, open_store
from oarlock.wire.job import MOST_WANTED_FILES
from oarlock_platform.artifacts import datasets
from support.inputs.datasets import write
from support.stage import SPEC, assert_problem, point


@pytest.fixture
def attempt(stage):
    attempt = stage.start()
    for step in (25, 50, 75):
        attempt.save(step)
    return attempt


def put(stage, name, path, content, checksum_of=None):
    query = {"sha256": hashlib.sha256(checksum_of or content).hexdigest()}
    return stage.http.put(f"/datasets/{name}/files/{path}", content=content, params=query)


def test_download_takes_the_latest_the_best_or_a_step(stage, attempt, tmp_path):
    attempt.report(metrics=[point(step, value, "val/accuracy") for step, value in ((50, 0.9), (60, 1.0), (75, 0.8))])
    for which, step in (("latest", 75), ("best", 50), (25, 25)):
        stage.client.download(attempt.job_id, tmp_path, checkpoint=which)
        assert (tmp_path / "model.safetensors").read_text() == f"weights of step {step}"
        assert json.loads((tmp_path / "model.json").read_bytes()) == {"job": attempt.job_id, "step": step, "k": "é"}


def test_only_what_exists_and_a_manifest_names_is_served(stage, attempt):
    for route, detail in (("26", "at step 26"), ("best", "evaluated"), ("25/files/manifest.json", "no file")):
        response = stage.http.get(f"/jobs/{attempt.job_id}/checkpoints/{route}")
        assert detail in assert_problem(response, 404, "NotFound")["detail"]


@pytest.mark.parametrize(("name", "message"), [("model.safetensors", "checksum"), ("manifest.json", "damaged")])
def test_a_damaged_checkpoint_leaves_the_last_download_alone(stage, attempt, tmp_path, name, message):
    stage.client.download(attempt.job_id, tmp_path, checkpoint=50)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    attempt.store.write(layout.checkpoint_file(75, name), b"rot")
    with pytest.raises(OarlockError, match=message):
        stage.client.download(attempt.job_id, tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_weights_saved_between_syncs_are_averaged(stage, tmp_path):
    attempt = stage.start()
    ranks = [{"weight": np.float32([rank, 4]), "batches": np.array(7 + rank)} for rank in (0, 1)]
    attempt.save(5, {f"model-rank-{rank}.safetensors": save(tensors) for rank, tensors in enumerate(ranks)})
    stage.client.download(attempt.job_id, tmp_path)
    merged = load_file(tmp_path / "model.safetensors")
    assert {key: value.tolist() for key, value in merged.items()} == {"weight": [0.5, 4], "batches": 7}


def test_a_local_dataset_is_uploaded_at_submission(stage, tmp_path):
    files = {"train/é 猫/a#1%2F?.png": b"cat", "train/do\ng/empty": b"", "big": secrets.token_bytes(3 * 2**20)}
    for key, content in files.items():
        (tmp_path / key).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / key).write_bytes(content)
    store = open_store(uri := stage.client.push_dataset(tmp_path))
    assert {item.key: store.read(item.key) for item in store.list()} == files
    if uri.startswith("s3://"):  # a platform that keeps its files in a folder reads local datasets where they are
        assert stage.client.submit(SPEC | {"dataset": str(tmp_path)}).spec["dataset"]["uri"] == uri
    (tmp_path / "big").write_bytes(b"changed")
    assert stage.client.push_dataset(tmp_path) != uri


def pushed(stage, folder, files, **options):
    """The dataset's store, and the files that crossed the network."""
    shutil.rmtree(folder, ignore_errors=True)
    with patch.object(datasets, "store_body", wraps=datasets.store_body) as received:
        store = open_store(stage.client.push_dataset(write(folder, files), **options))
    assert {item.key: store.read(item.key) for item in store.list()} == files
    return store, sorted(call.kwargs["what"] for call in received.call_args_list)


def test_a_push_sends_only_new_content_and_leaves_the_earlier_push(stage, tmp_path):
    old = {f"{n}.bin": secrets.token_bytes(8) for n in range(MOST_WANTED_FILES + 1)}
    first, sent = pushed(stage, tmp_path / "data", old)
    assert sent == sorted(old)
    new = old | {"0.bin": secrets.token_bytes(8), "moved/é 1.bin": old["1.bin"]}
    del new["1.bin"]
    assert pushed(stage, tmp_path / "renamed", new)[1] == ["0.bin"]
    assert {item.key: first.read(item.key) for item in first.list()} == old


def test_a_push_copies_nothing_that_is_replaced_removed_or_another_projects(stage, tmp_path):
    files = {name: secrets.token_bytes(8) for name in ("kept", "removed", "replaced")}
    first, _ = pushed(stage, tmp_path / "first", files)
    first.remove(["removed"])
    first.write("replaced", b"8 others")
    assert pushed(stage, tmp_path / "second", files)[1] == ["removed", "replaced"]
    stage.client.team.add_project("other")
    assert pushed(stage, tmp_path / "second", files, project="other")[1] == sorted(files)


def test_an_upload_that_is_damaged_or_leaves_its_folder_is_refused(stage):
    assert "checksum" in assert_problem(put(stage, "refused", "a", b"x", b"y"), 400, "BadRequest")["detail"]
    for path in ("%2E%2E/a", "a//b", "a%00b", "a/"):
        assert_problem(put(stage, "refused", path, b"x"), 400, "BadRequest")
    assert_problem(put(stage, "%2E%2E", "a", b"x"), 422, "BadRequest")
    wanted = {"files": [{"path": "../a", "sha256": "0" * 64}]}
    assert_problem(stage.http.post("/datasets/refused/copies", json=wanted), 400, "BadRequest")
    assert_problem(stage.http.post("/datasets/refused/copies", json={"files": "x" * 2**20}), 413, "TooLarge")
    assert stage.http.get("/datasets/refused").json()["items"] == []
