"""What happens when two releases meet: in an upgrade, or because a job's image or a client has another."""

import json

from sqlalchemy import select, text

from oarlock.store import layout
from oarlock.wire.job import Job
from oarlock.wire.manifest import MANIFEST_VERSION
from oarlock.wire.plan import PodExit
from oarlock_platform.db.tables import AttemptRow, JobRow
from oarlock_platform.web.app import api_document
from support.stage import assert_problem, bearer, ledger, progress, staged_in
from support.waiting import wait_for


def newer_report(attempt):
    return {"version": 2, "attemptId": attempt.id, "pod": 0, "sequence": 1, "metrics": "of another shape"}


def events(attempt):
    return [event.reason for event in attempt.stage.client.events(attempt.job_id)]


def test_a_newer_report_is_refused_and_the_job_says_so_once(stage):
    attempt = stage.start()
    for _ in range(2):
        answer = stage.http.post("/reports", json=newer_report(attempt), headers=bearer(attempt.token))
        assert "from a newer Oarlock" in assert_problem(answer, 422, "BadRequest")["detail"]
    assert events(attempt).count("NewerFormat") == 1


def test_a_newer_report_in_storage_is_not_taken_for_a_damaged_one(stage):
    attempt = stage.start()
    attempt.store.write(layout.reports(0, 1, 1), json.dumps(newer_report(attempt)).encode())
    attempt.fail()
    assert "NewerFormat" in events(attempt)


def test_a_newer_manifest_is_refused(stage):
    (attempt := stage.start()).save(10)
    attempt.store.write(layout.manifest(10), json.dumps({"version": MANIFEST_VERSION + 1}).encode())
    answer = stage.http.get(f"/jobs/{attempt.job_id}/checkpoints/10")
    assert "from a newer Oarlock" in assert_problem(answer, 502, "StorageError")["detail"]


def test_a_newer_plan_does_not_hold_up_other_jobs(stage, caplog):
    newer, other = stage.start(), stage.start()
    with stage.platform.database.write() as session:
        session.get(AttemptRow, newer.id).plan = newer.plan | {"version": 2}
    assert [pod["id"] for pod in stage.work()["wanted"]] == other.pod_ids
    assert "from a newer Oarlock" in caplog.text


def test_a_replica_leaves_the_queue_alone_once_the_schema_is_newer(tmp_path, caplog):
    with staged_in(tmp_path) as stage:
        with stage.platform.database.write() as session:
            session.execute(text("UPDATE oarlock_version SET version_num = '9999'"))
        job_id = stage.submit()
        stage.observe()
        wait_for(lambda: caplog.text.count("newer Oarlock") >= 5)
        assert stage.client.job(job_id).phase == "Queued"


def test_what_a_newer_pod_adds_to_a_report_is_passed_over(stage):
    attempt, failure = stage.start(maxRestarts=0), {"reason": "Overheated", "message": "Too hot."}
    news = {"mood": "new", "ledgers": [ledger(compute=5, compile=2)], "failure": failure}
    report = {"attemptId": attempt.id, "pod": 0, "sequence": 1, **news}
    stage.http.post("/reports", json=report, headers=bearer(attempt.token)).raise_for_status()
    job = attempt.fail("Terminated")
    assert (job.phase, job.reason, job.message) == ("Failed", "Crashed", "Too hot.")
    assert PodExit.model_validate_json(json.dumps({"failure": failure})).failure.message == "Too hot."


def test_the_client_reads_a_job_of_a_newer_platform(stage):
    answer = stage.http.get(f"/jobs/{stage.submit()}").json()
    finding = {"code": "New", "evidence": "", "advice": "", "more": 1}
    answer |= {"more": 1, "reason": "New", "ledger": {"compile": 2}, "findings": [finding], "spec": {"more": 1}}
    assert Job.model_validate(answer).ledger == {"compile": 2}


def test_a_job_from_before_a_field_was_added_keeps_its_findings_and_its_restarts(stage):
    first = stage.start(ranks=2)
    first.report(progress=progress(5))
    with stage.platform.database.write() as session:
        job = session.scalars(select(JobRow)).one()
        job.spec = {key: value for key, value in job.spec.items() if key != "labelSmoothing"}
        job.attempts[0].plan = first.plan | {"spec": job.spec}
    third = first.restart().restart("ImagePullFailed")  # which fails a job that has never trained
    found = third.review(ledgers=[ledger(rank, compute=39, sync=61) for rank in (0, 1)])
    assert [finding.code for finding in found] == ["SyncBound"]


def test_the_document_has_names_that_a_generated_client_can_use():
    document = api_document()
    ids = [operation["operationId"] for path in document["paths"].values() for operation in path.values()]
    assert len(set(ids)) == len(ids)
    assert {"submitJob", "JobPage"} <= {*ids, *document["components"]["schemas"]}
    assert all(name.isalpha() for name in (*ids, *document["components"]["schemas"]))
