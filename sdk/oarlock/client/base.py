"""What every part of the client stands on: the connection, and finding and following a job."""

import os
import re
import time
import weakref
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any, Self, TypeVar

from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

from oarlock._internal.settings import local_token
from oarlock.client.login import saved_login
from oarlock.client.team import Team
from oarlock.connection import Connection
from oarlock.errors import ApiError, OarlockError, UnreachableError, UsageError
from oarlock.local.lease import Lease
from oarlock.local.state import running_platform
from oarlock.local.unfinished_work import ask_to_finish
from oarlock.wire.base import Wire
from oarlock.wire.job import (
    JOB_ID_PATTERN,
    Job,
    Page,
)
from oarlock.wire.reasons import Phase
from oarlock.wire.sweep import Sweep, is_sweep_id

Answer = TypeVar("Answer", bound=Wire)
Result = TypeVar("Result")

_POLL_SECONDS = 0.5
_CALM_POLL_SECONDS = 2  # as often as a pod reports


def sweep_id_in(given: object) -> str | None:
    """If it is a sweep, or a sweep's id."""
    if isinstance(given, Sweep):
        return given.id
    return given if isinstance(given, str) and is_sweep_id(given) else None


def _not_a_job(sweep: Sweep) -> str:
    best = f" Its best trial is the job {sweep.best.job_id}." if sweep.best else ""
    return (
        f"{sweep.name} ({sweep.id}) is a sweep, and this takes one job.{best}"
        f" `oarlock status {sweep.id}` lists its trials, as does the client's `trials`."
    )


class ClientBase:
    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        timeout_seconds: float = 30,
        outage_seconds: float = 60,
    ) -> None:
        url = url or os.environ.get("OARLOCK_URL")
        token = token or os.environ.get("OARLOCK_TOKEN", "").strip()
        login = None if url and token else saved_login()
        if login and (url or login.url).rstrip("/") == login.url:
            url, token = login.url, token or login.token
        self._lease = None
        if url:
            local = None if token else running_platform()
        else:
            self._lease = Lease()
            local, url = self._lease.platform, self._lease.platform.url
            if local.is_temporary:
                ask_to_finish()
        if not token and local and url.rstrip("/").replace("//localhost:", "//127.0.0.1:") == local.url:
            token = local_token("admin")  # never sent anywhere else
        self._connection = Connection(url, token, timeout_seconds=timeout_seconds)
        if self._lease:  # an iterator or `team` may outlive the client
            weakref.finalize(self._connection, self._lease.drop)
        self._outage_seconds = outage_seconds
        self.url = self._connection.url
        self.team = Team(self._connection)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()
        if self._lease:
            self._lease.close()

    def jobs(
        self,
        *,
        name: str | None = None,
        phase: Phase | str | None = None,
        project: str | None = None,
        owner: str | None = None,
        labels: Mapping[str, str] | None = None,
        with_trials: bool = True,
    ) -> Iterator[Job]:
        """Newest first."""
        label = [f"{key}={value}" for key, value in (labels or {}).items()]
        columns: dict[str, Any] = {"name": name, "phase": phase, "project": project, "owner": owner}
        found = self._pages(Page[Job], "/jobs", label=label, trials=with_trials, **columns)
        return (job for job in found if owner is None or job.owner == owner.lower())  # 0.1.0 ignores the parameter

    def job(self, job: Job | str, *, only: bool = False) -> Job:
        """As it is now. Of several with one name, the newest, or with `only` an error."""
        return self._only(job) if only else self._find(job)[0]

    def watch(self, job: Job | str) -> Iterator[Job]:
        """The job as it goes, until it has ended or is suspended, and its record is complete."""
        current = self.job(job)
        route = f"/jobs/{current.id}"
        yield current
        while not current.is_settled:
            is_calm = (current.eta_seconds or 0) > 2 * _CALM_POLL_SECONDS
            time.sleep(_CALM_POLL_SECONDS if is_calm else _POLL_SECONDS)
            yield (current := self._persist(lambda: self._get(Job, route)))

    def wait(self, job: Job | str, *, timeout_seconds: float | None = None) -> Job:
        """Returns the job however it ended. Raises `TimeoutError` if it has not ended in time."""
        started = time.monotonic()
        for current in self.watch(job):
            if not current.is_settled and timeout_seconds is not None and time.monotonic() - started > timeout_seconds:
                raise TimeoutError(f"Job {current.id} is still {current.phase} after {timeout_seconds:g} seconds.")
        return current

    def _find(self, job: Job | str) -> list[Job]:
        if isinstance(job, Job):
            return [self._get(Job, f"/jobs/{job.id}")]
        if sweep_id := sweep_id_in(job):
            raise UsageError(_not_a_job(self._get(Sweep, f"/sweeps/{sweep_id}")))
        if re.fullmatch(JOB_ID_PATTERN, job):
            try:
                return [self._get(Job, f"/jobs/{job}")]
            except ApiError as error:
                if error.code != "NotFound":
                    raise
        found = list(islice(self.jobs(name=job), 5)) if job else []  # an empty name would filter nothing
        if not found:
            sweep = self._sweep_named(job)
            message = _not_a_job(sweep) if sweep else f"There is no job with the id or name {job!r}."
            raise ApiError(message, status=404, code="NotFound")
        return found

    def _sweep_named(self, name: str) -> Sweep | None:
        return next(self._pages(Page[Sweep], "/sweeps", name=name, limit=1), None) if name else None

    def _only(self, job: Job | str) -> Job:
        found = self._find(job)
        if len(found) > 1:
            newest = ", ".join(f"{item.id} ({item.phase})" for item in found)
            raise OarlockError(f"Several jobs are named {job!r}, so give an id. The newest are {newest}.")
        return found[0]

    def _get(self, kind: type[Answer], route: str, **query: Any) -> Answer:
        return self._connection.fetch(kind, "GET", route, params=query)

    def _pages(self, kind: type[Page[Answer]], route: str, *, persist: bool = False, **query: Any) -> Iterator[Answer]:
        if persist:
            return iter(self._persist(lambda: list(self._connection.pages(kind, route, **query))))
        return self._connection.pages(kind, route, **query)

    def _persist(self, call: Callable[[], Result]) -> Result:
        unreachable, stop = retry_if_exception_type(UnreachableError), stop_after_delay(self._outage_seconds)
        return Retrying(retry=unreachable, stop=stop, wait=wait_fixed(_POLL_SECONDS), reraise=True)(call)
