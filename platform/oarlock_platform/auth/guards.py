"""Route parameters that admit one kind of caller."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from oarlock_platform.auth import sessions, tokens
from oarlock_platform.context import Here
from oarlock_platform.errors import ForbiddenError, UnauthenticatedError
from oarlock_platform.state.callers import Caller, Guest, Operator, Pod, Supervisor, User

SESSION_COOKIE = "oarlock_session"

_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _caller(request: Request, platform: Here, bearer: _Bearer) -> Caller:
    service = bearer and tokens.identify_service(bearer.credentials, operator_token=platform.operator_token)
    return service or await run_in_threadpool(_person, request, platform, bearer)


def _person(request: Request, platform: Here, bearer: _Bearer) -> Caller:
    with platform.database.read() as session:
        if bearer:
            return tokens.identify_person(session, bearer.credentials)
        # The cookie only ever reads. Pages change things through forms, which carry a CSRF token.
        secret = request.cookies.get(SESSION_COOKIE)
        if secret and request.method == "GET" and (user := sessions.session_user(session, secret)):
            return user
    raise UnauthenticatedError("This needs a token: send the header `Authorization: Bearer TOKEN`.")


def _only(kind: type[Caller]) -> Callable[..., object]:
    async def guard(caller: Annotated[Caller, Depends(_caller)]) -> Caller:
        if not isinstance(caller, kind):
            raise ForbiddenError(f"This route takes {kind.__name__.lower()} tokens only.")
        return caller

    return guard


async def _scraper(request: Request, platform: Here, bearer: _Bearer) -> None:
    """Metrics name every project's jobs. The metrics token is good for nothing else, so Prometheus may hold it."""
    wanted = platform.settings.metrics_token
    if bearer and wanted and tokens.same(bearer.credentials, wanted):
        return
    if not (isinstance(caller := await _caller(request, platform, bearer), User) and caller.is_admin):
        raise ForbiddenError("This route takes the metrics token, or an administrator's.")


AsScraper = Annotated[None, Depends(_scraper)]
AsUser = Annotated[User, Depends(_only(User))]
AsOperator = Annotated[Operator, Depends(_only(Operator))]
AsPod = Annotated[Pod, Depends(_only(Pod))]
AsSupervisor = Annotated[Supervisor, Depends(_only(Supervisor))]
AsGuest = Annotated[Guest, Depends(_only(Guest))]
