from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Query, Response

from oarlock.spec import JobSpec
from oarlock.spec.fields.sweep import MOST_TRIALS
from oarlock.wire.job import API_PREFIX, Page
from oarlock.wire.reasons import Phase
from oarlock.wire.sweep import Sweep, Trial, TrialCurve
from oarlock_platform import openapi
from oarlock_platform.auth.guards import AsUser
from oarlock_platform.context import Here
from oarlock_platform.jobs.bodies import CHANGES_BODY, read_changes, read_spec
from oarlock_platform.paging import Cursor, Name, Owner
from oarlock_platform.paging import JobId as SweepId
from oarlock_platform.sweeps import steering, submitting, views

router = APIRouter(prefix="/sweeps", tags=["sweeps"])


@router.post("", status_code=201, openapi_extra=openapi.body(openapi.named("JobSpec")))
def submit_sweep(
    platform: Here,
    user: AsUser,
    spec: Annotated[JobSpec, Depends(read_spec)],
    response: Response,
    idempotency_key: Annotated[str | None, Header(min_length=1, max_length=255)] = None,
) -> Sweep:
    """Start a sweep.

    The body is a job file in JSON that has a `sweep` section.
    """
    with platform.database.write() as session:
        sweep = views.show_sweep(session, submitting.submit_sweep(session, platform, user, spec, idempotency_key))
    response.headers["Location"] = f"{API_PREFIX}/sweeps/{sweep.id}"
    return sweep


@router.get("")
def list_sweeps(
    platform: Here,
    user: AsUser,
    *,
    name: Name = None,
    phase: Phase | None = None,
    project: Name = None,
    owner: Owner = None,
    cursor: Cursor = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
) -> Page[Sweep]:
    """List the sweeps that you may see, newest first."""
    with platform.database.read() as session:
        columns = {"name": name, "phase": phase, "project": project, "owner": owner}
        return views.list_sweeps(session, user, cursor=cursor, limit=limit, search="", labels=(), **columns)


@router.get("/{id}")
def get_sweep(platform: Here, user: AsUser, sweep_id: SweepId) -> Sweep:
    """Get a sweep, with its phase and its best trial so far."""
    with platform.database.read() as session:
        return views.get_sweep(session, user, sweep_id)


@router.get("/{id}/trials")
def list_trials(
    platform: Here,
    user: AsUser,
    sweep_id: SweepId,
    cursor: Cursor = None,
    limit: Annotated[int, Query(ge=1, le=MOST_TRIALS)] = 100,
) -> Page[Trial]:
    """List a sweep's trials, best first.

    The order changes while the sweep runs, so ask for all trials of a running sweep in one page.
    """
    with platform.database.read() as session:
        return views.list_trials(session, user, sweep_id, limit=limit, cursor=cursor)


@router.get("/{id}/best")
def get_best_trial(platform: Here, user: AsUser, sweep_id: SweepId) -> Trial:
    """Get a sweep's best trial so far.

    The answer is 404 if no trial has a score yet.
    """
    with platform.database.read() as session:
        return views.best_trial(session, user, sweep_id)


@router.get("/{id}/curves")
def list_trial_curves(
    platform: Here,
    user: AsUser,
    sweep_id: SweepId,
    name: Annotated[
        str | None, Query(pattern=r"^[^\x00]*$", description="The metric. The default is the sweep's own.")
    ] = None,
    points: Annotated[int, Query(ge=1, le=1000, description="The most points in each curve.")] = 100,
) -> Page[TrialCurve]:
    """List every trial's curve of one metric."""
    with platform.database.read() as session:
        return Page(items=views.trial_curves(session, user, sweep_id, name=name, points=points))


@router.post("/{id}/cancel")
def cancel_sweep(platform: Here, user: AsUser, sweep_id: SweepId) -> Sweep:
    """Stop a sweep. Its running trials save first."""
    with platform.database.write() as session:
        return steering.cancel_sweep(session, user, sweep_id)


@router.post("/{id}/suspend")
def suspend_sweep(platform: Here, user: AsUser, sweep_id: SweepId) -> Sweep:
    """Save a sweep's running trials and stop them, so that the sweep can be resumed later.

    The trials have saved once the sweep has `isSettled`.
    """
    with platform.database.write() as session:
        return steering.suspend_sweep(session, user, sweep_id)


@router.post("/{id}/resume", openapi_extra=CHANGES_BODY)
def resume_sweep(
    platform: Here, user: AsUser, sweep_id: SweepId, changes: Annotated[dict[str, Any], Depends(read_changes)]
) -> Sweep:
    """Resume a suspended, failed or cancelled sweep.

    The body may change fields of the spec, as for a job. The changes apply to all unfinished trials.
    """
    with platform.database.write() as session:
        return steering.resume_sweep(session, platform, user, sweep_id, changes)


@router.delete("/{id}", status_code=204)
def delete_sweep(platform: Here, user: AsUser, sweep_id: SweepId, purge: bool = False) -> None:
    """Delete a sweep and its trials.

    The answer is 409 if the sweep is running.
    """
    with platform.database.write() as session:
        steering.delete_sweep(session, user, sweep_id, purge=purge)
