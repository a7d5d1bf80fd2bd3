"""Reads a checkpoint's manifest, with no torch. A newer format is refused, and never taken for damage."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from pydantic import ValidationError

from oarlock.store import ObjectNotFoundError, Store, layout
from oarlock.wire.manifest import MANIFEST_VERSION, Manifest, checksum_of
from oarlock_trainer.data.loading.sample_order import ORDER_VERSION
from oarlock_trainer.errors import DamagedCheckpointError, NewerFormatError
from oarlock_trainer.runtime.activity import activity

DESCRIPTION_VERSION = 2
"""Of a manifest's `description`, which a download leaves as model.json."""


class NotWholeError(Exception):
    pass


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
    except (NotWholeError, ObjectNotFoundError) as error:
        raise DamagedCheckpointError(f"The checkpoint for `initFrom` is damaged: {str(error).rstrip('.')}.") from None


def none_is_whole(passed_over: list[str]) -> DamagedCheckpointError:
    advice = "Restore its files and resume the job, or submit it anew."
    return DamagedCheckpointError(f"There is no whole checkpoint to go on from. {passed_over[0]} {advice}")
