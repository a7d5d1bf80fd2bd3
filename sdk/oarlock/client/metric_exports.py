"""A job's metrics for other programs."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from oarlock._internal.atomic_files import replacing
from oarlock._internal.extras import require_extras
from oarlock._internal.formatting import printable
from oarlock.wire.job import Metric


def write_csv(points: Iterable[Metric], target: TextIO) -> None:
    writer = csv.writer(target, lineterminator="\n")
    writer.writerow(("name", "step", "time", "value", "attempt"))
    writer.writerows(
        (_as_text(point.name), point.step, point.time.isoformat(), point.value, point.attempt) for point in points
    )


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return ("'" if cell.lstrip().startswith(("=", "+", "-", "@")) else "") + printable(cell)


def write_tensorboard(points: Sequence[Metric], folder: Path) -> Path:
    """Its name is always the same, so that a later export takes its place."""
    require_extras("Writing TensorBoard files", "tensorboard")
    from tensorboard.compat.proto.event_pb2 import Event
    from tensorboard.compat.proto.summary_pb2 import Summary
    from tensorboard.summary.writer.record_writer import RecordWriter

    folder.mkdir(parents=True, exist_ok=True)
    with replacing(path := folder / "events.out.tfevents.0.oarlock") as draft, draft.open("wb") as file:
        writer = RecordWriter(file)
        writer.write(
            Event(
                wall_time=points[0].time.timestamp() if points else 0, file_version="brain.Event:2"
            ).SerializeToString()
        )
        for point in points:
            summary = Summary(value=[Summary.Value(tag=point.name, simple_value=point.value)])
            writer.write(Event(wall_time=point.time.timestamp(), step=point.step, summary=summary).SerializeToString())
    return path
