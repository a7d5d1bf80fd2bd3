import re

import pytest

from oarlock_platform.telemetry.reports import rate_limits, size_limits
from support.stage import SPEC, assert_problem, line, point, progress, staged_in


def reasons(attempt):
    return [event.reason for event in attempt.stage.client.events(attempt.job_id)]


def test_metric_names_past_the_limit_are_left_out_and_the_rest_is_taken(stage):
    attempt = stage.start()
    for step in (1, 2):
        names = [*(f"m{number}" for number in range(1005)), "gpu/0/power", "val/accuracy"]
        attempt.report(metrics=[point(step, step, name) for name in names], progress=progress(step))
    job = attempt.job
    assert (len(job.metrics), job.metrics["m999"], job.metrics["gpu/0/power"], job.step) == (1002, 2, 2, 2)
    assert reasons(attempt).count("TooManyMetrics") == 1


def test_a_full_log_and_a_flood_of_points_stop_growing(stage, monkeypatch):
    monkeypatch.setattr(size_limits, "MOST_LOG_BYTES", 1000)
    monkeypatch.setattr(size_limits, "BURST_POINTS", 15)
    monkeypatch.setattr(size_limits, "POINTS_PER_SECOND", 0)
    attempt = stage.start()
    for first in (0, 10, 20):
        attempt.report(logs=[line("x" * 1000)], metrics=[point(first + step, 1) for step in range(10)])
    assert (len(list(stage.client.logs(attempt.job_id))), len(stage.client.metrics(attempt.job_id))) == (1, 15)
    assert reasons(attempt)[-2:] == ["LogFull", "TooManyPoints"]


def test_a_noisy_job_is_told_to_wait_and_another_is_not(stage, monkeypatch):
    monkeypatch.setattr(rate_limits, "BURST_BYTES", 100_000)
    monkeypatch.setattr(rate_limits, "BYTES_PER_SECOND", 1000)
    noisy, quiet = stage.start(), stage.start()
    noisy.report(logs=[line("x" * 200_000)])
    assert_problem(answer := noisy.send(noisy.write_report()), 429, "TooMany")
    assert 60 < int(answer.headers["retry-after"]) <= 101
    answer = quiet.send(quiet.write_report())
    assert (answer.status_code, answer.headers["oarlock-report-seconds"]) == (204, "2.0")


def test_with_many_pods_each_is_asked_to_report_less_often(tmp_path, monkeypatch):
    monkeypatch.setattr(rate_limits, "_RECOUNT_SECONDS", 0)
    with staged_in(tmp_path) as stage:
        for attempt in [stage.start(gpus=0, nodes=100) for _ in range(10)]:
            answer = attempt.send(attempt.write_report(progress=progress(1)))
        assert answer.headers["oarlock-report-seconds"] == "3.2"


def test_a_file_that_the_disk_cannot_hold_is_refused(tmp_path):
    with staged_in(tmp_path, upload_space="1Ki") as stage:
        for content in (b"x" * 2000, iter([b"x" * 1000] * 2)):
            assert_problem(stage.http.put(f"/datasets/a/files/b?sha256={'0' * 64}", content=content), 413, "TooLarge")


def test_a_full_queue_refuses_new_jobs_of_that_project_but_not_a_repeat(tmp_path):
    with staged_in(tmp_path, max_queued_jobs=1) as stage:
        first = stage.client.submit(SPEC, idempotency_key="key")
        assert_problem(stage.http.post("/jobs", json=SPEC), 429, "TooMany")
        assert stage.client.submit(SPEC, idempotency_key="key").id == first.id
        stage.client.team.add_project("other")
        stage.submit(project="other")


def resume_through_the_api(stage, job_id):
    return stage.http.post(f"/jobs/{job_id}/resume")


def resume_on_the_page(stage, job_id):
    stage.anonymous.get(stage.client.sign_in_link())
    csrf = re.search(r'name="csrf" value="(\w+)"', stage.anonymous.get(f"/jobs/{job_id}").text)[1]
    return stage.anonymous.post(f"/jobs/{job_id}/resume", data={"csrf": csrf}, follow_redirects=True)


@pytest.mark.parametrize("resume", [resume_through_the_api, resume_on_the_page])
def test_a_full_queue_refuses_a_resume(stage, monkeypatch, resume):
    monkeypatch.setattr(stage.platform.settings, "max_queued_jobs", 1)
    job_id, in_the_way = stage.submit(suspend=True), stage.submit()
    answer = resume(stage, job_id)
    assert (answer.status_code, stage.client.job(job_id).phase) == (429, "Suspended")
    assert "which is the limit" in answer.text
    stage.client.cancel(in_the_way)
    assert (resume(stage, job_id).status_code, stage.client.job(job_id).phase) == (200, "Queued")


@pytest.mark.parametrize("depth", [40, 400])
def test_a_deep_spec_is_refused(stage, depth):
    body = '{"task": "a:B", "taskArgs": ' + '{"a": ' * depth + "1" + "}" * (depth + 1)
    for route in ("/jobs", f"/jobs/{stage.submit(suspend=True)}/resume"):
        assert "32 deep" in assert_problem(stage.http.post(route, content=body), 422, "BadSpec")["detail"]
