from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import update

from oarlock.store import layout
from oarlock.wire.dataset import DatasetPin
from oarlock_platform.db.tables import JobRow
from support.stage import assert_problem, bearer, line, point, progress


def news(step):
    return {
        "metrics": [point(step, 1 / step)],
        "logs": [line(f"step {step}")],
        "progress": progress(step),
        "ledgers": [{"rank": 0, "seconds": {"compute": step}}],
    }


def texts(stage, attempt, **options):
    return [item.text for item in stage.client.logs(attempt.job_id, **options)]


@pytest.mark.parametrize("order", [[0, 1, 2], [2, 0, 1], [0, 0, 2, 1, 2, 0]], ids=["plain", "shuffled", "repeated"])
def test_reports_count_once_in_any_order(stage, order):
    attempt = stage.start()
    reports = [attempt.write_report(**news(step)) for step in (1, 2, 4)]
    assert {attempt.send(reports[index]).status_code for index in order} == {204}
    job = attempt.job
    assert (job.phase, job.step, job.metrics, job.ledger["compute"]) == ("Running", 4, {"train/loss": 0.25}, 4)
    assert [(item.step, item.value) for item in stage.client.metrics(job.id)] == [(1, 1), (2, 0.5), (4, 0.25)]
    assert sorted(texts(stage, attempt)) == ["step 1", "step 2", "step 4"]


def test_racing_pods_count_once_each(stage):
    attempt = stage.start(nodes=2)
    ledgers = [[{"rank": pod, "seconds": {"sync": 2 + 2 * pod}}] for pod in (0, 1)]
    reports = [attempt.write_report(pod=pod, sequence=1, logs=[line(str(pod))], ledgers=ledgers[pod]) for pod in (0, 1)]
    with ThreadPoolExecutor(8) as pool:
        assert {response.status_code for response in pool.map(attempt.send, reports * 6)} == {204}
    assert sorted(texts(stage, attempt)) == ["0", "1"]
    assert attempt.job.ledger["sync"] == 3


def test_a_closed_record_takes_nothing_more(stage):
    attempt = stage.start()
    before = attempt.fail()
    assert_problem(attempt.send(attempt.write_report(**news(9))), 410, "AttemptClosed")
    attempt.save(100, is_reported=False)
    attempt.see("succeeded")
    attempt.see("failed", "OutOfMemory")
    assert attempt.job == before
    assert stage.client.checkpoints(attempt.job_id) == []


def test_a_platform_that_does_not_know_an_attempt_does_not_tell_it_to_stop(stage):
    attempt = stage.start()
    stage.reset()
    assert_problem(attempt.send(attempt.write_report()), 404, "NotFound")


def test_what_the_api_missed_is_recovered_from_storage(stage):
    attempt = stage.start()
    reports = [attempt.write_report(**news(step)) for step in (1, 2, 100)]
    attempt.send(reports[1])
    lines = [report.model_dump_json() for report in reports]
    attempt.store.write(layout.reports(0, 1, 3), "\n".join([lines[0], '{"half a li', *lines[1:]]).encode())
    attempt.store.write(layout.manifest(50), b"damaged")
    attempt.store.write(layout.checkpoint_file(75, "model.safetensors"), b"it has no manifest")
    attempt.save(100, is_reported=False)
    attempt.see("succeeded")
    job = attempt.settle()
    assert (job.phase, job.step) == ("Succeeded", 100)
    assert [item.step for item in stage.client.metrics(job.id)] == [1, 2, 100]
    assert [(item.step, item.size) for item in stage.client.checkpoints(job.id)] == [(50, 0), (100, 19)]


def test_each_row_has_its_attempt(stage):
    attempt, client = stage.start(), stage.client
    attempt.report(**news(1))
    job_id = attempt.succeed().id
    for rows in (client.metrics(job_id), client.logs(job_id), client.checkpoints(job_id)):
        assert {row.attempt for row in rows} == {1}
    events = [(event.reason, event.attempt) for event in client.events(job_id)]
    assert events == [("Submitted", None), ("Launching", 1), ("Running", 1), ("Succeeded", 1)]


def test_records_are_paged_filtered_and_tailed(stage):
    attempt, other = stage.start(), stage.start()
    other.report(**news(1))
    written = [str(number) for number in range(1005)]
    attempt.report(logs=list(map(line, written)), metrics=[point(1, 0.5, "val/accuracy"), point(1, 2.0)])
    assert stage.http.get(f"/jobs/{attempt.job_id}/logs").json()["next"] is not None
    assert texts(stage, attempt) == written
    for tail in (0, 2, 1003, 5000):
        assert texts(stage, attempt, tail=tail) == written[max(0, 1005 - tail) :]
    assert [item.value for item in stage.client.metrics(attempt.job_id, name="val/accuracy")] == [0.5]


@pytest.mark.parametrize(
    "odd",
    [
        {"ledgers": [{"rank": 0, "seconds": {"compute": 1.7e308}}]},
        {"logs": [{"time": "0001-01-01T00:00:00+01:00", "text": "before time"}]},
    ],
    ids=["seconds", "time"],
)
def test_a_value_that_could_not_be_shown_is_refused(stage, odd):
    attempt = stage.start()
    report = {"attemptId": attempt.id, "pod": 0, "sequence": 1, **odd}
    assert_problem(stage.http.post("/reports", json=report, headers=bearer(attempt.token)), 422, "BadRequest")


def test_the_next_attempt_is_given_the_dataset_as_the_first_found_it(stage):
    attempt = stage.start()
    assert attempt.plan["pin"] is None
    profile = {
        "height": 8,
        "width": 8,
        "isUniform": True,
        "mean": [0.5],
        "std": [0.2],
        "storedBytes": 1,
        "decodedBytes": 1,
    }
    pins = [{"fingerprint": letter * 32, "asOf": None, "profile": profile} for letter in "ab"]
    for pin in pins:
        attempt.report(pin=pin)
    attempt.fail()
    with stage.platform.database.write() as session:
        session.execute(update(JobRow).values(phase="Queued"))
    assert stage.admitted(attempt.job_id).plan["pin"] == DatasetPin.model_validate(pins[0]).model_dump()
