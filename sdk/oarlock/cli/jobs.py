"""Commands that submit, show and end jobs."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oarlock.cli import sweeps
from oarlock.cli.shared import closing, code, output
from oarlock.cli.shared.options import (
    FileArgument,
    JobArgument,
    JsonFlag,
    Overrides,
)
from oarlock.cli.shared.session import connected, platform_is_temporary
from oarlock.errors import FieldProblem, OarlockError, SpecError

if TYPE_CHECKING:
    from oarlock.client.client import Client
    from oarlock.spec import JobSpec
    from oarlock.wire.job import Job
    from oarlock.wire.sweep import Sweep


def read_job_file(file: Path, overrides: list[str] | None) -> "JobSpec":
    from oarlock.client.code_folder import code_folder
    from oarlock.spec import load_spec
    from oarlock.spec.credentials import refuse_credentials
    from oarlock.spec.paths import local_paths

    spec = load_spec(file, overrides=overrides or ())
    suggestion = "A relative path counts from the job file's folder, and S3 is written s3://BUCKET/PREFIX."
    for field, path, _ in local_paths(spec):
        if not Path(path).exists():
            raise SpecError(FieldProblem(field.removesuffix(".uri"), f"{path} does not exist", suggestion))
    refuse_credentials(spec.model_dump(mode="json"))
    code.check(code_folder(spec.code, (local.path for local in local_paths(spec))))
    return spec


def send(client: "Client", spec: "JobSpec", idempotency_key: str | None = None) -> "Job | Sweep":
    from oarlock.cli.shared.progress import transfer_progress

    with transfer_progress("Uploading") as on_progress:
        submit = client.submit_sweep if spec.sweep else client.submit
        return submit(spec, idempotency_key=idempotency_key, on_progress=on_progress)


def conclude(client: "Client", job: "Job", *, as_json: bool) -> None:
    """Say how the job ended, and exit with 1 unless it succeeded."""
    from oarlock.cli.shared.progress import failure_text, success_text

    if as_json:
        output.show_json(job)
    if job.phase != "Succeeded":
        raise OarlockError("\n".join(filter(None, (job.traceback, failure_text(job), job.advice))))
    (output.remark if as_json else output.show)(success_text(job, closing.time_of_job(client, job)))


def submit(
    file: FileArgument,
    overrides: Overrides = None,
    idempotency_key: Annotated[
        str | None,
        typer.Option(metavar="KEY", help="Make retries safe: a repeat with the same key makes no second job."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Queue a job or a sweep, and print its id.

    It needs `oarlock up`, or a remote platform.
    """
    from oarlock.local.unfinished_work import ask_to_finish

    spec = read_job_file(file, overrides)
    if platform_is_temporary():
        raise OarlockError("No platform is running here: start one with `oarlock up`, or use `oarlock run`.")
    with connected() as client:
        if platform_is_temporary():  # it has stopped since, and this command has started another
            ask_to_finish()
        job = send(client, spec, idempotency_key)
        page = f"{client.url}/{'sweeps' if spec.sweep else 'jobs'}/{job.id}"
        output.remark(f"Submitted {job.name}. Follow it with `oarlock watch {job.id}`, or at {page}")
    output.show_result(job, job.id, as_json=as_json)


def validate(file: FileArgument, overrides: Overrides = None, as_json: JsonFlag = False) -> None:
    """Check a job file, and print it with its defaults.

    It contacts no platform, and reads no data.
    """
    from oarlock.spec.files import to_yaml
    from oarlock.spec.sweeps import sweep_document

    spec = read_job_file(file, overrides)
    # A trial's defaults may follow from its values, so a sweep has none to show.
    document = sweep_document(spec) if spec.sweep else spec.model_dump(mode="json")
    output.show_result(document, to_yaml(document).rstrip(), as_json=as_json)
    if spec.sweep:
        sweeps.show_plan(spec.sweep)


def schema() -> None:
    """Print the job file's JSON Schema, for an editor."""
    from oarlock.spec.schema import job_file_schema

    output.show_json(job_file_schema())


def watch(job: JobArgument, as_json: JsonFlag = False) -> None:
    """Show a job's progress until it ends.

    On a terminal it draws a progress bar. Elsewhere it prints a line every few seconds.
    """
    from oarlock.cli.shared.progress import follow
    from oarlock.cli.shared.sweep_progress import follow_sweep

    with connected() as client:
        if sweep := sweeps.find(client, job):
            sweeps.conclude(client, follow_sweep(client, sweep), as_json=as_json)
            closing.tell_how_to_download(sweep)
        else:
            conclude(client, ended := follow(client.watch(job)), as_json=as_json)
            closing.tell_how_to_download(ended)


def suspend(job: JobArgument, as_json: JsonFlag = False) -> None:
    """Save a job and stop it, so that it can be resumed later.

    The command waits until the job has saved.
    """
    with connected() as client:
        sweep = sweeps.find(client, job, to_change=True)
        suspended = sweeps.save_and_stop(client, [sweep.id])[0] if sweep else save_and_stop(client, [job])[0]
    if as_json:
        output.show_json(suspended)


def save_and_stop(client: "Client", jobs: list[str]) -> list["Job"]:
    """Suspend the jobs, wait until they have saved, and say how to go on."""
    asked = [client.suspend(job) for job in jobs]
    output.remark(f"Saving {', '.join(f'{job.name} ({job.id})' for job in asked)}.")
    stopped = [client.wait(job.id) for job in asked]
    for job in stopped:
        steps = [item.step for item in client.checkpoints(job.id) if item.is_resumable and not item.is_set_aside]
        what = "snapshot" if job.kind == "script" else "step"
        where = f"with {what} {max(steps):,} saved" if steps else "before its first checkpoint"
        where = "with no scores yet" if job.kind == "evaluation" else where
        output.remark(f"Suspended {where}. To go on: {output.command('resume', job.id)}")
    return stopped


def cancel(job: JobArgument, as_json: JsonFlag = False) -> None:
    """Stop a job that you do not mean to resume.

    The job saves first, and its checkpoints are kept.
    """
    with connected() as client:
        sweep = sweeps.find(client, job, to_change=True)
        cancelled = client.cancel_sweep(sweep) if sweep else client.cancel(job)
        output.remark(f"Cancelled {cancelled.name} ({cancelled.id}).")
        cancelled = client.wait_sweep(sweep) if sweep else client.wait(cancelled.id)
    if as_json:
        output.show_json(cancelled)
