"""The client of 0.1.0 is refused, and people's own programs are not."""

import gzip
from hashlib import sha256

import pytest

from support.stage import SPEC

OLD_DEFAULTS = {"maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "2m", "timeout": None, "suspend": False}
OLD_DEFAULTS |= {"nodeSelector": {}, "tolerations": []}
OLD_SPEC = SPEC | OLD_DEFAULTS | {"checkpoint": {"metric": "val/mse", "mode": "max"}}
OLD_SCRIPT = OLD_DEFAULTS | {"command": ["python", "train.py"], "image": "team/trainer:1"}
KEY, NAMED = {"Idempotency-Key": "once"}, {"User-Agent": "nightly/1"}
OLD_CODE = bytes.fromhex("1f8b08000000000000ff") + gzip.compress(b"id_rsa")[10:]


def put(stage, archive, headers=None):
    return stage.http.put(f"/code/{sha256(archive).hexdigest()}", content=archive, headers=headers)


@pytest.mark.parametrize("spec", [OLD_SPEC, OLD_SCRIPT])
def test_its_job_is_refused(stage, spec):
    problem = stage.http.post("/jobs", json=spec, headers=KEY).json()
    assert (problem["status"], problem["code"], "0.1.0" in problem["detail"]) == (400, "OldClient", True)
    assert list(stage.client.jobs()) == []


@pytest.mark.parametrize(("spec", "headers"), [(SPEC, KEY), (OLD_SPEC, {}), (OLD_SPEC, KEY | NAMED)])
def test_a_job_from_another_program_is_taken(stage, spec, headers):
    assert stage.http.post("/jobs", json=spec, headers=headers).status_code == 201


@pytest.mark.parametrize("spec", [SPEC, {"command": ["python", "train.py"]}])
def test_a_program_may_send_a_stored_spec_again(stage, spec):
    stored = stage.client.submit(spec | {"stallTimeout": "10m"}).spec
    assert stage.http.post("/jobs", json=stored, headers=KEY).status_code == 201


def test_its_code_is_not_stored(stage):
    assert put(stage, OLD_CODE).json()["code"] == "OldClient"
    assert stage.http.get(f"/code/{sha256(OLD_CODE).hexdigest()}").status_code == 404


@pytest.mark.parametrize(
    ("archive", "headers"),
    [(gzip.compress(b"a"), None), (gzip.compress(b"a", mtime=0), None), (OLD_CODE, NAMED)],
    ids=["stamped", "reproducible", "named"],
)
def test_code_from_another_program_is_taken(stage, archive, headers):
    assert put(stage, archive, headers).status_code == 204
