"""HTTP to the platform, for the client, the operator and the trainer. The only module that sees httpx's errors."""

import ipaddress
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from oarlock._internal.version import __version__
from oarlock.errors import ApiError, FieldProblem, SpecError, UnreachableError, UsageError
from oarlock.wire.job import API_PREFIX, Page, Problem

Answer = TypeVar("Answer", bound=BaseModel)

_CONNECT_SECONDS = 5


class Connection:
    def __init__(self, url: str, token: str | None, *, timeout_seconds: float = 30) -> None:
        is_loopback = _is_loopback(_checked_host(url))
        if token and not (token.isascii() and token.isprintable()):
            raise UsageError("The token holds characters that no token has. Copy it again.")
        self.url = url.rstrip("/")
        self._http = httpx.Client(
            base_url=self.url + API_PREFIX,
            headers={"User-Agent": f"oarlock/{__version__}"} | ({"Authorization": f"Bearer {token}"} if token else {}),
            timeout=httpx.Timeout(timeout_seconds, connect=_CONNECT_SECONDS),
            # A proxy cannot reach this machine's loopback.
            transport=httpx.HTTPTransport() if is_loopback else None,
        )

    def call(self, method: str, path: str, *, body: BaseModel | None = None, **options: Any) -> httpx.Response:
        if body is not None:
            options["content"] = body.model_dump_json()
            options["headers"] = {**options.get("headers", {}), "Content-Type": "application/json"}
        with self.stream(method, path, **options) as response:
            response.read()
        if response.content and "json" not in response.headers.get("content-type", ""):
            raise self._stranger(response)
        return response

    def fetch(self, kind: type[Answer], method: str, path: str, **options: Any) -> Answer:
        response = self.call(method, path, **options)
        try:
            return kind.model_validate_json(response.content)
        except ValidationError:
            raise self._stranger(response) from None

    def pages(self, kind: type[Page[Answer]], path: str, **query: Any) -> Iterator[Answer]:
        while True:
            page = self.fetch(kind, "GET", path, params=query)
            yield from page.items
            if page.next is None:
                return
            query["cursor"] = page.next

    @contextmanager
    def stream(self, method: str, path: str, **options: Any) -> Iterator[httpx.Response]:
        if "params" in options:
            options["params"] = {name: _sendable(item) for name, item in options["params"].items() if item is not None}
        try:
            with self._http.stream(method, path, **options) as response:
                if not response.is_success:
                    raise self._refusal(response)
                yield response
        except httpx.RequestError as error:
            why = "no answer in time" if isinstance(error, httpx.TimeoutException) else str(error).split("] ")[-1]
            raise UnreachableError(f"Cannot reach the platform at {self.url} ({why.rstrip('.')}).") from error

    def close(self) -> None:
        self._http.close()

    def _refusal(self, response: httpx.Response) -> Exception:
        try:
            problem = Problem.model_validate_json(response.read())
        except ValidationError:
            if response.status_code in (502, 503, 504):
                return UnreachableError(f"Cannot reach the platform behind {self.url} ({response.reason_phrase}).")
            return self._stranger(response)
        if problem.code == "NoSuchRoute":
            return self._stranger(response)
        if problem.errors:
            return SpecError(*(FieldProblem(item.field, item.rule, item.suggestion) for item in problem.errors))
        if problem.status == 503:
            return UnreachableError(problem.detail)
        if problem.status == 401:
            why = problem.detail if problem.code == "Expired" else "Check OARLOCK_TOKEN, or run `oarlock login`."
            problem.detail = f"The platform at {self.url} needs a valid token. {why}"
        return ApiError(problem.detail, status=problem.status, code=problem.code)

    def _stranger(self, response: httpx.Response) -> ApiError:
        answer = f"{response.status_code} {response.reason_phrase}"
        advice = "check the URL, and the platform's version"
        message = f"{self.url} answered {answer}, and not as Oarlock {__version__} does: {advice}."
        return ApiError(message, status=response.status_code, code="NotOarlock")


def _checked_host(url: str) -> str:
    if "@" in url:
        raise UsageError("The platform's URL cannot hold a user or a password. Give the token in OARLOCK_TOKEN.")
    with suppress(httpx.InvalidURL, UnicodeError):
        parsed = httpx.URL(url)
        is_plain = not parsed.query and not parsed.fragment and 0 <= (parsed.port or 0) < 2**16
        if parsed.scheme in ("http", "https") and parsed.host.encode("idna") and is_plain:
            return parsed.host
    raise UsageError(f"The platform's URL must be like https://HOST or http://HOST:PORT, not {url!r}.")


def _sendable(value: object) -> object:
    """A command line can hold bytes that are not UTF-8."""
    if isinstance(value, list):
        return list(map(_sendable, value))
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
