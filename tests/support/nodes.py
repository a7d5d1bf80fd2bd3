"""Further nodes of the project's own cluster, and jobs that suffer their faults."""

import json
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pytest

from oarlock import Client
from support.cluster import IS_OWN_CLUSTER, Namespace, run
from support.faults import RECIPE
from support.servers import ROOT
from support.waiting import wait_for

CONTROL_PLANE = "node-0"
# With a constant rate, the weights at a step do not depend on where the job was to end.
ENDLESS = {"gpus": 0, "steps": 10**8, "schedule": {"name": "constant", "warmup": 0}}
# Checkpoints keep their default, so none is due in a test's time.
CONVNET = {name: RECIPE[name] for name in ("model", "augment", "batchSize")} | ENDLESS
_APART = {"topologyKey": "kubernetes.io/hostname", "labelSelector": {}, "matchLabelKeys": ["oarlock.dev/job"]}
_ANTI_AFFINITY = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [_APART]}}
ONE_POD_A_NODE = ("--set-json", "trainer.podTemplate=" + json.dumps({"spec": {"affinity": _ANTI_AFFINITY}}))
_AWAIT_RESTORE_POINT = """
import sys, time
from oarlock.store import layout, open_store

store, deadline = open_store(sys.argv[1]), time.monotonic() + 200
while not any(layout.parse_restore_point_manifest(item.key) for item in store.list(layout.RESTORE_POINTS)):
    assert time.monotonic() < deadline, "No restore point was stored."
    time.sleep(0.5)
"""

needs_own_cluster = pytest.mark.skipif(not IS_OWN_CLUSTER, reason="Only the project's own cluster has nodes to break.")
# The platform remembers bad nodes by name, so no name is used twice.
_numbers = count(1)


@dataclass(frozen=True)
class Node:
    name: str

    def _do(self, action):
        run(ROOT / "scripts/cluster", "node", action, self.name.removeprefix("node-"))

    def boot(self):
        self._do("on")

    def cut_power(self):
        self._do("off")

    def cut_cable(self):
        self._do("cut")

    def isolate(self):
        """Isolated nodes reach the control plane, and not each other."""
        self._do("isolate")

    def mend(self):
        self._do("mend")

    def remove(self):
        self._do("remove")
        # Kubernetes would take a minute to collect them.
        selector = ("--all-namespaces", "--field-selector", f"spec.nodeName={self.name}")
        run("kubectl", "delete", "pods", *selector, "--force", "--ignore-not-found")


@contextmanager
def further_nodes(how_many):
    """While they exist, new pods go only to them."""
    with ExitStack() as stack:
        run("kubectl", "cordon", CONTROL_PLANE)
        stack.callback(run, "kubectl", "uncordon", CONTROL_PLANE)
        nodes = [Node(f"node-{next(_numbers)}") for _ in range(how_many)]
        for node in nodes:
            stack.callback(node.remove)
            node.boot()
        yield nodes


@dataclass(frozen=True)
class ClusterJob:
    namespace: Namespace
    client: Client
    id: str

    @property
    def now(self):
        return self.client.job(self.id)

    def log(self):
        return [line.text for line in self.client.logs(self.id)]

    def until(self, condition, what, *, seconds=200):
        def holds():
            job = self.now
            assert job.phase.is_live, f"{job.phase}, {job.reason}: {job.message}"
            return condition(job) and job

        return wait_for(holds, seconds=seconds, what=what)

    def await_training(self, number, *, seconds=200):
        """Until that attempt has made a step. Returns all attempts."""

        def trains(job):
            assert len(job.attempts) <= number, job.attempts
            attempt = job.attempts[-1] if len(job.attempts) == number else None
            return attempt and attempt.first_step is not None and job.step > attempt.first_step

        return self.until(trains, f"a step of attempt {number}", seconds=seconds).attempts

    def await_steps(self, steps):
        goal = self.now.step + steps
        self.until(lambda job: job.step >= goal, f"step {goal}")

    def await_stored_restore_point(self):
        """The API does not list restore points, so its pod is asked to look in the bucket."""
        command = ("python", "-c", _AWAIT_RESTORE_POINT, self.now.attempts[-1].storage)
        self.namespace.kubectl("exec", "deployment/oarlock-api", "--", *command)

    def node_of(self, rank):
        return Node(wait_for(lambda: {item.rank: item.node for item in self.client.ranks(self.id)}.get(rank)))

    def pods(self):
        """The uids by node, without pods that Kubernetes has been told to delete."""
        pods = [pod for pod in self.namespace.of_job(self.id, "pods") if "deletionTimestamp" not in pod["metadata"]]
        pods = [pod for pod in pods if "nodeName" in pod["spec"]]
        by_node = {Node(pod["spec"]["nodeName"]): pod["metadata"]["uid"] for pod in pods}
        assert len(by_node) == len(pods), "Two pods share a node."
        return by_node

    def await_no_pod_on(self, node):
        def nodes():
            return {pod["spec"].get("nodeName") for pod in self.namespace.of_job(self.id, "pods")}

        wait_for(lambda: node.name not in nodes(), seconds=200, what=f"the pod on {node.name} to go")

    def suspend(self):
        job = self.client.wait(self.client.suspend(self.id).id, timeout_seconds=200)
        assert job.phase == "Suspended", job.message
        return job

    def weights(self):
        with tempfile.TemporaryDirectory() as folder:
            self.client.download(self.id, folder)
            return Path(folder, "model.safetensors").read_bytes()

    def assert_equals_unbroken(self, spec):
        """The job has ended. One that runs as far with no fault must have its weights."""
        points = [(point.name, point.step) for point in self.client.metrics(self.id)]
        assert len(set(points)) == len(points)
        with submitted(self.namespace, self.client, spec | {"steps": self.now.step}) as unbroken:
            job = self.client.wait(unbroken.id, timeout_seconds=600)
            assert (job.phase, len(job.attempts)) == ("Succeeded", 1), job.message
            is_same = self.weights() == unbroken.weights()
            assert is_same, f"The weights at step {job.step} differ."


@contextmanager
def submitted(namespace, client, spec):
    job = ClusterJob(namespace, client, client.submit(spec).id)
    try:
        yield job
    except BaseException:
        events = [f"{event.time:%T} {event.reason}: {event.message}" for event in client.events(job.id)]
        print(*events, *job.log()[-60:], namespace.kubectl("get", "pods", "--output", "wide"), sep="\n")
        raise
    finally:
        if job.now.phase.is_live:
            client.cancel(job.id)
