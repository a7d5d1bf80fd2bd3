"""What the commands say once a job or a sweep has succeeded: how long it took, and how to get its result."""

from datetime import datetime
from itertools import takewhile
from typing import TYPE_CHECKING

from oarlock._internal.formatting import duration
from oarlock.cli.shared import output

if TYPE_CHECKING:
    from oarlock.client.client import Client
    from oarlock.wire.job import Job
    from oarlock.wire.sweep import Sweep


def time_of_job(client: "Client", job: "Job") -> str:
    from oarlock.wire.reasons import Reason

    # A resume can come before the first attempt too, so only the events tell.
    resumes = [event.time for event in client.events(job) if event.reason == Reason.RESUMED]
    return _since_resume(max(resumes), job.ended_at) if resumes else duration(job.elapsed_seconds)


def time_of_sweep(client: "Client", sweep: "Sweep") -> str:
    """A sweep has no events. The audit record has the user's own resumes, and for an administrator all."""
    entries = takewhile(lambda entry: entry.time >= sweep.created_at, client.team.audit(project=sweep.project))
    if resume := next((item for item in entries if (item.action, item.subject) == ("sweep.resume", sweep.id)), None):
        return _since_resume(resume.time, sweep.ended_at)
    return duration(((sweep.ended_at or sweep.created_at) - sweep.created_at).total_seconds())


def _since_resume(resumed_at: datetime, ended_at: datetime | None) -> str:
    return f"{duration(max(0.0, ((ended_at or resumed_at) - resumed_at).total_seconds()))} since it was resumed"


def tell_how_to_download(made: "Job | Sweep") -> None:
    from oarlock.spec.fields.kinds import JobKind
    from oarlock.wire.sweep import Sweep

    if (kind := JobKind.of(made.spec)) != JobKind.EVALUATION:
        what = ("best " if isinstance(made, Sweep) else "") + ("output" if kind == JobKind.SCRIPT else "model")
        output.remark(f"Get the {what} with: {output.command('download', made.id)}")
