"""Commands that score a checkpoint, and that show what a model gets wrong."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oarlock._internal.formatting import plural, shortened
from oarlock.cli import sweeps
from oarlock.cli.jobs import conclude
from oarlock.cli.run import follow_job, require_local_parts
from oarlock.cli.shared import code, output
from oarlock.cli.shared.options import JobArgument, JsonFlag, Overrides
from oarlock.cli.shared.session import connected
from oarlock.errors import ApiError, UsageError

if TYPE_CHECKING:
    from oarlock.wire.analysis import Analysis

_SHOWN_CLASSES, _SHOWN_CONFUSIONS, _CELL_CHARACTERS = 20, 10, 60


def evaluate(
    context: typer.Context,
    job: JobArgument,
    dataset: Annotated[
        str | None, typer.Option(metavar="URI", help="The dataset to score. The default is the job's own.")
    ] = None,
    checkpoint: Annotated[
        str,
        typer.Option(
            metavar="latest|best|STEP", help="The checkpoint to score. For a sweep, it is the best unless you choose."
        ),
    ] = "latest",
    gpus: Annotated[int | None, typer.Option(metavar="N", help="Score on this many GPUs.")] = None,
    ranks: Annotated[int | None, typer.Option(metavar="N", help="Score with this many ranks.")] = None,
    predictions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write each sample's prediction to this CSV file.")
    ] = None,
    overrides: Overrides = None,
    as_json: JsonFlag = False,
) -> None:
    """Score a job's model on a test set, and wait for the result."""
    from oarlock.cli.shared.progress import transfer_progress
    from oarlock.client.code_folder import new_code_folder
    from oarlock.spec.files import changes_from
    from oarlock.wire.analysis import WHOLE_DATASET

    changes = changes_from(overrides or ())
    changes |= {field: count for field, count in (("gpus", gpus), ("ranks", ranks)) if count is not None}
    _check_writable(predictions)
    require_local_parts()
    with connected() as client:
        is_chosen = sweeps.was_typed(context, "checkpoint")
        source, checkpoint = sweeps.checkpoint_to_download(client, job, checkpoint, is_chosen=is_chosen)
        code.check(new_code_folder(source, changes))
        with transfer_progress("Uploading") as on_progress:
            made = client.evaluate(source, changes, dataset=dataset, checkpoint=checkpoint, on_progress=on_progress)
        step = made.spec["initFrom"]["checkpoint"]
        ended = follow_job(client, made, f"Submitted {made.name} ({made.id}), to score step {step:,} of {source.id}.")
        if ended.phase == "Succeeded" and not as_json:
            with suppress(ApiError):  # a task of the user's own has none
                _show_classes(client.analysis(ended), most=_SHOWN_CLASSES)
        conclude(client, ended, as_json=as_json)
        scored, trained_on = ((each.spec.get("dataset") or {}).get("uri") for each in (ended, source))
        if (ended.scored or "").endswith(WHOLE_DATASET) and scored == trained_on:
            output.remark("That is the dataset which the model was trained on. For other samples, give --dataset.")
        if predictions:
            client.download_predictions(ended, predictions)
            output.remark(f"Wrote the predictions to {predictions}.")


def analysis(job: JobArgument, as_json: JsonFlag = False) -> None:
    """Show a job's scores by class, confusions and worst samples."""
    with connected() as client:
        found = client.analysis(job)
    if as_json:
        output.show_json(found)
        return
    output.show(f"{plural(found.samples, 'sample')} of {found.of}, at step {found.step:,}.\n")
    _show_classes(found)
    _show_confusions(found)
    _show_worst(found)


def predictions(
    job: JobArgument,
    file: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="The file to write. The default is standard output."),
    ] = None,
) -> None:
    """Print a job's prediction for each sample, as CSV."""
    _check_writable(file)
    with connected() as client:
        client.download_predictions(job, file or sys.stdout.buffer)


def _check_writable(file: Path | None) -> None:
    path = file and file.expanduser()
    if path and not (path.is_file() if path.exists() else path.parent.is_dir()):
        raise UsageError(f"Cannot write the predictions to {file}. Give a file's name, in a folder that exists.")


def _show_classes(found: "Analysis", *, most: int | None = None) -> None:
    shown = [item for item in found.classes if item.support or item.predicted]
    left_out = found.classes_left_out + len(shown)
    if most and len(shown) > most:
        shown = sorted(shown, key=lambda item: (not item.support, item.f1))[:most]
    if not shown:
        return
    has_averages = any(item.average_precision is not None for item in shown)
    rows = [
        (
            item.name + " (not in the model)" * item.is_unknown,
            f"{item.support:,}",
            *(f"{score:.4f}" for score in (item.precision, item.recall, item.f1)),
            *["-" if item.average_precision is None else f"{item.average_precision:.4f}"] * has_averages,
        )
        for item in shown
    ]
    output.show_table([("CLASS", "SUPPORT", "PRECISION", "RECALL", "F1", *["AP"] * has_averages), *rows])
    if left_out > len(shown):
        output.show(f"These have the lowest F1, of {left_out:,} classes.")
    output.show()


def _show_confusions(found: "Analysis") -> None:
    if mistakes := found.mistakes()[:_SHOWN_CONFUSIONS]:
        rows = ((true or "(nothing)", predicted or "(nothing)", f"{count:,}") for true, predicted, count in mistakes)
        output.show_table([("TRUE", "TAKEN FOR", "TIMES"), *rows])
        output.show()


def _show_worst(found: "Analysis") -> None:
    columns = {
        "WORST SAMPLE": [item.name for item in found.worst],
        "EXPECTED": [_brief(item.expected) for item in found.worst],
        "PREDICTED": [_brief(item.predicted) for item in found.worst],
        "LOSS": ["" if item.loss is None else f"{item.loss:.4g}" for item in found.worst],
        "NOTE": [item.remark or "" for item in found.worst],
        "TEXT": [_brief(item.text) for item in found.worst],
    }
    output.show_table(zip(*([title, *cells] for title, cells in columns.items() if any(cells)), strict=True))


def _brief(text: str | None) -> str:
    return shortened(" ".join((text or "").split()), _CELL_CHARACTERS)
