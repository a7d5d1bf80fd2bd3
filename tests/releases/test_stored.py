"""What a release stored opens, whole: its databases, checkpoints, indexes and job files."""

import json
import sqlite3
from contextlib import closing
from datetime import timedelta

import numpy as np
import pytest
from sqlalchemy import update

from oarlock import load_spec
from oarlock_platform.db.tables import now
from oarlock_platform.db.team_tables import TokenRow
from support.cli import oarlock_up
from support.releases import kinds
from support.releases.interface import is_within
from support.releases.stored import (
    DATABASES,
    FOLDER,
    RELEASES,
    bucket_of,
    empty_database,
    restore_bucket,
    restore_database,
    weights,
)
from support.stage import bearer, staged, staged_in


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request, s3):
    restore_bucket(s3, request.param)
    return request.param


def restored(release, kind, postgres, folder):
    restore_database(url := empty_database(kind, postgres, folder), release / f"{kind}.sql")
    return url, f"{bucket_of(release)}/{kind}", json.loads((release / f"{kind}.json").read_text())


def test_the_first_release_is_kept():
    assert "0.1.0" in [release.name for release in RELEASES]


def test_its_job_file_means_the_same(release):
    expected = json.loads((release / "sqlite.json").read_text())
    stored = expected["answers"][f"/jobs/{expected['job']}"]["spec"]
    now = (spec := load_spec(release / "job.yaml")).model_dump(mode="json")
    now["checkpoint"]["metric"] = spec.checkpoint.metric  # which is stored once a rank has seen the dataset
    assert is_within(stored | {"gracePeriod": "auto"}, now)  # the changelog lists this new default


@pytest.mark.parametrize("kind", DATABASES)
def test_its_database_gives_the_same_answers_and_weights(release, kind, postgres, tmp_path):
    url, storage, expected = restored(release, kind, postgres, tmp_path)
    tomorrow = now() + timedelta(days=1)
    with staged(url, storage) as stage:
        with stage.platform.database.write() as session:  # the token was good for 90 days from the release
            session.execute(update(TokenRow).where(TokenRow.expires_at.is_not(None)).values(expires_at=tomorrow))
        for route, answer in expected["answers"].items():
            today = stage.http.get(route, headers=bearer(expected["token"])).raise_for_status().json()
            assert is_within(answer, today), (route, answer, today)
        assert weights(stage.client, expected["job"], tmp_path) == expected["weights"]


def test_its_suspended_job_goes_on_from_its_checkpoint_and_index(release, postgres, tmp_path):
    url, storage, expected = restored(release, "postgresql", postgres, tmp_path)
    with oarlock_up(tmp_path / "home", "--database-url", url, "--storage", storage) as up:
        assert up.client.prune(yes=True, older_than="0", project="vision").items == []
        assert up.client.usage(since="2020-01-01").total.stored_bytes > 0
        job = kinds.finish(up.client, "images", expected["job"])
        assert job.phase == "Succeeded", up.log(job)
        assert job.attempts[1].first_step == job.attempts[0].last_step
        assert up.log(job).count(", built in ") == 1
        for name, values in weights(up.client, job.id, tmp_path).items():
            np.testing.assert_allclose(values, expected["laterWeights"][name], atol=1e-5)
            assert not np.allclose(values, expected["weights"][name], atol=1e-5)
        scored = up.client.wait(up.client.evaluate(job, checkpoint=job.attempts[0].last_step), timeout_seconds=200)
        assert scored.phase == "Succeeded", scored.message


@pytest.mark.parametrize(
    ("stored", "field", "upgraded"),
    [
        ({"checkpoint": {"metric": "val/mse", "mode": "max"}}, "checkpoint", {"metric": "val/mse", "mode": "min"}),
        ({"checkpoint": {"metric": "val/r", "mode": "max"}}, "checkpoint", {"metric": "val/r", "mode": "max"}),
        ({"command": ["true"], "stallTimeout": "10m"}, "stallTimeout", None),
        ({"command": ["true"], "stallTimeout": "1h"}, "stallTimeout", "1h"),
    ],
)
def test_defaults_that_the_first_release_stored_do_no_harm(tmp_path, stored, field, upgraded):
    restore_database(f"sqlite:///{tmp_path}/oarlock.db", FOLDER / "0.1.0/sqlite.sql")
    with closing(sqlite3.connect(tmp_path / "oarlock.db")) as connection, connection:
        [[spec]] = connection.execute("SELECT spec FROM jobs")
        connection.execute("UPDATE jobs SET spec = ?", [json.dumps(json.loads(spec) | stored)])
    with staged_in(tmp_path) as stage:
        assert [job.spec.get(field) for job in stage.client.jobs()] == [upgraded]
