"""What checkpoints and restarts cost. docs/benchmarks.md gives the command and the method."""

import argparse
import json
import os
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from restarts import bench

WAYS = {
    "Oarlock": "Oarlock",
    "TorchSave": "torch.save",
    "AsyncSave": "async_save, by default",
    "KeptBuffers": "async_save, kept buffers and plan",
    "InProcess": "async_save, also in a process",
    "Nothing": "no checkpoint (the noise)",
}


def spread(values, scale, digits=0):
    low, middle, high = (f"{pick(values) * scale:,.{digits}f}" for pick in (min, median, max))
    return f"{middle} ({low} to {high})"


def checkpoints(repeats):
    results = defaultdict(lambda: defaultdict(list))
    for _ in range(repeats):
        for way in WAYS:
            os.sync()
            with TemporaryDirectory() as folder:
                command = [sys.executable, Path(__file__).with_name("checkpoints.py"), way, folder]
                answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout.splitlines()[-1])
            for name, values in answer.items():
                results[way][name] += values
    print("| A 300 MB checkpoint | Pause, ms | All the time added, ms |\n|---|---|---|")
    for way, title in WAYS.items():
        print(f"| {title} | {spread(results[way]['pause'], 1000)} | {spread(results[way]['added'], 1000)} |")


def restarts(ready, repeats):
    ready.bare_start()  # reads its files from disk
    rounds = [(ready.bare_start(), *ready.start_and_restart()) for _ in range(repeats)]
    bare, cold, again = zip(*rounds, strict=True)
    print(f"A bare torchrun start, to the first step: {spread(bare, 1, 2)} s")
    for title, seconds in (("Submission to the first step", cold), ("A rank's death to the next step", again)):
        print(f"{title}: {spread(seconds, 1, 2)} s, {median(seconds) / median(bare):.2f} of the bare start", flush=True)


def redone(ready, repeats):
    print(f"Work redone after a rank's death: {spread(ready.redone(repeats), 1, 2)} s", flush=True)


def kills(ready, seconds, periods):
    """A shared host's speed drifts from run to run, so each is also compared with its own pace between the kills."""
    print("| A rank is killed | Restarts | Seconds | ms a step | Share, by the unbroken run | By its own pace |")
    print("|---|---|---|---|---|---|")
    unbroken = None
    for period in (None, *periods):
        run = ready.run(seconds, period)
        unbroken = unbroken or run
        if run.weights != unbroken.weights:
            sys.exit("The weights differ from the unbroken run's.")
        shares = f"{unbroken.seconds / run.seconds:.1%} | {run.steps * run.step_seconds / run.seconds:.1%}"
        when = f"every {period:g} s" if period else "never"
        print(f"| {when} | {run.restarts} | {run.seconds:.1f} | {1000 * run.step_seconds:.1f} | {shares} |", flush=True)


def main():
    parts = {
        "checkpoints": lambda: checkpoints(options.repeats),
        "restarts": lambda: restarts(ready(), options.repeats),
        "redone": lambda: redone(ready(), options.repeats),
        "kills": lambda: kills(ready(), options.seconds, options.periods),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=120, help="about how long the unbroken run of `kills` takes")
    parser.add_argument("--periods", type=float, nargs="+", default=[60, 15], help="the seconds between its kills")
    parser.add_argument("--pods", type=int, default=2)
    parser.add_argument("--ranks", type=int, default=2, help="of all pods together")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with ExitStack() as stack:
        ready = cache(lambda: stack.enter_context(bench(options)))
        for name in options.only:
            parts[name]()


if __name__ == "__main__":
    main()
