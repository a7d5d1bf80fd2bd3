"""The pages of `usage` and `prune`. Each lists storage, so neither refreshes itself."""

import hashlib
import json
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Any, ClassVar, get_args

from fastapi import APIRouter, Depends, Form, Request, Response
from pydantic import Field

from oarlock.wire.team import Role
from oarlock.wire.usage import Grouping, ItemKind, Pruning
from oarlock_platform.auth.guards import AsUser
from oarlock_platform.context import Here, Platform
from oarlock_platform.state.callers import User
from oarlock_platform.storage.inventory import areas_of
from oarlock_platform.storage.request import PruneRequest
from oarlock_platform.storage.service import prune
from oarlock_platform.usage.service import report_usage
from oarlock_platform.web.pages.choices import Choices, LowerText, listed, one_of
from oarlock_platform.web.pages.rendering import render
from oarlock_platform.web.pages.sign_in import AsFormUser

router = APIRouter()

_MOST_LINES = 1000
_Day = Annotated[
    Annotated[date, Field(gt=date(1970, 1, 1), lt=date(9000, 1, 1))] | None,
    Field(description="a day after 1970-01-01, written as YYYY-MM-DD"),
]


class _UsageChoices(Choices):
    by: Annotated[Grouping, one_of(get_args(Grouping))] = Field("project", description=listed(get_args(Grouping)))
    first: _Day = None
    last: _Day = None
    project: LowerText = ""


class _PruneChoices(Choices):
    path: ClassVar[str] = "/prune"
    project: LowerText = ""
    only: Annotated[ItemKind | None, one_of(ItemKind)] = Field(None, description=listed(ItemKind))
    keep: int = Field(1, ge=1, lt=2**31, description="a whole number of checkpoints, 1 or more")
    days: int | None = Field(None, ge=0, le=100_000, description="a whole number from 0 to 100,000")


_ToPrune = Annotated[_PruneChoices, Depends(_PruneChoices.read)]


@router.get("/usage")
def show_usage(
    request: Request, platform: Here, user: AsUser, choices: Annotated[_UsageChoices, Depends(_UsageChoices.read)]
) -> Response:
    since = datetime.combine(choices.first, time(), UTC) if choices.first else None
    until = datetime.combine(choices.last, time(), UTC) + timedelta(days=1) if choices.last else None
    usage = report_usage(
        platform, user, by=choices.by, since=since, until=until, project=choices.project or None, user=None
    )
    projects = _projects(platform, user, Role.VIEWER)
    return render(request, "usage.html", usage=usage, choices=choices, projects=projects, most=_MOST_LINES)


@router.get("/prune")
def show_prunable(request: Request, platform: Here, user: AsUser, choices: _ToPrune) -> Response:
    return _prune_page(request, platform, user, choices, prune(platform, _wanted(user, choices), is_for_real=False))


@router.post("/prune")
def free(
    request: Request, platform: Here, user: AsFormUser, choices: _ToPrune, shown: Annotated[str, Form()] = ""
) -> Response:
    """The page may have been open for hours, and nothing may go that its reader has not seen."""
    pruning = prune(platform, wanted := _wanted(user, choices), is_for_real=False)
    if pruning.items and _digest(pruning) != shown:
        return _prune_page(request, platform, user, choices, pruning, has_changed=True)
    return _prune_page(request, platform, user, choices, prune(platform, wanted, is_for_real=True))


def _wanted(user: User, choices: _PruneChoices) -> PruneRequest:
    age = None if choices.days is None else timedelta(days=choices.days)
    kinds = frozenset(filter(None, [choices.only]))
    return PruneRequest(user, None, choices.project or None, kinds, choices.keep, age)


def _digest(pruning: Pruning) -> str:
    return hashlib.sha256(json.dumps(sorted((item.uri, item.steps) for item in pruning.items)).encode()).hexdigest()


def _prune_page(
    request: Request,
    platform: Platform,
    user: User,
    choices: _PruneChoices,
    pruning: Pruning,
    *,
    has_changed: bool = False,
) -> Response:
    projects = _projects(platform, user, Role.MEMBER)
    values: dict[str, Any] = {"choices": choices, "kinds": [*ItemKind], "projects": projects, "most": _MOST_LINES}
    values |= {"pruning": pruning, "digest": _digest(pruning), "has_changed": has_changed}
    return render(request, "prune.html", status=409 if has_changed else 200, **values)


def _projects(platform: Platform, user: User, needed: Role) -> list[str]:
    return sorted({area.project for area in areas_of(platform, user, None, needed)})
