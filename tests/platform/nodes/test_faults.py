"""Nodes that fail jobs. The test plays the operator and the pods."""

import pytest

from oarlock import Client
from oarlock.errors import OarlockError
from support.cli import TOKEN
from support.stage import bearer
from support.waiting import wait_for


def states(client):
    return [node.state for node in client.team.nodes()]


def refuse(stage, node="node-0", **fields):
    """The node fails a new job, some minutes after its last fault."""
    stage.age_faults(200)
    attempt = stage.start(gpus=1, **fields)
    cause = {"reason": "GpuFailed", "message": "It could not give pod 0 its GPUs."}
    stage.observe({"podId": attempt.pod_ids[0], "sight": "failed", "cause": cause, "node": node, "isRefused": True})
    stage.client.cancel(attempt.job_id)
    return attempt.settle()


def test_a_replacement_keeps_off_a_lost_node_that_is_still_called_ready(stage):
    stage.has_gpus(2, 2, 4)
    first = stage.start(gpus=4, nodes=2).run()
    first.lose(1)
    second = first.next()
    assert (second.plan["nodes"], second.pod_ids[0]) == (["node-0", "node-2"], first.pod_ids[0])
    assert stage.avoided(second.pod_ids[1]) == ["node-1"]
    assert stage.avoided(stage.start().pod_ids[0]) == []


@pytest.mark.parametrize("sign", ["it is Ready again", "it has removed the pod", "time has passed"])
def test_a_replacement_with_nowhere_else_to_go_is_made_anew_when_the_node_is_back(stage, sign):
    stage.has_cpu_nodes(2)
    first = stage.start(nodes=2).run()
    first.lose(1)
    second = first.next()
    assert stage.avoided(second.pod_ids[1]) == ["node-1"]
    second.see("pending", "Unschedulable", pod=1)
    if is_noticed := sign == "it is Ready again":
        stage.has_cpu_nodes(2, down=[1])
    elif sign == "it has removed the pod":
        first.see("absent", pod=1)
    else:
        stage.age_faults(80)
    stage.has_cpu_nodes(2)
    wait_for(lambda: second.pod_ids[1] in stage.work()["retired"])
    second.see("absent", pod=1)
    anew = stage.admitted(first.job_id)
    assert (anew.id, stage.avoided(anew.pod_ids[1])) == (second.id, [])
    assert [peer.pod_id for peer in anew.beat(1).assignment.pods] == anew.pod_ids
    assert [fault.evidence for fault in stage.client.team.nodes()[1].faults] == ["Kubernetes" if is_noticed else None]


def test_a_pod_whose_gpu_failed_is_replaced_elsewhere_at_no_cost(stage):
    stage.has_gpus(2, 2)
    first = stage.start(gpus=2, nodes=2, maxRestarts=0).run()
    first.finish(0, "Crashed")
    first.finish(1, "GpuFailed")
    assert [*stage.work()["retired"]] == first.pod_ids[1:]
    first.see("absent", pod=1)
    second = first.next()
    assert (second.job.attempts[0].reason, second.plan["nodes"]) == ("GpuFailed", ["node-0"])
    assert (second.pod_ids[0], stage.avoided(second.pod_ids[1])) == (first.pod_ids[0], ["node-1"])


def test_a_job_that_needs_the_node_waits_until_the_avoidance_ends(stage):
    stage.has_gpus(4, 1)
    attempt = stage.start(gpus=4).run()
    attempt.fail("GpuFailed")
    assert "avoided after faults have 4" in stage.await_job(attempt.job_id, reason="WaitingForGpus").message
    stage.age_faults(601)
    assert stage.admitted(attempt.job_id).plan["nodes"] == ["node-0"]


def test_a_laptops_gpu_is_tried_again_but_not_for_ever(stage):
    stage.observe(nodes=[{"name": "local", "gpus": 1}], isLocal=True)
    attempt = stage.start(gpus=1, maxRestarts=0)
    for _ in range(5):
        attempt = attempt.restart("GpuFailed")
    assert (attempt.fail("GpuFailed").phase, stage.client.team.nodes()[0].faults) == ("Failed", [])


def test_a_node_that_fails_several_jobs_is_set_aside_until_it_is_cleared(stage):
    stage.has_gpus(1, 2)
    failed = [refuse(stage) for _ in range(2)]
    assert states(stage.client) == ["Ready", "Ready"]
    failed.append(refuse(stage))
    assert states(stage.client) == ["SetAside", "Ready"]
    assert [fault.job for fault in stage.client.team.nodes()[0].faults] == [job.id for job in reversed(failed)]
    scraped = stage.anonymous.get("/metrics", headers=bearer(TOKEN)).text
    assert 'oarlock_node_set_aside{node="node-0"} 1.0' in scraped
    assert 'oarlock_node_faults{node="node-0",reason="GpuFailed"} 3.0' in scraped

    assert stage.start(gpus=2).plan["nodes"] == ["node-1"]
    assert stage.avoided(stage.start(gpus=0).pod_ids[0]) == ["node-0"]
    waiting = stage.await_job(stage.submit(gpus=1), reason="WaitingForGpus")
    stage.client.team.clear_node("node-0")
    assert stage.admitted(waiting.id).plan["nodes"] == ["node-0"]
    done = [(entry.user, entry.action) for entry in stage.client.team.audit() if entry.subject == "node-0"]
    assert done == [("admin", "node.clear"), ("(platform)", "node.setAside")]
    with pytest.raises(OarlockError, match="no node named"):
        stage.client.team.clear_node("node-9")


def test_what_one_users_pods_report_sets_no_node_aside(stage):
    stage.has_gpus(4, 4)
    for attempt in [stage.start(gpus=1).run() for _ in range(4)]:
        stage.age_faults(200)
        attempt.finish(0, "GpuFailed")
    assert (len(stage.client.team.nodes()[0].faults), states(stage.client)) == (4, ["Ready", "Ready"])


def test_a_fault_names_its_job_only_within_the_project(stage):
    stage.has_gpus(1, 1)
    stage.client.team.add_project("vision")
    refuse(stage, project="vision")
    with Client(stage.url, stage.user("stranger", default="admin")) as stranger:
        [fault] = stranger.team.nodes()[0].faults
    assert (fault.reason, fault.evidence, fault.job, fault.message) == ("GpuFailed", "Kubernetes", None, None)
