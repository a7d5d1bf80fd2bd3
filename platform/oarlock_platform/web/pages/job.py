"""One job's page, and its buttons."""

import hashlib
import json
import secrets
import shlex
from datetime import datetime
from typing import Annotated, Any, Literal, NamedTuple

from fastapi import APIRouter, Form, Path, Query, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy.orm import Session

from oarlock.errors import OarlockError, UsageError
from oarlock.spec.fields.kinds import JobKind
from oarlock.spec.files import changes_as_written, to_yaml
from oarlock.wire.job import Checkpoint, Event, Job, RankTime
from oarlock.wire.model_summary import model_summary
from oarlock.wire.reasons import LedgerPart, Phase
from oarlock.wire.team import Role
from oarlock_platform.artifacts.downloads import download_archive
from oarlock_platform.auth.guards import AsUser
from oarlock_platform.context import Here, Platform
from oarlock_platform.db.tables import JobRow
from oarlock_platform.errors import ConflictError, ForbiddenError, RefusalError, to_problem
from oarlock_platform.jobs import service
from oarlock_platform.jobs.evaluating import evaluate_job, list_evaluations
from oarlock_platform.jobs.init_from import started_from
from oarlock_platform.jobs.rerunning import list_reruns, rerun_job
from oarlock_platform.jobs.resuming import resume_job, would_repeat_bad_code
from oarlock_platform.paging import AttemptNumber, JobId
from oarlock_platform.state.callers import User
from oarlock_platform.state.job_queries import find_job, job_to_change
from oarlock_platform.state.job_views import show_job
from oarlock_platform.state.time_accounts import rank_ledgers
from oarlock_platform.telemetry.analyses import analysis_of
from oarlock_platform.telemetry.answers import answered_steps, answers_at
from oarlock_platform.telemetry.reports.service import list_records
from oarlock_platform.web.pages.analysis import view_of
from oarlock_platform.web.pages.charts import charts_of, newest_values
from oarlock_platform.web.pages.remedies import remedies_for
from oarlock_platform.web.pages.rendering import render
from oarlock_platform.web.pages.sign_in import AsFormUser

router = APIRouter()

_MOST_RANKS = 64
_MOST = {"events": 50, "checkpoints": 100, "attempts": 50, "reruns": 20, "evaluations": 20}
_Action = Literal["cancel", "suspend", "resume", "change", "rerun"]
_Visit = Annotated[str, Form(max_length=64)]


class _Refusal(NamedTuple):
    """It is shown beside the control that was used, which keeps what was typed."""

    place: Literal["top", "again", "evaluate"]
    sentences: list[str]
    typed: dict[str, str]


@router.get("/jobs/{id}")
def show_page(
    request: Request, platform: Here, user: AsUser, job_id: JobId, answers: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    return render(request, "job.html", refusal=None, **_values(platform, user, job_id, answers))


def _refused(
    request: Request,
    platform: Platform,
    user: User,
    job_id: str,
    error: OarlockError,
    place: Literal["top", "again", "evaluate"] = "top",
    **typed: str,
) -> Response:
    if isinstance(error, ForbiddenError):
        raise error  # this user's page has no such control to show it beside
    problem = to_problem(error)
    refusal = _Refusal(place, problem.detail.splitlines(), typed)
    return render(request, "job.html", status=problem.status, refusal=refusal, **_values(platform, user, job_id, None))


def _values(platform: Platform, user: User, job_id: str, answers: int | None) -> dict[str, Any]:
    with platform.database.read() as session:
        job = show_job(row := find_job(session, user, job_id))
        checkpoints = list_records(session, user, job_id, Checkpoint, tail=_MOST["checkpoints"]).items
        resumable = {saved.step for saved in checkpoints if saved.is_resumable and not saved.is_set_aside}
        return {
            "job": job,
            "most": _MOST,
            "spec": to_yaml(job.spec),
            "charts": charts_of(job),
            "newest_values": newest_values(job, {name: step for name, (step, _) in row.latest_metrics.items()}),
            "checkpoints": checkpoints,
            "events": list_records(session, user, job_id, Event, tail=_MOST["events"]).items,
            "followers": [(follower.id, follower.name) for follower in started_from(session, user, job_id)],
            "reruns": list_reruns(session, user, job_id, cursor=None, limit=_MOST["reruns"]).items,
            "evaluations": list_evaluations(session, user, job_id, cursor=None, limit=_MOST["evaluations"]).items,
            "analysed": view_of(analysis_of(session, row)),
            "test_metrics": _test_metrics(job),
            "ranks": _busiest(rank_ledgers(row)),
            "may_steer": user.may(Role.MEMBER, job.project),
            "needs_new_code": would_repeat_bad_code(job.reason, job.spec),
            "remedies": remedies_for(job, resumable),
            "visit": secrets.token_hex(8),
            "marks": _marks(row, checkpoints),
            "model": model_summary(job),
            **_answers(session, row, answers),
        }


def _answers(session: Session, job: JobRow, wanted: int | None) -> dict[str, Any]:
    """The step that was asked for may have been thinned out or rolled back since, so the nearest is shown."""
    steps = answered_steps(session, job)
    step = None if wanted is None else min(steps, key=lambda step: abs(step - wanted), default=None)
    shown = answers_at(session, job, step) if steps else None
    return {"answered_steps": steps, "answered": shown, "follows_answers": wanted is None}


def _test_metrics(job: Job) -> list[str]:
    names = job.metrics if job.kind == JobKind.EVALUATION else ()
    return [name for name in names if name.startswith("test/") and name != "test/samples"]


def _busiest(ranks: list[RankTime]) -> list[RankTime]:
    """Of many ranks, those that the others wait for."""
    kept = sorted(ranks, key=lambda rank: rank.seconds[LedgerPart.SYNC])[:_MOST_RANKS]
    return sorted(kept, key=lambda rank: rank.rank)


def _marks(job: JobRow, checkpoints: list[Checkpoint]) -> list[dict[str, Any]]:
    restarts = [(attempt.first_step, attempt.began_at) for attempt in job.attempts[1:] if attempt.began_at]
    places: dict[str, list[tuple[int | None, datetime]]] = {
        "restart": restarts,
        "checkpoint": [(saved.step, saved.time) for saved in checkpoints if not saved.is_set_aside],
    }
    has_steps = job.kind == JobKind.TRAINING  # a script's snapshots are only numbered like steps, so its times count
    return [
        {"kind": kind, "step": step if has_steps else None, "time": time.timestamp()}
        for kind, found in places.items()
        for step, time in found
    ]


@router.get("/jobs/{id}/checkpoints/{step}")
def download(
    request: Request,
    platform: Here,
    user: AsUser,
    job_id: JobId,
    step: Annotated[int, Path(ge=0, lt=2**63)],
    attempt: AttemptNumber = None,
) -> Response:
    """As the API's archive, but an error is shown on the job's page."""
    try:
        return download_archive(platform, user, job_id, str(step), attempt)
    except OarlockError as error:
        return _refused(request, platform, user, job_id, error)


@router.post("/jobs/{id}/evaluate")
def evaluate(
    request: Request,
    platform: Here,
    user: AsFormUser,
    job_id: JobId,
    *,
    dataset: Annotated[str, Form(max_length=1024)] = "",
    checkpoint: Annotated[str, Form(pattern=r"^(latest|best|[0-9]{1,18})$")] = "latest",
    visit: _Visit = "",
) -> Response:
    changes = {"dataset": {"uri": dataset.strip()}} if dataset.strip() else {}
    try:
        job = evaluate_job(platform, user, job_id, checkpoint, changes, _once(visit, job_id, checkpoint, dataset))
    except OarlockError as error:
        return _refused(request, platform, user, job_id, error, "evaluate", dataset=dataset, checkpoint=checkpoint)
    return RedirectResponse(f"/jobs/{job.id}", 303)


@router.post("/jobs/{id}/{action}")
def steer_job(
    request: Request,
    platform: Here,
    user: AsFormUser,
    job_id: JobId,
    action: _Action,
    *,
    changes: Annotated[str, Form(max_length=10_000)] = "",
    checkpoint: Annotated[int | None, Form(ge=0, lt=2**63)] = None,
    place: Annotated[Literal["top", "again"], Form()] = "top",
    visit: _Visit = "",
) -> Response:
    try:
        if action == "rerun":
            job = rerun_job(platform, user, job_id, _typed(changes), _once(visit, job_id, changes))
        else:
            job = _steer(platform, user, job_id, action, _typed(changes), checkpoint)
    except OarlockError as error:
        return _refused(request, platform, user, job_id, error, place, changes=changes)
    return RedirectResponse(f"/jobs/{job.id}", 303)


def _steer(
    platform: Platform, user: User, job_id: str, action: _Action, changes: dict[str, Any], checkpoint: int | None
) -> Job:
    with platform.database.write() as session:
        if action in ("cancel", "suspend"):
            return (service.cancel_job if action == "cancel" else service.suspend_job)(session, user, job_id)
        if action == "resume" and not changes and Phase((job := job_to_change(session, user, job_id)).phase).is_live:
            raise ConflictError(f"This job has already been resumed, and is {job.phase.lower()}.")
        may_interrupt = action == "change"
        return resume_job(session, platform, user, job_id, changes, checkpoint=checkpoint, may_interrupt=may_interrupt)


def _once(visit: str, *asked: str) -> str | None:
    """An idempotency key, so that a button which is pressed twice on one page makes one job."""
    return hashlib.sha256(json.dumps([visit, *asked]).encode()).hexdigest() if visit else None


def _typed(changes: str) -> dict[str, Any]:
    """Words like those after `--set`, quoted as for a shell."""
    example = "Write them like: `seed=1 'name=second try'`"
    try:
        words = [word for word in shlex.split(changes) if word != "--set"]
        if odd := next((word for word in words if "=" not in word[1:]), None):
            raise RefusalError(f"Each change must be FIELD=VALUE, with no spaces, and {odd[:100]!r} is not. {example}")
        return changes_as_written(words)
    except (ValueError, UsageError) as error:
        raise RefusalError(f"The changes cannot be read: {str(error).rstrip('.')}. {example}") from None
