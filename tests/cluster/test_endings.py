"""However a job ends, it names the cause and leaves nothing in the namespace."""

import pytest

from support.backend_contract import ENDLESS
from support.waiting import wait_for

GPU = "nvidia.com/gpu"
NO_IMAGE = "127.0.0.1:1/oarlock-trainer:none"


@pytest.fixture
def submit(client, digits_uri):
    submitted = []

    def submit(**fields):
        submitted.append(client.submit({"model": "mlp", "dataset": digits_uri, "gpus": 0, **ENDLESS, **fields}).id)
        return submitted[-1]

    yield submit
    for job_id in submitted:
        if not client.job(job_id).phase.is_final:
            client.wait(client.cancel(job_id).id, timeout_seconds=90)


@pytest.fixture
def ending(client, namespace):
    def ending(job_id):
        job = client.wait(job_id, timeout_seconds=200)
        namespace.await_nothing_left(job_id)
        return job

    return ending


@pytest.fixture
def running(client, submit):
    job_id = submit(nodes=2)
    job = wait_for(lambda: (job := client.job(job_id)).phase not in ("Queued", "Starting") and job, seconds=200)
    assert job.phase == "Running", job.message
    return job_id


def set_trainer_image(namespace, image):
    namespace.kubectl("set", "env", "deployment/oarlock-operator", f"OARLOCK_TRAINER_IMAGE={image}")
    namespace.kubectl("rollout", "status", "deployment/oarlock-operator", "--timeout=120s")


def test_four_gpus_on_two_nodes_are_two_pods_of_two_and_fail_without_cuda(namespace, submit, ending):
    if sum(int(node["status"]["allocatable"].get(GPU, 0)) for node in namespace.get("nodes")["items"]) < 4:
        pytest.skip("This cluster advertises fewer than four GPUs.")
    job_id = submit(gpus=4, nodes=2)

    def scheduled():
        pods = [pod for pod in namespace.of_job(job_id, "pods") if pod["spec"].get("nodeName")]
        return len(pods) == 2 and pods

    assert [pod["spec"]["containers"][0]["resources"]["limits"][GPU] for pod in wait_for(scheduled)] == ["2", "2"]
    job = ending(job_id)
    assert (job.phase, job.reason) == ("Failed", "CudaUnavailable")
    assert "CUDA" in job.message


def test_a_job_outlives_its_operator_and_can_be_cancelled(cli, client, namespace, running, ending):
    pods = {pod["metadata"]["uid"] for pod in namespace.of_job(running, "pods")}
    namespace.kubectl("rollout", "restart", "deployment/oarlock-operator")
    namespace.kubectl("rollout", "status", "deployment/oarlock-operator", "--timeout=120s")
    step = client.job(running).step
    wait_for(lambda: client.job(running).step > step)
    assert {pod["metadata"]["uid"] for pod in namespace.of_job(running, "pods")} == pods
    cli("cancel", running)
    job = ending(running)
    assert (job.phase, job.attempts[0].reason) == ("Cancelled", "Cancelled")


def test_a_deleted_pod_ends_the_gang(namespace, running, ending):
    namespace.kubectl("delete", "pods", "-l", f"oarlock.dev/job={running},batch.kubernetes.io/job-completion-index=1")
    job = ending(running)
    assert (job.phase, job.reason) == ("Failed", "Terminated")
    assert job.message.startswith(("Pod 1 was deleted", "One of the job's pods was deleted"))


def test_a_memory_limit(submit, ending):
    job = ending(submit(model={"name": "mlp", "args": {"hidden": [8192] * 3}}, resources={"memory": "600Mi"}))
    assert (job.phase, job.reason) == ("Failed", "OutOfMemory")
    assert "resources.memory" in job.message


def test_a_pod_that_no_node_can_take_says_why_it_waits(client, submit, ending):
    job_id = submit(resources={"cpu": 5000})
    wait_for(lambda: client.job(job_id).reason == "Unschedulable")
    assert "Insufficient cpu" in client.job(job_id).message
    assert ending(client.cancel(job_id).id).phase == "Cancelled"


def test_an_image_that_cannot_be_pulled(namespace, submit, ending):
    image = namespace.operator_settings()["OARLOCK_TRAINER_IMAGE"]
    set_trainer_image(namespace, NO_IMAGE)
    try:
        job = ending(submit())
    finally:
        set_trainer_image(namespace, image)
    assert (job.phase, job.reason) == ("Failed", "ImagePullFailed")
    assert job.message.startswith(f"The image {NO_IMAGE} cannot be pulled: ")
    assert "\n" not in job.message
