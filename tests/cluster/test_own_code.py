import pytest

from oarlock import load_spec
from support.inputs.datasets import write
from support.inputs.scripts import QUICK, files_in
from support.servers import ROOT
from support.waiting import wait_for


@pytest.fixture
def finish(client, namespace):
    def finish(spec):
        job = client.wait(client.submit(spec).id, timeout_seconds=200)
        namespace.await_nothing_left(job.id)
        return job, "\n".join(line.text for line in client.logs(job.id))

    return finish


def test_an_own_task_on_two_pods(finish):
    job, log = finish(load_spec(ROOT / "examples/own-task/job.yaml", overrides=["nodes=2", "gpus=0", "epochs=10"]))
    assert job.phase == "Succeeded", log
    assert job.metrics["val/error"] < 0.2


def test_a_script_on_two_pods_with_requirements_data_and_a_secret(finish, client, namespace, digits_uri, tmp_path):
    namespace.kubectl("create", "secret", "generic", "for-jobs", "--from-literal=token=very-secret")
    script = 'echo "token $TOKEN" && ls $OARLOCK_DATA_DIR && python with_ddp.py $OARLOCK_OUTPUT_DIR 20'
    files = {
        "with_ddp.py": (ROOT / "examples/scripts/with_ddp.py").read_text(),
        "requirements.txt": "--no-index\nnumpy",
    }
    spec = {"command": ["sh", "-c", script], "code": str(write(tmp_path / "code", files)), "dataset": digits_uri}
    job, log = finish(spec | QUICK | {"nodes": 2, "secrets": {"TOKEN": "for-jobs/token"}})
    assert job.phase == "Succeeded", log
    assert (log.count("token ***"), log.count("train-images-idx3-ubyte")) == (2, 2)
    client.download(job.id, tmp_path / "out")
    assert sorted(files_in(tmp_path / "out")) == ["model.pt", "optimizer.pt"]


def test_an_image_without_oarlock(finish, namespace):
    [image] = {
        item["image"]
        for pod in namespace.get("pods")["items"]
        for item in pod["spec"]["containers"]
        if "postgres" in item["image"]
    }
    job, _ = finish({"command": ["true"], "gpus": 0, "image": image})
    assert (job.reason, len(job.attempts)) == ("BadSpec", 1)
    assert job.message.startswith(f"The image {image} does not have Oarlock installed.")


def test_the_platforms_own_secret_is_out_of_reach(client):
    job = client.submit({"command": ["env"], "gpus": 0, "secrets": {"TOKEN": "oarlock-tokens/adminToken"}})
    wait_for(lambda: "may not use the Secret oarlock-tokens" in (client.job(job.id).message or ""))
    assert not list(client.logs(client.wait(client.cancel(job.id).id).id))
