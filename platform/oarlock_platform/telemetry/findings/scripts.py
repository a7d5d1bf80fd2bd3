"""The findings that only a script can get."""

from oarlock._internal.formatting import duration, size
from oarlock.wire.job import Finding
from oarlock.wire.reasons import FindingCode
from oarlock_platform.telemetry.findings.record import Record

_LARGE_DATA_BYTES = 10**9


def silent(record: Record) -> Finding | None:
    facts = record.facts.script
    if not facts.silent_seconds:
        return None
    advice = f"The log has each rank's stack, and `oarlock stacks {record.job_id}` takes them again."
    if not record.spec.has_stall_timeout:
        advice += " If it hangs, suspend and resume it. Set `stallTimeout` to have it restarted."
    evidence = f"The script has printed nothing and written no file for {duration(facts.silent_seconds)}."
    return Finding(
        code=FindingCode.SILENT,
        evidence=f"{evidence} {facts.silent_at[:2000]}".strip(),
        advice=advice,
        figures={"seconds": facts.silent_seconds},
    )


def ranks_apart(record: Record) -> Finding | None:
    if not record.facts.script.are_ranks_apart:
        return None
    return Finding(
        code=FindingCode.RANKS_APART,
        evidence=f"The script has not called `init_process_group`, so each of its {record.placement.ranks} ranks trains"
        " a model of its own.",
        advice="If it takes its rank as an argument, add `--local_rank=$LOCAL_RANK` to `command`. If it was written for"
        " one process, set `launch: perPod` and `nodes: 1`, or give it one GPU.",
        figures={"ranks": record.placement.ranks},
    )


def secret_in_output(record: Record) -> Finding | None:
    if not (paths := record.facts.script.withheld):
        return None
    return Finding(
        code=FindingCode.SECRET_IN_OUTPUT,
        evidence=f"One of the job's secrets is in {', '.join(paths)[:2000]}, which is neither stored nor restored.",
        advice="Have the script leave the secret out of what it saves, or name such a file in `.oarlockignore`.",
        figures={"files": len(paths)},
    )


def data_in_output(record: Record) -> Finding | None:
    facts = record.facts.script
    if not record.exceeds(FindingCode.DATA_IN_OUTPUT, facts.data_bytes, _LARGE_DATA_BYTES):
        return None
    folder = "" if facts.data_folder == "." else facts.data_folder[:200]
    return Finding(
        code=FindingCode.DATA_IN_OUTPUT,
        evidence=f"The script has put {size(facts.data_bytes)} of data into {folder or 'its folder'}, as by a download."
        " That is stored with its output, and restored after each restart.",
        advice="Upload it with `oarlock dataset push`, give it as `dataset`, and have the script read"
        " $OARLOCK_DATA_DIR. Or name it in `.oarlockignore`, and the script downloads it again after a restart.",
        figures={"bytes": facts.data_bytes},
    )
