"""Real jobs heal in the pods that they have."""

import re
import sys
from pathlib import Path

import psutil
import pytest

from support.faults import RECIPE, Victim
from support.inputs.scripts import script_job
from support.processes import warm_processes_of
from support.waiting import wait_for

CRASHES_ONCE = """
    import subprocess
    if os.environ["TORCHELASTIC_RESTART_COUNT"] == "0":
        Path("__pycache__").mkdir(exist_ok=True)
        Path("__pycache__/half").touch()
        print("daemon", subprocess.Popen(["sleep", "600"], start_new_session=True, stdout=subprocess.DEVNULL).pid)
        os.kill(os.getpid(), 9)
    print("again", os.environ["RANK"], Path("__pycache__/half").exists())
    while not Path(os.environ["GATE"]).exists():
        time.sleep(0.02)
"""


def test_a_script_is_executed_anew_in_a_pod_that_has_been_cleared(up, tmp_path):
    job = up.client.submit(script_job(tmp_path, CRASHES_ONCE, nodes=2, env={"GATE": str(tmp_path / "gate")}))
    victim = Victim(up, job.id)
    wait_for(lambda: up.log(job).count("again") == 2)
    assert sorted(path.name for path in (up.home / "attempts").glob(f"{job.id}-*")) == [
        f"{job.id}-1-{index}" for index in (0, 1)
    ]
    lines = up.log(job).splitlines()
    assert {"again 0 False", "again 1 False"} <= set(lines)
    for pid in (int(line.split()[1]) for line in lines if line.startswith("daemon")):
        assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    (tmp_path / "gate").touch()
    assert [attempt.reason for attempt in up.client.wait(job.id).attempts] == ["Crashed", None]
    victim.assert_nothing_is_left()


@pytest.mark.full
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks.")
def test_ranks_come_back_from_the_same_warm_process_and_the_same_index(up, digits):
    victim = Victim(up, up.client.submit(RECIPE | {"dataset": str(digits), "ranks": 2, "steps": 10**6}).id)

    def kept():
        victim.await_checkpoint()
        [supervisor] = victim.supervisors()
        [labels] = Path(supervisor.environ()["OARLOCK_WORK_DIR"]).glob("index-*/labels.npy")
        return warm_processes_of(supervisor), labels.stat().st_ino, labels.stat().st_mtime_ns

    before = kept()
    assert victim.suffer("kill_rank")[1].reason == "Crashed"
    assert kept() == before
    assert len(before[0]) == 1
    up.client.wait(up.client.cancel(victim.id).id)
    wait_for(lambda: not before[0][0].is_running())


@pytest.mark.full
def test_a_script_goes_on_without_a_pod_that_has_fallen_silent(up, tmp_path):
    source = """
        print("running", os.environ["TORCHELASTIC_RESTART_COUNT"])
        while os.environ["TORCHELASTIC_RESTART_COUNT"] == "0":
            time.sleep(0.02)
    """
    job = up.client.submit(script_job(tmp_path, source, nodes=2, maxRestarts=0))
    wait_for(lambda: up.log(job).count("running 0") == 2)
    silent = Victim(up, job.id).supervisors()[1]
    silent.suspend()
    try:
        job = up.client.wait(job.id, timeout_seconds=120)
    finally:
        silent.resume()
    assert (job.phase, job.attempts[0].reason) == ("Succeeded", "Lost")
    assert "keeping 1 pod" in " ".join(event.message for event in up.client.events(job.id))
    wait_for(lambda: not list((up.home / "attempts").glob(f"{job.id}-*")))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lets the test open that pipe.")
def test_a_supervisor_with_a_stuck_thread_executes_itself_anew_and_keeps_its_pod(up, tmp_path):
    """Here it is the reader of a pipe that a process outside the pod holds open."""
    source = """
        print("script", os.getpid(), os.environ["TORCHELASTIC_RESTART_COUNT"])
        while not Path(os.environ["GATE"]).exists():
            time.sleep(0.02)
    """
    job = up.client.submit(script_job(tmp_path, source, env={"GATE": str(tmp_path / "gate")}))
    script = psutil.Process(int(wait_for(lambda: re.search(r"script (\d+) 0", up.log(job)))[1]))
    supervisor = script.parent()
    with Path(f"/proc/{script.pid}/fd/1").open("wb"):
        script.kill()
        again = psutil.Process(int(wait_for(lambda: re.search(r"script (\d+) 1", up.log(job)))[1]))
        assert (again.parent(), "OARLOCK_HANDOVER_FILE" in supervisor.environ()) == (supervisor, True)
    (tmp_path / "gate").touch()
    assert [attempt.reason for attempt in up.client.wait(job.id).attempts] == ["Crashed", None]
