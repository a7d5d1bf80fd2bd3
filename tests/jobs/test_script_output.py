"""What a script writes is stored, restored and downloaded."""

import os
import re

import pytest

from oarlock.store import layout, open_store
from oarlock_trainer.checkpoint.manifests import read_manifest
from support.inputs.datasets import write
from support.inputs.scripts import downloaded, resume, script_job
from support.waiting import wait_for

pytestmark = pytest.mark.full

GATE = """
        def wait_at(name):
            while not Path(os.environ["GATES"], name).exists():
                time.sleep(0.02)
"""


def gated_job(folder, source, **fields):
    return script_job(folder, GATE + source, env={"GATES": str(folder)}, **fields)


def stored_contents(job):
    store = open_store(layout.job_uri(job.attempts[0].storage))
    return [store.read(item.key) for item in store.list()]


def test_the_working_folder_is_output_less_the_exclusions_and_secrets(up, tmp_path):
    write(up.home, {"secrets/hub/token": "hf_very-secret\n"})
    code = {".gitignore": "*.pt\nruns/\n", ".oarlockignore": "scratch/\n", "helper.py": "", "notes.txt": "old"}
    write(tmp_path / "code", code)
    source = """
        import helper
        for name in ("runs/a/model.pt", "scratch/big", ".ssh/id_rsa", "env/pyvenv.cfg", "notes.txt"):
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text("new")
        Path("runs/a/args.json").write_text(str(dict(os.environ)))
        Path(os.environ["OARLOCK_OUTPUT_DIR"], "result").write_text("done")
    """
    job = up.run(script_job(tmp_path, source, secrets={"HF_TOKEN": "hub/token"}))
    assert job.phase == "Succeeded", up.log(job)
    assert downloaded(up, job, tmp_path) == {"runs/a/model.pt": b"new", "notes.txt": b"new", "result": b"done"}
    assert {event.message for event in up.client.events(job.id) if event.reason == "OutputWithheld"} == {
        "runs/a/args.json is not stored, since it holds one of the job's secrets.",
        ".ssh/ is not stored, since it may hold a key.",
    }
    assert "is in runs/a/args.json" in job.findings[0].evidence
    assert not [content for content in stored_contents(job) if b"very-secret" in content]


def test_new_code_beats_restored_files_and_the_rest_comes_back(up, tmp_path):
    write(tmp_path / "code", {"kept.yaml": "code", "fixed.yaml": "code"})
    source = """
        names = ("kept.yaml", "fixed.yaml", "added.py", "model.pt")
        if Path("model.pt").exists():
            sys.exit(print("found", *(Path(name).read_text() for name in names)))
        for name in names:
            Path(name).write_text("script")
        print(undefined_name)
    """
    job = up.run(script_job(tmp_path, source, checkpoint={"settle": "1h"}))
    assert job.reason == "BadCode"
    write(tmp_path / "code", {"fixed.yaml": "new", "added.py": "new"})
    job = resume(up, job, {"code": str(tmp_path / "code")})
    assert "found script new new script" in up.log(job)
    assert "The new code replaces 2 files of the snapshot: added.py, fixed.yaml." in up.log(job)
    assert downloaded(up, job, tmp_path) == {"kept.yaml": b"script", "model.pt": b"script"}


def test_links_modes_times_empty_folders_and_any_name_come_back(up, tmp_path):
    names = ["a b#é?%41", "line\nbreak", "back\\slash", "-rf", " ", "x" * 255, "\udcff\udcfe", "manifest.json"]
    source = f"""
        output, names = Path(os.environ["OARLOCK_OUTPUT_DIR"]), {names!a}
        if Path("latest").is_symlink():
            assert (Path("latest/step").read_text(), os.readlink("latest")) == ("1", "step-1")
            assert Path("absolute").resolve() == (output / "-rf").resolve()
            assert os.readlink("outside") == "/etc/hostname" and os.readlink("climbing") == "../../.."
            assert sorted(os.listdir(output)) == sorted(names)
            assert os.access("run.sh", os.X_OK) and Path("empty").is_dir()
            assert Path("step-1/step").stat().st_mtime == 1e9
            sys.exit()
        for name in names:
            (output / name).write_bytes(os.fsencode(name))
        for name in ("step-1", "empty"):
            Path(name).mkdir()
        Path("step-1/step").write_text("1")
        os.utime("step-1/step", (1e9, 1e9))
        Path("run.sh").touch(0o755)
        links = dict(latest="step-1", absolute=output / "-rf", outside="/etc/hostname", climbing="../../..")
        for name, target in links.items():
            os.symlink(target, name)
        sys.exit(3)
    """
    job = up.run(script_job(tmp_path, source, maxRestarts=1))
    assert (job.phase, len(job.attempts)) == ("Succeeded", 2), up.log(job)
    up.cli("download", job.id, "-o", out := tmp_path / "out")
    assert [(out / name).read_bytes() for name in names] == [os.fsencode(name) for name in names]
    links = {path.name: str(path.readlink()) for path in out.iterdir() if path.is_symlink()}
    assert links == {"latest": "step-1", "absolute": "-rf"}


def test_an_unchanged_file_is_stored_once_and_outlives_the_snapshot_that_brought_it(up, tmp_path):
    source = """
        if not Path("vocabulary").exists():
            Path("vocabulary").write_text("never changes")
        for step in range(int(Path("model.pt").read_text()) + 1 if Path("model.pt").exists() else 1, 5):
            Path("model.pt").write_text(str(step))
            wait_at(str(step))
    """
    job = up.client.submit(gated_job(tmp_path, source, checkpoint={"settle": "0.3s", "every": "0.1s", "keepLast": 1}))
    for step in range(1, 5):
        wait_for(lambda step=step: step in [found.step for found in up.client.checkpoints(job.id)])
        if step == 2:
            up.client.wait(up.client.suspend(job.id).id)
            up.client.resume(job.id)
        (tmp_path / str(step)).touch()
    job = up.client.wait(job.id)
    wait_for(lambda: b"1" not in stored_contents(job))
    assert stored_contents(job).count(b"never changes") == stored_contents(job).count(b"4") == 1
    assert re.findall(r"Published snapshot (\d+)", up.log(job)) == ["1", "2", "3", "4"]
    assert "The output has not changed. Snapshot 5 marks it as final" in up.log(job)
    assert downloaded(up, job, tmp_path) == {"vocabulary": b"never changes", "model.pt": b"4"}
    assert downloaded(up, job, tmp_path, attempt=1)["model.pt"] == b"2"


def test_a_suspended_script_may_save_and_each_pod_gets_back_what_it_wrote(up, tmp_path):
    source = """
        import signal
        output, rank = Path(os.environ["OARLOCK_OUTPUT_DIR"]), os.environ["RANK"]
        if (output / "same").exists():
            assert sorted(os.listdir(output)) == ["0", "1", "gone", "same", "train.log"], os.listdir(output)
            assert (output / "same").read_text() == rank
            if rank == "1":
                (output / "0").write_text("rewritten by 1")
                (output / "gone").unlink()
            sys.exit()
        def save(*_):
            (output / rank).write_text("saved")
            sys.exit()
        signal.signal(signal.SIGTERM, save)
        (output / "same").write_text(rank)
        (output / "gone").write_text("soon")
        print("ready")
        with (output / "train.log").open("w", buffering=1) as log:
            while True:
                print("busy", file=log)
                time.sleep(0.02)
    """
    job = up.client.submit(script_job(tmp_path, source, nodes=2, command=["sh", "-c", "python train.py && echo over"]))
    wait_for(lambda: up.client.checkpoints(job.id) and up.log(job).count("ready") == 2)
    assert up.cli.json("suspend", job.id)["phase"] == "Suspended"
    job = resume(up, job)
    assert job.phase == "Succeeded", up.log(job)
    found = {name: content for name, content in downloaded(up, job, tmp_path).items() if name != "pod-1/train.log"}
    assert found.pop("train.log").startswith(b"busy")
    assert found == {"0": b"rewritten by 1", "1": b"saved", "same": b"0", "pod-1/same": b"1"}


def test_a_damaged_snapshot_is_skipped(up, tmp_path):
    source = """
        if Path("state").exists():
            sys.exit(print("found", Path("state").read_text()))
        Path("state").write_text("first")
        wait_at("gate")
        Path("state").write_text("second")
        time.sleep(600)
    """
    job = up.client.submit(gated_job(tmp_path, source))
    wait_for(lambda: up.client.checkpoints(job.id))
    (tmp_path / "gate").touch()
    newest = wait_for(lambda: up.client.checkpoints(job.id)[1:])[0]
    up.client.wait(up.client.suspend(job.id).id)
    (file,) = read_manifest(open_store(newest.uri), newest.step).files
    open_store(layout.job_uri(newest.uri)).write(file.stored, b"alterd")
    log = up.log(resume(up, job))
    assert "Snapshot 2 is damaged" in log
    assert "found first" in log
