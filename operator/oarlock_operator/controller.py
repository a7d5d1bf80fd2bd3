"""The operator's loop. Each pass asks what is wanted, observes, acts and reports. Watches only start a pass early."""

import logging
import threading
import time
from pathlib import Path
from typing import NoReturn

from oarlock.connection import Connection
from oarlock.errors import OarlockError
from oarlock.wire.reasons import Cause
from oarlock.wire.work import Observation, OperatorReport, Sight, Work
from oarlock_operator.backend import Backend, BackendError
from oarlock_operator.prometheus import Meters
from oarlock_operator.reconcile import reconcile

log = logging.getLogger(__name__)

_FULL_PASS_SECONDS = 5
_RETRY_SECONDS = 1
_ACTING_SECONDS = 15
_GAP_SECONDS = 0.05
_LONG_POLL_SECONDS = 20


class Controller:
    def __init__(self, platform: Connection, backend: Backend) -> None:
        self._platform = platform
        self._backend = backend
        self._awake = threading.Event()
        self.meters = Meters()

    def run(self, heartbeat_file: Path | None) -> NoReturn:
        self._backend.watch(self._awake.set)
        threading.Thread(target=self._watch_platform, name="long-poll", daemon=True).start()
        last_complaint = None
        while True:
            self._awake.clear()
            if heartbeat_file:
                heartbeat_file.touch()
            try:
                with self.meters.pass_seconds.time(), self.meters.failed_passes.count_exceptions():
                    self.run_pass()
                self.meters.last_pass.set_to_current_time()
                last_complaint = None
            except OarlockError as error:
                if str(error) != last_complaint:
                    log.warning("%s", error)
                last_complaint = str(error)
            self._awake.wait(_RETRY_SECONDS if last_complaint else _FULL_PASS_SECONDS)
            time.sleep(_GAP_SECONDS)  # a burst of changes makes one pass

    def run_pass(self) -> None:
        # In this order: a pod that was launched before we asked, and is absent after, is really lost.
        work = self._get_work()
        observed = self._backend.observe({pod.id: pod.index for pod in work.wanted} | work.launched | work.retired)
        actions = reconcile(work, observed)
        for sight in Sight:
            self.meters.pods.labels(sight).set(sum(seen.sight == sight for seen in observed.values()))
        deadline = time.monotonic() + _ACTING_SECONDS
        for pod in actions.launch:
            if time.monotonic() > deadline:  # the platform must hear from us meanwhile
                self._awake.set()
                break
            cause = None
            try:
                self._backend.launch(pod)
                log.info("Launched pod %s.", pod.id)
            except BackendError as error:
                cause = Cause(reason=error.reason, message=str(error))
            self.meters.actions.labels("launch", "failed" if cause else "done").inc()
            sight = Sight.PARTIAL if cause else Sight.PENDING
            observed[pod.id] = Observation(pod_id=pod.id, sight=sight, cause=cause)
        # Reported before the removal, which destroys the evidence of why a pod failed.
        report = OperatorReport(capacity=self._backend.capacity(), observations=list(observed.values()))
        self._platform.call("POST", "/operator/observations", body=report)
        deadline = time.monotonic() + _ACTING_SECONDS
        for pod_id in actions.remove:
            if time.monotonic() > deadline:
                self._awake.set()
                break
            try:
                self._backend.remove(pod_id)
                self.meters.actions.labels("remove", "done").inc()
            except BackendError as error:
                self.meters.actions.labels("remove", "failed").inc()
                log.warning("%s", error)

    def _get_work(self, **query: str | float) -> Work:
        return self._platform.fetch(Work, "GET", "/operator/work", params=query)

    def _watch_platform(self) -> NoReturn:
        revision = ""
        while True:
            try:
                latest = self._get_work(after=revision, wait=_LONG_POLL_SECONDS).revision
            except OarlockError:
                time.sleep(_RETRY_SECONDS)  # the pass reports it
                continue
            if latest != revision:
                revision = latest
                self._awake.set()
