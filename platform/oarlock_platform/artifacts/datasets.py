"""Datasets that users push. The client names each after its content, so a push never changes a running job's data."""

import hashlib
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi.concurrency import run_in_threadpool

from oarlock import layout
from oarlock.store import Store, StoreError
from oarlock.store.base import checked_key
from oarlock.wire.job import DatasetFile, DatasetListing
from oarlock_platform.auth.callers import User
from oarlock_platform.errors import RefusalError


def list_dataset(store: Store, user: User, name: str) -> DatasetListing:
    prefix = layout.dataset_prefix(user.project, name)
    files = [DatasetFile(path=item.key.removeprefix(f"{prefix}/"), size=item.size) for item in store.list(prefix)]
    return DatasetListing(uri=store.uri(prefix), items=files)


async def put_file(store: Store, user: User, name: str, path: str, body: AsyncIterator[bytes], sha256: str) -> None:
    try:
        key = f"{layout.dataset_prefix(user.project, name)}/{checked_key(path)}"
    except StoreError as error:
        raise RefusalError(str(error)) from None
    digest = hashlib.sha256()
    with TemporaryDirectory(prefix="oarlock-upload-") as folder:
        spool = Path(folder, "body")
        try:
            with spool.open("wb") as file:
                async for chunk in body:
                    digest.update(chunk)
                    file.write(chunk)
        except OSError as error:
            raise StoreError(f"The platform cannot hold {path} while it arrives: {error.strerror}.") from error
        if digest.hexdigest() != sha256:
            raise RefusalError(f"{path} does not match its checksum: it changed, or was damaged on the way.")
        await run_in_threadpool(store.upload, key, spool)
