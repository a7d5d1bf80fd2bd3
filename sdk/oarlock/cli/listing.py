"""`oarlock list`."""

from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from oarlock._internal import formatting
from oarlock.cli import sweeps
from oarlock.cli.shared import output
from oarlock.cli.shared.options import LabelOption, LimitOption, ProjectOption, read_labels
from oarlock.cli.shared.session import connected

if TYPE_CHECKING:
    from oarlock.wire.job import Job
    from oarlock.wire.sweep import Sweep

_HEADER = ("ID", "NAME", "PHASE", "STEP", "SCORE", "SUBMITTED", "PROJECT", "OWNER")


def list_jobs(
    project: ProjectOption = None,
    owner: Annotated[
        str | None, typer.Option(metavar="USER", help="Include only jobs and sweeps that this user submitted.")
    ] = None,
    label: LabelOption = None,
    limit: LimitOption = 50,
    only_sweeps: Annotated[bool, typer.Option("--sweeps", help="List only sweeps.")] = False,
    with_trials: Annotated[bool, typer.Option("--trials", help="Also list each sweep's trials.")] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print all jobs and trials as JSON, or with --sweeps the sweeps.")
    ] = False,
) -> None:
    """List jobs and sweeps, newest first."""
    from oarlock.wire.sweep import SWEEP_LABEL

    labels, is_jobs_only = read_labels(label), as_json and not only_sweeps
    is_filtered = bool(labels) or project is not None or owner is not None
    found: list[Job | Sweep] = []
    with connected() as client:
        if not is_jobs_only:
            found += islice(sweeps.labelled(client, labels, project=project, owner=owner), limit + 1)
        if with_trials or not only_sweeps:
            with_trials = with_trials or is_jobs_only or SWEEP_LABEL in labels
            jobs = client.jobs(project=project, owner=owner, labels=labels, with_trials=with_trials)
            found += islice((job for job in jobs if job.sweep_id or not only_sweeps), limit + 1)
    found.sort(key=lambda item: item.created_at, reverse=True)
    if as_json:
        output.show_json(found[:limit])
    elif found:
        is_shared = any((item.project, item.owner) != ("default", "admin") for item in found)
        output.show_table(row if is_shared else row[:-2] for row in (_HEADER, *map(_row, found[:limit])))
    elif only_sweeps:
        output.remark("No sweep matches." if is_filtered else "No sweeps yet.")
    else:
        output.remark("No job matches." if is_filtered else "No jobs yet. Try `oarlock demo`.")
    if len(found) > limit:
        output.remark("There are older jobs: raise --limit to see them.")


def _row(item: "Job | Sweep") -> tuple[str, ...]:
    from oarlock.wire.sweep import Sweep
    from oarlock.wire.sweep_summary import score_text, tried

    if isinstance(item, Sweep):
        steps, score = f"{tried(item):,}/{item.trials:,} trials", score_text(item, item.best)
    else:
        steps = output.steps(item)
        score = formatting.metric(name, item.latest(name), item.spec) if (name := item.key_metric) else "-"
    return item.id, item.name, item.phase, steps, score, output.moment(item.created_at), item.project, item.owner
