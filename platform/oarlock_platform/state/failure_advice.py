"""What to do about a failed job, as commands that work. The failure's own message gives the cause."""

import re

from oarlock.spec.fields.kinds import JobKind
from oarlock.wire.reasons import Phase, Reason
from oarlock_platform.db.tables import JobRow

_NO_ROOM = re.compile(r"no space left|no room|quota exceeded|storage ?full|minimum free drive", re.IGNORECASE)


def advice_for(job: JobRow) -> str | None:
    if job.phase != Phase.FAILED or f"oarlock resume {job.id}" in (job.message or ""):
        return None
    resume = f"oarlock resume {job.id}"
    if _NO_ROOM.search(job.message or "") and job.reason != Reason.BAD_CODE:
        kept = "the newest snapshot" if job.kind == JobKind.SCRIPT else "the newest and the best checkpoint"
        return (
            f"Make room with `oarlock prune {job.id}`, which keeps only {kept}, or with"
            f" `oarlock delete JOB --purge` for a job that you no longer need. Then run"
            f" `{resume} --set checkpoint.keepLast=2`."
        )
    if job.reason == Reason.BAD_CODE and job.spec.get("code"):
        return (
            f"Fix the code, and run `{resume}` on the machine that submitted it. Elsewhere, go to the code's folder"
            f" and run `{resume} --set code=.`."
        )
    return f"Once the cause is fixed, run `{resume}`. Add `--set FIELD=VALUE` to change the job."
