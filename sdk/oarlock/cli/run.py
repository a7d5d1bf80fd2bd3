"""Commands that run a platform on this machine."""

import signal
import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated

import typer

from oarlock._internal.extras import require_extras
from oarlock._internal.formatting import plural
from oarlock.cli import sweeps
from oarlock.cli.jobs import conclude, read_job_file, save_and_stop, send
from oarlock.cli.shared import closing, code, output
from oarlock.cli.shared.options import AttemptOption, FileArgument, JobArgument, JsonFlag, Overrides
from oarlock.cli.shared.session import connected, is_remote, local_client, platform_is_temporary
from oarlock.errors import UsageError

if TYPE_CHECKING:
    from oarlock.client.client import Client
    from oarlock.spec import JobSpec
    from oarlock.wire.job import Job
    from oarlock.wire.sweep import Sweep

_INTERRUPTED = 130


def demo() -> None:
    """Train a small model on handwritten digits, with two ranks.

    It ends by printing where the model is, and how to open its page.
    """
    from oarlock._internal.settings import home
    from oarlock.demo import demo_spec, lay_out_digits
    from oarlock.wire.manifest import WEIGHTS_FILE

    require_local_parts()
    spec = demo_spec(folder := home() / "datasets" / "digits")
    lay_out_digits(folder)
    output.remark(f"Training on 1,797 handwritten digits: {spec.ranks} ranks, synced every {spec.sync_interval} steps.")
    with connected() as client:
        conclude(client, job := _train(client, spec), as_json=False)
        client.download(job.id, models := home() / "models" / job.id)
        page = f"{client.url}/jobs/{job.id}" if is_remote() else output.command("up", "--open", job.id)
    output.show(f"Accuracy on {job.metrics['val/samples']:.0f} held-out digits: {job.metrics['val/accuracy']:.1%}")
    output.show(f"The model: {models / WEIGHTS_FILE}")
    output.show(f"Its page:  {page}")


def run(file: FileArgument, overrides: Overrides = None, as_json: JsonFlag = False) -> None:
    """Submit a job or a sweep, and watch it until it ends.

    If no platform is running, it starts one on this machine.
    """
    spec = read_job_file(file, overrides)
    require_local_parts()
    with connected() as client:
        made = send(client, spec)
        _see_through(client, made, f"Submitted {made.name} ({made.id}).", as_json=as_json)


def resume(
    job: JobArgument,
    gpus: Annotated[int | None, typer.Option(metavar="N", help="Resume with this many GPUs.")] = None,
    ranks: Annotated[int | None, typer.Option(metavar="N", help="Resume with this many ranks.")] = None,
    checkpoint: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="STEP",
            help="Go back to this checkpoint, and set later ones aside. The default is the newest.",
        ),
    ] = None,
    attempt: AttemptOption = None,
    overrides: Overrides = None,
    as_json: JsonFlag = False,
) -> None:
    """Resume a job that was suspended, has failed or was cancelled.

    To train a job further after it has succeeded, raise its length, as in `--set epochs=20`.
    """
    from oarlock.spec.files import changes_from

    changes = changes_from(overrides or ())
    changes |= {field: count for field, count in (("gpus", gpus), ("ranks", ranks)) if count is not None}
    require_local_parts()
    with connected() as client:
        sweep = sweeps.find(client, job, to_change=True)
        if sweep and (checkpoint is not None or attempt is not None):
            raise UsageError("--checkpoint and --attempt are for one job. Each trial goes on from its own newest.")
        changes = code.with_fixed_code(sweep or client.job(job), changes)
        resumed = (
            client.resume_sweep(sweep, changes)
            if sweep
            else client.resume(job, changes, checkpoint=checkpoint, attempt=attempt)
        )
        opening = f"Resumed {resumed.name} ({resumed.id})."
        if platform_is_temporary():  # the platform would end with this command
            _see_through(client, resumed, opening, as_json=as_json)
            return
    output.remark(f"{opening} Follow it with `oarlock watch {resumed.id}`.")
    if as_json:
        output.show_json(resumed)


def rerun(job: JobArgument, overrides: Overrides = None, as_json: JsonFlag = False) -> None:
    """Submit a copy of a job, with the same code and data.

    It prints the copy's id. If no platform is running, it starts one and watches the copy.
    """
    from oarlock.cli.shared.progress import transfer_progress
    from oarlock.client.code_folder import changed_code_folder, new_code_folder
    from oarlock.spec.files import changes_from

    changes = changes_from(overrides or ())
    require_local_parts()
    with connected() as client:
        source = client.job(job)
        code.check(new_code_folder(source, changes))
        if "code" not in changes and (folder := changed_code_folder(source)):
            output.remark(f"The code in {folder} has changed. The copy has the old code, unless you set `code`.")
        with transfer_progress("Uploading") as on_progress:
            copy = client.rerun(job, changes, on_progress=on_progress)
        opening = f"Submitted {copy.name} ({copy.id}), a copy of {source.id}."
        if platform_is_temporary() and copy.phase.is_live:  # the platform would end with this command
            _see_through(client, copy, opening, as_json=as_json)
            return
    output.remark(f"{opening} Follow it with `oarlock watch {copy.id}`.")
    output.show_result(copy, copy.id, as_json=as_json)


def up(
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            metavar="N",
            help="The port to serve on. The default is the one used last, and at first 8642.",
        ),
    ] = None,
    database_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Use this database. The default is SQLite, in OARLOCK_HOME.")
    ] = None,
    storage: Annotated[
        str | None,
        typer.Option(
            metavar="URI", help="Store files in this folder or S3 prefix. The default is a folder in OARLOCK_HOME."
        ),
    ] = None,
    open_job: Annotated[
        str | None, typer.Option("--open", metavar="JOB", help="Open this job's page in a browser.")
    ] = None,
) -> None:
    """Run the platform on this machine, until Ctrl-C."""
    from oarlock._internal.settings import local_token
    from oarlock.client.client import Client
    from oarlock.local.host import hosting
    from oarlock.local.state import running_platform

    require_extras("A local platform", "server", "trainer")
    running = None if port or database_url or storage else running_platform()
    if open_job and running:
        with local_client(running.url) as client:
            _invite(client, open_job)
        return
    stop, signals = threading.Event(), []

    def on_signal(number: int, _: object) -> None:
        signals.append(number)
        stop.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a second Ctrl-C does not wait

    given = {"OARLOCK_DATABASE_URL": database_url, "OARLOCK_STORAGE": storage}
    settings = {name: value for name, value in given.items() if value}
    with ExitStack() as stack:
        serve_until: Callable[[threading.Event], object] = threading.Event.wait
        if running and running.is_temporary and not is_remote():  # such as a notebook's, which this then keeps running
            client = stack.enter_context(Client(token=local_token("admin")))
        else:
            host = stack.enter_context(hosting(port=port, settings=settings, is_temporary=False))
            client, serve_until = stack.enter_context(Client(host.url, local_token("admin"))), host.serve_until
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, on_signal)
        output.show(f"Oarlock is running at {client.url}. Ctrl-C saves its jobs and stops it.")
        _invite(client, open_job)
        serve_until(stop)
        _leave(client, is_for_good=signal.SIGINT in signals)


def require_local_parts() -> None:
    if not is_remote():
        require_extras("Training on this machine", "server", "trainer")


def _train(client: "Client", spec: "JobSpec") -> "Job":
    job = client.job(send(client, spec).id)
    return follow_job(client, job, f"Submitted {job.name} ({job.id}).")


def _see_through(client: "Client", made: "Job | Sweep", opening: str, *, as_json: bool) -> None:
    from oarlock.wire.sweep import Sweep

    if not isinstance(made, Sweep):
        conclude(client, follow_job(client, made, opening), as_json=as_json)
    else:
        sweeps.conclude(client, _follow_sweep(client, made, opening), as_json=as_json)
    closing.tell_how_to_download(made)


def _follow_sweep(client: "Client", made: "Sweep", opening: str) -> "Sweep":
    from oarlock.cli.shared.sweep_progress import follow_sweep

    try:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        output.remark(opening)
        return follow_sweep(client, made)
    except KeyboardInterrupt:
        if is_remote():
            output.remark(f"The sweep goes on. Stop it with `oarlock suspend {made.id}`.")
        elif client.sweep(made).phase.is_live:
            sweeps.save_and_stop(client, [made.id])
        raise typer.Exit(_INTERRUPTED) from None


def follow_job(client: "Client", job: "Job", opening: str) -> "Job":
    from oarlock.cli.shared.progress import follow

    try:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        output.remark(opening)
        return follow(client.watch(job.id))
    except KeyboardInterrupt:
        if is_remote():
            output.remark(f"The job goes on. Stop it with `oarlock suspend {job.id}`.")
        elif client.job(job.id).phase.is_live:
            save_and_stop(client, [job.id])
        raise typer.Exit(_INTERRUPTED) from None


def _invite(client: "Client", job: str | None) -> None:
    import webbrowser

    if job and (sweep := sweeps.find(client, job)):
        job = sweep.id
    output.show(f"Sign in (the link works once): {client.sign_in_link(job)}")
    if job:
        # With a link of its own, so that the printed one still works. Some browsers do not return until they close.
        opener = threading.Thread(target=webbrowser.open, args=[client.sign_in_link(job)], daemon=True)
        opener.start()
        opener.join(3)


def _leave(client: "Client", *, is_for_good: bool) -> None:
    from oarlock.wire.reasons import Phase

    if is_for_good and (running := [sweep.id for sweep in client.sweeps(phase=Phase.RUNNING)]):
        sweeps.save_and_stop(client, running)  # first, or each would start other trials in place of its own
    started = dict.fromkeys(job.id for phase in Phase if phase.is_live for job in client.jobs(phase=phase))
    if started and is_for_good:
        save_and_stop(client, list(started))
    elif started:
        output.remark(f"{plural(len(started), 'job')} will go on. The same `oarlock up` command picks up again.")
