"""The charts of a page, and which of them are drawn before anyone asks."""

import re
from typing import NamedTuple

from oarlock._internal.formatting import is_share, printable
from oarlock.spec.fields.kinds import JobKind
from oarlock.wire.job import Job
from oarlock.wire.report import FLOPS_METRIC, TOKENS_METRIC

_MOST_CHARTS, _MOST_GPUS = 24, 8
_TITLES = {
    "lr": "Learning rate",
    "cer": "Character error rate",
    "token_accuracy": "Token accuracy",
    "router_loss": "Router loss",
    "gpu/utilisation": "GPU utilisation",
    "gpu/memory": "GPU memory in use, in bytes",
    "gpu/power": "GPU power, in watts",
    TOKENS_METRIC: "Tokens a second",
    FLOPS_METRIC: "Share of peak FLOPs",
}
_LABELS = {TOKENS_METRIC: "all ranks", FLOPS_METRIC: "all ranks"}
_SPLITS = {"train": "train", "val": "validation"}
_SAMPLES = "val/samples"
_OF_A_GPU, _IS_HELD_OUT = re.compile(r"gpu/\d+/"), re.compile(r"(val|valid|validation|eval|test)/")


class Series(NamedTuple):
    job: str
    name: str
    label: str
    tone: int


class Chart(NamedTuple):
    quantity: str
    title: str
    lines: list[Series]
    is_share: bool
    """It is then labelled in percent, unless a value is above 1."""
    is_on_request: bool = False


class NewestValue(NamedTuple):
    name: str
    step: int
    quantity: str
    """Of its chart."""


def charts_of(job: Job) -> list[Chart]:
    """Training and validation share one. Those that every job of its kind has are there before their first points."""
    if job.kind == JobKind.EVALUATION:  # it has one point of each metric
        return []
    by_quantity: dict[str, list[Series]] = {}
    metric = job.spec["checkpoint"].get("metric", "val/loss")  # an own task has yet to choose it
    expected = [] if job.kind == JobKind.SCRIPT or job.is_settled else ["train/loss", metric]
    for name in _ordered([job], expected):
        if (quantity := _quantity(name)) != name:
            split = name.partition("/")[0]
            by_quantity.setdefault(quantity, []).append(Series(job.id, name, _SPLITS[split], int(split == "val")))
        else:
            by_quantity.setdefault(name, []).append(Series(job.id, name, _LABELS.get(name) or printable(name), 0))
    charts = _limited(
        [
            Chart(quantity, _title(quantity), sorted(lines), _are_shares([job], lines[0].name))
            for quantity, lines in by_quantity.items()
        ]
    )
    for what in ("utilisation", "memory", "power"):
        names = (f"gpu/{rank}/{what}" for rank in range(_MOST_GPUS))
        if gpus := [
            Series(job.id, name, f"rank {rank}", rank) for rank, name in enumerate(names) if name in job.metrics
        ]:
            is_load = what == "utilisation"
            charts.append(Chart(f"gpu/{what}", _TITLES[f"gpu/{what}"], gpus, is_load, is_on_request=not is_load))
    return charts


def newest_values(job: Job, steps: dict[str, int]) -> list[NewestValue]:
    """Validation first. The GPUs' are in the table of devices."""
    names = sorted((name for name in job.metrics if not _OF_A_GPU.match(name)), key=lambda name: (_rank(name), name))
    return [NewestValue(name, steps[name], _quantity(name)) for name in names]


def charts_across(jobs: list[Job]) -> list[Chart]:
    """One for each metric, with a line for each job."""
    names = [printable(job.name[:40]) for job in jobs]
    labels = [f"{name} ({job.id})" if names.count(name) > 1 else name for name, job in zip(names, jobs, strict=True)]
    charts = [
        Chart(
            name,
            printable(name),
            [Series(job.id, name, labels[at], at) for at, job in enumerate(jobs) if name in job.metrics],
            _are_shares([job for job in jobs if name in job.metrics], name),
        )
        for name in _ordered(jobs, [])
    ]
    return _limited(charts)


def _are_shares(jobs: list[Job], name: str) -> bool:
    return name == FLOPS_METRIC or all(is_share(name, job.spec) for job in jobs)


def _limited(charts: list[Chart]) -> list[Chart]:
    def is_count(chart: Chart) -> bool:
        return all(line.name == _SAMPLES for line in chart.lines)

    return [chart._replace(is_on_request=at >= _MOST_CHARTS or is_count(chart)) for at, chart in enumerate(charts)]


def _quantity(name: str) -> str:
    split, _, quantity = name.partition("/")
    return quantity if split in _SPLITS and quantity else name


def _rank(name: str) -> int:
    return 0 if _IS_HELD_OUT.match(name) else 1 if name.startswith("train/") else 2


def _ordered(jobs: list[Job], expected: list[str]) -> list[str]:
    names = {*expected, *(name for job in jobs for name in job.metrics)}
    keys = {job.spec["checkpoint"].get("metric") for job in jobs}
    shown = (name for name in names if not _OF_A_GPU.match(name))
    last = {TOKENS_METRIC: 1, FLOPS_METRIC: 2, "train/lr": 3, _SAMPLES: 4}
    return sorted(
        shown, key=lambda name: (name != "train/loss", name not in keys, last.get(name, 0), _rank(name), name)
    )


def _title(quantity: str) -> str:
    return _TITLES.get(quantity) or printable(quantity.capitalize() if quantity.islower() else quantity)
