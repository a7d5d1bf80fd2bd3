import hashlib
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from oarlock._internal.formatting import size
from oarlock.store import Store, StoreError
from oarlock_platform.errors import RefusalError, TooLargeError


async def bounded(request: Request, most_bytes: float, what: str) -> AsyncIterator[bytes]:
    """A body whose length is known is refused before any of it is read."""
    received, chunks = 0, request.stream()
    if int(request.headers.get("content-length", 0)) <= most_bytes:
        async for chunk in chunks:
            if (received := received + len(chunk)) > most_bytes:
                break
            yield chunk
        else:
            return
    raise TooLargeError(f"{what} may take {size(most_bytes)} at most.")


async def store_body(store: Store, key: str, body: AsyncIterator[bytes], *, sha256: str, what: str) -> None:
    """Nothing is stored unless all of it has arrived."""
    digest = hashlib.sha256()
    with TemporaryDirectory(prefix="oarlock-upload-") as folder:
        spool = Path(folder, "body")
        try:
            with spool.open("wb") as file:
                async for chunk in body:
                    digest.update(chunk)
                    file.write(chunk)
        except OSError as error:
            raise StoreError(f"The platform cannot hold {what} while it arrives: {error.strerror}.") from error
        if digest.hexdigest() != sha256:
            raise RefusalError(f"{what} does not match its checksum: it changed, or was damaged on the way.")
        await run_in_threadpool(store.upload, key, spool, sha256=sha256)
