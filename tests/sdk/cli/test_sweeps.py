"""Sweeps through the commands and the client, on a platform whose trials the test plays."""

import json
import signal
import subprocess

import pytest

from oarlock import ApiError, OarlockError, UsageError
from support.stage import SPEC, point
from support.sweeps import RATES, SCRIPT, Played
from support.waiting import wait_for

NINE = {"parameters": {"optimizer.lr": RATES}, "parallel": 1}
TWO = {"parameters": {"seed": [1, 2]}, "rungs": [], "parallel": 1}


def peaked(values, step):
    """The rate 0.05 is the best, and like all it scores higher at step 30 than at the end."""
    return {10: 0.7, 30: 0.9, 100: 0.8}[step] - abs(values["optimizer.lr"] - 0.051)


def started(stage):
    return Played(stage, wait_for(lambda: list(stage.client.sweeps()))[0].id)


def test_from_a_job_file_to_the_best_checkpoint(stage, remote, job_file, tmp_path):
    stage.observe()
    with remote.start("run", job_file(name="rates", sweep=NINE), stderr=subprocess.PIPE) as run:
        sweep = started(stage).play(peaked)
        printed, remarks = run.communicate(timeout=100)
    assert run.returncode == 0, remarks
    best = sweep.best
    header, first, *_, cost, verdict = printed.splitlines()
    assert header.split() == ["TRIAL", "JOB", "SCORE", "optimizer.lr", "STEP", "STATE"]
    assert first.split() == [str(best.number), best.job_id, "89.90%", "0.05", "100/100", "Completed"]
    assert "resumed" not in cost
    assert "1 completed, 8 stopped. It trained 2.2 whole runs, 24% of" in cost
    assert verdict.endswith("with optimizer.lr=0.05")
    assert f"download {sweep.id}" in remarks

    assert remote.json("download", "rates", "-o", tmp_path / "best")["job"] == best.job_id
    assert (tmp_path / "best/model.safetensors").read_text() == "weights of step 30"
    assert remote.json("download", sweep.id, "-o", tmp_path / "last", "--checkpoint", "latest")["step"] == 100
    assert stage.client.download_sweep("rates", tmp_path / "client").step == 30

    assert remote("status", "rates").stdout.count("Stopped") == 8
    board = remote.json("status", sweep.id)["leaderboard"]
    assert [trial["values"]["optimizer.lr"] for trial in board[:3]] == [0.05, 0.06, 0.04]
    assert [row.split()[0] for row in remote("list").stdout.splitlines()] == ["ID", sweep.id]
    assert len(remote.json("list")) == 9
    assert f"Its best trial is the job {best.job_id}" in remote("logs", "rates", status=1).stderr

    trials, curves = stage.client.trials_frame(sweep), stage.client.metrics_frame("rates")
    assert list(trials) == ["job", "state", "step", "score", "optimizer.lr"]
    assert (trials["score"].idxmax(), len(trials), len(curves)) == (best.number, 9, 13)
    assert curves.loc[best.job_id, "val/accuracy"].to_dict() == pytest.approx({10: 0.699, 30: 0.899, 100: 0.799})

    remote("delete", "rates", "--purge")
    assert (list(stage.client.sweeps()), list(stage.client.jobs())) == ([], [])


def test_suspending_waits_for_the_save_and_a_resume_takes_changes(stage, remote):
    played = Played.submit(stage, TWO, name="seeds")
    attempt = played.next()[1].run()
    with remote.start("suspend", "seeds", "--json") as suspend:
        stage.await_job(attempt.job_id, phase="Suspended")
        attempt.save(5)
        assert suspend.poll() is None
        attempt.settle()
        assert json.loads(suspend.stdout.read())["isSettled"]
    assert "for one job" in remote("resume", "seeds", "--checkpoint", "5", status=2).stderr
    assert remote.json("resume", "seeds", "--set", "sweep.parallel=2")["phase"] == "Running"
    attempts = [stage.admitted(trial.job_id).run() for trial in played.trials("Running")]
    assert len(attempts) == 2
    with remote.start("cancel", played.id, "--json") as cancel:
        for attempt in attempts:
            stage.await_job(attempt.job_id, phase="Cancelled")
            attempt.settle()
        assert json.loads(cancel.stdout.read())["counts"] == {"Cancelled": 2}


def test_watching_names_a_trial_that_fails_and_one_that_holds_the_sweep_up(stage, remote):
    played = Played.submit(stage, TWO)
    first = played.next()[1]
    with remote.start("watch", played.id, stderr=subprocess.PIPE) as watch:
        assert "1 running" in watch.stderr.readline()
        first.fail("Diverged")
        second = played.next()[1]
        stage.client.suspend(second.job_id)
        second.settle()
        awaited = {f"Trial 1 ({first.job_id}), seed=1: Diverged.", f"`oarlock resume {second.job_id}`"}
        while awaited:
            said = watch.stderr.readline()
            assert said
            awaited = {text for text in awaited if text not in said}
        watch.send_signal(signal.SIGINT)
    assert played.look().phase == "Running"


def test_a_shared_mistake_ends_the_watch_with_what_to_do(stage, remote):
    played = Played.submit(stage, TWO)
    played.next()[1].fail("BadData", "No images are there.")
    said = remote("watch", played.id, status=1).stderr
    assert "No images are there." in said
    assert f"oarlock resume {played.id}" in said
    with pytest.raises(ApiError, match="has a score"):
        stage.client.best_trial(played.id)


def test_a_scripts_leaderboard_counts_the_steps_that_it_declares(stage, remote):
    played = Played.submit(
        stage, {"parameters": {"lr": [1, 2], "score": ["a"]}, "rungs": []}, SCRIPT, env={"S": "$score"}
    )
    for _ in range(2):
        trial, attempt = played.next()
        attempt.report(metrics=[point(100, 1 / trial.values["lr"], "val/loss")])
        attempt.save(1, total=1)
        attempt.see("succeeded")
        attempt.settle()
    assert stage.client.wait_sweep(played.id, timeout_seconds=30).phase == "Succeeded"
    assert remote("status", played.id).stdout.count("100/100") == 2
    frame = stage.client.trials_frame(played.id)
    assert (list(frame["score"]), list(frame["parameters.score"])) == ([0.5, 1], ["a", "a"])


def test_a_name_that_a_job_shares_is_read_as_the_newest_and_changes_nothing(stage, remote):
    played = Played.submit(stage, TWO, name="twin", suspend=True)
    job_id = stage.submit(name="twin", suspend=True)
    assert remote.json("status", "twin")["id"] == job_id
    said = remote("delete", "twin", status=1).stderr
    assert played.id in said
    assert job_id in said


def test_the_client_says_which_call_is_meant(stage):
    client, spec = stage.client, SPEC | {"name": "seeds", "sweep": TWO}
    with pytest.raises(UsageError, match="submit_sweep"):
        client.submit(spec)
    with pytest.raises(UsageError, match="no `sweep` section"):
        client.submit_sweep(SPEC)
    sweep = client.submit_sweep(spec, idempotency_key="once")
    assert client.submit_sweep(spec, idempotency_key="once").id == sweep.id
    with pytest.raises(UsageError, match="is a sweep"):
        client.wait(sweep)
    with pytest.raises(TimeoutError, match="still Running"):
        client.wait_sweep("seeds", timeout_seconds=0)
    assert client.trials_frame(sweep)["score"].isna().all()
    assert client.metrics_frame(sweep).empty
    client.submit_sweep(spec)
    with pytest.raises(OarlockError, match="Several sweeps"):
        client.cancel_sweep("seeds")


@pytest.mark.slow
def test_with_no_platform_ctrl_c_suspends_a_sweep_and_resume_sees_it_through(local, tmp_path):
    begun, gate = tmp_path / "begun", tmp_path / "gate"
    script = (
        "import pathlib, sys, time, oarlock.report\n"
        f"pathlib.Path({str(begun)!r}).touch()\n"
        f"while not pathlib.Path({str(gate)!r}).exists(): time.sleep(0.05)\n"
        "oarlock.report.metrics({'val/loss': abs(float(sys.argv[1]) - 0.4)}, step=1)\n"
        "pathlib.Path('rate').write_text(sys.argv[1])\n"
    )
    spec = SCRIPT | {"name": "rates", "command": "python train.py $lr", "code": "code", "gpus": 0, "steps": 1}
    spec["sweep"] = {"parameters": {"lr": [0.1, 0.5]}, "rungs": [], "parallel": 1}
    (tmp_path / "code").mkdir()
    (tmp_path / "code/train.py").write_text(script)
    (tmp_path / "job.json").write_text(json.dumps(spec))
    with local.start("run", tmp_path / "job.json", stderr=subprocess.PIPE) as run:
        wait_for(begun.exists, seconds=200)
        run.send_signal(signal.SIGINT)
        assert "Suspended with 1 pending, 1 suspended" in run.stderr.read()
    assert run.returncode == 130
    gate.touch()
    resumed = local("resume", "rates", "--json")
    assert json.loads(resumed.stdout)["counts"] == {"Completed": 2}
    assert "since it was resumed: 2 completed" in resumed.stderr
    assert "Get the best output with: " in resumed.stderr
    local("download", "rates", "-o", tmp_path / "best")
    assert (tmp_path / "best/rate").read_text() == "0.5"
