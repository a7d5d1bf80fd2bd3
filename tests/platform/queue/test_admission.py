from datetime import timedelta

from sqlalchemy import update

from oarlock_platform.db.tables import JobRow
from support.stage import SPEC, now, progress, staged_in

SCRIPT = {"command": ["python", "train.py"], "model": None, "dataset": None}


def test_gpus_pass_to_the_next_in_line_once_the_pods_are_gone(stage):
    stage.has_gpus(4)
    first, second = stage.start(gpus=3), stage.submit(gpus=3)
    assert stage.await_job(second, reason="WaitingForGpus").message == "Waiting for 3 GPUs: 1 of 4 are free."
    first.see("failed", "BadData")
    stage.await_job(second, message="Waiting for 3 GPUs, which other jobs are giving up.")
    first.settle()
    plan = stage.admitted(second).plan
    assert (plan["placement"], plan["nodes"]) == ({"nodes": 1, "ranksPerNode": 3, "gpusPerNode": 3}, ["node-0"])


def test_small_jobs_fill_the_gap_until_a_large_one_is_overdue(tmp_path):
    with staged_in(tmp_path, patience_seconds=0) as stage:
        stage.has_gpus(4)
        first, large = stage.start(gpus=2), stage.submit(gpus=4)
        filler, late = stage.start(gpus=1), stage.submit(gpus=1)
        assert "kept for a job that comes first" in stage.await_job(late, reason="WaitingForGpus").message
        first.fail()
        filler.fail()
        stage.admitted(large)
        assert stage.client.job(late).phase == "Queued"


def test_a_quota_holds_until_it_is_raised(stage):
    stage.has_gpus(8)
    stage.client.team.add_project("vision", {"gpus": 3})
    stage.start(project="vision", gpus=2)
    waiting, never = stage.submit(project="vision", gpus=2), stage.submit(project="vision", gpus=4)
    assert "quota of 3, and holds 2" in stage.await_job(waiting, reason="WaitingForQuota").message
    assert "larger quota" in stage.await_job(never, phase="Failed", reason="NotEnoughGpus").message
    stage.start(gpus=4)
    stage.client.team.change_project("vision", {"gpus": None})
    stage.admitted(waiting)


def test_a_victim_saves_and_goes_on_by_itself(stage):
    stage.has_gpus(4)
    victim = stage.start(gpus=3, maxRestarts=0)
    victim.report(progress=progress(10))
    urgent = stage.submit(gpus=2, priority=5)
    assert "priority 5" in stage.await_job(victim.job_id, phase="Running", reason="Preempted").message
    victim.save(12)
    victim.see("failed", "Terminated")
    assert victim.settle().attempts[0].reason == "Preempted"
    stage.admitted(urgent).succeed()
    assert [point["step"] for point in stage.admitted(victim.job_id).plan["resumeFrom"]] == [12]


def test_a_script_is_preempted_only_if_it_opts_in(stage):
    stage.has_gpus(2)
    willing, unwilling = stage.start(**SCRIPT, gpus=1, preemptible=True), stage.start(**SCRIPT, gpus=1)
    stage.client.cancel(stage.await_job(stage.submit(gpus=2, priority=5), reason="WaitingForGpus").id)
    assert stage.work()["retired"] == {}
    stage.submit(gpus=1, priority=5)
    stage.await_job(willing.job_id, reason="Preempted")
    assert unwilling.job.reason == "Launching"


def test_the_queue_follows_where_the_scheduler_put_a_pod(stage):
    stage.has_gpus(2, 2)
    first = stage.start(gpus=2)
    first.see("running", node="node-1")
    assert (first.plan["nodes"], stage.start(gpus=2).plan["nodes"]) == (["node-0"], ["node-0"])


def test_a_pool_admits_from_zero_nodes_up_to_its_ceiling(stage):
    stage.observe(pools=[{"name": "a10g", "nodeSelector": {"pool": "a10g"}, "gpusPerNode": 4, "maxNodes": 2}])
    first = stage.start(gpus=4)
    assert (first.plan["pool"]["nodeSelector"], first.plan["nodes"]) == ({"pool": "a10g"}, [])
    stage.observe(nodes=[{"name": "new", "gpus": 4, "labels": {"pool": "a10g"}}])
    stage.start(gpus=4)
    stage.await_job(stage.submit(gpus=1), message="Waiting for 1 GPU: 0 of 8 are free.")


def test_a_gang_that_cannot_start_gives_its_gpus_back_and_waits_again(stage):
    stage.has_gpus(4)
    stuck, other = stage.start(gpus=4), stage.submit(gpus=4)
    stuck.see("pending", "Unschedulable")
    stuck.age(901, "first_seen_at")
    stuck.see("pending", "Unschedulable")
    assert stuck.settle().attempts[0].reason == "StartTimedOut"
    stage.admitted(other)
    assert (stuck.job.phase, stuck.job.reason) == ("Queued", "Restarting")


def test_a_timeout_counts_over_restarts_and_anew_after_a_resume(stage):
    first = stage.start(timeout="1h")
    first.go_on()
    first.age(3601, "began_at")
    second = first.restart()
    second.go_on()
    stage.await_job(first.job_id, reason="TimedOut")
    job = second.settle()
    assert job.phase == "Failed"
    assert f"oarlock resume {job.id}" in job.message
    stage.client.resume(job.id)
    stage.admitted(job.id).go_on()
    stage.start()  # proves that deadlines were looked at again
    assert (first.job.phase, first.job.reason) == ("Running", None)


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
