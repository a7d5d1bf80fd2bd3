"""What to do about a failed job, as commands that work. The failure's own message gives the cause."""

import re

from oarlock.spec.fields.code import TEXT_TASKS
from oarlock.spec.fields.kinds import JobKind
from oarlock.wire.job import Finding
from oarlock.wire.plan import Placement
from oarlock.wire.reasons import FindingCode, Phase, Reason
from oarlock_platform.db.tables import JobRow

_NO_ROOM = re.compile(r"no space left|no room|quota exceeded|storage ?full|minimum free drive", re.IGNORECASE)


def advice_for(job: JobRow) -> str | None:
    if job.phase != Phase.FAILED or f"oarlock resume {job.id}" in (job.message or ""):
        return None
    resume = f"oarlock resume {job.id}"
    if _NO_ROOM.search(job.message or "") and job.reason != Reason.BAD_CODE:
        kind = "snapshots" if job.kind == JobKind.SCRIPT else "checkpoints, except the best"
        return (
            f"Make room with `oarlock prune {job.id} --yes`, which removes the job's older {kind}, or with"
            f" `oarlock delete JOB --purge` for a job that you no longer need. Then run"
            f" `{resume} --set checkpoint.keepLast=2`."
        )
    if job.reason == Reason.BAD_CODE and job.spec.get("code"):
        return (
            f"Fix the code, and run `{resume}` on the machine that submitted it. Elsewhere, go to the code's folder"
            f" and run `{resume} --set code=.`."
        )
    if job.reason == Reason.DIVERGED and job.kind == JobKind.TRAINING:
        return _for_divergence(job, resume)
    if job.reason in (Reason.OUT_OF_MEMORY, Reason.CUDA_OUT_OF_MEMORY) and (advice := _for_memory(job, resume)):
        return advice
    return f"Once the cause is fixed, run `{resume}`. Add `--set FIELD=VALUE` to change the job."


def _for_divergence(job: JobRow, resume: str) -> str:
    """It names a checkpoint only if the finding has seen one."""
    found = next((Finding.model_validate(item) for item in job.findings if item["code"] == FindingCode.DIVERGED), None)
    if found is None:
        return f"Run `oarlock rerun {job.id}` with a lower `--set optimizer.lr=RATE`."
    if rate := found.changes.get("optimizer.lr"):
        fix, option = "Lower the learning rate", f"--set optimizer.lr={rate:g}"
    else:
        fix, option = "Lower the learning rate in your code, or clip the gradients. Go to its folder", "--set code=."
    if step := int(found.figures.get("checkpoint", 0)):
        return f"{fix}, and go back to before the loss rose: `{resume} --checkpoint {step} {option}`."
    return f"{fix}, and start again: `oarlock rerun {job.id} {option}`. No checkpoint is from before the loss rose."


def _for_memory(job: JobRow, resume: str) -> str | None:
    """The settings that the job does not use yet. Those that leave its result as it is come first."""
    spec, placement = job.spec, Placement.model_validate(job.attempts[-1].plan["placement"])
    is_text = spec.get("task") in TEXT_TASKS
    trains_text = is_text and job.kind == JobKind.TRAINING
    if job.kind == JobKind.SCRIPT or (placement.gpus and job.reason == Reason.OUT_OF_MEMORY):
        return None  # the model is on the GPUs, and the host's memory ran out
    on_resume = {
        "`--set recompute=true`": trains_text and spec.get("recompute") is not True,
        "`--set shard=true`": placement.ranks > 1 and not spec.get("shard"),
        "more `--gpus`": bool(placement.gpus and spec.get("shard")),
        "`--set shard=true` and more `--gpus`": is_text and placement.gpus == 1 and not spec.get("shard"),
        "a lower `--set microBatchSize=N`": spec.get("microBatchSize") != 1,
        "more `--set resources.memory=SIZE`": not placement.gpus,
    }
    in_new_job = {"`lora: true`": not spec.get("lora"), "a lower `dataset.maxTokens`": True} if trains_text else {}
    now, later = ([option for option, applies in options.items() if applies] for options in (on_resume, in_new_job))
    sentences = [f"Run `{resume}` with {_one_of(now)}."] if now else []
    return " ".join(sentences + ([f"A new job needs less memory with {_one_of(later)}."] if later else []))


def _one_of(options: list[str]) -> str:
    return ", with ".join(options[:-1]) + (", or with " if len(options) > 1 else "") + options[-1]
