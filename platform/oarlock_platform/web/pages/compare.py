"""Several jobs side by side."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from oarlock.spec.resume_changes import flat
from oarlock.wire.job import Job
from oarlock_platform.auth.guards import AsUser
from oarlock_platform.context import Here
from oarlock_platform.errors import RefusalError
from oarlock_platform.jobs import service
from oarlock_platform.web.pages.charts import charts_across
from oarlock_platform.web.pages.rendering import render

router = APIRouter()

_MOST_JOBS = 8


@router.get("/compare")
def compare(
    request: Request, platform: Here, user: AsUser, job: Annotated[list[str] | None, Query()] = None
) -> Response:
    if not 2 <= len(ids := list(dict.fromkeys(job or ()))) <= _MOST_JOBS:
        raise RefusalError(f"Tick 2 to {_MOST_JOBS} jobs in the list to compare them.")
    with platform.database.read() as session:
        jobs = [service.get_job(session, user, job_id) for job_id in ids]
    return render(request, "compare.html", jobs=jobs, charts=charts_across(jobs), differences=_differences(jobs))


def _differences(jobs: list[Job]) -> dict[str, list[str]]:
    specs = [flat(job.spec) for job in jobs]
    fields = dict.fromkeys(field for spec in specs for field in spec if field != "name")
    rows = {field: [_shown(spec.get(field)) for spec in specs] for field in fields}
    return {field: values for field, values in rows.items() if len(set(values)) > 1}


def _shown(value: Any) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
