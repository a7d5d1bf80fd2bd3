import io
import json
from hashlib import sha256
from zipfile import BadZipFile, ZipFile

import httpx
import numpy as np
import pytest
from safetensors.numpy import load, save

from oarlock.store import layout, open_store
from oarlock.store.base import CHUNK_BYTES
from oarlock_platform.artifacts import archives
from support.stage import assert_problem


def archive(attempt):
    return ZipFile(io.BytesIO(attempt.stage.http.get(f"/jobs/{attempt.job_id}/checkpoints/latest/archive").content))


def test_weights_that_were_saved_between_syncs_come_as_their_mean(stage):
    attempt = stage.start()
    attempt.save(10, {f"model-{rank}.safetensors": save({"w": np.full(3, rank, np.float32)}) for rank in (1, 2)})
    files = archive(attempt)
    assert load(files.read("model.safetensors"))["w"].tolist() == [1.5] * 3
    assert json.loads(files.read("model.json")) == {"job": attempt.job_id, "step": 10, "k": "é"}


def test_damage_that_is_found_too_late_breaks_the_download_off_and_leaves_one_event(stage, monkeypatch):
    monkeypatch.setattr(archives, "_VERIFYING_SECONDS", -1)
    (attempt := stage.start()).save(10, {"model.safetensors": bytes(CHUNK_BYTES + 1)})
    attempt.store.write(layout.checkpoint_file(10, "model.safetensors"), b"rubbish")
    for _ in range(2):
        with pytest.raises(httpx.RemoteProtocolError):
            archive(attempt)
    [event] = [event for event in stage.client.events(attempt.job_id) if event.reason == "DamagedCheckpoint"]
    assert "Checkpoint 10 is damaged" in event.message


def test_damaged_code_is_refused_before_the_first_byte(stage):
    digest = sha256(b"code").hexdigest()
    (attempt := stage.start()).save(10, description={"code": f"sha256:{digest}"})
    project = open_store(attempt.plan["storage"].rpartition("/jobs/")[0])
    project.write(layout.code(digest), b"code")
    assert archive(attempt).read("model-code.tar.gz") == b"code"
    project.write(layout.code(digest), b"rubbish")
    response = stage.http.get(f"/jobs/{attempt.job_id}/checkpoints/latest/archive")
    assert_problem(response, 409, "Conflict")
    assert "does not match its checksum" in response.text


@pytest.mark.parametrize("damaged", ["last.pt", "next.txt"])
def test_what_arrived_of_a_broken_download_is_no_zip_file(stage, monkeypatch, damaged):
    """curl keeps it, and a proxy may hide the break. What `torch.save` writes ends as a zip file does."""
    monkeypatch.setattr(archives, "_VERIFYING_SECONDS", -1)
    with ZipFile(saved := io.BytesIO(), "w") as inner:
        inner.writestr("data.pkl", bytes(2 * CHUNK_BYTES - 114))
    contents = {"last.pt": saved.getvalue(), "next.txt": b"text"}
    attempt = stage.start()
    attempt.save(10, {f"output/{name}": content for name, content in contents.items()}, holds="output")
    attempt.store.write(layout.checkpoint_file(10, f"output/{damaged}"), b"?" + contents[damaged][1:])
    arrived, route = io.BytesIO(), f"/jobs/{attempt.job_id}/checkpoints/latest/archive"
    with stage.http.stream("GET", route) as response, pytest.raises(httpx.RemoteProtocolError):
        arrived.writelines(response.iter_bytes())
    assert arrived.tell() > CHUNK_BYTES
    with pytest.raises(BadZipFile):
        ZipFile(arrived)
