"""Refuses the client of release 0.1.0, which uploads key files and sends defaults that now mean something else.

That client has httpx's `User-Agent`, as people's own programs do. So it is known by what it sends.
"""

from collections.abc import AsyncIterator

from fastapi import Request

from oarlock import __version__
from oarlock_platform.errors import RefusalError

_ITS_GZIP_HEADER = bytes.fromhex("1f8b 0800 00000000 00ff")  # no name, no time, and a middling level
_ALWAYS_SENT = {"stallTimeout", "gracePeriod", "maxRestarts", "nodeSelector", "tolerations", "suspend", "timeout"}
_ADDED_SINCE = "minNodes"


class OldClientError(RefusalError):
    code = "OldClient"

    def __init__(self) -> None:
        super().__init__(
            f"This client is from Oarlock 0.1.0, and the platform runs {__version__}. Install {__version__}, and try"
            " again. If the client is a program of your own, give it a User-Agent header of its own."
        )


def refuse_its_spec(request: Request, spec: object) -> None:
    """It writes out every field that applies to the job."""
    is_its_spec = isinstance(spec, dict) and spec.keys() >= _ALWAYS_SENT and _ADDED_SINCE not in spec
    if is_its_spec and _is_nameless(request) and "idempotency-key" in request.headers:
        raise OldClientError


async def refusing_its_code(request: Request, archive: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    start = b""
    async for chunk in archive:
        start += chunk[: len(_ITS_GZIP_HEADER) - len(start)]
        if start == _ITS_GZIP_HEADER and _is_nameless(request):
            raise OldClientError
        yield chunk


def _is_nameless(request: Request) -> bool:
    return request.headers.get("user-agent", "").startswith("python-httpx/")
