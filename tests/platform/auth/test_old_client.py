"""The client of 0.1.0 is refused, and people's own programs are not."""

import gzip
from hashlib import sha256

import pytest

from support.stage import SPEC

OLD_SPEC = SPEC | {
    "checkpoint": {"every": "10m", "keepLast": None, "keepBest": None, "metric": "val/mse", "mode": "max"},
    "microBatchSize": None,
    "labelSmoothing": 0.0,
    "stallTimeout": "10m",
    "gracePeriod": "2m",
    "tolerations": [],
}
KEY, NAMED = {"Idempotency-Key": "once"}, {"User-Agent": "nightly/1"}
OLD_CODE = bytes.fromhex("1f8b08000000000000ff") + gzip.compress(b"id_rsa")[10:]


def put(stage, archive, headers=None):
    return stage.http.put(f"/code/{sha256(archive).hexdigest()}", content=archive, headers=headers)


def test_its_job_is_refused(stage):
    problem = stage.http.post("/jobs", json=OLD_SPEC, headers=KEY).json()
    assert (problem["status"], problem["code"], "0.1.0" in problem["detail"]) == (400, "OldClient", True)
    assert list(stage.client.jobs()) == []


@pytest.mark.parametrize(("spec", "headers"), [(SPEC, KEY), (OLD_SPEC, {}), (OLD_SPEC, KEY | NAMED)])
def test_a_job_from_another_program_is_taken(stage, spec, headers):
    assert stage.http.post("/jobs", json=spec, headers=headers).status_code == 201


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
