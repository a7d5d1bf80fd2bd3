"""The local back end, with real supervisors and ranks."""

import os
import shutil
import signal

import psutil
import pytest

from oarlock.connection import Connection
from oarlock.wire.plan import CacheSetup
from oarlock.wire.work import Sight, WantedPod
from oarlock_operator.backend import BackendError
from oarlock_operator.controller import Controller
from oarlock_operator.local.backend import LocalBackend
from oarlock_operator.local.gpus import find_gpus
from support.backend_contract import ENDLESS, BackendContract, await_sight, remove_fully, wanted_pod
from support.processes import processes_with, remove_attempts
from support.stage import OPERATOR_TOKEN, staged_in
from support.waiting import wait_for


@pytest.fixture
def folder(tmp_path):
    """Of the pods. Each test ends by proving that removal leaves no process and no file."""
    yield (folder := tmp_path / "attempts")
    remove_attempts(folder)
    wait_for(lambda: not processes_with("OARLOCK_SETUP_FILE", folder))


@pytest.fixture
def new_backend(folder):
    options = {"max_attempts": 4, "cache": CacheSetup(folder=str(folder.with_name("cache")), limit_bytes=2**30)}
    return lambda url="http://127.0.0.1:1": LocalBackend(folder, platform_url=url, gpus=find_gpus(), **options)


@pytest.fixture
def want():
    return wanted_pod


@pytest.fixture
def four_gpus(tmp_path, monkeypatch):
    (program := tmp_path / "nvidia-smi").write_text("#!/bin/sh\nprintf 'GPU-%s\\n' a b c d\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES")


def supervisor(folder, pod_id):
    wait_for((file := folder / pod_id / "pod-0/pid").exists)
    process = psutil.Process(int(file.read_text()))
    wait_for(lambda: process.cmdline()[1:] == ["-m", "oarlock_trainer"])
    return process


class TestLocalBackend(BackendContract):
    pass


@pytest.mark.usefixtures("four_gpus")
@pytest.mark.parametrize(
    ("visible", "found"),
    [("", []), ("-1", []), ("2, 0", ["2", "0"]), ("1,9,2", ["1"]), ("1,1", ["1"]), ("GPU-c", ["GPU-c"])],
)
def test_gpus_are_found_within_cuda_visible_devices(monkeypatch, visible, found):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    assert find_gpus() == found


@pytest.mark.usefixtures("four_gpus")
def test_each_gpu_is_dealt_to_one_living_pod(folder, new_backend, monkeypatch):
    def launch(gpus):
        new_backend().launch(pod := wanted_pod(gpus=gpus, gpus_per_node=gpus))
        environment = supervisor(folder, pod.id).environ()
        assert "OARLOCK_ADMIN_TOKEN" not in environment
        return pod, environment["CUDA_VISIBLE_DEVICES"]

    monkeypatch.setenv("OARLOCK_ADMIN_TOKEN", "not for jobs")
    first, dealt = launch(2)
    assert (dealt, launch(2)[1], launch(0)[1]) == ("GPU-a,GPU-b", "GPU-c,GPU-d", "")
    with pytest.raises(BackendError, match="only 0"):
        launch(1)
    remove_fully(new_backend(), first)
    assert launch(1)[1] == "GPU-a"


def test_a_killed_supervisor_leaves_no_rank(tmp_path, folder, new_backend, digits):
    with staged_in(tmp_path, local_paths=True) as stage:
        attempt, backend = stage.start(dataset=str(digits), ranks=2, **ENDLESS), new_backend(stage.url)
        backend.launch(pod := WantedPod.model_validate(stage.work()["wanted"][0]))
        wait_for(lambda: attempt.job.phase == "Running")
        supervisor(folder, pod.id).kill()
        assert await_sight(backend, pod, Sight.FAILED).cause.message == "Pod 0 died or was killed."
        wait_for(lambda: not processes_with("OARLOCK_SETUP_FILE", folder))  # with no help from the operator


def test_a_new_operator_adopts_a_pod_and_never_makes_a_lost_one_again(tmp_path, folder, new_backend):
    with staged_in(tmp_path) as stage:

        def pass_of_a_new_operator():
            Controller(Connection(stage.url, OPERATOR_TOKEN), new_backend(stage.url)).run_pass()
            return stage.client.job(attempt.job_id)

        attempt = stage.start()
        pass_of_a_new_operator()
        process = supervisor(folder, attempt.pod_ids[0])
        os.killpg(process.pid, signal.SIGSTOP)
        assert pass_of_a_new_operator().reason == "Preparing"
        assert supervisor(folder, attempt.pod_ids[0]) == process

        os.killpg(process.pid, signal.SIGKILL)
        shutil.rmtree(folder / attempt.pod_ids[0])
        wait_for(lambda: pass_of_a_new_operator() and list(folder.iterdir()))
        assert [item.name for item in folder.iterdir()] == [f"{attempt.job_id}-2-0"]
        assert attempt.job.attempts[0].reason == "Lost"
