"""What commands print. Data goes to standard output, and remarks to standard error. Text always stays text."""

import json
import os
import shlex
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from oarlock._internal import formatting

if TYPE_CHECKING:
    from pydantic import BaseModel

    from oarlock.wire.job import Job

    Item = TypeVar("Item", bound=BaseModel)
    Json = BaseModel | Sequence[BaseModel] | dict[str, object]


def show(line: str = "") -> None:
    print(formatting.printable(line), flush=True)


def remark(line: str) -> None:
    print(formatting.printable(line), file=sys.stderr, flush=True)


def show_json(value: "Json", *, indent: int | None = 2) -> None:
    print(json.dumps(value, indent=indent, default=lambda model: model.model_dump(mode="json")), flush=True)


def show_result(value: "Json", line: str, *, as_json: bool) -> None:
    if as_json:
        show_json(value)
    else:
        show(line)


def show_table(rows: Iterable[Sequence[object]]) -> None:
    """Columns are padded and never cut or wrapped, so a line can be piped to grep or awk."""
    from rich.cells import cell_len

    cells = [[formatting.printable(str(cell)).expandtabs(1).replace("\n", " ") for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print(
            "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        )


def show_items(
    items: "Sequence[Item]", header: Sequence[str], row: "Callable[[Item], Sequence[object]]", *, as_json: bool
) -> None:
    if as_json:
        show_json(items)
    else:
        show_table([header, *map(row, items)])


def moment(time: datetime) -> str:
    return time.astimezone().strftime("%Y-%m-%d %H:%M:%S")


def steps(job: "Job") -> str:
    return f"{job.step:,}/{job.total_steps:,}" if job.total_steps else f"{job.step:,}" if job.step else "-"


def key_metrics(job: "Job") -> str:
    from oarlock.wire.report import FLOPS_METRIC, TOKENS_METRIC

    left_out = ("train/lr", "val/samples", "test/samples", TOKENS_METRIC, FLOPS_METRIC)
    shown = {name: job.latest(name) for name in job.metrics if name not in left_out}
    shown = {name: value for name, value in shown.items() if not name.startswith("gpu/")}
    return "  ".join(f"{name} {formatting.metric(name, value, job.spec)}" for name, value in shown.items())


def gpus(job: "Job") -> str:
    """The mean over the GPUs of the newest attempt."""
    ranks = range(job.attempts[-1].placement.gpus if job.attempts else 0)
    forms: dict[str, Callable[[float], str]] = {
        "utilisation": "{:.0%} busy".format,
        "memory": lambda used: f"{formatting.size(used)} in use",
        "power": "{:.0f} W".format,
    }
    found = {
        name: [job.metrics[key] for rank in ranks if (key := f"gpu/{rank}/{name}") in job.metrics] for name in forms
    }
    return ", ".join(forms[name](sum(values) / len(values)) for name, values in found.items() if values)


def pace(job: "Job") -> str:
    rate = formatting.speeds(job.samples_per_second, job.tokens_per_second, job.peak_flops_share)
    return "  ".join(rate + ([f"ETA {formatting.duration(job.eta_seconds)}"] if job.eta_seconds is not None else []))


def command(*arguments: str) -> str:
    """An `oarlock` command that works as printed, also outside the virtualenv."""
    program = Path(sys.argv[0]).absolute()
    on_path = shutil.which("oarlock")
    if program.name != "oarlock":
        words = [sys.executable, "-m", "oarlock"]
    elif on_path and program.samefile(on_path) and not os.environ.get("MAKELEVEL"):
        words = ["oarlock"]
    else:
        words = [str(program)]
    home = os.environ.get("OARLOCK_HOME")
    prefix = f"OARLOCK_HOME={shlex.quote(str(Path(home).expanduser().absolute()))} " if home else ""
    return prefix + shlex.join([*words, *arguments])
