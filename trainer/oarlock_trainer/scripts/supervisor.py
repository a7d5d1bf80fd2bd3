"""Runs a script's ranks in one pod, and does for the output what pod 0's conductor asks."""

import threading
import time
from concurrent.futures import Future
from functools import partial
from typing import Any

from oarlock.spec.code import DATA_DIR, OUTPUT_DIR
from oarlock.spec.units import seconds
from oarlock.store import open_store, patiently
from oarlock.wire.plan import ResumePoint
from oarlock.wire.reasons import Cause, Reason, root_cause
from oarlock.wire.report import News
from oarlock_trainer import limits
from oarlock_trainer.parallel import in_threads
from oarlock_trainer.scripts import snapshots
from oarlock_trainer.scripts.conductor import Conductor, Look
from oarlock_trainer.scripts.data import DataFolder
from oarlock_trainer.scripts.folder import Changes, OutputFolder
from oarlock_trainer.scripts.link import Link
from oarlock_trainer.scripts.process import ScriptRank
from oarlock_trainer.scripts.watch import Watch
from oarlock_trainer.supervisor.pod import Pod

_SERVICES = ("prepare", "restore", "start", "look", "copy", "upload", "finish")
_SHARE_OF_GRACE_FOR_RANKS = 0.75


class ScriptSupervisor:
    def __init__(self, pod: Pod) -> None:
        self._pod, self._plan = pod, pod.setup.plan
        self._output = OutputFolder(pod.scratch / "output", pod.scratch / "copies")
        self._link = Link(pod.setup, pod.number, {name: getattr(self, f"_{name}") for name in _SERVICES}, pod.stop)
        self._store = open_store(self._plan.storage)
        self._ranks: list[ScriptRank] = []
        self._watch = Watch(pod, self._ranks)
        self._starting = threading.Lock()
        self._has_lost_peer = False
        self._was_settled = self._was_cut_short = self._has_relayed = self._has_given_up = False

    def run(self) -> Cause | None:
        pod = self._pod
        lead = Conductor(pod, self._link, self._watch).conduct
        part = pod.in_background(partial(self._link.serve, "finish") if pod.number else lead)
        while not part.done() and not pod.causes and not self._has_failed():
            pod.pause()
            if pod.is_stopping:
                self._stop_ranks()
            self._watch.look()
            pod.check_memory(self._ranks)
        self._starting.acquire()  # for good
        has_failed = self._has_failed()
        pod.end_ranks(self._ranks)
        if has_failed:
            self._let_a_snapshot_finish(part)
        self._watch.drain()
        if self._has_lost_peer:
            pod.fail(Cause(reason=Reason.PEER_LOST, message=f"Pod {pod.number} stopped, since another had failed."))
        if self._was_cut_short:
            pod.fail_as_stopped()
        return pod.say_farewell()

    def _has_failed(self) -> bool:
        return not self._was_cut_short and any(rank.status for rank in self._ranks)

    def _let_a_snapshot_finish(self, part: Future[None]) -> None:
        """What the script saved before it failed may be all its work."""
        self._pod.outbox.add(News(failure=root_cause(*self._pod.causes)))
        self._has_given_up, deadline = True, time.monotonic() + self._plan.spec.grace_seconds
        while not part.done() and time.monotonic() < deadline and self._pod.seconds_left() > 0:
            self._pod.pause()

    def _stop_ranks(self) -> None:
        pod = self._pod
        if not self._has_relayed:
            self._has_relayed = True
            self._link.spread_stop()
            pod.say(f"Pod {pod.number} was told to stop, and passes SIGTERM on to the script.")
            with self._starting:
                self._was_cut_short = not self._ranks or any(rank.status is None for rank in self._ranks)
                for rank in self._ranks:
                    rank.ask_to_stop()
                if not self._ranks:
                    pod.fail_as_stopped(" as it started")
        if pod.seconds_left() <= 0:
            pod.fail_as_stopped(", and could not publish its output in time. Raise `gracePeriod`")
        elif pod.seconds_left() < (1 - _SHARE_OF_GRACE_FOR_RANKS) * pod.spec.grace_seconds:
            for rank in self._ranks:
                rank.kill()

    def _prepare(self) -> None:
        pod, dataset = self._pod, self._plan.spec.dataset
        self._workspace = pod.workspace()
        self._watch.prepare(self._workspace)
        self._data = dataset and DataFolder(pod.setup, dataset.uri, pod.say)

    def _restore(self, point: dict[str, Any]) -> str | None:
        return snapshots.restore(ResumePoint.model_validate(point), self._output.path)

    def _start(self) -> None:
        self._output.mark_restored()
        variables = {OUTPUT_DIR: str(self._output.path)} | ({DATA_DIR: str(self._data.path)} if self._data else {})
        with self._starting:
            self._watch.start(self._workspace, self._output.path, variables)

    def _look(self) -> Look:
        ranks, output = self._ranks, self._output
        has_ended = self._has_given_up or (all(rank.status is not None for rank in ranks) and not self._has_failed())
        still_seconds = output.look(path for rank in ranks for path in rank.files_being_written())
        is_settled = still_seconds >= seconds(self._plan.spec.checkpoint.settle)
        if any(rank.status is not None for rank in ranks):
            # What a killed rank left half written lies still too.
            is_orderly = all(rank.has_left_in_order for rank in ranks if rank.status is not None)
            is_settled = (is_settled and (is_orderly or self._was_settled)) or (has_ended and is_orderly)
        self._was_settled = is_settled
        self._watch.note_files(output.changed)
        has_succeeded = has_ended and not self._was_cut_short and not self._has_given_up
        return Look(
            is_settled,
            output.saves,
            output.log_lines,
            output.restless,
            has_ended,
            has_succeeded,
            self._has_given_up,
            any(cause.reason == Reason.BAD_CODE for cause in self._pod.causes),
            self._watch.pulse(),
        )

    def _copy(self, in_storage: list[str]) -> Changes | None:
        return self._output.copy_changes(set(in_storage))

    def _upload(self, uploads: list[dict[str, str]]) -> None:
        def upload(file: tuple[str, str]) -> None:
            send = partial(self._store.upload, file[0], self._output.copy_of(file[1]))
            patiently(send, seconds=limits.STORAGE_OUTAGE_SECONDS)

        list(in_threads(upload, uploads[self._pod.number].items(), snapshots.THREADS))
        self._output.drop_copies()

    def _finish(self, has_failed: bool) -> None:
        self._has_lost_peer = has_failed and not self._has_given_up
