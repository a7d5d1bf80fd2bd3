import re
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from sqlalchemy.exc import SQLAlchemyError

from oarlock._internal import formatting
from oarlock.wire import sweep_summary
from oarlock.wire.job import API_PREFIX, Problem
from oarlock_platform.auth import issuing, sessions
from oarlock_platform.auth.guards import SESSION_COOKIE
from oarlock_platform.auth.sso.context import START_PATH, sso_of
from oarlock_platform.context import Platform
from oarlock_platform.web.pages.addresses import asked_for, asked_from
from oarlock_platform.web.pages.error_words import words_for

STATIC_FOLDER = Path(__file__).with_name("static")
CLI_CODE_COOKIE = "oarlock_cli_code"
"""Takes the code that replaces a used invitation to the first page after the sign-in."""

_NOBODY: dict[str, Any] = {"signed_in": None, "csrf": None, "cli_login": None}
_SIGNED_OUT = "You were signed out, so nothing was changed. Sign in, and try again."
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Oarlock-Page": "1",  # by which live.js tells the platform's errors from a proxy's
}


def _printable(text: str) -> str:
    return formatting.printable(formatting.without_colours(text))


def _with_code(sentence: str) -> Markup:
    """Escaped, with what stands between backticks set as code."""
    parts = re.split(r"`([^`]+)`", _printable(sentence))
    return Markup().join(Markup("<code>{}</code>").format(part) if at % 2 else part for at, part in enumerate(parts))


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {"duration": formatting.duration, "size": formatting.size, "printable": _printable}
_templates.filters |= {"whole": "{:,.0f}".format, "share": "{:.0%}".format, "with_code": _with_code}
_templates.filters |= {"rate": formatting.rate, "fine_share": "{:.1%}".format}
_templates.globals |= {"metric": formatting.metric, "plural": formatting.plural, "api": API_PREFIX}
_templates.globals |= {"sweep_words": sweep_summary}


def render(request: Request, template: str, *, status: int = 200, **values: Any) -> HTMLResponse:
    frame = _NOBODY if "signed_in" in values else _frame(request)
    response = HTMLResponse(_templates.get_template(template).render(frame | values), status, _HEADERS)
    if CLI_CODE_COOKIE in request.cookies:
        response.delete_cookie(CLI_CODE_COOKIE)
    return response


def _frame(request: Request) -> dict[str, Any]:
    """What base.html says of the visitor. It is looked up here, since an error may come before any guard has run."""
    if not (secret := request.cookies.get(SESSION_COOKIE)):
        return _NOBODY
    platform: Platform = request.app.state.platform
    with platform.database.read() as session:
        if (user := sessions.session_user(session, secret)) is None:
            return _NOBODY
        code = request.cookies.get(CLI_CODE_COOKIE)
        is_invited = code and issuing.invited_user(session, code) == user.name
    url = (platform.settings.public_url or str(request.base_url)).rstrip("/")
    cli_login = f"oarlock login {url} {code}" if is_invited else None
    return {"signed_in": user.name, "csrf": sessions.csrf_token(secret), "cli_login": cli_login}


def error_page(request: Request, problem: Problem) -> HTMLResponse:
    if problem.status == 401 and request.method == "GET":
        return sign_in_page(request, status=401, goto=asked_for(request))
    if problem.status == 401:
        return sign_in_page(request, status=401, goto=asked_from(request) or "/", complaint=_SIGNED_OUT)
    words = words_for(request, problem)
    if problem.code != "DatabaseUnavailable":
        with suppress(SQLAlchemyError):
            return render(request, "error.html", status=problem.status, words=words)
    return render(request, "error.html", status=problem.status, words=words, **_NOBODY)


def sign_in_page(request: Request, *, goto: str, status: int = 200, complaint: str | None = None) -> HTMLResponse:
    # At the public address, since the provider sends the browser back there, and it must have the flow's cookie then.
    sso_url = f"{sso.public_url}{START_PATH}?{urlencode({'goto': goto})}" if (sso := sso_of(request)) else None
    return render(request, "sign_in.html", status=status, goto=goto, complaint=complaint, sso_url=sso_url, **_NOBODY)
