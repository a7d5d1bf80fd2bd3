"""What an attempt records of its inputs, so that its other pods and the job's later attempts use the same.

A record lies under the attempt's own prefix, and each attempt writes the one that it uses. So it needs no platform,
and an attempt that was given up cannot change what a later one has recorded.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from oarlock.store import ObjectNotFoundError, open_store
from oarlock.wire.plan import Plan, PodSetup, PodVariable
from oarlock_trainer.runtime.activity import activity

KEPT_INDEXES = "kept-indexes"
"""In a pod's scratch folder. It outlives an attempt, so that a restart need not download the index again."""

_FOLDER = "inputs"


def running_plan() -> Plan | None:
    """None outside a pod."""
    path = os.environ.get(PodVariable.SETUP_FILE)
    return PodSetup.model_validate_json(Path(path).read_bytes()).plan if path else None


def read_record(prefixes: Iterable[str], name: str) -> bytes | None:
    """From the first of the prefixes that has it."""
    for prefix in prefixes:
        with suppress(ObjectNotFoundError):
            return activity.wait_for_storage(partial(open_store(prefix).read, f"{_FOLDER}/{name}"))
    return None


def write_record(prefix: str, name: str, content: bytes) -> None:
    activity.wait_for_storage(partial(open_store(prefix).write, f"{_FOLDER}/{name}", content))
