"""What this machine remembers of its own folders. It is a convenience, so a home that cannot be written is no error."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from oarlock._internal.atomic_files import write_whole
from oarlock._internal.settings import home

Note = TypeVar("Note", bound=BaseModel)


class CodeFolder(BaseModel):
    """Where a job's code was sent from."""

    path: Path
    without: list[Path]
    """The job's dataset and weights. A remote platform's spec no longer tells where they were."""


class Downloaded(BaseModel):
    """What was put into a folder."""

    job: str
    stamps: dict[str, tuple[int, int] | None]
    """The size and time of each file, by its percent-encoded path."""


def remember(subject: str, note: BaseModel) -> None:
    with suppress(OSError, ValueError):
        write_whole(_path(type(note), subject), note.model_dump_json().encode())


def recall(kind: type[Note], subject: str) -> Note | None:
    with suppress(OSError, ValidationError):
        return kind.model_validate_json(_path(kind, subject).read_bytes())
    return None


def _path(kind: type[BaseModel], subject: str) -> Path:
    return home() / "notes" / f"{kind.__name__}-{hashlib.sha256(subject.encode()).hexdigest()[:32]}.json"
