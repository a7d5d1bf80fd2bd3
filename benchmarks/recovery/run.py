"""What checkpoints and restarts cost. docs/benchmarks.md gives the command and the method."""

import argparse
import json
import os
import subprocess
import sys
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from oarlock.client.dataset_push import push_to_store
from oarlock.demo import lay_out_digits
from support.cli import oarlock_up
from support.faults import RECIPE, Victim
from support.servers import postgres_server, s3_server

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


def time_one_job(up, spec):
    """Every step of a job this short has a point, with the time at which it ended."""

    def first_step_of(number):
        def find(_):
            return [point for point in up.client.metrics(victim.id, name="train/loss") if point.attempt == number]

        victim.until(lambda job: job.phase == "Running" and len(job.attempts) == number and find(job))
        return find(None)[0].time

    submitted = datetime.now(UTC)
    victim = Victim(up, up.client.submit(spec).id)
    cold = first_step_of(1) - submitted
    victim.await_checkpoint()
    victim.kill_rank()
    killed = datetime.now(UTC)
    again = first_step_of(2) - killed
    up.client.wait(up.client.cancel(victim.id).id)
    return cold.total_seconds(), again.total_seconds()


def restarts(repeats):
    with postgres_server() as postgres, s3_server() as s3, TemporaryDirectory() as name:
        os.environ |= s3.environment
        lay_out_digits(digits := Path(name, "digits"))
        spec = RECIPE | {"dataset": push_to_store(digits, f"{s3.new_bucket()}/digits", lambda *_: None)}
        spec |= {"model": {"name": "convnet", "args": {"width": 64}}, "nodes": 2, "steps": 399}
        with oarlock_up(
            Path(name, "home"), "--database-url", postgres.new_database(), "--storage", s3.new_bucket()
        ) as up:
            time_one_job(up, spec)  # builds the index, and fills the caches
            cold, again = zip(*(time_one_job(up, spec) for _ in range(repeats)), strict=True)
    print(f"Submission to the first step: {spread(cold, 1, 2)} s")
    print(f"A rank's death to the next step: {spread(again, 1, 2)} s, {median(again) / median(cold):.2f} times as long")


def main():
    parts = {"checkpoints": checkpoints, "restarts": restarts}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for name in arguments.only:
        parts[name](arguments.repeats)


if __name__ == "__main__":
    main()
