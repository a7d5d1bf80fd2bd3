"""A few quick faults. `make chaos` has them all."""

import pytest

from oarlock.store import layout, open_store
from support.backend_contract import ENDLESS
from support.faults import RECIPE, Victim, record_of
from support.waiting import wait_for

pytestmark = pytest.mark.full


def test_a_job_that_is_killed_and_suspended_ends_as_an_unbroken_one(up, digits):
    # The job cannot end before the faults strike, and with a constant rate its length can be decided afterwards.
    spec = RECIPE | {
        "dataset": str(digits),
        "nodes": 2,
        "syncInterval": 7,
        "schedule": {"name": "constant", "warmup": 5},
    }
    victim = Victim(up, up.client.submit(spec | ENDLESS).id)
    victim.await_checkpoint()
    victim.suffer("kill_rank")
    victim.await_checkpoint()
    steps = up.cli.json("suspend", victim.id)["step"] + 30
    up.cli("resume", victim.id, "--set", f"steps={steps}")
    ours, unbroken = (record_of(up.client, job) for job in (victim.id, up.client.submit(spec | {"steps": steps}).id))
    assert (ours["weights"], ours["checkpoints"]) == (unbroken["weights"], unbroken["checkpoints"])
    killed, suspended, last = victim.job.attempts
    assert (killed.reason, suspended.reason) == ("Crashed", "Suspended")
    assert "was ended by signal 9" in killed.message
    assert last.first_step == suspended.last_step == steps - 30
    assert len({point[:2] for point in ours["metrics"]}) == len(ours["metrics"])
    assert {line.attempt for line in up.client.logs(victim.id)} == {1, 2, 3}
    victim.assert_nothing_is_left()


def test_a_job_with_no_checkpoint_goes_on_from_its_restore_points(up, digits):
    spec = {"model": "mlp", "dataset": str(digits), "gpus": 0, "ranks": 2, "maxRestarts": 1, **ENDLESS}
    victim = Victim(up, up.client.submit(spec).id)
    store = open_store(victim.until(lambda job: job.attempts).attempts[0].storage)
    victim.until(lambda _: any(layout.parse_restore_point_manifest(item.key) for item in store.list()))
    victim.suffer("kill_rank")
    victim.until(
        lambda job: job.step > job.attempts[0].last_step and "in memory costs" in up.log(job).rpartition("Going on")[2]
    )
    victim.suffer("kill_supervisor")
    _, second, third = victim.until(lambda job: job.attempts[2:] and job.phase == "Running").attempts
    assert f"step {second.first_step:,}, in memory" in up.log(victim)
    wait_for(lambda: f"step {third.first_step:,}, in storage" in up.log(victim))
    up.client.wait(up.client.cancel(victim.id).id)
    up.client.prune(victim.id)
    assert not list(up.home.rglob(f"{victim.id}/*/{layout.RESTORE_POINTS}/**/*.*"))
