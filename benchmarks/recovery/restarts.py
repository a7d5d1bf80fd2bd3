"""Kills the ranks of real jobs under `oarlock up`, with every setting at its default, and times what follows.

Times come from the jobs' own metric points. Nothing asks the platform while a job recovers, since that takes CPU.
"""

import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count, pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import psutil

from oarlock.client.dataset_push import push_to_store
from oarlock.demo import lay_out_digits
from oarlock.errors import OarlockError
from oarlock_trainer.gpu_check.jobs import between_pods
from support.cli import oarlock_up
from support.faults import TooLateError, Victim
from support.servers import free_port, postgres_server, s3_server

SHORT_STEPS = 399  # every step of a job this short has a point
QUIET_SECONDS = 4
BARE_SCRIPT = Path(__file__).parents[1] / "training/first_step.py"


class Run(NamedTuple):
    seconds: float
    """From the first step to the last."""
    steps: int
    restarts: int
    step_seconds: float
    """The mean, between points that no restart lies between."""
    weights: bytes


@dataclass
class Bench:
    up: object
    dataset: str
    pods: int
    ranks: int
    random: Random
    step_seconds: float = 0.0

    def submit(self, steps):
        spec = {"model": "convnet", "dataset": self.dataset, "gpus": 0, "nodes": self.pods, "ranks": self.ranks}
        return Victim(self.up, self.up.client.submit(spec | {"steps": steps}).id, random=self.random)

    def points(self, victim):
        return self.up.client.metrics(victim.id, name="train/loss")

    def first_step_at(self, victim, attempt):
        time.sleep(QUIET_SECONDS)
        while not (found := [point for point in self.points(victim) if point.attempt >= attempt]):
            victim.until(lambda job: True)  # or it raises, since the job has ended
            time.sleep(0.5)
        return found[0].time.timestamp()

    def finish(self, victim):
        job = self.up.client.wait(victim.id)
        assert job.phase == "Succeeded", f"{job.message}\n{self.up.log(job)}"
        return job

    def cancel(self, victim):
        with suppress(OarlockError):  # it may have just finished
            self.up.client.cancel(victim.id)
        self.up.client.wait(victim.id)

    def calibrate(self):
        """It also builds the index, and fills the caches."""
        self.finish(victim := self.submit(SHORT_STEPS // 2))
        first, *_, last = self.points(victim)
        self.step_seconds = (last.time - first.time).total_seconds() / (last.step - first.step)

    def bare_start(self):
        """From the command to the first step, with one torchrun for each pod."""
        command = [sys.executable, "-m", "torch.distributed.run", f"--nnodes={self.pods}"]
        command += [f"--nproc-per-node={self.ranks // self.pods}", "--master-addr=127.0.0.1"]
        command += [f"--master-port={free_port()}"]
        environment = os.environ | between_pods(0) | {"OMP_NUM_THREADS": str(max(1, os.cpu_count() // self.ranks))}
        options, started = {"env": environment, "stdout": subprocess.PIPE, "text": True}, time.time()
        agents = [
            subprocess.Popen([*command, f"--node-rank={pod}", BARE_SCRIPT, self.dataset], **options)
            for pod in range(self.pods)
        ]
        outputs = [agent.communicate()[0] for agent in agents]
        return float(outputs[0].partition("stepped at")[2].split()[0]) - started

    def start_and_restart(self):
        """From submission to the first step, and from a rank's death to the next."""
        submitted = time.time()
        victim = self.submit(SHORT_STEPS)
        first = self.first_step_at(victim, 1)
        step = SHORT_STEPS * self.random.uniform(0.1, 0.3)
        victim.until(lambda job: job.step >= step)
        victim.kill_rank()
        killed = time.time()
        again = self.first_step_at(victim, 2)
        self.cancel(victim)
        return first - submitted, again - killed

    def redone(self, kills):
        """For each kill, the time since the step that the job then went back to."""
        victim, seconds = self.submit(10**6), []
        for attempt in range(1, kills + 1):
            self.first_step_at(victim, attempt)
            time.sleep(self.random.uniform(2, 10))
            before = [point for point in self.points(victim) if point.attempt == attempt]
            victim.kill_rank()
            killed = time.time()
            self.first_step_at(victim, attempt + 1)
            seconds.append(killed - _time_of_step(before, victim.job.attempts[attempt].first_step))
        self.cancel(victim)
        return seconds

    def run(self, seconds, period=None):
        victim = self.submit(round(seconds / self.step_seconds))
        first, phase = self.first_step_at(victim, 1), self.random.random()
        with suppress(TooLateError):
            for number in count() if period else ():
                while (left := first + (number + phase) * period - time.time()) > 0:
                    time.sleep(min(left, 10))
                    victim.until(lambda job: True)
                with suppress(psutil.NoSuchProcess):
                    victim.kill_rank()
        while victim.job.phase.is_live:
            time.sleep(10)
        job = self.finish(victim)
        with TemporaryDirectory() as folder:
            self.up.client.download(job.id, folder)
            weights = Path(folder, "model.safetensors").read_bytes()
        points = self.points(victim)
        taken, steps = points[-1].time.timestamp() - first, points[-1].step - points[0].step
        return Run(taken, steps, len(job.attempts) - 1, _pace(points), weights)


def _pace(points):
    pairs = [(one, next_one) for one, next_one in pairwise(points) if one.attempt == next_one.attempt]
    seconds = sum((next_one.time - one.time).total_seconds() for one, next_one in pairs)
    return seconds / sum(next_one.step - one.step for one, next_one in pairs)


def _time_of_step(points, step):
    """A long job has a point every 20 steps, and its newest have not been reported yet."""
    steps, times = [point.step for point in points], [point.time.timestamp() for point in points]
    pace, nearest = (times[-1] - times[0]) / (steps[-1] - steps[0]), min(max(step, steps[0]), steps[-1])
    return float(np.interp(nearest, steps, times)) + (step - nearest) * pace


@contextmanager
def bench(options):
    with postgres_server() as postgres, s3_server() as s3, TemporaryDirectory() as name:
        os.environ |= s3.environment
        lay_out_digits(digits := Path(name, "digits"))
        dataset = push_to_store(digits, f"{s3.new_bucket()}/digits", lambda *_: None)
        arguments = "--database-url", postgres.new_database(), "--storage", s3.new_bucket()
        with oarlock_up(Path(name, "home"), *arguments) as up:
            (ready := Bench(up, dataset, options.pods, options.ranks, Random(options.seed))).calibrate()
            yield ready
