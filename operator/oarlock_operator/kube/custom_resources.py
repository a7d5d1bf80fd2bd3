"""Follows `OarlockJob` objects: it submits new ones, cancels the jobs of deleted ones, and writes their status.

There are no finalizers. The platform knows which objects have jobs. One that is not listed has been deleted.
"""

import logging
import threading
import time
from typing import NoReturn

from oarlock.connection import Connection
from oarlock.errors import ApiError, OarlockError, SpecError
from oarlock.wire.custom_resources import BoundObject, SeenObject
from oarlock.wire.job import Page
from oarlock.wire.reasons import Phase, Reason
from oarlock_operator.backend import BackendError
from oarlock_operator.kube.api import KubeApi, Object
from oarlock_operator.kube.custom_resource_status import of_job, status_for
from oarlock_operator.settings import KubeSettings

log = logging.getLogger(__name__)

_PASS_SECONDS, _GAP_SECONDS = 3, 0.2
_QUIET_SECONDS = 15  # between two writes of a new step alone, and between two tries to submit
_ROUTE = "/operator/objects"


class ObjectFollower:
    def __init__(self, platform: Connection, settings: KubeSettings) -> None:
        self._platform, self._settings, self._api = platform, settings, KubeApi()
        self._awake = threading.Event()
        self._touched_at: dict[str, float] = {}
        self._complaints: list[str] = []

    def start(self) -> None:
        for namespace in self._settings.namespaces:
            self._api.watch("oarlockjob", namespace, self._awake.set)
        threading.Thread(target=self._run, name="objects", daemon=True).start()

    def _run(self) -> NoReturn:
        while True:
            self._awake.clear()
            before, self._complaints = self._complaints, []
            try:
                self.run_pass()
            except OarlockError as error:
                self._complaints.append(str(error))
            except Exception:  # the thread's end would go unnoticed
                log.exception("Following OarlockJobs failed, and will be tried again.")
            for complaint in set(self._complaints) - set(before):
                log.warning("%s", complaint)
            self._awake.wait(_PASS_SECONDS)
            time.sleep(_GAP_SECONDS)

    def run_pass(self) -> None:
        # In this order: an object that had a job before we listed, and is not listed, is really gone.
        bound = {job.uid: job for job in self._platform.pages(Page[BoundObject], _ROUTE)}
        self._touched_at = {uid: at for uid, at in self._touched_at.items() if time.monotonic() - at < _QUIET_SECONDS}
        for namespace in self._settings.namespaces:
            try:
                items = {item["metadata"]["uid"]: item for item in self._api.find("oarlockjob", namespace)}
                for uid in {job.uid for job in bound.values() if job.namespace == namespace} - items.keys():
                    self._platform.call("DELETE", f"{_ROUTE}/{uid}")
                for uid, item in sorted(items.items(), key=lambda pair: pair[1]["metadata"]["creationTimestamp"]):
                    self._show(item, self._status(item, bound.get(uid)))
            except BackendError as error:
                self._complaints.append(str(error))

    def _status(self, item: Object, job: BoundObject | None) -> Object:
        metadata, spec, status = item["metadata"], item.get("spec", {}), item.get("status", {})
        if job and job.suspend == (spec.get("suspend") is True):
            return of_job(item, job)
        if not job and (status.get("jobId") or status.get("phase") == Phase.FAILED):
            return _without_job(item)
        if status.get("reason") == "NotSubmitted" and metadata["uid"] in self._touched_at:
            return dict(status)
        namespace = metadata["namespace"]
        seen = SeenObject(
            namespace=namespace, is_home=namespace == self._settings.namespace, name=metadata["name"], spec=spec
        )
        try:
            return of_job(item, self._platform.fetch(BoundObject, "PUT", f"{_ROUTE}/{metadata['uid']}", body=seen))
        except (SpecError, ApiError) as error:
            self._touched_at[metadata["uid"]] = time.monotonic()
            if job:
                return of_job(item, job.model_copy(update={"message": f"`suspend` cannot be followed. {error}"}))
            if isinstance(error, SpecError) or error.status in (413, 422):
                return status_for(item, Phase.FAILED, Reason.BAD_SPEC, str(error))
            return status_for(item, Phase.QUEUED, "NotSubmitted", str(error))

    def _show(self, item: Object, status: Object) -> None:
        shown, uid = item.get("status", {}), item["metadata"]["uid"]
        is_only_step = shown | {"step": 0} == status | {"step": 0}
        if status != shown and not (is_only_step and uid in self._touched_at):
            self._api.set_status(item, status)
            self._touched_at[uid] = time.monotonic()


def _without_job(item: Object) -> Object:
    """It was refused, or its job has been deleted. Either way it is never submitted again."""
    status: Object = item["status"]
    if status.get("phase") in (Phase.SUCCEEDED, Phase.FAILED, Phase.CANCELLED):
        return status
    return status | status_for(item, Phase.CANCELLED, "Deleted", "The platform no longer has this object's job.")
