"""However a script ends, what it wrote can be downloaded, and only a consistent set is restored."""

import pytest

from oarlock import load_spec
from support.inputs.datasets import write
from support.inputs.scripts import downloaded, kill_in_mid_save, resume, script_job
from support.servers import ROOT
from support.waiting import wait_for

pytestmark = pytest.mark.full

NEVER_SETTLES = {"settle": "1h"}
OPENING = """
        import atexit, resource, signal
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if os.environ["TORCHELASTIC_RESTART_COUNT"] != "0":
            sys.exit(print("found", sorted(path.name for path in Path().glob("*.pt"))))
        Path("model.pt").write_text("a week of work")
"""
ENDINGS = {
    "an exception": ("raise KeyError('in the evaluation')", True),
    "a status": ("sys.exit(3)", True),
    "an exception, and then an abort": ("atexit.register(os.abort); raise KeyError(1)", True),
    "a kill": ("os.kill(os.getpid(), signal.SIGKILL)", False),
    "an abort": ("os.abort()", False),
    "an exit that skips Python's": ("os._exit(3)", False),
    "an exception in a save": ("with open('optimizer.pt', 'w') as file: file.write('half'); 1 / 0", False),
    "an exit with a file open": ("file = open('optimizer.pt', 'w'); file.write('half'); sys.exit(3)", False),
}


@pytest.mark.parametrize(("ending", "is_restored"), ENDINGS.values(), ids=ENDINGS)
def test_what_had_not_settled(up, tmp_path, ending, is_restored):
    job = up.run(script_job(tmp_path, f"{OPENING}        {ending}", checkpoint=NEVER_SETTLES, maxRestarts=0))
    assert job.phase == "Failed"
    assert downloaded(up, job, tmp_path)["model.pt"] == b"a week of work"
    job = resume(up, job, {"code": str(tmp_path / "code")})
    assert f"found {['model.pt'] * is_restored}" in up.log(job)
    assert downloaded(up, job, tmp_path, attempt=1)["model.pt"] == b"a week of work"


def test_a_script_that_finishes_and_then_aborts_at_exit_has_succeeded(up, tmp_path):
    job = up.run(script_job(tmp_path, f"{OPENING}        atexit.register(os.abort)", checkpoint=NEVER_SETTLES))
    assert (job.phase, len(job.attempts)) == ("Succeeded", 1), up.log(job)
    assert "crashed as Python shut down (SIGABRT)" in up.log(job)
    assert downloaded(up, job, tmp_path) == {"model.pt": b"a week of work"}


def test_the_rank_that_saves_may_finish_after_another_has_raised(up, tmp_path):
    source = """
        gate = Path(os.environ["GATE"])
        if os.environ["RANK"] == "1":
            import atexit
            atexit.register(gate.touch)
            raise KeyError("in the evaluation")
        while not gate.exists():
            time.sleep(0.02)
        Path("model.pt").write_text("a week of work")
    """
    job = up.run(script_job(tmp_path, source, nodes=2, checkpoint=NEVER_SETTLES, env={"GATE": str(tmp_path / "gate")}))
    assert (job.reason, job.message) == ("BadCode", "Rank 1 failed with KeyError: 'in the evaluation'")
    assert downloaded(up, job, tmp_path) == {"model.pt": b"a week of work"}


def test_a_suspend_just_after_a_save_keeps_it_though_another_file_never_rests(up, tmp_path):
    source = """
        if Path("ckpt.pt").exists():
            sys.exit(print("found", Path("ckpt.pt").read_text()))
        for step in range(10**6):
            time.sleep(0.05)
            Path("heartbeat").write_text(str(step))
            with open("losses", "a") as losses:
                print(step, file=losses)
            if step == 40:
                Path("ckpt.pt").write_text("step 40")
                print("saved")
    """
    job = up.client.submit(script_job(tmp_path, source, checkpoint={"settle": "1s", "every": "1h"}))
    wait_for(lambda: "saved" in up.log(job))
    up.client.wait(up.client.suspend(job.id).id)
    assert "found step 40" in up.log(resume(up, job))


def test_half_a_save_that_a_stop_cuts_short_is_not_restored(up, tmp_path):
    source = """
        if os.environ["TORCHELASTIC_RESTART_COUNT"] != "0":
            sys.exit(print("found", Path("model.pt").read_text(), Path("optimizer.pt").read_text()))
        Path("model.pt").write_text("one")
        Path("optimizer.pt").write_text("one")
        while not Path(os.environ["GATE"]).exists():
            time.sleep(0.02)
        with open("optimizer.pt", "wb", buffering=0) as file:
            Path("model.pt").write_text("two")
            file.write(b"t")
            print("saving")
            time.sleep(600)
    """
    write(tmp_path / "code", {"run.sh": "# no torchrun here\npython train.py\necho done\n"})
    job = up.client.submit(script_job(tmp_path, source, command=["sh", "run.sh"], env={"GATE": str(tmp_path / "gate")}))
    wait_for(lambda: up.client.checkpoints(job.id))
    (tmp_path / "gate").touch()
    wait_for(lambda: "saving" in up.log(job))
    up.client.wait(up.client.suspend(job.id).id)
    last = up.client.checkpoints(job.id)[-1].step
    assert downloaded(up, job, tmp_path, checkpoint=last) == {
        "model.pt": b"two",
        "optimizer.pt": b"one",
        "optimizer.pt.incomplete": b"t",
    }
    assert "found one one" in up.log(resume(up, job))


STOPPED = """
        import signal
        if os.environ["TORCHELASTIC_RESTART_COUNT"] != "0":
            sys.exit(print("found", [path.read_text() for path in Path().glob("*.pt")]))
        def save(*_):
            time.sleep(0.1)
            print("saving")
            Path("model.pt").write_text("whole")
            sys.exit(143)
        def interrupt(*_):
            raise KeyboardInterrupt
        def wait():
            print("ready")
            time.sleep(600)
"""
HANDLERS = {
    "only rank 0 saves": (
        "os.environ['RANK'] == '0' and signal.signal(15, save); wait()",
        "python train.py",
        ["whole"],
    ),
    "behind tee, with a line to come": (
        "signal.signal(15, save); wait()",
        "python train.py 2>&1 | tee -a train.log; echo next > done.pt",
        ["whole"],
    ),
    "it saves as it unwinds": (
        "signal.signal(15, interrupt)\n        try: wait()\n        finally: Path('model.pt').write_text('whole')",
        "python train.py",
        ["whole"],
    ),
    "it catches an interruption of its save": (
        "signal.signal(15, interrupt)\n        try:\n"
        "            with open('model.pt', 'w') as file: file.write('half'); wait()\n"
        "        except KeyboardInterrupt: pass",
        "python train.py",
        [],
    ),
}


@pytest.mark.parametrize(("body", "line", "restored"), HANDLERS.values(), ids=HANDLERS)
def test_what_a_script_does_about_sigterm(up, tmp_path, body, line, restored):
    ranks = 2 if "RANK" in body else 1
    spec = script_job(tmp_path, f"{STOPPED}        {body}", command=["bash", "-c", line], ranks=ranks)
    job = up.client.submit(spec)
    wait_for(lambda: up.log(job).count("ready") == ranks)
    up.client.wait(up.client.suspend(job.id).id)
    assert f"found {restored}" in up.log(resume(up, job))


@pytest.mark.parametrize(("ending", "reason"), [("os.kill(os.getpid(), 9)", "Crashed"), ("1 / 0", "BadCode")])
def test_tee_hides_no_failure(up, tmp_path, ending, reason):
    source = f"""
        Path("model.pt").write_text("whole")
        while not Path(os.environ["GATE"]).exists():
            time.sleep(0.02)
        {ending}
    """
    fields = {"command": ["bash", "-c", "python train.py 2>&1 | tee train.log"], "maxRestarts": 0}
    job = up.client.submit(script_job(tmp_path, source, env={"GATE": str(tmp_path / "gate")}, **fields))
    wait_for(lambda: up.client.checkpoints(job.id))
    (tmp_path / "gate").touch()
    assert up.client.wait(job.id).reason == reason


def test_a_child_that_is_still_saving_is_waited_for(up, tmp_path):
    source = (
        "import subprocess; subprocess.Popen('printf half > model.pt; sleep 2; printf whole > model.pt', shell=True)"
    )
    assert downloaded(up, up.run(script_job(tmp_path, source)), tmp_path) == {"model.pt": b"whole"}


def test_an_open_sqlite_database_survives_a_kill(up, tmp_path):
    source = """
        import sqlite3
        database = sqlite3.connect("study.db", isolation_level=None)
        if os.environ["TORCHELASTIC_RESTART_COUNT"] != "0":
            sys.exit(print("found", database.execute("select * from trials").fetchall()))
        database.executescript("pragma journal_mode=wal; create table trials as select 7")
        while not Path(os.environ["GATE"]).exists():
            time.sleep(0.02)
        os.kill(os.getpid(), 9)
    """
    job = up.client.submit(script_job(tmp_path, source, env={"GATE": str(tmp_path / "gate")}))
    wait_for(lambda: up.client.checkpoints(job.id))
    (tmp_path / "gate").touch()
    assert "found [(7,)]" in up.log(up.client.wait(job.id))


def test_an_ordinary_ddp_script_that_is_killed_in_mid_save(up, tmp_path):
    spec = load_spec(ROOT / "examples/scripts/job.yaml").model_dump(mode="json")
    job = kill_in_mid_save(up, tmp_path, spec, first_saves=2, doomed_save=4, awaited="optimizer.pt")
    assert (job.phase, [attempt.reason for attempt in job.attempts]) == ("Succeeded", ["Crashed", None]), up.log(job)
    assert up.log(job).count("Going on from step 200.") == 2
    assert not job.findings
