"""One job suffers what clusters do, and ends as an unbroken one."""

import json
import subprocess
from contextlib import contextmanager

import pytest

from support.faults import RECIPE, record_of
from support.servers import ROOT
from support.waiting import wait_for

SPEC = RECIPE | {"nodes": 2, "syncInterval": 7, "schedule": {"name": "constant", "warmup": 5}, "stallTimeout": "15s"}


class Job:
    def __init__(self, client, namespace, job_id):
        self.client, self.namespace, self.id = client, namespace, job_id

    def training(self, number):
        """Wait until that attempt has a checkpoint of its own."""

        def has_one():
            job = self.client.job(self.id)
            assert job.phase.is_live, job.message
            return any(item.attempt == number for item in self.client.checkpoints(self.id))

        wait_for(has_one, seconds=200, what=f"a checkpoint of attempt {number}")
        return self.client.job(self.id).attempts

    def pods(self):
        return sorted(self.namespace.of_job(self.id, "pods"), key=lambda pod: pod["spec"]["hostname"])

    def pod_name(self, index):
        return self.pods()[index]["metadata"]["name"]

    def evict(self, index):
        name = self.pod_name(index)
        body = json.dumps({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}})
        path = f"/api/v1/namespaces/{self.namespace.name}/pods/{name}/eviction"
        subprocess.run(["kubectl", "create", "--raw", path, "-f", "-"], input=body.encode(), check=True)


@contextmanager
def partitioned(pods):
    """Drops all between two pods. The tests of our own cluster run in its node's network namespace."""
    first, second = (pod["status"]["podIP"] for pod in pods)
    rules = [["FORWARD", "-s", ends[0], "-d", ends[1], "-j", "DROP"] for ends in ((first, second), (second, first))]
    for rule in rules:
        subprocess.run(["iptables", "-I", *rule], check=True)
    try:
        yield
    finally:
        for rule in rules:
            subprocess.run(["iptables", "-D", *rule], check=True)


@pytest.mark.timeout(900)
def test_eviction_deletion_a_partition_and_an_upgrade(namespace, connect, submit, is_our_cluster):
    with connect() as client:
        job = Job(client, namespace, submit(**SPEC, maxRestarts=1))
        job.training(1)
        job.evict(1)
        job.training(2)
        namespace.kubectl("delete", "pod", job.pod_name(0), "--wait=false")
        evicted, deleted, third = job.training(3)
        assert (evicted.reason, deleted.reason) == ("Evicted", "Terminated")
        assert (deleted.first_step, third.first_step) == (evicted.last_step, deleted.last_step)
        if is_our_cluster:
            with partitioned(job.pods()):
                wait_for(lambda: client.job(job.id).attempts[2].closed, seconds=200)
            assert job.training(4)[2].reason == "Stalled"
        pods, attempts = [pod["metadata"]["uid"] for pod in job.pods()], len(client.job(job.id).attempts)

    before = {pod["metadata"]["name"] for pod in namespace.get("pods")["items"]}
    upgrade = ["helm", "upgrade", "oarlock", ROOT / "charts/oarlock", "--namespace", namespace.name, "--reuse-values"]
    changes = "api.resources.requests.cpu=90m,operator.resources.requests.cpu=40m"
    subprocess.run([*upgrade, "--set", changes, "--wait"], check=True)
    wait_for(lambda: len(before - {pod["metadata"]["name"] for pod in namespace.get("pods")["items"]}) == 2)

    with connect() as client:
        step = client.job(job.id).step
        wait_for(lambda: client.job(job.id).step > step)
        assert ([pod["metadata"]["uid"] for pod in job.pods()], len(client.job(job.id).attempts)) == (pods, attempts)
        steps = client.wait(client.suspend(job.id).id, timeout_seconds=200).step + 30
        ours = record_of(client, client.resume(job.id, {"steps": steps}).id)
        unbroken = record_of(client, submit(**SPEC, steps=steps))
    assert (ours["weights"], ours["checkpoints"]) == (unbroken["weights"], unbroken["checkpoints"])
    assert len({point[:2] for point in ours["metrics"]}) == len(ours["metrics"])
    namespace.await_nothing_left(job.id)
