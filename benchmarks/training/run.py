"""Training speed and accuracy beside their baselines. docs/benchmarks.md gives the command and the method."""

import argparse
import os
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from model import model
from overhead import overhead
from runs import spread
from slow_link import settings, slow_link

from oarlock import load_spec
from support.cli import oarlock_up
from support.servers import ROOT


def recipes(options, work):
    rows = defaultdict(list)
    with oarlock_up(work / "home") as up:
        for seed in options.seeds:
            for name in options.recipes:
                changes = [f"dataset={options.cifar10}", f"seed={seed}", "gpus=0"]
                job = up.client.wait(up.client.submit(load_spec(ROOT / f"examples/{name}.yaml", overrides=changes)).id)
                assert job.phase == "Succeeded", up.log(job)
                rows[name].append((job.metrics["val/accuracy"], (job.ended_at - job.created_at).total_seconds()))
                print(f"{name}, seed {seed}: {rows[name][-1][0]:.2%} in {rows[name][-1][1]:.0f} s", flush=True)
    print("| Recipe | Accuracy | Seconds, from submission to the end |\n|---|---|---|")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(map(spread, zip(*cells, strict=True), ('.2%', '.0f')))} |")


def main():
    parts = {part.__name__: part for part in (overhead, slow_link, settings, model, recipes)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cifar10", type=os.path.abspath)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    parser.add_argument("--mbits", type=int, default=10)
    parser.add_argument("--periods", type=int, nargs="*", default=[64, 128, 256, 512])
    parser.add_argument("--recipes", nargs="+", default=["cifar10-quick", "cifar10-fast", "cifar10"])
    parser.add_argument("--plot", type=Path, help="a file for the slow link's curves, such as docs/sync.svg")
    options = parser.parse_args()
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for name in options.only:
        with TemporaryDirectory() as work:
            parts[name](options, Path(work))


if __name__ == "__main__":
    main()
