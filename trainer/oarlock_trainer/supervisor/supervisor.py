"""Told to stop, the pod has its ranks save. When one fails, it ends the others, and ships the cause with the logs."""

import queue
import signal
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime

from oarlock.spec.units import byte_count
from oarlock.store import open_store
from oarlock.text import size
from oarlock.wire.plan import PodSetup
from oarlock.wire.reasons import Cause, Reason, root_cause
from oarlock.wire.report import Line, News
from oarlock_trainer.channel import Message, say
from oarlock_trainer.supervisor import machine
from oarlock_trainer.supervisor.gpus import GpuMeter
from oarlock_trainer.supervisor.outbox import Outbox
from oarlock_trainer.supervisor.ranks import RankProcess, rank_environment
from oarlock_trainer.supervisor.stalls import StallWatch

_LOOK_SECONDS = 0.5
_METER_SECONDS = 1
_FAREWELL_SECONDS = 12
_LAST_WORDS_SECONDS = 2
_DYING_SECONDS = 5
_OOM_RECENT_SECONDS = 10


class Supervisor:
    def __init__(self, setup: PodSetup, pod: int) -> None:
        self._setup, self._spec, self._pod = setup, setup.plan.spec, pod
        self._causes: list[Cause] = []
        self._told_to_stop_at: float | None = None
        self._signal_time: datetime | None = None
        self._oom_kills, self._oom_kill_at = machine.oom_kills(), float("-inf")
        self._wakeups: queue.SimpleQueue[None] = queue.SimpleQueue()  # safe in a signal handler, unlike an Event
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._on_signal)
        self._outbox = Outbox(setup, pod, open_store(setup.plan.storage), self._fail)

    def run(self) -> Cause | None:
        ranks = [self._start(local_rank) for local_rank in range(self._setup.plan.placement.ranks_per_node)]
        if self._setup.plan.placement.gpus:
            threading.Thread(target=self._meter_gpus, args=[ranks], name="gpus", daemon=True).start()
        self._watch(ranks)
        if self._causes and all(cause.reason == Reason.PEER_LOST for cause in self._causes):
            _await_ranks(ranks)  # the cause may be one that is still dying, and would pass for our own kill
        _end_ranks(ranks)
        for cause in filter(None, (rank.silent_failure() for rank in ranks)):
            self._fail(cause)
        if self._told_to_stop_at is not None and any(rank.status for rank in ranks):
            self._fail(Cause(reason=Reason.TERMINATED, message=f"Pod {self._pod} was told to stop."))
        return self._say_farewell()

    def _watch(self, ranks: list[RankProcess]) -> None:
        stalls, has_relayed = StallWatch(ranks, self._spec, pods=self._setup.plan.placement.nodes), False
        while not self._causes and _all_is_well(ranks):
            with suppress(queue.Empty):
                self._wakeups.get(timeout=_LOOK_SECONDS)
            if self._told_to_stop_at is not None and not has_relayed:
                has_relayed = True
                self._log(None, f"Pod {self._pod} was told to stop, and has {self._spec.grace_period} to save.")
                for rank in ranks:
                    rank.send(signal.SIGTERM)
            if self._seconds_left() <= 0:
                message = f"Pod {self._pod} was told to stop, and could not save in time. Raise `gracePeriod`."
                self._fail(Cause(reason=Reason.TERMINATED, message=message))
            if stall := stalls.look():
                self._fail(stall)
                self._log(None, "No progress. The stacks of this pod's ranks follow, with the latest call first.")
                stalls.dump_stacks()
            self._check_memory(ranks)

    def _meter_gpus(self, ranks: list[RankProcess]) -> None:
        """In a thread, since a driver in trouble can hang in any call."""
        meters: dict[RankProcess, GpuMeter] = {}
        while _all_is_well(ranks):
            time.sleep(_METER_SECONDS)
            for rank in ranks:
                if rank.gpu_uuid:
                    meter = meters.setdefault(rank, GpuMeter(rank.rank, rank.gpu_uuid))
                    self._outbox.add(News(metrics=meter.look(rank.step)))

    def _start(self, local_rank: int) -> RankProcess:
        environment = rank_environment(self._setup, self._pod, local_rank)
        return RankProcess(environment, on_line=self._log, on_message=self._take, on_exit=self._wake)

    def _on_signal(self, *_: object) -> None:
        if self._told_to_stop_at is None:
            self._told_to_stop_at, self._signal_time = time.monotonic(), datetime.now(UTC)
        self._wake()

    def _seconds_left(self) -> float:
        """Of the grace period, less the time to say what happened."""
        if self._told_to_stop_at is None:
            return float("inf")
        return self._told_to_stop_at + self._spec.grace_seconds - _LAST_WORDS_SECONDS - time.monotonic()

    def _wake(self) -> None:
        self._wakeups.put(None)

    def _fail(self, cause: Cause) -> None:
        is_our_stop = cause.reason == Reason.TERMINATED and self._signal_time
        self._causes.append(cause.at(self._signal_time if is_our_stop else cause.time))
        self._wake()

    def _log(self, rank: int | None, text: str) -> None:
        self._outbox.add(News(logs=[Line(time=datetime.now(UTC), rank=rank, text=text)]))
        with suppress(OSError):
            say(text if rank is None else f"[rank {rank}] {text}")

    def _take(self, message: Message) -> None:
        if message.failure:
            self._fail(message.failure)
            return
        self._outbox.add(message)
        if message.manifest:
            self._outbox.commit(message.manifest)

    def _check_memory(self, ranks: list[RankProcess]) -> None:
        if (kills := machine.oom_kills()) > self._oom_kills:
            self._oom_kills, self._oom_kill_at = kills, time.monotonic()
        limit = self._spec.resources.memory
        if limit and self._setup.enforce_memory:
            used = machine.private_bytes(rank.pid for rank in ranks if rank.status is None)
            if used > byte_count(limit):
                message = f"Pod {self._pod} used {size(used)} of memory, over its {limit}: raise `resources.memory`."
                self._fail(Cause(reason=Reason.OUT_OF_MEMORY, message=message))

    def _root_cause(self) -> Cause | None:
        cause = root_cause(*self._causes)
        self._check_memory([])
        if cause and cause.reason == Reason.CRASHED and time.monotonic() - self._oom_kill_at < _OOM_RECENT_SECONDS:
            message = f"Pod {self._pod} ran out of memory, and the kernel killed a process: raise `resources.memory`."
            return Cause(reason=Reason.OUT_OF_MEMORY, message=message, time=cause.time)
        return cause

    def _say_farewell(self) -> Cause | None:
        self._report(failure := self._root_cause())
        self._outbox.close_storage()
        # A manifest stands for all the work since the one before, so it is worth all the time that the pod has.
        while self._outbox.holds_manifests and self._seconds_left() > 0:
            self._outbox.storage_is_done(_LOOK_SECONDS)
        while not self._causes and self._seconds_left() > 0 and not self._outbox.storage_is_done(_LOOK_SECONDS):
            pass
        self._outbox.storage_is_done(min(_FAREWELL_SECONDS, max(_LOOK_SECONDS, self._seconds_left())))
        if failure is None:
            self._report(failure := self._root_cause())
        self._outbox.close_api()
        return failure

    def _report(self, failure: Cause | None) -> None:
        if failure:
            self._log(None, failure.message)
            self._outbox.add(News(failure=failure))


def _all_is_well(ranks: list[RankProcess]) -> bool:
    statuses = [rank.status for rank in ranks]
    return None in statuses and not any(statuses)


def _await_ranks(ranks: list[RankProcess]) -> None:
    deadline = time.monotonic() + _DYING_SECONDS
    for rank in ranks:
        rank.wait(max(0.0, deadline - time.monotonic()))


def _end_ranks(ranks: list[RankProcess]) -> None:
    for rank in ranks:
        rank.kill()
    for rank in ranks:
        rank.wait()
        rank.drain()
