"""Object storage: S3, or a folder that behaves like it."""

from pathlib import Path

from oarlock.store.base import (
    Content,
    ObjectInfo,
    ObjectNotFoundError,
    Store,
    StoreError,
    StoreUnavailableError,
    patiently,
)

__all__ = [
    "Content",
    "ObjectInfo",
    "ObjectNotFoundError",
    "Store",
    "StoreError",
    "StoreUnavailableError",
    "open_store",
    "patiently",
]


def open_store(uri: str) -> Store:
    """The store rooted at `s3://BUCKET/PREFIX`, or at a local path. Nothing is contacted yet."""
    if uri.startswith("s3://"):
        from oarlock.store.s3 import S3Store  # boto3 is slow to import

        bucket, _, prefix = uri.removeprefix("s3://").partition("/")
        return S3Store(bucket, prefix)
    from oarlock.store.folder import FolderStore

    path = uri.removeprefix("file://")
    if "://" in path:
        raise StoreError(f"Cannot use {uri} as storage: give s3://BUCKET/PREFIX or a folder.")
    return FolderStore(Path(path).expanduser().absolute())
