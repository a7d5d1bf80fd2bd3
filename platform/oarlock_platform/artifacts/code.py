"""Archives of users' code, named by their checksums. The platform never opens one."""

from collections.abc import Iterator

from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from oarlock.code.files import LARGEST_CODE_BYTES
from oarlock.errors import FieldProblem, SpecError
from oarlock.spec.fields.code import UPLOADED
from oarlock.store import ObjectNotFoundError, Store, layout
from oarlock_platform.artifacts.transfers import Transfer
from oarlock_platform.artifacts.uploads import bounded, store_body
from oarlock_platform.auth.old_client import refusing_its_code
from oarlock_platform.errors import NotFoundError

_LARGEST_ARCHIVE_BYTES = LARGEST_CODE_BYTES * 11 // 10  # with tar's headers


async def put_code(store: Store, transfer: Transfer, digest: str, request: Request) -> None:
    await run_in_threadpool(transfer.begin)
    body = transfer.during(bounded(request, _LARGEST_ARCHIVE_BYTES, "The archive of a job's code"))
    await store_body(store, layout.code(digest), refusing_its_code(request, body), sha256=digest, what="The code")


def open_code(store: Store, digest: str) -> Iterator[bytes]:
    try:
        return store.stream(layout.code(digest))
    except ObjectNotFoundError:
        raise NotFoundError("No code with that checksum has been uploaded.") from None


def check_uploaded(store: Store, code: object) -> None:
    """It asks storage, so call it before a transaction's first query."""
    if not isinstance(code, str):
        return
    fix = "Submit with the CLI, or PUT a .tar.gz to /code/CHECKSUM and write `code: sha256:CHECKSUM`."
    if not (match := UPLOADED.fullmatch(code)):
        raise SpecError(FieldProblem("code", "is a folder, which the platform cannot read", fix))
    try:
        store.read_range(layout.code(match[1]), 0, 1)
    except ObjectNotFoundError:
        raise SpecError(FieldProblem("code", "has not been uploaded", fix)) from None
