from concurrent.futures import ThreadPoolExecutor

from oarlock.wire.report import STACKS_HEADER
from support.stage import assert_problem, bearer
from support.waiting import wait_for


def wished(attempt):
    return attempt.stage.http.get("/reports/wishes", headers=bearer(attempt.token)).headers.get(STACKS_HEADER)


def test_pods_hear_of_a_request_and_its_sender_gets_their_fresh_answers(stage):
    attempt = stage.start(ranks=2)
    assert wished(attempt) is None
    for number in (1, 2):
        with ThreadPoolExecutor() as pool:
            asked = pool.submit(stage.client.stacks, attempt.job_id)
            wait_for(lambda number=number: wished(attempt) == str(number))
            for rank in (1, 0):
                answer = attempt.send(
                    attempt.write_report(stacks=[{"request": number, "rank": rank, "text": str(number)}])
                )
                assert answer.headers[STACKS_HEADER] == str(number)
        assert [(item.rank, item.text) for item in asked.result().ranks] == [(0, str(number)), (1, str(number))]


def test_silent_ranks_are_counted_and_a_job_that_has_ended_is_refused(stage):
    attempt = stage.start(ranks=2)
    assert stage.http.post(f"/jobs/{attempt.job_id}/stacks?wait=0").json() == {"ranks": [], "unanswered": 2}
    attempt.succeed()
    assert_problem(stage.http.post(f"/jobs/{attempt.job_id}/stacks"), 409, "Conflict")
