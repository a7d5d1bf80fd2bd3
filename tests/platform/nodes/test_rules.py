from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from oarlock.wire.capacity import Capacity, Node
from oarlock_platform.nodes import rules

NOW = datetime(2026, 3, 2, tzinfo=UTC)
TAINT = {"key": "node-role.kubernetes.io/control-plane", "effect": "NoSchedule"}


def fault(minutes_ago, job, owner="ann", reason="Lost", evidence="Kubernetes", node="0", back_at=None):
    time = NOW - timedelta(minutes=minutes_ago)
    return SimpleNamespace(
        time=time, job_id=job, owner=owner, reason=reason, evidence=evidence, node=node, back_at=back_at
    )


def gpu(minutes_ago, job, owner="ann", evidence="NVML"):
    return fault(minutes_ago, job, owner, "GpuFailed", evidence)


def cluster(size=4, **more):
    return Capacity(nodes=[{"name": str(number), "gpus": 1} for number in range(size)], **more)


def outages(node, count=3):
    return [fault(10 * number, "a", node=node) for number in range(count)]


@pytest.mark.parametrize(
    ("faults", "is_set_aside"),
    [
        pytest.param(outages("0"), True, id="three outages"),
        pytest.param(outages("0", 2), False, id="two"),
        pytest.param([fault(5, job) for job in "abcd"], False, id="one outage under four jobs"),
        pytest.param([fault(10 * at, str(at), evidence=None) for at in range(9)], False, id="silence alone"),
        pytest.param([gpu(at, str(at)) for at in range(9)], False, id="one user's pods"),
        pytest.param([gpu(1, "a"), gpu(2, "b"), gpu(3, "c", "bob")], True, id="two users' pods"),
        pytest.param([gpu(1, "a"), gpu(20, "a"), gpu(3, "c", "bob")], False, id="a job counts once"),
        pytest.param([gpu(1, "a"), gpu(2, "b"), gpu(3, "c", evidence="Kubernetes")], True, id="Kubernetes agrees"),
        pytest.param([fault(at, "a") for at in (1, 60, 1500)], False, id="not within a day"),
        pytest.param([fault(at, "a") for at in (359, 900, 1700)], True, id="for six hours"),
        pytest.param([fault(at, "a") for at in (361, 900, 1700)], False, id="and no longer"),
    ],
)
def test_what_sets_a_node_aside(faults, is_set_aside):
    assert list(rules.set_aside(faults, cluster(), NOW)) == ["0"] * is_set_aside


@pytest.mark.parametrize(
    ("capacity", "names"),
    [
        pytest.param(cluster(8), ["2", "0"], id="a quarter, the worst first"),
        pytest.param(cluster(3), ["2"], id="or one"),
        pytest.param(cluster(1), [], id="never the only one"),
        pytest.param(cluster(1, cpu_nodes=[{"name": "x", "gpus": 0}]), [], id="nor the only one with GPUs"),
        pytest.param(
            Capacity(nodes=[{"name": "0", "gpus": 1}, {"name": "x", "gpus": 1, "isReady": False}]),
            [],
            id="nor the last that is ready",
        ),
        pytest.param(
            Capacity(cpu_nodes=[{"name": "0", "gpus": 0}, {"name": "x", "gpus": 0, "taints": [TAINT]}]),
            [],
            id="nor the only worker",
        ),
        pytest.param(cluster(8, is_local=True), [], id="nor on a laptop"),
    ],
)
def test_enough_nodes_stay_in_service(capacity, names):
    assert list(rules.set_aside([*outages("0", 4), *outages("1"), *outages("2", 5)], capacity, NOW)) == names


def test_a_job_avoids_a_node_until_it_is_back_or_time_has_passed():
    faults = [fault(1, "a", evidence=None), fault(1, "b", back_at=NOW), gpu(9, "c"), gpu(11, "d")]
    assert rules.avoided(faults, cluster(), NOW) == {"a": {"0"}, "c": {"0"}}
    assert rules.avoided(faults, cluster(1), NOW) == rules.avoided(faults, cluster(is_local=True), NOW) == {}


@pytest.mark.parametrize(
    ("given", "is_back"),
    [
        (fault(1, "a", evidence=None), False),
        (fault(2, "a", evidence=None), True),
        (fault(1, "a"), True),
        (gpu(5, "a"), False),
    ],
)
def test_ready_means_back_only_once_kubernetes_could_have_noticed(given, is_back):
    assert rules.is_back(given, Node(name="0", gpus=1), NOW) == is_back
    assert not rules.is_back(given, Node(name="0", gpus=1, is_down=True), NOW)
