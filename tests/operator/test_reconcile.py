import pytest

from oarlock.wire.work import Observation, Sight, Work
from oarlock_operator.reconcile import reconcile
from support.backend_contract import assignment

# What is done for an attempt that is new, launched before, ended, or not named by the platform.
TABLE = {
    Sight.ABSENT: ("launch", None, None, None),
    Sight.PARTIAL: ("launch", None, "remove", None),
    Sight.PENDING: (None, None, "remove", None),
    Sight.RUNNING: (None, None, "remove", None),
    Sight.SUCCEEDED: (None, None, "remove", None),
    Sight.FAILED: (None, None, "remove", None),
}


@pytest.mark.parametrize("sight", Sight)
def test_the_action_follows_from_what_is_wanted_and_seen(sight):
    new, launched = assignment(), assignment()
    ids = (new.plan.attempt_id, launched.plan.attempt_id, "ended", "unknown")
    observed = {name: Observation(attempt_id=name, sight=sight) for name in ids}
    actions = reconcile(Work(revision="", wanted=[new], launched=[launched.plan.attempt_id], ended=["ended"]), observed)
    done = {item.plan.attempt_id: "launch" for item in actions.launch} | dict.fromkeys(actions.remove, "remove")
    assert tuple(map(done.get, ids)) == TABLE[sight]
