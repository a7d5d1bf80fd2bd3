"""Reads manifests and chooses the checkpoint to resume from, with no torch, for training jobs and scripts alike.

Only a file that is missing or fails its checksum counts as damage. A newer format is refused, and any other storage
error fails the attempt.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from pydantic import ValidationError

from oarlock.store import ObjectNotFoundError, Store, layout
from oarlock.wire.manifest import MANIFEST_VERSION, Manifest, checksum_of
from oarlock.wire.plan import ResumePoint
from oarlock.wire.report import Start
from oarlock_trainer.data.loading.sample_order import ORDER_VERSION
from oarlock_trainer.errors import DamagedCheckpointError, NewerFormatError
from oarlock_trainer.runtime.activity import activity

DESCRIPTION_VERSION = 2
"""Of a manifest's `description`, which a download leaves as model.json."""


class NotWholeError(Exception):
    pass


DAMAGE = (NotWholeError, ObjectNotFoundError)


def choose_start(
    points: Sequence[ResumePoint],
    read: Callable[[ResumePoint], Iterable[str | None]],
    say: Callable[[str], None],
    *,
    name: str,
) -> Start:
    """At the newest point that is whole everywhere. A job that has had a checkpoint never starts over by itself.

    `read` returns the damage that each rank or pod found, if any. In messages, `name` stands before a point's number.
    """
    skipped: list[str] = []
    for point in points:
        if not (damage := next(filter(None, read(point)), None)):
            return Start(attempt=point.attempt, step=point.step, passed_over=skipped)
        what = name if point.kind == "checkpoint" else "The restore point of step"
        skipped.append(f"{what} {point.step:,} is damaged, and was skipped: {damage.rstrip('.')}.")
        say(skipped[-1])
    if any(point.kind == "checkpoint" for point in points):
        advice = "Restore its files and resume the job, or submit it anew."
        raise DamagedCheckpointError(f"There is no whole checkpoint to go on from. {skipped[0]} {advice}")
    return Start(passed_over=skipped)


def read_manifest(store: Store, step: int) -> Manifest:
    content = activity.wait_for_storage(partial(store.read, layout.MANIFEST))
    newer = NewerFormatError(f"The checkpoint {store.uri()}")
    try:
        document = json.loads(content)
        if document["version"] > MANIFEST_VERSION or document["orderVersion"] > ORDER_VERSION:
            raise newer
        is_intact = document["step"] == step and document["checksum"] == checksum_of(document)
    except (ValueError, KeyError, TypeError):
        raise NotWholeError(f"{store.uri(layout.MANIFEST)} cannot be parsed") from None
    if not is_intact:
        raise NotWholeError(f"{store.uri(layout.MANIFEST)} has been altered")
    try:
        return Manifest.model_validate_json(content)
    except ValidationError:  # it is as it was written, and holds a value that this release does not know
        raise newer from None


def refuse_newer_description(description: Mapping[str, Any], where: str) -> None:
    version = description.get("formatVersion")
    if isinstance(version, int) and version > DESCRIPTION_VERSION:
        raise NewerFormatError(f"The model of {where}")


@contextmanager
def reading_init_from() -> Iterator[None]:
    """There is no other checkpoint to fall back to."""
    try:
        yield
    except DAMAGE as error:
        raise DamagedCheckpointError(f"The checkpoint for `initFrom` is damaged: {str(error).rstrip('.')}.") from None
