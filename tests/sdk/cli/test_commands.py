"""Each command, judged by its output and its exit code."""

import json
import os
import pty
import re
import shlex
import signal
import subprocess
import sys
from datetime import timedelta

from sqlalchemy import select, update

from oarlock import __version__
from oarlock_platform.db.tables import EventRow, JobRow
from support.cli import Cli
from support.stage import LANGUAGE, ODD_TEXT, answers, line, point, progress
from support.waiting import wait_for


def rows(done):
    return [re.split(r"\s{2,}", row) for row in done.stdout.splitlines()]


def trained(stage, **fields):
    attempt = stage.start(**fields)
    attempt.save(50)
    metrics = [point(50, 0.5), point(50, 0.975, "val/accuracy"), point(100, 0.25)]
    attempt.report(metrics=metrics, logs=[line("first"), line(ODD_TEXT)])
    return attempt.succeed()


def test_help_lists_the_commands_and_imports_nothing_slow():
    done = Cli({"PYTHONPROFILEIMPORTTIME": "1"})("--help")
    imported = {row.rpartition("|")[2].strip() for row in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"pydantic", "httpx", "boto3", "numpy", "torch"}
    assert {"demo", "up", "run", "submit", "watch", "dataset"} <= set(re.findall(r"^  (\w+)", done.stdout, re.M))
    assert Cli({})("--version").stdout == f"oarlock {__version__}\n"


def test_a_missing_extra_prints_the_install_command():
    script = "import sys; sys.modules['torch'] = None; from oarlock.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "demo"], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.endswith(f"{shlex.quote(sys.executable)} -m pip install 'oarlock[trainer]'\n")


def test_validate(local, job_file, tmp_path):
    (filled := tmp_path / "filled.yaml").write_text(local("validate", job_file(), "--set", "gpus=0").stdout)
    assert local.json("validate", filled).items() >= {"gpus": 0, "batchSize": 128}.items()
    wrong = local("validate", job_file(epoch=3), status=2)
    assert (wrong.stdout, wrong.stderr) == ("", "epoch: is not a known field. Did you mean `epochs`?\n")


def test_submit(stage, remote, job_file):
    job_id = remote("submit", job_file(), "--idempotency-key", "once").stdout.strip()
    assert remote.json("submit", job_file(), "--idempotency-key", "once")["id"] == job_id
    assert [job.id for job in stage.client.jobs()] == [job_id]


def test_list_and_status(stage, remote):
    assert remote.json("list") == []
    done, failed = trained(stage, name="good"), stage.start(name=ODD_TEXT).fail("BadData", "No images.")
    listed = remote("list")
    assert "\x1b" not in listed.stdout
    assert rows(listed)[2][:5] == [done.id, "good", "Succeeded", "100/100", "97.50%"]
    assert [job["name"] for job in remote.json("list", "--limit", 1)] == [ODD_TEXT]
    assert ["Reason", "BadData: No images."] in rows(remote("status", failed.id))
    assert remote.json("status", "good")["metrics"] == {"train/loss": 0.25, "val/accuracy": 0.975}


def test_a_language_jobs_status_and_answers(stage, remote):
    attempt = stage.start(**LANGUAGE, lora=True, shard=True, ranks=2)
    pin = {"fingerprint": "0" * 32, "asOf": None, "modelRevision": "12fd25f77366fa6b3b4b"}
    given = [answers(10), answers(20, "a\x1b[2J\nExpected:", hasStopped=False)]
    attempt.report(answers=given, pin=pin, progress=progress(20) | {"tokensPerSecond": 45678, "peakFlopsShare": 0.412})
    status = rows(remote("status", attempt.job_id))
    assert ["Model", "hf/owner/tiny at 12fd25f77366, with LoRA of rank 16, sharded"] in status
    assert ["Step", "20/100", "1,234 samples/s", "45,678 tokens/s", "41.2% of peak FLOPs", "ETA 1m 15s"] in status
    assert remote("answers", attempt.job_id).stdout == (
        "Step 20\n\nPrompt 1:\n    2 + 2?\nAnswer (cut off):\n    a\\x1b[2J\n    Expected:\nExpected:\n    It is 4.\n"
    )
    assert [item["step"] for item in remote.json("answers", attempt.job_id, "--all")] == [10, 20]
    assert "Try 10, 20." in remote("answers", attempt.job_id, "--step", 15, status=1).stderr


def test_logs_drops_colour_codes(stage, remote):
    (attempt := stage.start()).report(logs=[line("\x1b[1;32mINFO\x1b[0m ready\x1b[K")])
    assert remote("logs", attempt.job_id).stdout.endswith("[rank 0] INFO ready\n")


def test_logs_metrics_and_checkpoints(stage, remote):
    job_id = trained(stage).id
    texts = [row.partition(" [rank 0] ")[2] for row in remote("logs", job_id).stdout.splitlines()]
    assert texts == ["first", ODD_TEXT.replace("\x1b", r"\x1b")]
    assert remote.json("logs", job_id, "--tail", 1)["text"] == ODD_TEXT
    table = [["STEP", "train/loss", "val/accuracy"], ["50", "0.5", "0.975"], ["100", "0.25", "-"]]
    assert rows(remote("metrics", job_id)) == table
    assert [item["value"] for item in remote.json("metrics", job_id, "--name", "val/accuracy")] == [0.975]
    assert "It has train/loss, val/accuracy" in remote("metrics", job_id, "--name", "loss", status=1).stderr
    assert [row[0] for row in rows(remote("checkpoints", job_id))] == ["STEP", "50", "100"]
    assert [item["step"] for item in remote.json("checkpoints", job_id)] == [50, 100]


def test_download(stage, remote, tmp_path):
    job_id = trained(stage).id
    assert remote.json("download", job_id, "--checkpoint", "best", cwd=tmp_path)["step"] == 50
    assert (tmp_path / job_id / "model.safetensors").read_text() == "weights of step 50"
    assert "latest, best or a step" in remote("download", job_id, "--checkpoint", "worst", status=2).stderr
    (taken := tmp_path / "taken").touch()
    assert remote("download", job_id, "--output", taken, status=1).stderr == f"Cannot use {taken}: File exists.\n"


def test_a_repeated_name_reads_the_newest_and_destroys_nothing(stage, remote):
    older, newer = stage.submit(name="twin"), stage.submit(name="twin")
    assert remote.json("status", "twin")["id"] == newer
    for command in ("cancel", "delete"):
        assert f"{newer} (Queued), {older} (Queued)" in remote(command, "twin", status=1).stderr
    assert "Cancel it before" in remote("delete", newer, status=1).stderr
    assert remote.json("cancel", newer)["phase"] == "Cancelled"
    assert remote("delete", newer, "--purge").stderr == f"Deleted twin ({newer}).\n"
    assert [(job.id, job.phase) for job in stage.client.jobs()] == [(older, "Queued")]


def test_logs_follow_prints_each_line_once_and_ends_with_the_job(stage, remote):
    attempt = stage.start()
    attempt.report(logs=[line("one")])
    with remote.start("logs", "-f", attempt.job_id) as process:
        assert process.stdout.readline().endswith(" one\n")
        attempt.report(logs=[line("two")])
        attempt.fail()
        assert [row.split()[-1] for row in process.stdout] == ["two"]
    assert process.returncode == 0


def test_watch_prints_lines_into_a_pipe_and_fails_with_the_job(stage, remote):
    attempt = stage.start()
    attempt.report(progress=progress(40), metrics=[point(40, 0.5)])
    with remote.start("watch", attempt.job_id, "--json", stderr=subprocess.PIPE) as process:
        assert process.stderr.readline() == "step 40/100 (40%)  1,234 samples/s  ETA 1m 15s  train/loss 0.5\n"
        attempt.fail("Diverged", "The loss is NaN.")
        output, remarks = process.communicate()
    assert (process.returncode, remarks) == (1, f"Failed (Diverged): The loss is NaN.\n{attempt.job.advice}\n")
    assert json.loads(output)["reason"] == "Diverged"


def test_watch_draws_a_bar_on_a_terminal(stage, remote):
    attempt, screen = stage.start(), bytearray()
    attempt.report(progress=progress(40), metrics=[point(40, 0.5)])
    ours, theirs = pty.openpty()
    on_terminal = Cli(remote.environment | {"TERM": "xterm", "COLUMNS": "100", "PYTHONIOENCODING": "utf-8"})
    with os.fdopen(ours, "rb", 0) as terminal, on_terminal.start("watch", attempt.job_id, stderr=theirs) as process:
        os.close(theirs)
        wait_for(lambda: screen.extend(terminal.read(4096)) or b"train/loss 0.5" in screen)
        attempt.succeed()
        assert process.stdout.read().startswith("Succeeded in ")
    assert process.returncode == 0
    assert all(part in screen.decode() for part in ("━━━━", "40%", "step 40/100", "1,234 samples/s", "ETA 1m 15s"))


def test_after_a_resume_the_closing_line_counts_from_it_and_the_download_is_named(stage, remote):
    (first := stage.start()).report(progress=progress(40))
    first.fail()
    stage.admitted(stage.client.resume(first.job_id).id).succeed()
    with stage.platform.database.write() as session:
        ended_at = session.scalar(select(JobRow.ended_at))
        session.execute(update(JobRow).values(created_at=ended_at - timedelta(days=1)))
        session.execute(update(EventRow).filter_by(reason="Resumed").values(time=ended_at - timedelta(seconds=42)))
    done = remote("watch", first.job_id)
    assert done.stdout == "Succeeded in 42s since it was resumed, at step 100/100.\n"
    assert re.fullmatch(f"Get the model with: .*oarlock download {first.job_id}\n", done.stderr)


def test_ctrl_c_leaves_a_job_on_a_remote_platform_running(stage, remote, job_file):
    with remote.start("run", job_file(), stderr=subprocess.PIPE) as process:
        assert process.stderr.readline().startswith("Submitted")
        process.send_signal(signal.SIGINT)
        assert "The job goes on" in process.stderr.read()
    assert process.returncode == 130
    assert [job.phase for job in stage.client.jobs()] == ["Queued"]
