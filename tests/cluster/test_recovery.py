"""One job suffers what clusters do, and ends as an unbroken one."""

import json
import socket
import subprocess

import pytest

from support.cluster import IS_OWN_CLUSTER
from support.faults import RECIPE, record_of
from support.waiting import wait_for

SPEC = RECIPE | {"nodes": 2, "syncInterval": 7, "schedule": {"name": "constant", "warmup": 5}}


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
        """In the order of their indexes, which end their ids."""
        pods = [pod for pod in self.namespace.of_job(self.id, "pods") if "deletionTimestamp" not in pod["metadata"]]
        return sorted(pods, key=lambda pod: pod["metadata"]["labels"]["oarlock.dev/pod"].rpartition("-")[2])

    def uids(self):
        return [pod["metadata"]["uid"] for pod in self.pods()]

    def pod_name(self, index):
        return self.pods()[index]["metadata"]["name"]

    def evict(self, index):
        name = self.pod_name(index)
        body = json.dumps({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}})
        path = f"/api/v1/namespaces/{self.namespace.name}/pods/{name}/eviction"
        subprocess.run(["kubectl", "create", "--raw", path, "-f", "-"], input=body.encode(), check=True)


def partition(job):
    """Pods on isolated ports of the node's bridge reach all but each other. We are in the node's network namespace."""
    asked = (job.namespace.kubectl("exec", job.pod_name(i), "--", "cat", "/sys/class/net/eth0/iflink") for i in (0, 1))
    ports = [socket.if_indextoname(int(number)) for number in asked]
    for port in ports:
        subprocess.run(["bridge", "link", "set", "dev", port, "isolated", "on"], check=True)


@pytest.mark.timeout(900)
def test_eviction_deletion_a_partition_and_an_upgrade(namespace, submit):
    with namespace.connect() as client:
        job = Job(client, namespace, submit(**SPEC, maxRestarts=1))
        job.training(1)
        first = job.uids()
        job.evict(1)
        job.training(2)
        second = job.uids()
        namespace.kubectl("delete", "pod", job.pod_name(0), "--wait=false")
        evicted, deleted, third = job.training(3)
        assert (evicted.reason, deleted.reason) == ("Evicted", "Terminated")
        assert (deleted.first_step, third.first_step) == (evicted.last_step, deleted.last_step)
        assert (second[0], job.uids()[1]) == (first[0], second[1])  # only the pod that went is replaced
        if IS_OWN_CLUSTER:
            partition(job)
            assert job.training(4)[2].reason == "PeerLost"
        pods, attempts = job.uids(), len(client.job(job.id).attempts)

    token = namespace.token()
    before = {pod["metadata"]["name"] for pod in namespace.get("pods")["items"]}
    changes = "api.resources.requests.cpu=90m,operator.resources.requests.cpu=40m"
    namespace.upgrade("--reuse-values", "--set", changes)
    wait_for(lambda: len(before - {pod["metadata"]["name"] for pod in namespace.get("pods")["items"]}) == 3)

    with namespace.connect() as client:
        assert namespace.token() == token
        step = client.job(job.id).step
        wait_for(lambda: client.job(job.id).step > step)
        assert (job.uids(), len(client.job(job.id).attempts)) == (pods, attempts)
        steps = client.wait(client.suspend(job.id).id, timeout_seconds=200).step + 30
        ours = record_of(client, client.resume(job.id, {"steps": steps}).id)
        unbroken = record_of(client, submit(**SPEC, steps=steps))
    assert (ours["weights"], ours["checkpoints"]) == (unbroken["weights"], unbroken["checkpoints"])
    assert len({point[:2] for point in ours["metrics"]}) == len(ours["metrics"])
    namespace.await_nothing_left(job.id)
