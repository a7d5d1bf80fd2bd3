import pytest

from oarlock.wire.work import Observation, Sight, Work
from oarlock_operator.reconcile import reconcile
from support.backend_contract import wanted_pod

# What is done for a pod that is new, launched before, retired, or not named by the platform.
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
    new = wanted_pod()
    ids = (new.id, "launched", "retired", "unknown")
    observed = {name: Observation(pod_id=name, sight=sight) for name in ids}
    actions = reconcile(Work(revision="", wanted=[new], launched={"launched": 0}, retired={"retired": 0}), observed)
    done = {pod.id: "launch" for pod in actions.launch} | dict.fromkeys(actions.remove, "remove")
    assert tuple(map(done.get, ids)) == TABLE[sight]
