from concurrent.futures import ThreadPoolExecutor

import pytest

from oarlock.errors import SpecError
from support.stage import SPEC, assert_problem


def post(stage, key, **fields):
    return stage.http.post("/jobs", json=SPEC | fields, headers={"Idempotency-Key": key})


def test_a_job_is_queued_with_its_defaults_filled_in(stage):
    response = stage.http.post("/jobs", json=SPEC)
    job = response.json()
    assert response.status_code == 201
    assert (job["name"], job["phase"], job["reason"], job["step"]) == ("mlp-digits", "Queued", "Submitted", 0)
    assert (job["spec"]["syncInterval"], job["spec"]["epochs"], job["spec"]["gpus"]) == (1, 10, None)
    assert stage.http.get(stage.url + response.headers["location"]).json()["id"] == job["id"]


@pytest.mark.parametrize(
    ("change", "field", "rule", "suggestion"),
    [
        ({"batchsize": 8}, "batchsize", "not a known field", "batchSize"),
        ({"syncInterval": 0}, "syncInterval", "a whole number from 1, or auto", "10 or auto"),
        ({"gpus": 4, "nodes": 3}, "nodes", "must divide", "1, 2, 4"),
        ({"model": "convnat"}, "model.name", "no model", "convnet"),
        ({"dataset": "/home/me/data"}, "dataset.uri", "local path", "s3://"),
    ],
)
def test_a_wrong_spec_is_refused_with_field_rule_and_suggestion(stage, change, field, rule, suggestion):
    [error] = assert_problem(stage.http.post("/jobs", json=SPEC | change), 422, "BadSpec")["errors"]
    assert error["field"] == field
    assert rule in error["rule"]
    assert suggestion in error["suggestion"]
    assert list(stage.client.jobs()) == []


def test_the_client_names_every_mistake(stage):
    with pytest.raises(SpecError) as caught:
        stage.client.submit({"gpus": -1})
    assert {problem.field for problem in caught.value.problems} == {"model", "dataset", "gpus"}


def test_a_key_makes_one_job(stage):
    first = post(stage, "a").json()["id"]
    assert post(stage, "a").json()["id"] == post(stage, "a", epochs=10).json()["id"] == first
    assert first in assert_problem(post(stage, "a", epochs=3), 409, "Conflict")["detail"]
    assert post(stage, "b").json()["id"] != first
    assert len(stage.client.events(first)) == 1


def test_a_key_makes_one_job_when_the_requests_race(stage):
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: post(stage, "race").raise_for_status().json()["id"], range(16)))
    assert list(set(answers)) == [job.id for job in stage.client.jobs()]


def test_a_deleted_job_frees_its_key(stage):
    first = post(stage, "a").json()["id"]
    stage.client.delete(stage.client.cancel(first).id)
    assert post(stage, "a").json()["id"] != first


def test_paging_is_newest_first_and_not_upset_by_new_jobs(stage):
    ids = [stage.submit() for _ in range(4)][::-1]
    first = stage.http.get("/jobs", params={"limit": 2}).json()
    stage.submit()
    second = stage.http.get("/jobs", params={"limit": 2, "cursor": first["next"]}).json()
    assert [job["id"] for job in first["items"] + second["items"]] == ids
    assert second["next"] is None


def test_jobs_are_found_by_name_and_phase(stage):
    older, newer, other = (stage.submit(name=name) for name in ("twin", "twin", "bcdfghjkmn"))
    stage.client.cancel(older)
    assert [job.id for job in stage.client.jobs(name="twin")] == [newer, older]
    assert [job.id for job in stage.client.jobs(phase="Cancelled")] == [older]
    assert stage.client.job("bcdfghjkmn").id == other  # a name may look like an id
