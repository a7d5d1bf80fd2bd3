"""The client's calls for sweeps. Wherever one takes a sweep, a `Sweep`, an id or a name will do."""

import time
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

from oarlock.client import frames
from oarlock.client.dataset_push import OnProgress
from oarlock.client.submitting import SubmitCalls, checked_spec
from oarlock.errors import ApiError, OarlockError, UsageError
from oarlock.spec import JobSpec
from oarlock.spec.fields.sweep import MOST_TRIALS
from oarlock.wire.job import Page
from oarlock.wire.reasons import Phase
from oarlock.wire.sweep import Sweep, Trial, is_sweep_id

if TYPE_CHECKING:
    import pandas as pd

_POLL_SECONDS = 1
_STEERING_SECONDS = 600  # it may act on every trial


class SweepCalls(SubmitCalls):
    def submit_sweep(
        self,
        spec: JobSpec | Mapping[str, Any],
        *,
        idempotency_key: str | None = None,
        on_progress: OnProgress | None = None,
    ) -> Sweep:
        """Start the sweep of a spec that has a `sweep` section. Its code and data are uploaded once, as by `submit`."""
        if not (spec := checked_spec(spec)).sweep:
            raise UsageError("This spec has no `sweep` section. Add one, or queue it as a job with `submit`.")
        return self._send(Sweep, "/sweeps", spec, idempotency_key, on_progress)

    def sweeps(
        self,
        *,
        name: str | None = None,
        phase: Phase | str | None = None,
        project: str | None = None,
        owner: str | None = None,
    ) -> Iterator[Sweep]:
        """Newest first."""
        return self._pages(Page[Sweep], "/sweeps", name=name, phase=phase, project=project, owner=owner)

    def sweep(self, sweep: Sweep | str) -> Sweep:
        """As it is now. Of several with one name, the newest."""
        return self._find_sweeps(sweep)[0]

    def trials(self, sweep: Sweep | str) -> list[Trial]:
        """The leaderboard, best first."""
        return list(self._pages(Page[Trial], f"/sweeps/{self.sweep(sweep).id}/trials", limit=MOST_TRIALS))

    def trials_frame(self, sweep: Sweep | str) -> "pd.DataFrame":
        """The leaderboard, by trial number, with a column for each parameter."""
        return frames.by_trial(self.trials(sweep))

    def best_trial(self, sweep: Sweep | str) -> Trial:
        """So far. If none has a score, the `ApiError` says why."""
        return self._get(Trial, f"/sweeps/{self.sweep(sweep).id}/best")

    def watch_sweep(self, sweep: Sweep | str) -> Iterator[Sweep]:
        """The sweep as it goes, until it has ended or is suspended, and its trials have saved."""
        yield (current := self.sweep(sweep))
        route = f"/sweeps/{current.id}"
        while not current.is_settled:
            time.sleep(_POLL_SECONDS)
            yield (current := self._persist(lambda: self._get(Sweep, route)))

    def wait_sweep(self, sweep: Sweep | str, *, timeout_seconds: float | None = None) -> Sweep:
        """Returns the sweep however it ended. Raises `TimeoutError` if it has not ended in time."""
        started = time.monotonic()
        for current in self.watch_sweep(sweep):
            if not current.is_settled and timeout_seconds is not None and time.monotonic() - started > timeout_seconds:
                raise TimeoutError(f"Sweep {current.id} is still {current.phase} after {timeout_seconds:g} seconds.")
        return current

    def suspend_sweep(self, sweep: Sweep | str) -> Sweep:
        """Its trials save and stop. `wait_sweep` returns once they have."""
        return self._steer_sweep(sweep, "suspend")

    def cancel_sweep(self, sweep: Sweep | str) -> Sweep:
        return self._steer_sweep(sweep, "cancel")

    def resume_sweep(self, sweep: Sweep | str, changes: Mapping[str, Any] | None = None) -> Sweep:
        """Go on with a suspended, failed or cancelled sweep. `changes` are fields of its spec, as for a job."""
        found = self._only_sweep(sweep)
        return self._resume(found, f"/sweeps/{found.id}/resume", changes, timeout=_STEERING_SECONDS)

    def delete_sweep(self, sweep: Sweep | str, *, purge: bool = False) -> Sweep:
        """Forget a sweep that is not running, and its trials. Their files stay in storage, unless `purge`."""
        found = self._only_sweep(sweep)
        self._connection.call("DELETE", f"/sweeps/{found.id}", params={"purge": purge}, timeout=_STEERING_SECONDS)
        return found

    def _steer_sweep(self, sweep: Sweep | str, verb: str) -> Sweep:
        route = f"/sweeps/{self._only_sweep(sweep).id}/{verb}"
        return self._connection.fetch(Sweep, "POST", route, timeout=_STEERING_SECONDS)

    def _find_sweeps(self, sweep: Sweep | str) -> list[Sweep]:
        if is_sweep_id(text := sweep if isinstance(sweep, str) else sweep.id):
            return [self._get(Sweep, f"/sweeps/{text}")]
        found = list(islice(self.sweeps(name=text), 5)) if text else []  # an empty name would filter nothing
        if not found:
            raise ApiError(f"There is no sweep with the id or name {text!r}.", status=404, code="NotFound")
        return found

    def _only_sweep(self, sweep: Sweep | str) -> Sweep:
        found = self._find_sweeps(sweep)
        if len(found) > 1:
            newest = ", ".join(f"{item.id} ({item.phase})" for item in found)
            raise OarlockError(f"Several sweeps are named {sweep!r}, so give an id. The newest are {newest}.")
        return found[0]
