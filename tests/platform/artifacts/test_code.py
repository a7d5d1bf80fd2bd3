"""A job's code and spec on the platform: what viewers can read, what a purge removes, and what a resume runs."""

import pytest
from sqlalchemy import update

from oarlock.errors import ApiError
from oarlock_platform.db.tables import JobRow
from support.inputs.datasets import write
from support.stage import SPEC, assert_problem

OWN_TASK = {"task": "net:Task"}
SECRET = "9f3c" * 10


def submit(stage, folder, text, **fields):
    return stage.client.submit(OWN_TASK | {"code": str(write(folder, {"net.py": text}))} | fields)


def is_stored(stage, job):
    return stage.http.get(f"/code/{job.spec['code'].removeprefix('sha256:')}").status_code == 200


def test_the_api_itself_refuses_a_token_on_submission_and_on_a_resume(stage):
    job_id, env = stage.submit(suspend=True), {"env": {"HF_TOKEN": SECRET}}
    for answer in (stage.http.post("/jobs", json=SPEC | env), stage.http.post(f"/jobs/{job_id}/resume", json=env)):
        assert [error["field"] for error in assert_problem(answer, 422, "BadSpec")["errors"]] == ["env.HF_TOKEN"]
        assert SECRET not in answer.text
    assert [job.phase for job in stage.client.jobs()] == ["Suspended"]


def test_a_token_that_an_earlier_release_stored_is_hidden_and_still_reaches_the_job(stage):
    job = stage.client.job(stage.submit(suspend=True))
    with stage.platform.database.write() as session:
        session.execute(update(JobRow).values(spec=job.spec | {"env": {"HF_TOKEN": SECRET}}))
    assert stage.client.job(job.id).spec["env"] == {"HF_TOKEN": "***"}
    stage.observe()
    assert stage.admitted(stage.client.resume(job.id).id).plan["spec"]["env"] == {"HF_TOKEN": SECRET}


def test_a_purge_removes_every_version_of_the_code_that_no_other_job_uses(stage, tmp_path):
    stage.observe()
    first, twin = submit(stage, tmp_path, "broken"), submit(stage, tmp_path, "broken", suspend=True)
    stage.admitted(first.id).fail("BadCode")
    second = stage.client.resume(first.id, {"code": str(write(tmp_path, {"net.py": "still broken"}))})
    stage.admitted(first.id).fail("BadCode")
    third = stage.client.resume(first.id, {"code": str(write(tmp_path, {"net.py": "fixed"}))})
    stage.admitted(first.id).succeed()
    stage.client.delete(first.id, purge=True)
    assert [is_stored(stage, job) for job in (twin, second, third)] == [True, False, False]
    stage.client.delete(twin.id, purge=True)
    assert not is_stored(stage, twin)


def test_a_plain_delete_leaves_the_code(stage, tmp_path):
    assert is_stored(stage, stage.client.delete(submit(stage, tmp_path, "kept", suspend=True).id))


@pytest.mark.parametrize("changes", [{}, {"epochs": 3}])
def test_after_bad_code_the_old_code_runs_again_only_on_request(stage, tmp_path, changes):
    stage.observe()
    job = stage.admitted(submit(stage, tmp_path, "broken").id).fail("BadCode")
    assert f"`oarlock resume {job.id} --set code=.`" in job.advice
    with pytest.raises(ApiError, match=f"--set code={job.spec['code']}") as caught:
        stage.client.resume(job.id, changes)
    assert (caught.value.status, stage.client.job(job.id).phase) == (409, "Failed")
    assert stage.client.resume(job.id, changes | {"code": job.spec["code"]}).phase == "Queued"
