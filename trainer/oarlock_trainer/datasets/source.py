import hashlib
from functools import partial
from pathlib import Path

from filelock import FileLock

from oarlock.files import write_whole
from oarlock.store import StoreError, open_store, patiently
from oarlock_trainer import limits
from oarlock_trainer.errors import BadDataError


class Source:
    """A dataset's files. Those in S3 are fetched once for all the ranks of a pod."""

    def __init__(self, uri: str, cache: Path) -> None:
        self.uri, self._cache, self._store = uri, cache, open_store(uri)
        cache.mkdir(parents=True, exist_ok=True)
        try:
            listing = patiently(lambda: list(self._store.list()), seconds=limits.STORAGE_START_SECONDS)
        except StoreError as error:
            raise BadDataError(str(error)) from error
        self.keys = sorted(item.key for item in listing if "/." not in f"/{item.key}")

    def read(self, key: str) -> bytes:
        if not self.uri.startswith("s3://"):
            return self._store.read(key)
        name = hashlib.sha256(key.encode()).hexdigest()
        with FileLock(self._cache / f"{name[:2]}.lock"):
            if not (path := self._cache / name).exists():
                write_whole(path, patiently(partial(self._store.read, key), seconds=limits.STORAGE_OUTAGE_SECONDS))
        return path.read_bytes()
