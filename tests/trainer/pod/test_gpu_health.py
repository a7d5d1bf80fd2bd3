"""NVML is replaced by a stand-in, whose two GPUs a test can break."""

import threading
from dataclasses import dataclass, field
from types import SimpleNamespace

import pynvml
import pytest

from oarlock.wire.reasons import Cause
from oarlock_trainer.pod import gpu_health
from oarlock_trainer.pod.gpu_health import GpuHealth
from oarlock_trainer.pod.kept import Kept
from oarlock_trainer.pod.pod import Pod
from support.trainer.ranks import pod_setup


@dataclass
class Gpu:
    is_lost: bool = False
    ecc_errors: int | None = 2
    xids: list[int] = field(default_factory=list)

    def answer(self, value):
        if self.is_lost or value is None:
            raise pynvml.NVMLError(pynvml.NVML_ERROR_GPU_IS_LOST if self.is_lost else pynvml.NVML_ERROR_NOT_SUPPORTED)
        return value


@pytest.fixture
def gpus(monkeypatch):
    def next_event(events, _):
        for gpu in (gpu for gpu in events if gpu.xids):
            return SimpleNamespace(eventData=gpu.xids.pop(0))
        raise pynvml.NVMLError(pynvml.NVML_ERROR_TIMEOUT)

    found = [Gpu(), Gpu()]
    calls = {
        "nvmlInit": lambda: None,
        "nvmlDeviceGetCount": lambda: len(found),
        "nvmlDeviceGetHandleByIndex": lambda index: found[index].answer(found[index]),
        "nvmlDeviceGetHandleByUUID": lambda uuid: found[int(uuid.removeprefix("GPU-"))],
        "nvmlDeviceGetMemoryInfo": lambda gpu: gpu.answer(SimpleNamespace(used=1)),
        "nvmlDeviceGetTotalEccErrors": lambda gpu, *_: gpu.answer(gpu.ecc_errors),
        "nvmlEventSetCreate": list,
        "nvmlDeviceRegisterEvents": lambda gpu, _, events: events.append(gpu),
        "nvmlEventSetWait": next_event,
        "nvmlEventSetFree": list.clear,
    }
    for name, call in calls.items():
        monkeypatch.setattr(pynvml, name, call)
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    return found


def fault_after(gpu, **changes):
    health = GpuHealth()
    assert health.has_begun.wait(30)
    vars(gpu).update(changes)
    return health.fault()


@pytest.mark.parametrize(
    ("changes", "words"),
    [({"is_lost": True}, "off the bus"), ({"ecc_errors": 3}, "ECC error"), ({"xids": [31, 74]}, "Xid 74")],
)
def test_a_fault_of_the_hardware_is_named(gpus, changes, words):
    assert words in fault_after(gpus[1], **changes)


@pytest.mark.parametrize("changes", [{}, {"xids": [13, 31, 43, 45]}, {"ecc_errors": None}])
def test_old_errors_and_those_that_a_program_can_cause_are_no_fault(gpus, changes):
    assert fault_after(gpus[0], **changes) is None
    assert "gpu-health" not in [thread.name for thread in threading.enumerate()]


def test_a_gpu_that_was_lost_before_the_start_is_a_fault(gpus):
    gpus[0].is_lost = True
    assert "off the bus" in fault_after(gpus[1])


@pytest.mark.parametrize("ours", ["GPU-0", "0"])
def test_another_jobs_gpu_is_not_looked_at(gpus, monkeypatch, ours):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", ours)
    assert fault_after(gpus[1], is_lost=True, xids=[79]) is None
    assert fault_after(gpus[0], is_lost=True)


def test_a_driver_that_hangs_does_not_hold_up_the_pod(gpus, monkeypatch):
    freed = threading.Event()
    monkeypatch.setattr(pynvml, "nvmlDeviceGetMemoryInfo", lambda _: freed.wait())
    monkeypatch.setattr(gpu_health, "_PATIENCE_SECONDS", 0.01)
    health = GpuHealth()
    assert health.fault() is None
    freed.set()
    health._thread.join()


@pytest.mark.parametrize(("is_lost", "reason"), [(True, "GpuFailed"), (False, "Crashed")])
def test_a_pod_blames_its_gpu_only_if_nvml_does(gpus, tmp_path, monkeypatch, is_lost, reason):
    monkeypatch.setenv("OARLOCK_WORK_DIR", str(tmp_path))
    pod = Pod(pod_setup(tmp_path, {"gpus": 2}, gpus_per_node=2), 0, Kept())
    gpus[1].is_lost = is_lost
    pod.fail(Cause(reason="Crashed", message="Rank 1 failed: GPU has fallen off the bus."))
    assert pod.say_farewell().reason == reason
