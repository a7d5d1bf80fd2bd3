"""Training speed and accuracy beside their baselines. docs/benchmarks.md gives the command and the method."""

import argparse
import json
import os
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from runs import bare, of_points, ours

from oarlock import load_spec
from support.cli import oarlock_up
from support.servers import ROOT

FIVE_EPOCHS, EVALUATE_EVERY, GOAL = 1955, 243, 0.75


def spread(values, form):
    values = list(values)
    return f"{fmean(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def through_platform(up, spec):
    job = up.client.wait(up.client.submit(spec).id)
    assert job.phase == "Succeeded", up.log(job)
    return job, of_points(*(up.client.metrics(job.id, name=name) for name in ("train/loss", "val/accuracy")))


def overhead(options, work):
    """The whole local platform runs on the same cores as its job. It is idle, and still there, for the bare loop."""
    spec = {"model": "convnet", "dataset": options.cifar10, "gpus": 0, "ranks": 2, "steps": 200, "augment": "none"}
    rates = defaultdict(list)
    with oarlock_up(work / "home") as up:
        for _ in range(options.repeats):
            rates["Oarlock"].append(128 / through_platform(up, spec | {"checkpoint": {"every": 100}})[1].step_seconds)
            rates["bare DDP"].append(128 / bare({"data": options.cifar10, "steps": 200, "plain": True}).step_seconds)
    for name, values in rates.items():
        print(f"{name}: {spread(values, ',.0f')} samples/s")
    print(f"Oarlock against bare DDP: {spread((a / b for a, b in zip(*rates.values(), strict=True)), '.1%')}")


def slow_link(options, work):
    """DDP's weights do not depend on the link, so there it runs only long enough to be timed."""
    results, mbits = defaultdict(list), options.mbits
    for seed in range(options.seeds):
        spec = {"dataset": options.cifar10, "steps": FIVE_EPOCHS, "evaluate": {"every": EVALUATE_EVERY}, "seed": seed}
        job = {"data": options.cifar10, "steps": FIVE_EPOCHS, "evaluateEvery": EVALUATE_EVERY, "seed": seed}
        results["DDP, no limit"].append(free := ours(work, spec))
        held = ours(work, spec | {"steps": 30}, mbits)
        free_curve = {"times": {step: step * held.step_seconds for step in free.times}, "curve": free.curve}
        results["DDP"].append(type(free)(**free_curve))
        results["auto"].append(ours(work, spec | {"syncInterval": "auto"}, mbits))
        print("DDP, no limit:", *free.notes, "\nDDP:", *held.notes, "\nauto:", *results["auto"][-1].notes, flush=True)
        for interval in options.intervals:
            results[f"syncInterval: {interval}"].append(ours(work, spec | {"syncInterval": interval}, mbits))
        for period in options.periods:
            results[f"PostLocalSGD, period {period}"].append(bare(job | {"period": period}, mbits))
        print(f"\n| {mbits} Mbit/s, {seed + 1} seeds | ms a step | Accuracy | Seconds to 75% |\n|---|---|---|---|")
        for name, runs in results.items():
            cells = [(1000 * run.step_seconds, run.accuracy, run.seconds_to(GOAL)) for run in runs]
            columns = map(spread, zip(*cells, strict=True), (".1f", ".2%", ".0f"))
            print(f"| {name} | {' | '.join(columns)} |", flush=True)
    curves = {name: [{"times": run.times, "curve": run.curve} for run in runs] for name, runs in results.items()}
    if options.save:
        options.save.write_text(json.dumps(curves))


def recipes(options, work):
    rows = defaultdict(list)
    with oarlock_up(work / "home") as up:
        for seed in range(options.seeds):
            for name in options.recipes:
                changes = [f"dataset={options.cifar10}", f"seed={seed}", "gpus=0"]
                job, result = through_platform(up, load_spec(ROOT / f"examples/{name}.yaml", overrides=changes))
                rows[name].append((result.accuracy, (job.ended_at - job.created_at).total_seconds()))
                print(f"{name}, seed {seed}: {rows[name][-1][0]:.2%} in {rows[name][-1][1]:.0f} s", flush=True)
    print("| Recipe | Accuracy | Seconds, from submission to the end |\n|---|---|---|")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(map(spread, zip(*cells, strict=True), ('.2%', '.0f')))} |")


def main():
    parts = {part.__name__: part for part in (overhead, slow_link, recipes)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cifar10", type=os.path.abspath)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--mbits", type=int, default=10)
    parser.add_argument("--intervals", type=int, nargs="*", default=[50])
    parser.add_argument("--periods", type=int, nargs="*", default=[16, 48, 144])
    parser.add_argument("--recipes", nargs="+", default=["cifar10-quick", "cifar10-fast", "cifar10"])
    parser.add_argument("--save", type=Path, help="a file for the slow link's curves, as JSON")
    options = parser.parse_args()
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for name in options.only:
        with TemporaryDirectory() as work:
            parts[name](options, Path(work))


if __name__ == "__main__":
    main()
