"""A release's text job, sharded job, script, restore point, sweep, evaluation and download open, whole."""

import json
import shutil

import numpy as np
import pytest

from support.cli import Cli, oarlock_up
from support.releases import kinds
from support.releases.interface import is_within
from support.releases.stored import RELEASES, bucket_of, restore_bucket, restore_database
from support.stage import staged

KEPT = [release for release in RELEASES if release.name != "0.1.0"]  # which had only one kind of checkpoint
pytestmark = pytest.mark.parametrize("release", KEPT, ids=lambda folder: folder.name)


@pytest.fixture
def expected(release):
    return json.loads((release / "kinds.json").read_text())


@pytest.fixture
def places(release, s3, postgres):
    restore_bucket(s3, release)
    restore_database(url := postgres.new_database(), release / "kinds.sql")
    return url, f"{bucket_of(release)}/kinds"


def test_they_give_the_same_answers_and_downloads(places, expected, tmp_path):
    with staged(*places) as stage:
        for route, answer in expected["answers"].items():
            today = stage.http.get(route).raise_for_status().json()
            assert is_within(answer, today), (route, answer, today)
        for kind, files in expected["downloads"].items():
            assert kinds.downloaded(stage.client, kind, expected["ids"][kind], tmp_path / kind) == files


@pytest.mark.slow
def test_each_resumes_and_ends_as_it_would_have(places, expected, tmp_path):
    with oarlock_up(tmp_path / "home", "--database-url", places[0], "--storage", places[1]) as up:
        for kind, its_id in expected["ids"].items():
            assert kinds.finish(up.client, kind, its_id).phase == "Succeeded", kind
            found, wanted = kinds.downloaded(up.client, kind, its_id, tmp_path / kind), expected["laterDownloads"][kind]
            assert found.keys() == wanted.keys()
            if kind == "script":
                assert found == wanted
            else:
                for name, values in found.items():
                    np.testing.assert_allclose(values, wanted[name], atol=1e-4, err_msg=f"{kind}: {name}")
        text, sharded, crashed = (up.client.job(expected["ids"][kind]) for kind in ("text", "sharded", "crashed"))
        for job in (text, sharded):
            assert job.attempts[1].first_step == job.attempts[0].last_step
        assert crashed.attempts[1].first_step > 0


@pytest.mark.slow
def test_a_download_predicts_the_same(release, expected, tmp_path):
    shutil.unpack_archive(release / "download.zip", tmp_path / "model")
    assert kinds.predicted(Cli({}), tmp_path / "model", tmp_path) == pytest.approx(expected["prediction"], abs=1e-5)
