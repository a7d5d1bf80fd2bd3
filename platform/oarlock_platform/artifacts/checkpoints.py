from collections.abc import Iterator

from pydantic import ValidationError
from sqlalchemy import select
from sqlalchemy.orm import Session

from oarlock import layout
from oarlock.store import Store, StoreError
from oarlock.wire.manifest import CheckpointFile, Manifest
from oarlock_platform.auth.callers import User
from oarlock_platform.db.tables import CheckpointRow, MetricRow
from oarlock_platform.errors import NotFoundError
from oarlock_platform.jobs.queries import find_job

_BEST_BY = "val/accuracy"


def locate_checkpoint(session: Session, user: User, job_id: str, which: str) -> str:
    """The URI of the checkpoint that is `latest`, `best`, or at a step."""
    job = find_job(session, user, job_id)
    query = select(CheckpointRow.uri).where(CheckpointRow.job_key == job.key)
    missing = f"Job {job.id} has no checkpoint"
    if which == "best":
        scored = (
            (MetricRow.job_key == job.key)
            & (MetricRow.attempt == CheckpointRow.attempt)
            & (MetricRow.step == CheckpointRow.step)
            & (MetricRow.name == _BEST_BY)
        )
        query = query.join(MetricRow, scored).order_by(MetricRow.value.desc())
        missing += " at a step that was evaluated"
    elif which != "latest":
        query = query.where(CheckpointRow.step == int(which))
        missing += f" at step {which}"
    uri = session.scalar(query.order_by(CheckpointRow.attempt.desc(), CheckpointRow.step.desc()).limit(1))
    if uri is None:
        raise NotFoundError(f"{missing}.")
    return uri


def read_manifest(checkpoint: Store) -> Manifest:
    try:
        return Manifest.model_validate_json(checkpoint.read(layout.MANIFEST))
    except ValidationError:
        raise StoreError(f"{checkpoint.uri(layout.MANIFEST)} is damaged, or from a newer Oarlock.") from None


def open_file(checkpoint: Store, name: str) -> tuple[CheckpointFile, Iterator[bytes]]:
    for file in read_manifest(checkpoint).files:
        if file.name == name:
            return file, checkpoint.stream(name)
    raise NotFoundError(f"The checkpoint has no file {name[:100]!r}.")
