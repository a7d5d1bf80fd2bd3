"""Jobs with a `command`, and a way to kill one in the middle of a save."""

import os
import signal
import tempfile
from pathlib import Path
from textwrap import dedent

from support.inputs.datasets import write
from support.waiting import wait_for

QUICK = {"gpus": 0, "checkpoint": {"settle": "0.3s", "every": "0.1s"}}
# Python imports it at its start. Once a snapshot is stored, the next file of a save is left half written and open.
HALF_A_SAVE = """
import os, time
from pathlib import Path

if os.environ.get("TORCHELASTIC_RESTART_COUNT") == "0":
    import torch
    saves, save, gate = [], torch.save, Path(os.environ["GATE"])

    def slowly(value, file, *arguments, **options):
        saves.append(file)
        if os.environ["RANK"] == "0" and len(saves) == int(os.environ["DOOMED_SAVE"]):
            target = file if isinstance(file, str | Path) else Path(os.environ["OARLOCK_OUTPUT_DIR"], "last.ckpt")
            with open(target, "wb", buffering=0) as half:
                half.write(b"PK half")
                (gate / "pid").write_text(str(os.getpid()))
                time.sleep(600)
        save(value, file, *arguments, **options)

    torch.save = slowly

    def after_a_snapshot(*_):
        has_saved = os.environ["RANK"] == "0" and len(saves) >= int(os.environ["FIRST_SAVES"])
        while has_saved and not (gate / "open").exists():
            time.sleep(0.05)

    from torch.optim.optimizer import register_optimizer_step_pre_hook
    register_optimizer_step_pre_hook(after_a_snapshot)
"""


def script_job(folder, source, **fields):
    code = write(folder / "code", {"train.py": "import os, sys, time\nfrom pathlib import Path\n" + dedent(source)})
    return {"command": ["python", "train.py"], "code": str(code), **QUICK, **fields}


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def downloaded(up, job, folder, **options):
    """The files of a download into a new folder under `folder`."""
    up.client.download(job, target := Path(tempfile.mkdtemp(dir=folder)), **options)
    return files_in(target)


def resume(up, job, changes=None):
    return up.client.wait(up.client.resume(job.id, changes).id, timeout_seconds=120)


def kill_in_mid_save(up, folder, spec, *, first_saves, doomed_save, awaited):
    """Rank 0 calls `torch.save` so many times in its first save, and dies in a later call. Returns the ended job."""
    write(folder, {"hook/sitecustomize.py": HALF_A_SAVE})
    inherited = [os.environ["PYTHONPATH"]] if "PYTHONPATH" in os.environ else []
    variables = {"PYTHONPATH": os.pathsep.join([str(folder / "hook"), *inherited]), "GATE": str(folder)}
    variables |= {
        "FIRST_SAVES": first_saves,
        "DOOMED_SAVE": doomed_save,
        "HF_HUB_OFFLINE": 1,
        "HF_HUB_DISABLE_TELEMETRY": 1,
    }
    job_id = up.client.submit(spec | QUICK | {"env": variables}).id

    def has_published():
        assert (job := up.client.job(job_id)).phase.is_live, up.log(job)
        return (
            up.client.checkpoints(job_id)
            and up.client.download(job_id, folder / "whole")
            and (folder / "whole" / awaited).exists()
        )

    wait_for(has_published, seconds=120)
    (folder / "open").touch()
    pid = int(wait_for(lambda: (folder / "pid").exists() and (folder / "pid").read_text()))
    os.kill(pid, signal.SIGKILL)
    return up.client.wait(job_id, timeout_seconds=200)
