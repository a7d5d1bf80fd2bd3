from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from oarlock.spec.files import to_yaml
from oarlock.wire.job import Checkpoint, Event
from oarlock_platform.auth.guards import AsUser
from oarlock_platform.context import Here
from oarlock_platform.jobs import service
from oarlock_platform.pages.rendering import render
from oarlock_platform.pages.sign_in import AsFormUser
from oarlock_platform.paging import Cursor
from oarlock_platform.reports.service import list_records

router = APIRouter()

_JOBS_ON_A_PAGE = 50
_NEWEST_SHOWN = 20


@router.get("/")
def show_jobs(request: Request, platform: Here, user: AsUser, cursor: Cursor = None) -> Response:
    with platform.database.read() as session:
        jobs = service.list_jobs(session, user, limit=_JOBS_ON_A_PAGE, cursor=cursor)
    return render(request, "jobs.html", jobs=jobs, is_first_page=cursor is None)


@router.get("/jobs/{job_id}")
def show_job(request: Request, platform: Here, user: AsUser, job_id: str) -> Response:
    with platform.database.read() as session:
        job = service.get_job(session, user, job_id)
        events = list_records(session, user, job_id, Event, tail=_NEWEST_SHOWN).items
        checkpoints = list_records(session, user, job_id, Checkpoint, tail=_NEWEST_SHOWN).items
    return render(request, "job.html", job=job, events=events, checkpoints=checkpoints, spec=to_yaml(job.spec))


@router.post("/jobs/{job_id}/cancel")
def cancel_job(platform: Here, user: AsFormUser, job_id: str) -> Response:
    with platform.database.write() as session:
        job = service.cancel_job(session, user, job_id)
    return RedirectResponse(f"/jobs/{job.id}", 303)
