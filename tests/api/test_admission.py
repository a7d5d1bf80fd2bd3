from datetime import timedelta

import pytest
from sqlalchemy import update

from oarlock.spec import parse_spec
from oarlock.wire.work import Capacity
from oarlock_platform.admission.policy import Admit, Candidate, decide
from oarlock_platform.db.tables import JobRow
from support.stage import SPEC, now


def decisions(queue, gpus, held=(), most=None):
    capacity = Capacity(gpus_by_node={str(index): count for index, count in enumerate(gpus)}, max_attempts=most)
    return list(decide([Candidate(parse_spec(SPEC | fields)) for fields in queue], capacity, held))


@pytest.mark.parametrize(
    ("fields", "gpus", "pods_ranks_gpus"),
    [
        ({}, [0], (1, 1, 0)),
        ({}, [2], (1, 1, 1)),
        ({"ranks": 6, "nodes": 2, "gpus": 0}, [8], (2, 3, 0)),
        ({"gpus": 4}, [8], (1, 4, 4)),
        ({"gpus": 4, "nodes": 2}, [4], (2, 2, 2)),
        ({"gpus": 8}, [4, 4], (2, 4, 4)),
        ({"gpus": 6}, [4, 2], (3, 2, 2)),
    ],
)
def test_placement_uses_the_fewest_pods(fields, gpus, pods_ranks_gpus):
    [decision] = decisions([fields], gpus)
    assert tuple(dict(decision.placement).values()) == pods_ranks_gpus


@pytest.mark.parametrize(
    ("fields", "gpus", "advice"),
    [({"gpus": 1}, [0], "gpus: 0"), ({"gpus": 8}, [4], "only 4"), ({"gpus": 4, "nodes": 1}, [2, 2], "change `nodes`")],
)
def test_a_job_that_can_never_fit_is_refused(fields, gpus, advice):
    [decision] = decisions([fields], gpus)
    assert decision.cause.reason == "NotEnoughGpus"
    assert advice in decision.cause.message


@pytest.mark.parametrize(
    ("asked", "held", "most", "expected"),
    [
        ([2, 2, 1], [], None, ["in", "in", "WaitingForGpus"]),
        ([4, 1, 0], [1], None, ["WaitingForGpus", "WaitingForGpus", "in"]),
        ([8, 4], [], None, ["NotEnoughGpus", "in"]),
        ([0, 0], [0], 2, ["in", "WaitingForTurn"]),
    ],
)
def test_first_come_first_served(asked, held, most, expected):
    made = decisions([{"gpus": count} for count in asked], [4], held, most)
    assert ["in" if isinstance(item, Admit) else item.cause.reason for item in made] == expected


def test_gpus_pass_to_the_next_in_line_once_the_pods_are_gone(stage):
    stage.observe(gpusByNode={"node": 4})
    first, large, small = stage.start(gpus=3), stage.submit(gpus=4), stage.submit(gpus=1)
    assert "behind an earlier job: 1 of 4 are free" in stage.await_job(small, reason="WaitingForGpus").message
    first.see("failed", "BadData")
    stage.start(gpus=0)  # proves that the queue was looked at again
    assert stage.client.job(large).phase == "Queued"
    first.settle()
    assert stage.admitted(large).plan["placement"] == {"nodes": 1, "ranksPerNode": 4, "gpusPerNode": 4}
    assert stage.client.job(small).phase == "Queued"


def test_a_job_says_that_there_is_no_operator(stage):
    job_id = stage.submit()
    with stage.platform.database.write() as session:
        session.execute(update(JobRow).values(created_at=now() - timedelta(minutes=1)))
    stage.await_job(job_id, phase="Queued", reason="NoOperator")
    stage.observe()
    assert "gpus was left out" in stage.await_job(job_id, phase="Starting").message


def test_a_stored_spec_that_is_no_longer_valid_does_not_stop_the_queue(stage):
    stale = stage.submit()
    with stage.platform.database.write() as session:
        session.execute(update(JobRow).values(spec=SPEC | {"retired": 1}))
    assert stage.start().job.phase == "Starting"
    assert "retired" in stage.await_job(stale, phase="Failed", reason="BadSpec").message
