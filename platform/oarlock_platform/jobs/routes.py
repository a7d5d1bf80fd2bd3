from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Query, Response
from pydantic import Field

from oarlock.spec import JobSpec
from oarlock.store import StoreError
from oarlock.wire.job import API_PREFIX, Job, Page
from oarlock.wire.reasons import Phase
from oarlock_platform import openapi
from oarlock_platform.auth.guards import AsUser
from oarlock_platform.context import Here
from oarlock_platform.jobs import rerunning, resuming, service, submitting
from oarlock_platform.jobs.bodies import CHANGES_BODY, read_changes, read_spec
from oarlock_platform.jobs.deleting import erase_job
from oarlock_platform.paging import AttemptNumber, Cursor, JobId, Name, Owner
from oarlock_platform.state.job_views import show_job

router = APIRouter(prefix="/jobs", tags=["jobs"])

_Label = Annotated[str, Field(pattern=r"^[^\x00=]+=[^\x00]*$")]


@router.post("", status_code=201, openapi_extra=openapi.body(openapi.named("JobSpec")))
def submit_job(
    platform: Here,
    user: AsUser,
    spec: Annotated[JobSpec, Depends(read_spec)],
    response: Response,
    idempotency_key: Annotated[str | None, Header(min_length=1, max_length=255)] = None,
) -> Job:
    """Queue a job.

    The body is a job file in JSON. A spec with a `sweep` section is refused: send it to `POST /sweeps`.
    """
    with platform.database.write() as session:
        job = show_job(submitting.submit_job(session, platform, user, spec, idempotency_key))
    response.headers["Location"] = f"{API_PREFIX}/jobs/{job.id}"
    return job


@router.get("")
def list_jobs(
    platform: Here,
    user: AsUser,
    *,
    name: Name = None,
    phase: Phase | None = None,
    project: Name = None,
    owner: Owner = None,
    label: Annotated[
        list[_Label],
        Query(default_factory=list, max_length=64, description="Include only jobs with this label, as KEY=VALUE."),
    ],
    trials: Annotated[bool, Query(description="Include the trials of sweeps.")] = True,
    cursor: Cursor = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
) -> Page[Job]:
    """List the jobs that you may see, newest first."""
    with platform.database.read() as session:
        columns = {"name": name, "phase": phase, "project": project, "owner": owner}
        return service.list_jobs(session, user, labels=label, with_trials=trials, cursor=cursor, limit=limit, **columns)


@router.get("/{id}")
def get_job(platform: Here, user: AsUser, job_id: JobId) -> Job:
    """Get a job, with its phase, progress, latest metrics and attempts."""
    with platform.database.read() as session:
        return service.get_job(session, user, job_id)


@router.post("/{id}/cancel")
def cancel_job(platform: Here, user: AsUser, job_id: JobId) -> Job:
    """Stop a job.

    The job saves first, and its checkpoints are kept. The answer is 409 if the job has succeeded or failed.
    """
    with platform.database.write() as session:
        return service.cancel_job(session, user, job_id)


@router.post("/{id}/suspend")
def suspend_job(platform: Here, user: AsUser, job_id: JobId) -> Job:
    """Save a job and stop it, so that it can be resumed later.

    The job has saved once its last attempt has `isClosed`. The answer is 409 if the job has ended.
    """
    with platform.database.write() as session:
        return service.suspend_job(session, user, job_id)


@router.post("/{id}/resume", openapi_extra=CHANGES_BODY)
def resume_job(
    platform: Here,
    user: AsUser,
    job_id: JobId,
    changes: Annotated[dict[str, Any], Depends(read_changes)],
    checkpoint: Annotated[
        int | None, Query(ge=0, lt=2**63, description="Go back to the checkpoint of this step.")
    ] = None,
    attempt: AttemptNumber = None,
) -> Job:
    """Queue a suspended, failed or cancelled job again.

    The body may change fields of the spec. Its sections are merged with the stored ones, and null puts a field back to
    its default. Raising `epochs` or `steps` extends a job that has succeeded.

    The answer is 409 if the job is still live, if it has succeeded and the body does not extend it, or if it would only
    repeat a `BadCode` failure.
    """
    with platform.database.write() as session:
        return resuming.resume_job(session, platform, user, job_id, changes, checkpoint=checkpoint, attempt=attempt)


@router.post("/{id}/rerun", status_code=201, openapi_extra=CHANGES_BODY)
def rerun_job(
    platform: Here,
    user: AsUser,
    job_id: JobId,
    *,
    changes: Annotated[dict[str, Any], Depends(read_changes)],
    response: Response,
    idempotency_key: Annotated[str | None, Header(min_length=1, max_length=255)] = None,
) -> Job:
    """Queue a copy of a job, with the same code and data.

    The body may change fields of the spec, as for a resume.
    """
    job = rerunning.rerun_job(platform, user, job_id, changes, idempotency_key)
    response.headers["Location"] = f"{API_PREFIX}/jobs/{job.id}"
    return job


@router.get("/{id}/reruns")
def list_reruns(
    platform: Here,
    user: AsUser,
    job_id: JobId,
    cursor: Cursor = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
) -> Page[Job]:
    """List the copies of a job, newest first."""
    with platform.database.read() as session:
        return rerunning.list_reruns(session, user, job_id, cursor=cursor, limit=limit)


@router.delete("/{id}", status_code=204)
def delete_job(platform: Here, user: AsUser, job_id: JobId, purge: bool = False) -> None:
    """Delete a job that has ended or is suspended.

    The answer is 409 for any other job, and also if `purge` would delete weights that another job starts from.
    """
    with platform.database.write() as session:
        key = service.delete_job(session, user, job_id, purge=purge)
    try:
        erase_job(platform, key)
    except StoreError as error:
        raise StoreError(f"The job is deleted, and the platform will keep trying to purge its files. {error}") from None
