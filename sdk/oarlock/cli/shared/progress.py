"""Live progress on standard error: a bar on a terminal, and a line every few seconds anywhere else."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console, Group
from rich.live import Live
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn, TransferSpeedColumn
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from oarlock._internal.formatting import printable, size
from oarlock.cli.shared import output
from oarlock.client.dataset_push import OnProgress
from oarlock.wire.job import Job
from oarlock.wire.reasons import Phase

_LINE_SECONDS = 3


def follow(updates: Iterable[Job]) -> Job:
    console = Console(stderr=True)
    if not console.is_terminal or console.is_dumb_terminal:
        return _follow_in_lines(_telling_findings(updates, output.remark))
    with Live(console=console, auto_refresh=False, transient=True) as live:
        for job in _telling_findings(updates, lambda line: console.print(Text(printable(line), style="yellow"))):
            live.update(_picture(job), refresh=True)
    return job


def _telling_findings(updates: Iterable[Job], tell: Callable[[str], None]) -> Iterator[Job]:
    standing: set[str] = set()
    for job in updates:
        for finding in job.findings:
            if finding.code not in standing and finding.code != job.reason:
                tell(f"{finding.code}: {finding}")
        standing = {finding.code for finding in job.findings}
        yield job


def failure_text(job: Job) -> str:
    why = f" ({job.reason})" if job.reason != job.phase else ""
    return f"{job.phase}{why}: {job.message}"


def success_text(job: Job, took: str) -> str:
    step, metrics = f", at step {output.steps(job)}" if job.total_steps else "", output.key_metrics(job)
    if job.scored:
        return f"Succeeded in {took}, on {job.scored}: {metrics}"
    return (
        f"Succeeded in {took}{step}" + (f": {metrics}" if metrics else ".") + (f"\n{job.message}" if job.reason else "")
    )


def _follow_in_lines(updates: Iterable[Job]) -> Job:
    last_line, last_time = "", 0.0
    for job in updates:
        if not job.phase.is_live:
            continue
        is_running = job.phase == Phase.RUNNING and not job.reason
        parts = (
            f"{_unit(job)} {output.steps(job)} ({_share(job)})" if job.total_steps else "Running",
            output.pace(job),
            _metrics(job),
        )
        line = "  ".join(filter(None, parts)) if is_running else f"{job.phase}: {job.message}"
        if line != last_line and (not is_running or time.monotonic() - last_time >= _LINE_SECONDS):
            output.remark(line)
            last_line, last_time = line, time.monotonic() if is_running else 0.0
    return job


def _metrics(job: Job) -> str:
    """Points may arrive a second ahead of the step count, and would pass for those of step 0."""
    return "" if job.total_steps and not job.step else output.key_metrics(job)


def _unit(job: Job) -> str:
    return "batch" if job.kind == "evaluation" else "step"


def _share(job: Job) -> str:
    return f"{100 * job.step // (job.total_steps or 1)}%"


def _picture(job: Job) -> Group | Text:
    if job.phase != Phase.RUNNING or job.reason or not job.total_steps:
        return Text(printable(f"{job.phase}: {job.message or output.key_metrics(job) or 'see `oarlock logs`'}"))
    row = Table.grid(padding=(0, 2))
    bar = ProgressBar(total=job.total_steps, completed=job.step, width=28)
    row.add_row(bar, _share(job), f"{_unit(job)} {output.steps(job)}", output.pace(job))
    return Group(row, Text(printable(_metrics(job))))


@contextmanager
def transfer_progress(verb: str) -> Iterator[OnProgress]:
    """Shows nothing until the first call."""
    console = Console(stderr=True)
    bar = Progress(verb, BarColumn(), DownloadColumn(), TransferSpeedColumn(), TimeRemainingColumn(), console=console)
    last_time = 0.0

    def on_progress(done: int, total: int) -> None:
        nonlocal last_time
        if console.is_terminal:
            bar.start()
            bar.update(
                bar.task_ids[0] if bar.task_ids else bar.add_task(verb, completed=done), completed=done, total=total
            )
        elif done == total or time.monotonic() - last_time >= _LINE_SECONDS:
            output.remark(f"{verb}: {size(done)} of {size(total)}")
            last_time = time.monotonic()

    try:
        yield on_progress
    finally:
        if bar.task_ids:
            bar.stop()
