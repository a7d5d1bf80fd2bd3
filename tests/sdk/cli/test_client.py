import pytest

import oarlock
from support.stage import SPEC


def test_every_public_name_is_there():
    assert set(oarlock.__all__) <= set(dir(oarlock))
    assert all(getattr(oarlock, name) for name in oarlock.__all__)


def test_a_job_stands_for_its_id_and_an_empty_name_for_nothing(stage):
    job = stage.client.submit(SPEC)
    with pytest.raises(oarlock.ApiError, match="no job"):
        stage.client.cancel("")
    stage.client.cancel(job)
    assert stage.client.job(job).phase == oarlock.Phase.CANCELLED


def test_a_path_is_no_spec(stage):
    with pytest.raises(oarlock.UsageError, match="load_spec"):
        stage.client.submit("job.yaml")
