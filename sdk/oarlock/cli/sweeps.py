"""What the commands do when they are given a sweep in place of a job."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

import typer

from oarlock._internal import formatting
from oarlock.cli.shared import closing, output
from oarlock.errors import ApiError, OarlockError

if TYPE_CHECKING:
    from oarlock.client.client import Client
    from oarlock.spec.fields.sweep import SweepSection
    from oarlock.wire.job import Job
    from oarlock.wire.sweep import Sweep, Trial

_SHOWN_TRIALS, _CLOSING_TRIALS, _WIDEST_VALUE = 30, 5, 40


def find(client: "Client", text: str, *, to_change: bool = False) -> "Sweep | None":
    """None if the id or name stands for a job, or for nothing. Of those with one name, reads take the newest."""
    from oarlock.wire.sweep import is_sweep_id

    if is_sweep_id(text):
        return client.sweep(text)
    if not text or not (named := list(islice(client.sweeps(name=text), 5))):
        return None
    jobs: list[Job] = []
    with suppress(ApiError):
        jobs.append(client.job(text))
    if jobs and jobs[0].id == text:
        return None
    both: list[Job | Sweep] = [*named, *jobs]
    if to_change and len(both) > 1:
        newest = ", ".join(f"{item.id} ({item.phase})" for item in both)
        raise OarlockError(f"Several jobs or sweeps are named {text!r}, so give an id. The newest are {newest}.")
    return None if jobs and jobs[0].created_at > named[0].created_at else named[0]


def labelled(client: "Client", labels: dict[str, str], **filters: str | None) -> Iterator["Sweep"]:
    for sweep in client.sweeps(**filters):
        own = {key: str(value) for key, value in (sweep.spec.get("labels") or {}).items()}
        if labels.items() <= own.items():
            yield sweep


def was_typed(context: typer.Context, option: str) -> bool:
    source = context.get_parameter_source(option)
    return source is not None and source.name != "DEFAULT"


def checkpoint_to_download(client: "Client", text: str, checkpoint: str, *, is_chosen: bool) -> tuple["Job", str]:
    """A sweep stands for its best trial, and unless another is chosen, for that trial's best checkpoint."""
    from oarlock.wire.sweep_summary import values_text

    if not (sweep := find(client, text)):
        return client.job(text), checkpoint
    best = client.best_trial(sweep)
    job = client.job(best.job_id or "")
    so_far = "" if sweep.phase == "Succeeded" else " so far"
    output.remark(f"The best{so_far} is trial {best.number} ({job.id}), with {values_text(best.values)}")
    return job, checkpoint if is_chosen or job.kind == "script" else "best"


def show_plan(section: "SweepSection") -> None:
    """For `validate`, as remarks, so that what it prints stays a job file."""
    from oarlock.wire.sweep_summary import rungs_text, values_text

    compared = f"compared at {rungs_text(section.shares)} of the run" if section.shares else "each trained in full"
    output.remark(f"{formatting.plural(section.count, 'trial')}, {section.parallel} at a time, {compared}:")
    for number, values in enumerate(section.draw()[:_SHOWN_TRIALS], 1):
        output.remark(f"{number:4}  {values_text(values)}")
    if section.count > _SHOWN_TRIALS:
        output.remark(f"      and {section.count - _SHOWN_TRIALS:,} more")


def show_status(client: "Client", sweep: "Sweep", *, as_json: bool) -> None:
    from oarlock.wire import sweep_summary as words

    trials = client.trials(sweep)
    if as_json:
        output.show_json({**sweep.model_dump(mode="json"), "leaderboard": trials})
        return
    direction = "lower" if sweep.mode == "min" else "higher"
    rows = {
        "Sweep": f"{sweep.name} ({sweep.id})",
        "Phase": sweep.phase,
        "Reason": f"{sweep.reason}: {sweep.message}" if sweep.reason else "",
        "Next": sweep.advice or "",
        "Metric": f"{sweep.metric}, {direction} is better" if sweep.metric else "",
        "Best": _best(sweep),
        "Trials": f"{sweep.trials:,}: {words.counts_text(sweep)}",
        "Rungs": words.rungs_text(sweep.rungs),
        "Trained": words.cost_text(sweep),
        "Submitted": f"{output.moment(sweep.created_at)}, by {sweep.owner}, to the project {sweep.project}",
    }
    output.show_table((label, value) for label, value in rows.items() if value)
    output.show()
    _show_leaderboard(sweep, trials[:_SHOWN_TRIALS])
    if len(trials) > _SHOWN_TRIALS:
        output.remark(f"--json and the sweep's page have the other {len(trials) - _SHOWN_TRIALS:,}.")


def _best(sweep: "Sweep") -> str:
    from oarlock.wire.sweep_summary import score_text, values_text

    if not (best := sweep.best):
        return ""
    return f"{score_text(sweep, best)} in trial {best.number} ({best.job_id}), with {values_text(best.values)}"


def _show_leaderboard(sweep: "Sweep", trials: Iterable["Trial"]) -> None:
    from oarlock.wire.sweep_summary import parameter_names, score_text, state_text, value_text

    names = parameter_names(sweep)

    def row(trial: "Trial") -> tuple[object, ...]:
        steps = f"{trial.step:,}/{trial.total_steps:,}" if trial.total_steps else "-"
        values = (formatting.shortened(value_text(trial.values.get(name)), _WIDEST_VALUE) for name in names)
        return trial.number, trial.job_id or "-", score_text(sweep, trial), *values, steps, state_text(trial)

    output.show_table([("TRIAL", "JOB", "SCORE", *names, "STEP", "STATE"), *map(row, trials)])


def conclude(client: "Client", sweep: "Sweep", *, as_json: bool) -> None:
    """Say how the sweep ended, and exit with 1 unless it succeeded."""
    from oarlock.wire.sweep_summary import cost_text, counts_text

    if as_json:
        output.show_json(sweep)
    if sweep.phase != "Succeeded":
        why = f" ({sweep.reason})" if sweep.reason and sweep.reason != sweep.phase else ""
        raise OarlockError("\n".join(filter(None, (f"{sweep.phase}{why}: {sweep.message}", sweep.advice))))
    if not as_json:
        _show_leaderboard(sweep, client.trials(sweep)[:_CLOSING_TRIALS])
    took = closing.time_of_sweep(client, sweep)
    say = output.remark if as_json else output.show
    say(f"Succeeded in {took}: {counts_text(sweep)}. It trained {cost_text(sweep)}.")
    say(f"The best {sweep.metric} is {_best(sweep)}")


def save_and_stop(client: "Client", ids: list[str]) -> list["Sweep"]:
    """Suspend the sweeps, wait until their trials have saved, and say how to go on."""
    from oarlock.wire.sweep_summary import counts_text

    asked = [client.suspend_sweep(sweep) for sweep in ids]
    output.remark(f"Saving the trials of {', '.join(f'{sweep.name} ({sweep.id})' for sweep in asked)}.")
    stopped = [client.wait_sweep(sweep) for sweep in asked]
    for sweep in stopped:
        output.remark(f"Suspended with {counts_text(sweep)}. To go on: {output.command('resume', sweep.id)}")
    return stopped
