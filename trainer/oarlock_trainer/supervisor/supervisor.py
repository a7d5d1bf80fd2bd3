"""When one rank fails, the pod's others are stopped, and the cause is shipped with the last of the logs."""

import queue
import signal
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
from oarlock_trainer.supervisor.outbox import Outbox
from oarlock_trainer.supervisor.ranks import RankProcess, rank_environment

_LOOK_SECONDS = 0.5
_RANK_STOP_SECONDS = 5
_FAREWELL_SECONDS = 12


class Supervisor:
    def __init__(self, setup: PodSetup, pod: int) -> None:
        self._setup, self._pod = setup, pod
        self._causes: list[Cause] = []
        self._wakeups: queue.SimpleQueue[None] = queue.SimpleQueue()  # safe in a signal handler, unlike an Event
        told_to_stop = Cause(reason=Reason.TERMINATED, message=f"Pod {pod} was told to stop.")
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: self._stop(told_to_stop))
        self._outbox = Outbox(setup, pod, open_store(setup.plan.storage), self._stop)

    def run(self) -> Cause | None:
        oom_kills_before = machine.oom_kills()
        ranks = [self._start(local_rank) for local_rank in range(self._setup.plan.placement.ranks_per_node)]
        while not self._causes and _all_is_well(ranks):
            with suppress(queue.Empty):
                self._wakeups.get(timeout=_LOOK_SECONDS)
            self._check_memory(ranks)
        _stop_ranks(ranks)
        was_oom_kill = machine.oom_kills() > oom_kills_before
        self._causes += filter(None, (rank.silent_failure(was_oom_kill=was_oom_kill) for rank in ranks))
        return self._say_farewell()

    def _start(self, local_rank: int) -> RankProcess:
        environment = rank_environment(self._setup, self._pod, local_rank)
        return RankProcess(environment, on_line=self._log, on_message=self._take, on_exit=self._wake)

    def _wake(self) -> None:
        self._wakeups.put(None)

    def _stop(self, cause: Cause) -> None:
        self._causes.append(cause)
        self._wake()

    def _log(self, rank: int | None, text: str) -> None:
        self._outbox.add(News(logs=[Line(time=datetime.now(UTC), rank=rank, text=text)]))
        with suppress(OSError):
            say(text if rank is None else f"[rank {rank}] {text}")

    def _take(self, message: Message) -> None:
        if message.failure:
            self._stop(message.failure)
            return
        self._outbox.add(message)
        if message.manifest:
            self._outbox.commit(message.manifest)

    def _check_memory(self, ranks: list[RankProcess]) -> None:
        limit = self._setup.plan.spec.resources.memory
        if limit and self._setup.enforce_memory:
            used = machine.private_bytes(rank.pid for rank in ranks if rank.status is None)
            if used > byte_count(limit):
                message = f"Pod {self._pod} used {size(used)} of memory, over its {limit}: raise `resources.memory`."
                self._stop(Cause(reason=Reason.OUT_OF_MEMORY, message=message))

    def _say_farewell(self) -> Cause | None:
        self._report(failure := root_cause(*self._causes))
        self._outbox.close_storage()
        # A finished job's last manifest is worth a long wait. A pod that must stop has only its grace period.
        while not self._causes and not self._outbox.storage_is_done(_LOOK_SECONDS):
            pass
        self._outbox.storage_is_done(_FAREWELL_SECONDS)
        if failure is None:
            self._report(failure := root_cause(*self._causes))
        self._outbox.close_api()
        return failure

    def _report(self, failure: Cause | None) -> None:
        if failure:
            self._log(None, failure.message)
            self._outbox.add(News(failure=failure))


def _all_is_well(ranks: list[RankProcess]) -> bool:
    statuses = [rank.status for rank in ranks]
    return None in statuses and not any(statuses)


def _stop_ranks(ranks: list[RankProcess]) -> None:
    for rank in ranks:
        rank.send(signal.SIGTERM)
    deadline = time.monotonic() + _RANK_STOP_SECONDS
    for rank in ranks:
        rank.wait(max(0.0, deadline - time.monotonic()))
        rank.send(signal.SIGKILL)
        rank.wait()
        rank.drain()
