"""HTTP to the platform, for the client, the operator and the trainer. The only module that sees httpx's errors."""

import ipaddress
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx
from pydantic import BaseModel, ValidationError

from oarlock.errors import ApiError, FieldProblem, SpecError, UnreachableError, UsageError
from oarlock.wire.job import API_PREFIX, Problem

_CONNECT_SECONDS = 5


class Connection:
    def __init__(self, url: str, token: str | None, *, timeout_seconds: float = 30) -> None:
        try:
            parsed = httpx.URL(url)
        except httpx.InvalidURL:
            parsed = httpx.URL()
        if parsed.scheme not in ("http", "https") or not parsed.host:
            raise UsageError(f"The platform's URL must be like https://HOST or http://HOST:PORT, not {url!r}.")
        if token and not (token.isascii() and token.isprintable()):
            raise UsageError("The token holds characters that no token has. Copy it again.")
        self.url = url.rstrip("/")
        is_loopback = _is_loopback(parsed.host)
        self._http = httpx.Client(
            base_url=self.url + API_PREFIX,
            headers={"Authorization": f"Bearer {token}"} if token else {},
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

    @contextmanager
    def stream(self, method: str, path: str, **options: Any) -> Iterator[httpx.Response]:
        if "params" in options:
            options["params"] = {name: value for name, value in options["params"].items() if value is not None}
        try:
            with self._http.stream(method, path, **options) as response:
                if not response.is_success:
                    raise self._refusal(response)
                yield response
        except httpx.TransportError as error:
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
        if problem.errors:
            return SpecError(*(FieldProblem(item.field, item.rule, item.suggestion) for item in problem.errors))
        if problem.status == 503:
            return UnreachableError(problem.detail)
        if problem.status == 401:
            problem.detail = f"The platform at {self.url} needs a valid token: check OARLOCK_TOKEN."
        return ApiError(problem.detail, status=problem.status, code=problem.code)

    def _stranger(self, response: httpx.Response) -> ApiError:
        answer = f"{response.status_code} {response.reason_phrase}"
        message = f"{self.url} answered {answer}, and not as an Oarlock platform does: check the URL."
        return ApiError(message, status=response.status_code, code="NotOarlock")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
