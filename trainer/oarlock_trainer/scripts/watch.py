"""Watches one pod's share of a script: its progress, its metrics, and whether it has stalled."""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from oarlock.report import PIPE_VARIABLE
from oarlock.text import duration
from oarlock.wire.reasons import Cause, LedgerPart, Reason
from oarlock.wire.report import Facts, News, RankLedger, Start
from oarlock_trainer.channel import DUMP_SIGNAL
from oarlock_trainer.scripts.launch import refuse_launchers, start_ranks, usable_gpus
from oarlock_trainer.scripts.process import ScriptRank
from oarlock_trainer.scripts.reports import Reports
from oarlock_trainer.supervisor.gpus import meter_gpus
from oarlock_trainer.supervisor.pod import LOOK_SECONDS, Pod
from oarlock_trainer.supervisor.ranks import Hooks
from oarlock_trainer.supervisor.stalls import Silence
from oarlock_trainer.supervisor.workspace import Workspace


class Watch:
    def __init__(self, pod: Pod, ranks: list[ScriptRank]) -> None:
        self._pod, self._plan, self._ranks = pod, pod.setup.plan, ranks
        self._reports, self._silence = Reports(pod.scratch / "reports", pod.outbox.add), Silence()
        self._started_at, self._facts = 0.0, Facts()
        self._gpu_uuids: list[str] = []
        self._lacks_cuda = False

    def prepare(self, workspace: Workspace) -> None:
        refuse_launchers(self._plan.spec.command or [], workspace.folder)
        if gpus := self._plan.placement.gpus_per_node:
            self._gpu_uuids = usable_gpus(workspace)
            self._lacks_cuda = len(self._gpu_uuids) < gpus
            if self._lacks_cuda:
                self._pod.say(f"torch cannot use this pod's GPUs ({gpus}). The job fails if the script loads torch.")

    def start(self, workspace: Workspace, output: Path, variables: dict[str, str]) -> None:
        """The script writes in `output` and in the workspace's folder. Both hold what was restored by now."""
        pod, self._started_at = self._pod, time.monotonic()
        variables = variables | {PIPE_VARIABLE: str(self._reports.pipe)}
        start_ranks(pod, workspace, variables, Hooks(pod.masker, pod.log, pod.wake), self._ranks)
        for rank, uuid in zip(self._ranks, self._gpu_uuids, strict=False):
            rank.gpu_uuid = uuid  # by custom, a script takes the GPU at its local rank
        if self._gpu_uuids:
            threading.Thread(target=meter_gpus, args=[self._ranks, pod.outbox.add], name="gpus", daemon=True).start()

    def begin(self, start: Start) -> None:
        """On pod 0, once all pods have started their ranks."""
        self._reports.begin(start)

    def look(self) -> None:
        """From the supervisor's main thread, about twice a second."""
        self._watch_for_stall()
        self._watch_for_fallback()
        self._tell_progress()

    def note_files(self, changed: list[Path]) -> None:
        """From another thread: the files that have appeared or changed in the script's folders since the last call."""

    def pulse(self) -> Any:
        """What this pod tells pod 0, as JSON."""

    def hear(self, pulses: list[Any]) -> None:
        """On pod 0: every pod's `pulse`, in their order, every few seconds."""

    def note_data(self, size: int, folder: str) -> None:
        """On pod 0."""
        self._facts.script.data_bytes, self._facts.script.data_folder = size, folder
        self._pod.outbox.add(News(facts=self._facts))

    def drain(self) -> None:
        """Once the ranks have ended."""
        self._reports.drain()

    def _watch_for_stall(self) -> None:
        pod, reports = self._pod, self._reports
        is_running = bool(self._ranks) and self._ranks[0].status is None
        if self._silence.look(reports.calls, counts=is_running and reports.calls > 0) > pod.spec.stall_seconds:
            message = (
                f"The script has reported nothing for {duration(pod.spec.stall_seconds)}: if that can be right,"
                " raise `stallTimeout`. The log has rank 0's stack."
            )
            for process in self._ranks[0].family():
                with suppress(ProcessLookupError):
                    if process.pid == reports.pid:
                        os.kill(process.pid, DUMP_SIGNAL)
            time.sleep(LOOK_SECONDS)
            pod.fail(Cause(reason=Reason.STALLED, message=message))

    def _watch_for_fallback(self) -> None:
        """Many scripts would go on on the CPU, and say nothing. One that uses no torch may have its own way."""
        if self._lacks_cuda and any(rank.has_loaded_torch for rank in self._ranks):
            gpus = self._plan.placement.gpus_per_node
            message = f"The job was given GPUs, but CUDA is missing: torch cannot use the pod's {gpus}."
            self._pod.fail(Cause(reason=Reason.CUDA_UNAVAILABLE, message=message))

    def _tell_progress(self) -> None:
        self._reports.tell_progress()
        for rank in self._ranks:
            rank.step = self._reports.step
        if self._ranks and not self._pod.number and any(rank.status is None for rank in self._ranks):
            ledger = RankLedger(rank=0, seconds={LedgerPart.COMPUTE: time.monotonic() - self._started_at})
            self._pod.outbox.add(News(ledgers=[ledger]))
