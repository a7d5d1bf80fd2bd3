"""The restart policy, and what a job's record holds after a restart."""

from datetime import timedelta

import pytest

from oarlock.store import layout
from oarlock.wire.reasons import Cause, Reason, root_cause
from oarlock_platform.attempts.restart_policy import POLICY, History, judge
from support.stage import assert_problem, line, now, point, progress
from support.waiting import wait_for

FREE = {"Evicted", "Lost", "Terminated", "GpuFailed", "Resized"}
COUNTED = {"EvictedForUsage", "Crashed", "Stalled", "PeerLost", "NoFinalCheckpoint"}
ONCE_TRAINED = {"StorageUnavailable", "StorageError", "ImagePullFailed", "LaunchFailed", "CudaUnavailable"}


def verdict(reason, *, has_trained=True, failures=0, setbacks=0):
    return judge(Cause(reason=reason, message="It broke"), History(False, has_trained, failures, setbacks), 3)


def retried(**history):
    return {reason for reason in POLICY if verdict(reason, **history).phase == "Queued"}


def test_what_is_retried():
    assert retried(has_trained=False) == FREE | COUNTED | {"Preempted", "StartTimedOut"}
    assert retried(has_trained=False, failures=3) == FREE | {"Preempted"}
    assert retried() == FREE | COUNTED | ONCE_TRAINED | {"Preempted", "StartTimedOut"}
    assert retried(failures=3) == FREE | {"Preempted", "StartTimedOut"}


def test_the_delay_grows_to_a_limit():
    assert [verdict("Evicted", setbacks=count).delay_seconds for count in (0, 1, 2, 5, 99)] == [0, 5, 15, 300, 300]
    assert verdict("Crashed", failures=1, setbacks=1).cause.message == "Crashed: It broke. Restarting in 5.0s (2 of 3)."


@pytest.mark.parametrize(
    ("first", "second", "root"),
    [
        ("PeerLost", "Diverged", "Diverged"),
        ("BadData", "Crashed", "BadData"),
        ("PeerLost", "Terminated", "PeerLost"),
        ("Terminated", "PeerLost", "Terminated"),
        ("Stalled", "Lost", "Lost"),
    ],
)
def test_the_root_cause_is_the_earliest_real_one_in_whatever_order_they_are_heard(first, second, root):
    early, late = (Cause(reason=reason, message="") for reason in (first, second))
    causes = early.at(now() - timedelta(seconds=1)), late.at()
    assert root_cause(*causes).reason == root_cause(*reversed(causes)).reason == root


def test_the_count_spares_evictions_and_starts_again_at_a_new_checkpoint(stage):
    attempt = stage.start(maxRestarts=1).restart("Crashed").restart("Evicted")
    attempt.go_on()
    attempt.save(25)
    attempt = attempt.restart("Stalled")
    attempt.go_on()
    attempt.save(50, is_finite=False)
    job = attempt.fail("Crashed", "Rank 0 failed.")
    assert (job.phase, job.reason) == ("Failed", "Crashed")
    assert job.message == "Rank 0 failed. Gave up after 1 restart with no new checkpoint."
    assert [item.reason for item in job.attempts] == ["Crashed", "Evicted", "Stalled", "Crashed"]


def test_a_job_that_backs_off_keeps_its_gpus(stage):
    stage.has_gpus(2)
    attempt, other = stage.start(gpus=2).restart(), stage.submit(gpus=2)
    assert attempt.fail("Crashed").reason == Reason.RESTARTING
    later = stage.submit(gpus=0)
    stage.admitted(later)
    assert [(job.phase, job.reason) for job in (attempt.job, stage.client.job(other))] == [
        ("Queued", "Restarting"),
        ("Queued", "WaitingForGpus"),
    ]


def test_a_restart_waits_for_lost_gpus_and_never_falls_back_to_the_cpu(stage):
    stage.has_gpus(1)
    attempt = stage.start()
    stage.has_gpus()
    attempt.fail("Lost")
    stage.await_job(attempt.job_id, phase="Queued", reason="WaitingForGpus")
    stage.has_gpus(1)
    assert stage.admitted(attempt.job_id).plan["placement"]["gpusPerNode"] == 1


def test_a_plan_lists_finite_checkpoints_newest_first_and_those_the_api_missed(stage):
    first = stage.start()
    first.save(10)
    first.save(20, is_reported=False)
    first.save(30, is_finite=False)
    first.store.write(layout.manifest(40), b'{"cut off')
    assert [(item["attempt"], item["step"]) for item in first.restart().plan["resumeFrom"]] == [
        (1, 40),
        (1, 20),
        (1, 10),
    ]


def train(attempt, steps, value):
    attempt.report(metrics=[point(step, value) for step in steps], logs=[line(f"value {value}")])
    attempt.report(progress=progress(steps[-1]), ledgers=[{"rank": 0, "seconds": {"compute": len(steps)}}])


def test_after_a_rollback_each_step_shows_once_and_all_logs_stay(stage):
    first, client = stage.start(), stage.client
    train(first, range(1, 26), 1)
    first.save(10)
    first.save(20)
    cursor = client.metrics(first.job_id)[-1].id
    second = first.restart()
    second.go_on(1, passedOver=["Step 20 is damaged."])
    assert (second.job.step, second.job.metrics, second.job.phase) == (10, {"train/loss": 1}, "Running")
    train(second, range(11, 23), 2)
    second.save(20)
    third = second.restart()
    third.go_on()
    train(third, range(21, 31), 3)
    points = client.metrics(first.job_id)
    assert [(item.step, item.value) for item in points] == [(step, (step + 9) // 10) for step in range(1, 31)]
    assert all(item.id > cursor for item in points[10:])
    assert [(item.attempt, item.step) for item in client.checkpoints(first.job_id)] == [(1, 10), (2, 20)]
    assert [item.text for item in client.logs(first.job_id)] == ["value 1", "value 2", "value 3"]
    assert ("DamagedCheckpoint", "Step 20 is damaged.") in [(e.reason, e.message) for e in client.events(first.job_id)]
    assert third.job.ledger["compute"] == pytest.approx(30)
    assert third.job.ledger["lost"] == pytest.approx(17, abs=0.5)
    set_aside = [item for item in client.checkpoints(first.job_id, with_set_aside=True) if item.is_set_aside]
    assert [(item.attempt, item.step) for item in set_aside] == [(1, 20)]


def test_an_attempt_that_was_given_up_and_comes_back_changes_nothing(stage):
    lost = stage.start()
    lost.save(10)
    lost.see("failed", "Lost")
    lost.see("partial")
    lost.age_pods(999, "stopping_since")
    lost.see("partial")
    current = stage.admitted(lost.job_id)
    current.go_on()
    lost.save(100, is_reported=False)
    assert_problem(lost.send(lost.write_report(metrics=[point(11, 9)])), 410, "AttemptClosed")
    lost.see("succeeded")
    lost.see("absent")
    wait_for(lambda: not list(lost.store.list(layout.checkpoint_prefix(100))))
    assert (current.job.phase, current.job.step, current.job.metrics) == ("Running", 10, {})
    assert [item.step for item in stage.client.checkpoints(lost.job_id)] == [10]
    assert len(list(lost.store.list())) == 2
