"""`oarlock delete`, of jobs and sweeps by id, name or label."""

from typing import TYPE_CHECKING, Annotated

import typer

from oarlock.cli import sweeps
from oarlock.cli.shared import output
from oarlock.cli.shared.options import LabelOption, ProjectOption, read_labels
from oarlock.cli.shared.session import connected
from oarlock.errors import ApiError, OarlockError, UsageError

if TYPE_CHECKING:
    from oarlock.client.client import Client
    from oarlock.wire.job import Job
    from oarlock.wire.sweep import Sweep

_UNTIL = " until `oarlock prune --yes`."


def delete(
    jobs: Annotated[
        list[str] | None, typer.Argument(metavar="[JOB]...", help="The ids or names of the jobs and sweeps.")
    ] = None,
    label: LabelOption = None,
    project: ProjectOption = None,
    purge: Annotated[bool, typer.Option("--purge", help="Also delete checkpoints, code and other files.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List what would be deleted, and delete nothing.")] = False,
) -> None:
    """Delete jobs and sweeps that have ended.

    Their files stay in storage, unless you add `--purge`.
    """
    labels = read_labels(label)
    if bool(jobs) == bool(labels):
        raise UsageError("Give either the jobs to delete, or --label KEY=VALUE.")
    if project and not labels:
        raise UsageError("--project narrows --label. Leave it out when you name the jobs.")
    with connected() as client:
        chosen = _in_order([_named(client, text) for text in jobs] if jobs else _labelled(client, project, labels))
        if dry_run:
            output.show_table([("ID", "NAME", "PHASE"), *((item.id, item.name, item.phase) for item in chosen)])
            return
        refused = sum(not _delete(client, item, purge=purge, is_alone=len(chosen) == 1) for item in chosen)
    if refused:
        raise OarlockError(f"{refused:,} of {len(chosen):,} could not be deleted.")


def _named(client: "Client", text: str) -> "Job | Sweep":
    """All names are looked up before anything is deleted, so that a slip costs nothing."""
    return sweeps.find(client, text, to_change=True) or client.job(text, only=True)


def _labelled(client: "Client", project: str | None, labels: dict[str, str]) -> "list[Job | Sweep]":
    found: list[Job | Sweep] = [
        *sweeps.labelled(client, labels, project=project),
        *client.jobs(project=project, labels=labels),
    ]
    if not found:
        raise OarlockError(
            "No job has " + " and ".join(f"the label {key}={value}" for key, value in labels.items()) + "."
        )
    if len(projects := sorted({item.project for item in found})) > 1:
        raise UsageError(f"Jobs with that label are in several projects: {', '.join(projects)}. Choose with --project.")
    return found


def _in_order(found: "list[Job | Sweep]") -> "list[Job | Sweep]":
    """Newest first, so that a job goes before the one that it starts from. A sweep takes its trials along."""
    by_id = {item.id: item for item in found}
    alone = (item for item in by_id.values() if getattr(item, "sweep_id", None) not in by_id)
    return sorted(alone, key=lambda item: item.created_at, reverse=True)


def _delete(client: "Client", item: "Job | Sweep", *, purge: bool, is_alone: bool) -> bool:
    """One that is refused does not hold up the others."""
    from oarlock.store import layout
    from oarlock.wire.sweep import Sweep

    try:
        if isinstance(item, Sweep):
            client.delete_sweep(item, purge=purge)
            more = " Its trials are deleted too" + ("." if purge else f", and their files are kept{_UNTIL}")
        else:
            folders = {layout.job_uri(attempt.storage) for attempt in client.delete(item, purge=purge).attempts}
            more = "".join(f" Its files are kept in {folder}{_UNTIL}" for folder in sorted(folders) if not purge)
    except ApiError as error:
        if is_alone:
            raise
        output.remark(f"Not deleted: {item.name} ({item.id}). {error}")
        return False
    output.remark(f"Deleted {item.name} ({item.id}).{more}")
    return True
