"""The list of sweeps, one sweep's page, and its buttons."""

from typing import Annotated, Any, ClassVar, Literal

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import Field
from sqlalchemy.orm import Session

from oarlock._internal.formatting import is_share
from oarlock.spec.fields.training import direction_of
from oarlock.spec.files import to_yaml
from oarlock.wire.reasons import Phase
from oarlock.wire.sweep import Sweep, Trial
from oarlock.wire.team import Role
from oarlock_platform.auth.guards import AsUser
from oarlock_platform.context import Here
from oarlock_platform.db.tables import JobRow
from oarlock_platform.paging import JobId
from oarlock_platform.state.callers import User
from oarlock_platform.state.checkpoint_records import newest_first
from oarlock_platform.state.job_queries import visible_jobs
from oarlock_platform.sweeps import steering, views
from oarlock_platform.sweeps.lookups import find_sweep
from oarlock_platform.team.projects import list_projects
from oarlock_platform.web.pages.choices import Choices, Flag, PageNumber, Text
from oarlock_platform.web.pages.list_filters import PHASES, Filters, menus
from oarlock_platform.web.pages.literals import literal
from oarlock_platform.web.pages.rendering import render
from oarlock_platform.web.pages.sign_in import AsFormUser
from oarlock_platform.web.pages.sweep_plots import LEADERS, curves_plot, parameter_plots

router = APIRouter()

_SWEEPS_ON_A_PAGE, _TRIALS_ON_A_PAGE = 50, 50
_POINTS_IN_ALL, _FEWEST_POINTS, _MOST_POINTS = 20_000, 20, 100
_PHASES = [phase for phase in PHASES if phase not in (Phase.STARTING, Phase.QUEUED)]


class _ListChoices(Filters):
    path: ClassVar[str] = "/sweeps"
    cursor: int | None = Field(None, ge=0, lt=2**63, description="the number that the link “Older” gives")


class _PageChoices(Choices):
    metric: Text = ""
    outliers: Flag = False
    page: PageNumber = 1


@router.get("/sweeps")
def show_sweeps(
    request: Request, platform: Here, user: AsUser, choices: Annotated[_ListChoices, Depends(_ListChoices.read)]
) -> Response:
    filters: dict[str, Any] = {"search": choices.search, "labels": choices.label, **choices.columns}
    with platform.database.read() as session:
        found = views.list_sweeps(session, user, limit=_SWEEPS_ON_A_PAGE, cursor=choices.cursor, **filters)
        offered = menus(session, user, [project.name for project in list_projects(session, user)])
    values: dict[str, Any] = {"choices": choices, "menus": offered, "phases": _PHASES}
    return render(request, "sweeps.html", sweeps=found.items, older=found.next, **values)


@router.get("/sweeps/{id}")
def show_page(
    request: Request,
    platform: Here,
    user: AsUser,
    sweep_id: JobId,
    choices: Annotated[_PageChoices, Depends(_PageChoices.read)],
) -> Response:
    metric, outliers = choices.metric, choices.outliers
    with platform.database.read() as session:
        sweep, trials = views.sweep_with_trials(session, user, sweep_id)
        names, name = _metric_names(session, user, sweep, trials), metric or sweep.metric
        points = min(max(_POINTS_IN_ALL // sweep.trials, _FEWEST_POINTS), _MOST_POINTS)
        curves = views.trial_curves(session, user, sweep_id, name=name, points=points) if name else []
        has_download = _has_checkpoint(session, user, sweep.best)
    mode = sweep.mode if name == sweep.metric else direction_of(name or "")
    parameters = sweep.spec["sweep"]["parameters"]
    page = min(choices.page, pages := max(1, -(-len(trials) // _TRIALS_ON_A_PAGE)))
    first = (page - 1) * _TRIALS_ON_A_PAGE

    curves_are_shares, scores_are_shares = (is_share(shown or "", sweep.spec) for shown in (name, sweep.metric))
    values: dict[str, Any] = {
        "curves": curves_plot(
            name or "", mode, trials, curves, sweep.rungs, is_whole=outliers, is_share=curves_are_shares
        ),
        "scatters": parameter_plots(sweep.mode, parameters, trials, is_whole=outliers, is_share=scores_are_shares),
        "board": list(enumerate(trials[first : first + _TRIALS_ON_A_PAGE], first)),
        "may_steer": user.may(Role.MEMBER, sweep.project),
        "has_download": has_download,
        "spec": to_yaml(sweep.spec),
    }
    values |= {"page": page, "pages": pages, "choices": choices, "literal": literal, "leaders": LEADERS}
    return render(request, "sweep.html", sweep=sweep, names=names, name=name, **values)


def _has_checkpoint(session: Session, user: User, trial: Trial | None) -> bool:
    """A script can have a score and have saved nothing."""
    job = session.scalar(visible_jobs(user).filter_by(id=trial.job_id)) if trial else None
    return job is not None and session.scalar(newest_first(job).limit(1)) is not None


def _metric_names(session: Session, user: User, sweep: Sweep, trials: list[Trial]) -> list[str]:
    """Those of the leaders."""
    leaders = visible_jobs(user).where(JobRow.id.in_([trial.job_id for trial in trials[:LEADERS] if trial.job_id]))
    names = {name for metrics in session.scalars(leaders.with_only_columns(JobRow.latest_metrics)) for name in metrics}
    shown = {name for name in names if not name.startswith("gpu/")} - {"val/samples"}
    return sorted(shown | {sweep.metric} if sweep.metric else shown)


@router.post("/sweeps/{id}/{action}")
def steer_sweep(
    platform: Here, user: AsFormUser, sweep_id: JobId, action: Literal["cancel", "suspend", "resume"]
) -> Response:
    with platform.database.write() as session:
        if action != "resume":
            (steering.cancel_sweep if action == "cancel" else steering.suspend_sweep)(session, user, sweep_id)
        elif find_sweep(session, user, sweep_id, to_change=True).phase != Phase.RUNNING:  # or it was pressed twice
            steering.resume_sweep(session, platform, user, sweep_id)
    return RedirectResponse(f"/sweeps/{sweep_id}", 303)
