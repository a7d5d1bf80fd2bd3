"""Scripts that never call `report`. They write events with TensorBoard's own writer, which needs no torch."""

import os
import signal
from pathlib import Path
from tempfile import mkdtemp

import pytest

from support.inputs.scripts import script_job
from support.waiting import wait_for

pytestmark = pytest.mark.full

WRITER = """
        from tensorboard.compat.proto.event_pb2 import Event
        from tensorboard.compat.proto.summary_pb2 import Summary
        from tensorboard.summary.writer.event_file_writer import EventFileWriter

        def write(writer, tag, step, value):
            summary = Summary(value=[Summary.Value(tag=tag, simple_value=value)])
            writer.add_event(Event(wall_time=time.time(), step=step, summary=summary))

        def await_gate():
            while not Path(os.environ["GATE"]).exists():
                time.sleep(0.05)
"""


def curve(up, job, name):
    return [(point.step, point.value) for point in up.client.metrics(job.id, name=name)]


def findings(up, job):
    return {finding.code: finding for finding in up.client.job(job.id).findings}


def test_events_become_metrics_at_once_and_are_not_repeated_after_a_restore(up, tmp_path):
    source = """
        output, rank = Path(os.environ["OARLOCK_OUTPUT_DIR"]), int(os.environ["RANK"])
        is_restored = (output / "model").exists()
        writer = EventFileWriter(str(output / "runs"), filename_suffix=f".rank{rank}")
        for step in range(3, 7) if is_restored else range(1, 5):
            write(writer, "Loss/train", step, 10 * rank + is_restored)
        if is_restored:
            write(writer, "own/score" if rank else "accuracy/val", 6, 0.5)
            sys.exit(writer.close())
        await_gate()
        (output / "model").write_text("step 2")
        print("pid", os.getpid())
        time.sleep(600)
    """
    job = up.client.submit(script_job(tmp_path, WRITER + source, nodes=2, env={"GATE": str(tmp_path / "gate")}))
    wait_for(lambda: len(curve(up, job, "train/loss")) == 4)  # with no flush
    (tmp_path / "gate").touch()

    def has_stored_the_model_and_the_events():
        folder = Path(mkdtemp(dir=tmp_path))
        if up.client.checkpoints(job.id):
            up.client.download(job.id, folder)
        return (folder / "model").exists() and any(path.stat().st_size > 200 for path in folder.rglob("*tfevents*"))

    wait_for(has_stored_the_model_and_the_events)
    os.kill(int(wait_for(lambda: up.log(job).partition("pid ")[2]).split()[0]), signal.SIGKILL)
    job = up.client.wait(job.id)
    assert (job.phase, len(job.attempts), job.step) == ("Succeeded", 2, 6), up.log(job)
    assert curve(up, job, "train/loss") == [(1, 0), (2, 0), (3, 1), (4, 1), (5, 1), (6, 1)]
    assert job.metrics == {"train/loss": 1, "val/accuracy": 0.5, "own/score": 0.5}


def test_a_bar_is_live_and_a_loss_that_turns_nan_is_no_healthy_value(up, tmp_path):
    source = """
        from tqdm import tqdm
        writer = EventFileWriter(os.environ["ELSEWHERE"])
        for step in tqdm(range(40), "Training", mininterval=0, miniters=1):
            write(writer, "loss", step, 0.25 if step < 30 else float("nan"))
            await_gate() if step == 10 else time.sleep(0.01)
        writer.close()
    """
    variables = {"GATE": str(tmp_path / "gate"), "ELSEWHERE": str(tmp_path / "board")}
    job = up.client.submit(script_job(tmp_path, WRITER + source, env=variables))
    wait_for(lambda: "10/40" in up.log(job) and up.client.job(job.id).step == 10)
    job = up.client.job(job.id)
    assert (job.total_steps, job.eta_seconds is None) == (40, False)
    (tmp_path / "gate").touch()
    job = up.client.wait(job.id)
    assert (job.phase, job.step, job.not_finite) == ("Succeeded", 40, ["train/loss"])
    assert up.log(job).count("Training:") < 10
    assert "40/40" in up.log(job)
    assert findings(up, job)["Diverged"].evidence == "train/loss is NaN or infinite, since step 30."
    assert "train/loss nan" in up.cli("status", job.id).stdout


def test_silence_of_all_pods_is_a_finding_and_restarts_the_job_at_its_stall_timeout(up, tmp_path):
    source = """
        def wait_for_a_peer():
            time.sleep(600)
        if os.environ["TORCHELASTIC_RESTART_COUNT"] == "0":
            wait_for_a_peer()
        for step in range(14):  # longer than the timeout, and only pod 1 shows life
            if os.environ["RANK"] == "1":
                Path(os.environ["OARLOCK_OUTPUT_DIR"], "status").write_text(str(step))
            time.sleep(0.5)
    """
    job = up.run(script_job(tmp_path, source, nodes=2, stallTimeout="5s"))
    assert (job.phase, [attempt.reason for attempt in job.attempts]) == ("Succeeded", ["Stalled", None]), up.log(job)
    assert "printed nothing and written no file" in job.attempts[0].message
    assert {line.rank for line in up.client.logs(job.id) if "in wait_for_a_peer" in line.text} == {0, 1}
    [message] = [event.message for event in up.client.events(job.id) if event.reason == "Silent"]
    assert "Ranks 0, 1 are in wait_for_a_peer (train.py:5), from <module> (train.py:7)." in message


def test_stacks_show_children_and_a_rank_that_keeps_the_gil_and_disturb_nobody(up, tmp_path):
    source = """
        import ctypes
        def keep_the_gil():
            print("ready")
            print("slept", ctypes.PyDLL(None).sleep(600))
        def load():
            print("ready")
            time.sleep(600)
        def train():
            time.sleep(600) if os.fork() else load()
        keep_the_gil() if os.environ["RANK"] == "1" else train()
    """
    job = up.client.submit(script_job(tmp_path, source, nodes=2, command=["sh", "-c", "python train.py && true"]))
    wait_for(lambda: up.log(job).count("ready") == 2)
    first, second = up.cli("stacks", job.id).stdout.split("Rank 1:")
    assert ("in train" in first, "in load" in first, "in keep_the_gil" in second) == (True, True, True)
    assert "_oarlock" not in first + second
    job = up.client.wait(up.client.cancel(job.id).id)
    assert (len(job.attempts), "slept" in up.log(job).replace('print("slept"', "")) == (1, False)


def test_stacks_of_a_built_in_task(up, digits):
    job = up.client.submit({"model": "convnet", "dataset": str(digits), "epochs": 10_000, "gpus": 0})
    wait_for(lambda: up.client.job(job.id).step)
    [rank] = up.client.stacks(job.id).ranks
    assert "oarlock_trainer/training/rank.py" in rank.text
    assert len(up.client.wait(up.client.cancel(job.id).id).attempts) == 1
