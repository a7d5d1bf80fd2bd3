"""`helm upgrade` from the last release to this tree, under a running job."""

import json
import os
import sys
from pathlib import Path

import pytest

from support.cluster import IS_OWN_CLUSTER, cluster_values, installed, run
from support.nodes import CONVNET, ClusterJob
from support.servers import unavailable
from support.waiting import wait_for

# For the release's own client.
SUBMIT = """
import json, sys, oarlock
url, token, folder, spec = sys.argv[1:]
client = oarlock.Client(url, token)
print(client.submit(json.loads(spec) | {"dataset": client.push_dataset(folder)}).id)
"""


@pytest.fixture(scope="module")
def tree():
    tree = Path(os.environ.get("OARLOCK_TEST_RELEASE_TREE", "/nowhere"))
    if not (tree / "values.yaml").exists():
        unavailable("This test needs the last release's images: run `make test-release`.")
    return tree


@pytest.fixture(scope="module")
def namespace(tree):
    if IS_OWN_CLUSTER:  # an earlier installation has left its own, which this one would neither use nor upgrade
        run("kubectl", "delete", "customresourcedefinition", "oarlockjobs.oarlock.dev", "--ignore-not-found")
    with installed(tree / "values.yaml", chart=tree / "charts/oarlock") as namespace:
        yield namespace


def images_in(namespace):
    return {item["image"] for pod in namespace.get("pods")["items"] for item in pod["spec"]["containers"]}


@pytest.mark.timeout(900)
def test_a_running_job_is_stopped_at_most_once_and_redoes_no_step(namespace, tree, digits):
    spec = json.dumps(CONVNET | {"nodes": 2, "maxRestarts": 0})
    with namespace.connect() as client:
        python = ("env", f"PYTHONPATH={tree}/sdk", sys.executable, "-c")
        job = ClusterJob(namespace, client, run(*python, SUBMIT, client.url, namespace.token(), digits, spec).strip())
        job.await_training(1)
    token, [old_control_plane] = namespace.token(), [name for name in images_in(namespace) if "control-plane" in name]

    namespace.upgrade("--reset-then-reuse-values", "-f", cluster_values())
    wait_for(lambda: old_control_plane not in images_in(namespace), seconds=120, what="the old control plane to go")

    assert namespace.token() == token
    with namespace.connect() as client:
        job = ClusterJob(namespace, client, job.id)
        job.await_steps(200)
        steps = job.suspend().step + 30
        attempts = job.now.attempts
        assert len(attempts) <= 2, attempts
        assert attempts[-1].reason == "Suspended"
        assert [attempt.first_step for attempt in attempts] == [0, *(attempt.last_step for attempt in attempts[:-1])]

        finished = client.wait(client.resume(job.id, {"steps": steps}).id, timeout_seconds=200)
        assert (finished.phase, finished.step) == ("Succeeded", steps), finished.message
        namespace.await_nothing_left(job.id)
        losses = [point.step for point in client.metrics(job.id, name="train/loss")]
        assert losses == sorted(set(losses))
