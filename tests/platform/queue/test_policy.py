import pytest

from oarlock.wire.capacity import Capacity
from oarlock_platform.queue.policy import Admit, Candidate, Holder, decide
from oarlock_platform.state.demand import Demand

POOL = {"name": "big", "nodeSelector": {"pool": "big"}, "gpusPerNode": 8, "maxNodes": 2}
TAINT = {"key": "team", "value": "a", "effect": "NoSchedule"}


def job(gpus, project="a", overdue=False, **fields):
    return {"project": project, "demand": Demand(**{"ranks": gpus or 1, "gpus": gpus, **fields}), "is_overdue": overdue}


def held(name, gpus, node="0", project="a", **fields):
    return Holder(name, project, gpus, [node], **fields)


def outcome(queue, nodes, holders=(), quotas=None, **capacity):
    nodes = [{"name": str(at), **(node if isinstance(node, dict) else {"gpus": node})} for at, node in enumerate(nodes)]
    candidates = [Candidate(key, **fields) for key, fields in enumerate(queue)]
    return decide(candidates, holders, Capacity(nodes=nodes, **capacity), quotas or {})


def admitted(*arguments, **options):
    return sorted(key for key, made in outcome(*arguments, **options).decisions.items() if isinstance(made, Admit))


@pytest.mark.parametrize(
    ("wanted", "nodes", "shape", "where"),
    [
        (job(None), [], (1, 1, 0), []),
        (job(None), [2], (1, 1, 1), ["0"]),
        (job(0, ranks=6, nodes=2), [8], (2, 3, 0), []),
        (job(4), [8, 4, 6], (1, 4, 4), ["1"]),
        (job(4, nodes=2), [4], (2, 2, 2), ["0", "0"]),
        (job(8), [4, 4], (2, 4, 4), ["0", "1"]),
        (job(6), [4, 2], (3, 2, 2), ["1", "0", "0"]),
        (job(4), [{"gpus": 4, "taken": 2}, {"gpus": 4, "isReady": False}, 2], (2, 2, 2), ["0", "2"]),
        (job(1, node_selector={"k": "v"}), [1, {"gpus": 8, "labels": {"k": "v"}}], (1, 1, 1), ["1"]),
        (job(1), [{"gpus": 1, "taints": [TAINT]}, 8], (1, 1, 1), ["1"]),
        (job(1, tolerations=[{"key": "team", "value": "a"}]), [{"gpus": 1, "taints": [TAINT]}, 8], (1, 1, 1), ["0"]),
    ],
)
def test_the_fewest_pods_on_the_fullest_nodes(wanted, nodes, shape, where):
    made = outcome([wanted], nodes).decisions[0]
    assert (tuple(dict(made.placement).values()), list(made.nodes)) == (shape, where)


@pytest.mark.parametrize(
    ("wanted", "nodes", "reason", "words"),
    [
        (job(1), [], "NotEnoughGpus", "gpus: 0"),
        (job(8), [4], "NotEnoughGpus", "only 4"),
        (job(4, nodes=1), [2, 2], "NotEnoughGpus", "change `nodes`"),
        (job(1, node_selector={"k": "v"}), [4], "NotEnoughGpus", "`nodeSelector`"),
        (job(8, has_run=True), [4], "WaitingForGpus", "to come back"),
        (job(4), [{"gpus": 4, "isReady": False}], "WaitingForGpus", "cordoned, have 4"),
        (job(4), [{"gpus": 4, "taken": 1}], "WaitingForGpus", "Other pods hold 1"),
        (job(4, nodes=1), [{"gpus": 4, "taken": 2}, 2], "WaitingForGpus", "not as 1 pod"),
    ],
)
def test_a_job_is_told_why_it_does_not_start(wanted, nodes, reason, words):
    cause = outcome([wanted], nodes).decisions[0].cause
    assert cause.reason == reason
    assert words in cause.message


@pytest.mark.parametrize(
    ("queue", "holders", "expected"),
    [
        pytest.param([job(2), job(2), job(1)], [], [0, 1], id="oldest first"),
        pytest.param([job(4), job(4, priority=1)], [], [1], id="priority"),
        pytest.param([job(2), job(2), job(2, "b")], [], [0, 2], id="projects take turns"),
        pytest.param([job(2), job(2, "b")], [held("x", 2)], [1], id="who holds less goes first"),
        pytest.param([job(4), job(1), job(0)], [held("x", 1)], [1, 2], id="gaps are filled"),
        pytest.param([job(4, overdue=True), job(1, "b"), job(0)], [held("x", 1)], [2], id="but not for ever"),
        pytest.param([job(4, priority=1), job(1)], [held("x", 1, priority=1)], [], id="nor by a lower priority"),
        pytest.param([job(4), job(1)], [held("x", 2, is_leaving=True)], [], id="nor just before it fits"),
    ],
)
def test_the_order(queue, holders, expected):
    assert admitted(queue, [4], holders) == expected


def test_an_overdue_job_keeps_only_the_nodes_that_it_needs():
    queue, holders = [job(4, overdue=True, nodes=1), job(1), job(1)], [held("x", 1), held("y", 3, "1")]
    made = outcome(queue, [4, 4], holders).decisions
    assert (made[1].nodes, made[2].cause.reason) == (["1"], "WaitingForGpus")


def test_waiting_for_quota_holds_back_that_project_alone():
    queue = [job(3, overdue=True), job(1), job(2, "b")]
    assert admitted(queue, [8], [held("x", 2)], {"a": 4}) == [2]


def test_a_machine_runs_only_so_many_and_has_no_labels_to_select():
    assert admitted([job(1, node_selector={"k": "v"}), job(0)], [1], [held("x", 0)], max_attempts=2, is_local=True) == [
        0
    ]


@pytest.mark.parametrize(
    ("wanted", "holders", "victims"),
    [
        pytest.param(job(2), [held("x", 4)], [], id="equal priority"),
        pytest.param(job(2, priority=1), [held("old", 2), held("new", 2)], ["new"], id="the newest"),
        pytest.param(job(2, priority=2), [held("low", 2), held("mid", 2, priority=1)], ["low"], id="the lowest"),
        pytest.param(job(3, priority=1), [held("large", 3), held("small", 1)], ["large"], id="none needlessly"),
        pytest.param(job(4, priority=1), [held("x", 3), held("y", 1, is_preemptible=False)], [], id="not in vain"),
        pytest.param(job(2, priority=1), [held("x", 2), held("y", 2, is_leaving=True)], [], id="not twice"),
    ],
)
def test_preemption(wanted, holders, victims):
    assert list(outcome([wanted], [4], holders).victims) == victims


def test_preemption_frees_quota_only_within_the_project():
    holders = [held("ours", 2), held("theirs", 2, project="b")]
    assert list(outcome([job(2, priority=1)], [8], holders, {"a": 2}).victims) == ["ours"]


def test_a_pool_uses_its_nodes_before_new_ones_and_a_gang_stays_in_it():
    joined, joining = ({"gpus": 8, "labels": {"pool": "big"}, "isReady": is_ready} for is_ready in (True, False))
    made = outcome([job(8), job(8), job(8), job(20)], [joining, joined, 4], pools=[POOL]).decisions
    assert (made[0].nodes, made[1].nodes, made[1].pool.name) == (["1"], ["big/1"], "big")
    assert (made[2].cause.reason, made[3].cause.reason) == ("WaitingForGpus", "NotEnoughGpus")
