"""Bounds what a request may put in memory. FastAPI reads a body before it asks who is calling."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from oarlock.wire.job import API_PREFIX
from oarlock_platform.errors import TooLargeError

_USUAL_MEBIBYTES = 1
# A report that is larger still reaches the platform through storage.
_MEBIBYTES_BY_PATH = {f"{API_PREFIX}/reports": 32, f"{API_PREFIX}/operator/observations": 32}
_STREAMED_TO_DISK = (f"{API_PREFIX}/datasets/", f"{API_PREFIX}/code/")


class BodyLimit:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, received = scope.get("path", ""), 0
        mebibytes = _MEBIBYTES_BY_PATH.get(path, _USUAL_MEBIBYTES)

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > mebibytes * 2**20:
                raise TooLargeError(f"The body of this request may be {mebibytes} MiB at most.")
            return message

        is_streamed = scope.get("method") == "PUT" and path.startswith(_STREAMED_TO_DISK)
        await self._app(scope, receive if is_streamed else counted, send)
