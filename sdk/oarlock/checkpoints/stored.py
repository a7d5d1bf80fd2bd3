"""Finds a checkpoint's files, which lie beside its manifest or among the contents that a job's checkpoints share."""

from collections.abc import Iterator

from oarlock.store import layout, open_store
from oarlock.wire.manifest import CheckpointFile


class StoredCheckpoint:
    def __init__(self, uri: str) -> None:
        self.uri = uri
        self.store = open_store(job_uri := layout.job_uri(uri))
        """The job's prefix. Both kinds of key count from it."""
        self._prefix = uri.removeprefix(f"{job_uri}/")
        self.manifest_key = f"{self._prefix}/{layout.MANIFEST}"

    def key_of(self, file: CheckpointFile) -> str:
        return file.stored or f"{self._prefix}/{file.name}"

    def stream(self, file: CheckpointFile) -> Iterator[bytes]:
        """Nothing is stored for an empty file."""
        return self.store.stream(self.key_of(file)) if file.size else iter(())
