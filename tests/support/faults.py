"""Faults for real jobs under `oarlock up`, and the comparison with a run that had none."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import psutil

from oarlock.errors import UnreachableError
from oarlock.store import layout, open_store
from support.processes import processes_with, ranks_of, warm_processes_of
from support.waiting import wait_for

STALL_SECONDS = 8
# Batch norm, dropout, momentum and random crops from loader workers: each has state that a resume could get wrong.
RECIPE = {
    "model": {"name": "convnet", "args": {"width": 8, "dropout": 0.1}},
    "augment": {"crop": "resized"},
    "gpus": 0,
    "batchSize": 48,
    "checkpoint": {"every": 25},
    "evaluate": {"every": 110},
}


def record_of(client, job_id):
    """All that must not depend on faults: weights, every metric point, and the due checkpoints."""
    job = client.wait(job_id, timeout_seconds=600)
    assert job.phase == "Succeeded", "\n".join([job.message, *(line.text for line in client.logs(job_id, tail=40))])
    with tempfile.TemporaryDirectory() as folder:
        client.download(job_id, folder)
        weights = Path(folder, "model.safetensors").read_bytes()
    every = job.spec["checkpoint"]["every"]
    return {
        "metrics": sorted((point.name, point.step, point.value) for point in client.metrics(job_id)),
        "checkpoints": [
            item.step for item in client.checkpoints(job_id) if type(every) is int and item.step % every == 0
        ],
        "weights": hash(weights),
    }


class TooLateError(Exception):
    """The job ended before the fault could strike."""


@dataclass
class Victim:
    """A job, and the faults that it can suffer. Each gives the reason that its attempt must end with, if it ends."""

    up: object
    id: str
    postgres: object = None
    s3: object = None
    random: Random = field(default_factory=Random)

    @property
    def job(self):
        def answer():
            with suppress(UnreachableError):
                return self.up.client.job(self.id)

        return wait_for(answer, what="the API")

    def until(self, condition):
        def holds():
            if not (job := self.job).phase.is_live:
                raise TooLateError(f"{job.phase}: {job.message}")
            return condition(job) and job

        return wait_for(holds, seconds=300, what="the job")

    def await_checkpoint(self):
        """Until the newest attempt trains, and has one of its own."""

        def has_one(job):
            if job.phase != "Running" or (attempt := job.attempts[-1]).ended_at:
                return False
            return self.up.client.checkpoints(self.id)[-1:] and self.newest().attempt == attempt.number

        return self.until(has_one)

    def await_training(self, steps):
        """Until the newest attempt has made that many."""

        def has_made_them(job):
            return (
                job.phase == "Running" and not (now := job.attempts[-1]).ended_at and job.step >= now.first_step + steps
            )

        return self.until(has_made_them)

    def newest(self):
        return self.up.client.checkpoints(self.id)[-1]

    def suffer(self, fault):
        """Returns what the fault expects, and the attempt that it struck."""
        number = len(self.job.attempts)
        expected = getattr(self, fault)()
        if expected:
            wait_for(lambda: self.job.attempts[number - 1].is_closed, seconds=200, what="the attempt to be closed")
        return expected, self.job.attempts[number - 1]

    def assert_nothing_is_left(self):
        assert processes_with("OARLOCK_SETUP_FILE", self.up.home / "attempts" / self.id) == []
        listed = self.up.client.checkpoints(self.id, with_set_aside=True)
        assert sum(item.is_set_aside and not item.is_only_best for item in listed) <= self._damage_events(), listed
        kept = {item.uri for item in listed}

        def stored():
            stores = [open_store(attempt.storage) for attempt in self.job.attempts]
            return {store.uri(item.key.rpartition("/")[0]) for store in stores for item in store.list("checkpoints")}

        wait_for(lambda: stored() == kept, what="leftovers to be cleared")
        for store in (open_store(attempt.storage) for attempt in self.job.attempts if self.job.phase == "Succeeded"):
            wait_for(lambda store=store: not list(store.list(layout.RESTORE_POINTS)), what="restore points to go")

    def supervisors(self):
        """Of the attempt that is under way, in the order of their indexes, which a job of one size keeps."""

        def find():
            job = self.until(lambda job: job.attempts and not job.attempts[-1].ended_at)
            files = sorted(
                (self.up.home / "attempts").glob(f"{self.id}-*/pod-*/pid"), key=lambda path: path.parent.name
            )
            with suppress(OSError, psutil.Error):
                return len(files) == job.attempts[-1].placement.nodes and [
                    psutil.Process(int(path.read_text())) for path in files
                ]

        return wait_for(find)

    def _pick(self, depth):
        def find():
            found = self.supervisors()
            with suppress(psutil.Error):
                for below in (ranks_of, psutil.Process.children)[:depth]:
                    found = [child for process in found for child in below(process)]
                return found

        return self.random.choice(wait_for(find))

    def _child_of_up(self, module):
        def find():
            with suppress(psutil.Error):
                return [child for child in psutil.Process(self.up.process.pid).children() if module in child.cmdline()]

        return wait_for(find)[0]

    def kill_rank(self):
        self._pick(1).kill()
        return "Crashed"

    def kill_during_a_restore_point(self):
        """A slot's first bytes are zero while it is being filled. Only Linux shows them."""
        ranks = ranks_of(supervisor := self._pick(0))
        paths = [path for path in Path(f"/proc/{supervisor.pid}/fd").iterdir() if "memfd:" in os.path.realpath(path)]
        with ExitStack() as stack:
            slots, whole = [stack.enter_context(path.open("rb", 0)).fileno() for path in paths], set()
            while whole <= (whole := {slot for slot in slots if any(os.pread(slot, 8, 0))}):
                if not all(rank.is_running() for rank in ranks):
                    raise TooLateError
                time.sleep(0.0002)
        self.random.choice(ranks).kill()
        return "Crashed"

    def kill_as_a_restore_point_is_stored(self):
        supervisor, store = self.supervisors()[0], open_store(self.job.attempts[-1].storage)

        def files():
            return {item.key for item in store.list(layout.RESTORE_POINTS) if item.key.endswith(".safetensors")}

        before = files()
        self.until(lambda _: files() - before)
        os.killpg(supervisor.pid, signal.SIGKILL)
        return "Crashed"

    def kill_during_the_recovery(self):
        before = ranks_of(supervisor := self._pick(0))
        self.random.choice(before).kill()
        after = wait_for(lambda: self.until(bool) and [rank for rank in ranks_of(supervisor) if rank not in before])
        time.sleep(self.random.uniform(0, 0.3))  # at any moment before the first step
        after[0].kill()
        number = len(self.job.attempts)
        wait_for(lambda: self.job.attempts[number - 1].is_closed)
        return "Crashed"

    def kill_the_warm_process(self):
        """The restart that needs it must find another way."""
        for process in warm_processes_of(self._pick(0)):
            process.kill()
        return self.kill_rank()

    def silence_pod(self):
        """As a cut cable does. It comes back when the job has gone on without it."""
        if len(self.supervisors()) == 1:
            return self.freeze_rank()
        number = len(self.job.attempts)
        with self._pod_held_still():
            self.until(lambda job: len(job.attempts) > number and job.phase == "Running")
        return "Lost"

    def hiccup(self):
        with self._pod_held_still():
            time.sleep(STALL_SECONDS / 2)  # its length is the point

    @contextmanager
    def _pod_held_still(self):
        os.killpg(group := self._pick(0).pid, signal.SIGSTOP)
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(group, signal.SIGCONT)

    def kill_worker(self):
        self._pick(2).kill()
        return "Crashed"

    def kill_supervisor(self):
        self._pick(0).kill()
        return "Crashed"

    def freeze_rank(self):
        self._pick(1).suspend()
        return "Stalled"

    def evict_pod(self):
        self._pick(0).terminate()
        return "Terminated"

    def terminate_all_of_a_pod(self):
        os.killpg(self._pick(0).pid, signal.SIGTERM)
        return "Terminated"

    def kill_before_the_manifest(self):
        """Rank 0's supervisor writes the manifests.

        While it is frozen, an evaluation's message can fill its pipe and hold rank 0 up. It then has to read on.
        """
        supervisor = self.supervisors()[0]
        store = open_store(self.job.attempts[-1].storage)

        def has_files_with_no_manifest():
            keys = [item.key for item in store.list("checkpoints")]
            return set(map(layout.parse_checkpoint_file, keys)) - set(map(layout.parse_manifest, keys))

        def is_caught():
            self.until(bool)
            supervisor.suspend()
            with suppress(TimeoutError):
                return wait_for(has_files_with_no_manifest, seconds=STALL_SECONDS / 3)
            supervisor.resume()
            return False

        wait_for(is_caught)
        os.killpg(supervisor.pid, signal.SIGKILL)
        return "Crashed"

    def suspend(self):
        self._while_suspended(lambda: None)
        return "Suspended"

    def truncate_checkpoint(self):
        return self._damage(lambda content: content[: len(content) // 2])

    def alter_checkpoint(self):
        return self._damage(lambda content: content[:-2] + bytes([content[-2] ^ 1]) + content[-1:])

    def _damage(self, change):
        def damage():
            store = open_store(self.newest().uri)
            key = self.random.choice([item.key for item in store.list()])
            store.write(key, change(store.read(key)))

        self.until(lambda _: len(self.up.client.checkpoints(self.id)) > 1)
        told = self._damage_events()
        self._while_suspended(damage)
        wait_for(lambda: self._damage_events() > told, seconds=120)
        return "Suspended"

    def _damage_events(self):
        return sum(event.reason == "DamagedCheckpoint" for event in self.up.client.events(self.id))

    def _while_suspended(self, act):
        self.up.client.wait(self.up.client.suspend(self.id).id, timeout_seconds=200)
        act()
        self.up.client.resume(self.id)

    def kill_operator(self):
        (operator := self._child_of_up("oarlock_operator")).kill()
        wait_for(lambda: self._child_of_up("oarlock_operator") != operator)

    def kill_api(self):
        (api := self._child_of_up("oarlock_platform")).kill()
        wait_for(lambda: self._child_of_up("oarlock_platform") != api)

    def kill_postgres(self):
        store, total = open_store(self.job.attempts[-1].storage), self.job.spec["steps"]

        def newest_stored():
            return max((layout.parse_manifest(item.key) or 0 for item in store.list("checkpoints")), default=0)

        self.await_checkpoint()
        self.postgres.service.kill()
        try:
            before = newest_stored()
            wait_for(lambda: newest_stored() >= min(before + 50, total), what="checkpoints with the database down")
        finally:
            self.postgres.service.start()

    def kill_storage(self):
        self.s3.service.kill()
        time.sleep(1.5 * STALL_SECONDS)  # the length of the outage is the point: it must not pass for a stall
        self.s3.service.start()

    def second_operator(self):
        """It is there for a restart, and so has something to launch and to remove."""
        environment = self._child_of_up("oarlock_operator").environ()
        (heartbeat := self.up.home / "second-heartbeat").unlink(missing_ok=True)
        command = [sys.executable, "-m", "oarlock_operator", "local"]
        with subprocess.Popen(command, env=environment | {"OARLOCK_HEARTBEAT_FILE": str(heartbeat)}) as second:
            try:
                wait_for(heartbeat.exists)
                number = len(self.job.attempts)
                self.evict_pod()
                self.until(lambda job: len(job.attempts) > number and job.phase == "Running")
            finally:
                second.kill()
        return "Terminated"


AT_ANY_TIME = [
    "kill_rank",
    "kill_worker",
    "kill_supervisor",
    "kill_during_the_recovery",
    "kill_the_warm_process",
    "freeze_rank",
    "silence_pod",
    "hiccup",
    "evict_pod",
    "terminate_all_of_a_pod",
    "suspend",
    "kill_operator",
    "kill_api",
    "kill_storage",
    "second_operator",
]
AT_CHECKPOINTS = ["kill_before_the_manifest", "truncate_checkpoint", "alter_checkpoint", "kill_postgres"]
"""For a job that saves often. It then takes no restore points."""
AT_RESTORE_POINTS = ["kill_during_a_restore_point", "kill_as_a_restore_point_is_stored"]
FAULTS = AT_ANY_TIME + AT_CHECKPOINTS
