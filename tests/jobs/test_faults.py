"""Two quick faults in one job. `make chaos` has them all."""

import pytest

from support.backend_contract import ENDLESS
from support.faults import RECIPE, Victim, record_of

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
