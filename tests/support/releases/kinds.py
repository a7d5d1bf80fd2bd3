"""A job of each kind whose stored form is its own, stopped part of the way, for a release to keep."""

import psutil
from safetensors.numpy import load_file

from oarlock.store import layout
from support import tiny_models
from support.inputs.datasets import encoded, noise, write
from support.waiting import wait_for

_ENDLESS = {"gpus": 0, "steps": 1_000_000, "batchSize": 8, "evaluate": {"every": 100_000}}
_STEADY = {"optimizer": {"name": "adamw", "lr": 1e-3}, "schedule": {"name": "constant", "warmup": 0}}
# It reports, and waits to be suspended. Resumed, it finds its files, adds to one, and ends.
_SCRIPT = """\
import os, time
from pathlib import Path

import oarlock.report

output = Path(os.environ["OARLOCK_OUTPUT_DIR"])
if (output / "latest").exists():
    Path("notes.txt").write_text(Path("notes.txt").read_text() + (output / "latest").read_text())
else:
    (output / "a b").mkdir()
    (output / "a b/state.txt").write_text("saved")
    (output / "latest").symlink_to("a b/state.txt")
    Path("notes.txt").write_text("the state was ")
    oarlock.report.metrics({"val/loss": 0.5}, step=1)
    time.sleep(600)
"""
_JOB_ROUTES = ("", "/metrics", "/logs", "/events", "/checkpoints", "/answers", "/evaluations")
_MORE_STEPS = 9
WITH_DOWNLOADS = ("text", "sharded", "script", "sweep")


def stop_one_of_each(up, store, bucket, work):
    """Returns their ids by kind, and the routes that tell of them. `store` is the bucket's."""
    client = up.client
    images = _ENDLESS | _STEADY | {"model": {"name": "mlp", "args": {"hidden": [4]}}}
    images["dataset"] = f"{bucket}/images.tar.gz"
    ids = {
        "text": _suspended(client, _text_job(store, bucket, work)),
        "sharded": _suspended(client, images | {"name": "sharded", "ranks": 2, "shard": True}),
        "script": _suspended(client, _script_job(work)),
        "crashed": _crashed(up, store, images | {"name": "crashed", "maxRestarts": 0}),
        "sweep": _suspended_sweep(client, images | {"name": "sweep", "steps": 300}),
    }
    evaluation = client.wait(client.evaluate(ids["sharded"]), timeout_seconds=200)
    assert evaluation.phase == "Succeeded", evaluation.message
    trials = [trial.job_id for trial in client.trials(ids["sweep"]) if trial.job_id]
    jobs = [evaluation.id, *trials, *(ids[kind] for kind in ids if kind != "sweep")]
    wait_for(lambda: all(attempt.is_closed for job in jobs for attempt in client.job(job).attempts), seconds=200)
    routes = [f"/jobs/{job}{part}" for job in jobs for part in _JOB_ROUTES]
    routes += [f"/sweeps/{ids['sweep']}{part}" for part in ("", "/trials", "/curves")]
    return ids, [*routes, f"/jobs/{evaluation.id}/analysis"]


def downloaded(client, kind, its_id, folder):
    """A script's files as text, and of the others the weights as lists."""
    if kind == "sweep":
        client.download_sweep(its_id, folder)
    else:
        client.download(its_id, folder, adapter=kind == "text")
    if kind == "script":
        files = (path for path in folder.rglob("[!.]*") if path.is_file())
        return {str(path.relative_to(folder)): path.read_text() for path in files}
    (file,) = folder.glob("*.safetensors")
    return {name: values.tolist() for name, values in load_file(file).items()}


def finish(client, kind, its_id):
    if kind == "sweep":
        return client.wait_sweep(client.resume_sweep(its_id), timeout_seconds=200)
    changes = {} if kind == "script" else {"steps": client.job(its_id).step + _MORE_STEPS}
    return client.wait(client.resume(its_id, changes), timeout_seconds=200)


def predicted(cli, download, folder):
    (image := folder / "image.png").write_bytes(encoded(noise(99, 4, 4)))
    (answer,) = cli.json("predict", download, image)
    return {guess["label"]: guess["confidence"] for guess in answer["top"]}


def _text_job(store, bucket, work):
    tiny_models.write_model(work / "text/model", "gpt2", n_embd=8, n_layer=1, n_head=2)
    tiny_models.write_chats(work / "text/chats", train=32, validation=8)
    for file in work.glob("text/*/*"):
        store.write(str(file.relative_to(work)), file.read_bytes())
    places = {"model": f"{bucket}/text/model", "dataset": f"{bucket}/text/chats"}
    return _ENDLESS | _STEADY | places | {"name": "text", "task": "language", "lora": {"rank": 2}}


def _script_job(work):
    code = write(work / "code", {"train.py": _SCRIPT})
    return {"name": "script", "command": "python train.py", "code": str(code), "gpus": 0}


def _suspended(client, spec):
    job_id = client.submit(spec).id
    wait_for(lambda: client.job(job_id).step, seconds=200)
    assert client.wait(client.suspend(job_id), timeout_seconds=200).phase == "Suspended"
    return job_id


def _crashed(up, store, spec):
    """It has no checkpoint, so only a restore point holds its work."""
    job_id = up.client.submit(spec).id

    def has_two_points():  # the platform has heard of the first by then
        keys = [item.key.partition(layout.attempt_prefix(job_id, 1) + "/")[2] for item in store.list("kinds")]
        return sum(layout.parse_restore_point_manifest(key) is not None for key in keys) == 2

    wait_for(has_two_points, seconds=200)
    started = psutil.Process(up.process.pid).children(recursive=True)
    next(process for process in started if process.name().startswith("oarlock-rank")).kill()
    assert up.client.wait(job_id, timeout_seconds=200).phase == "Failed"
    assert not up.client.checkpoints(job_id)
    return job_id


def _suspended_sweep(client, spec):
    sweep = client.submit_sweep(spec | {"sweep": {"parameters": {"optimizer.lr": [1e-4, 3e-4, 1e-3]}, "parallel": 1}})
    wait_for(lambda: any(trial.state == "Paused" for trial in client.trials(sweep)), seconds=200)
    assert client.wait_sweep(client.suspend_sweep(sweep), timeout_seconds=200).phase == "Suspended"
    return sweep.id
