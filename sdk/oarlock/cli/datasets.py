import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from oarlock._internal import formatting
from oarlock._internal.extras import require_extras
from oarlock.cli.shared import output
from oarlock.cli.shared.options import JsonFlag, ProjectOption
from oarlock.cli.shared.session import connected
from oarlock.errors import AlreadyExplainedError, UsageError

if TYPE_CHECKING:
    from oarlock.wire.dataset import Inspection, SplitSummary

app = typer.Typer(help="Inspect, fetch and upload datasets.", no_args_is_help=True, rich_markup_mode=None)

_MOST_SHOWN = 20


@app.command()
def inspect(
    uri: Annotated[str, typer.Argument(metavar="URI", help="What a job file's `dataset` would be, or a job file.")],
    overrides: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="FIELD=VALUE", help="A field of `dataset`, as in --set labelFile=train.txt."),
    ] = None,
    task: Annotated[str | None, typer.Option(metavar="classification|ocr|detection")] = None,
    sheet: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Draw samples of each split and class, with their labels.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Read a dataset as a job would, and describe it."""
    from oarlock.spec.fields.model import MODELS_OF_TASKS
    from oarlock.spec.files import complete_spec, load_spec
    from oarlock.wire.dataset import Inspection

    require_extras("Inspecting a dataset", "trainer")
    changes = [f"dataset.{override.removeprefix('dataset.')}" for override in overrides or ()]
    is_document = uri.lower().endswith((".yaml", ".yml", ".json"))
    is_job_file = is_document and "://" not in uri and not _describes_boxes(Path(uri).expanduser())
    task = task or ("detection" if is_document and not is_job_file else None)
    changes += [f"task={task}"] if task else []
    if is_job_file:
        spec = load_spec(uri, overrides=changes)
    else:
        spec = complete_spec(
            {"model": None if task in MODELS_OF_TASKS else "convnet", "dataset": uri}, overrides=changes
        )
    if spec.kind == "script" or spec.has_own_task or not spec.dataset:
        raise UsageError("This job reads its data in its own way. Give the dataset's URI, if it is in a known layout.")
    command = [sys.executable, "-P", "-m", "oarlock_trainer.data.inspection.scan", spec.dataset.model_dump_json()]
    done = subprocess.run(
        [*command, spec.task, _sheet_path(sheet) if sheet else ""], stdout=subprocess.PIPE, check=False
    )
    if done.returncode:
        raise AlreadyExplainedError
    found = Inspection.model_validate_json(done.stdout)
    if as_json:
        output.show_json(found)
    else:
        _describe(found)
    if sheet:
        output.remark(f"The contact sheet is {sheet}.")


@app.command()
def fetch(
    name: Annotated[str, typer.Argument(metavar="mnist|fashion-mnist|cifar10")],
    destination: Annotated[
        str | None, typer.Argument(metavar="[DIR|S3_URI]", help="Left out: a folder with the dataset's name.")
    ] = None,
    mirror: Annotated[str | None, typer.Option(metavar="URL", help="Where the same files are.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Download a public dataset, check it, and print its URI."""
    from oarlock.cli.shared.progress import transfer_progress
    from oarlock.client.dataset_push import push_to_store
    from oarlock.client.public_datasets import fetch_dataset, find_dataset

    dataset, uri = find_dataset(name), destination or name
    with TemporaryDirectory(prefix="oarlock-fetch-") as staging:
        folder = Path(staging if "://" in uri else uri).expanduser().absolute()
        with transfer_progress("Downloading") as on_progress:
            fetch_dataset(dataset, folder, on_progress, mirror=mirror)
        with transfer_progress("Uploading") as on_progress:
            uri = push_to_store(folder, uri, on_progress) if "://" in uri else str(folder)
    output.remark(f"{dataset.credit}. All checksums match.")
    output.show_result({"uri": uri}, uri, as_json=as_json)


@app.command()
def push(
    source: Annotated[Path, typer.Argument(metavar="PATH", help="A folder or a file.")],
    destination: Annotated[
        str | None,
        typer.Argument(metavar="[S3_URI]", help="Uses your own S3 credentials. Left out: the platform's storage."),
    ] = None,
    project: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Upload a dataset, and print its URI. It resumes if run again."""
    from oarlock.cli.shared.progress import transfer_progress
    from oarlock.client.dataset_push import push_to_store

    if destination and project:
        raise UsageError("Give either an S3 URI or --project, which chooses the project's own storage.")
    with transfer_progress("Uploading") as on_progress:
        if destination:
            uri = push_to_store(source.expanduser(), destination, on_progress)
        else:
            with connected() as client:
                uri = client.push_dataset(source, project=project, on_progress=on_progress)
    output.show_result({"uri": uri}, uri, as_json=as_json)


def _describes_boxes(path: Path) -> bool:
    """Whether it is Ultralytics' data.yaml or COCO's JSON, and no job file."""
    try:
        with path.open(errors="replace", encoding="utf-8-sig") as file:
            head = file.read(2**20)
    except OSError:
        return False
    has_fields = re.search(r"""(?m)^["']?(names|nc|train)["']? *:|"(file_name|bbox|categories)"\s*:""", head)
    return bool(has_fields) and not re.search(r"(?m)^dataset *:", head)


def _sheet_path(given: Path) -> str:
    """Checked before the dataset is read, which may take long."""
    path = given.expanduser().absolute()
    if path.suffix.lower() != ".png" or path.is_dir() or not path.parent.is_dir():
        raise UsageError(f"--sheet takes a .png file in a folder that exists, such as sheet.png, not {given}.")
    return str(path)


def _describe(found: "Inspection") -> None:
    splits = {name: split for name, split in found.splits.items() if split.samples or name != "test"}
    by_class = splits["train"].by_class
    counts, sides = by_class.values(), ", ".join(f"{word} {side}" for word, side in found.shorter_side.items())
    classes, counted = ("Tags", "samples") if found.counted == "tags" else ("Classes", found.counted)
    leaks = [formatting.plural(found.leak_count, "validation sample")]
    leaks += [formatting.plural(found.test_leak_count, "test sample")] * ("test" in splits)
    output.show_table(
        [
            ("Dataset", found.uri),
            ("Format", found.format),
            ("Labels from", found.labels_from),
            ("Splits from", found.splits_from or "nothing, so all samples are trained on"),
            *((name.title(), _contents(split, found.counted)) for name, split in splits.items()),
            (classes, f"{len(counts):,}, with {min(counts):,} to {max(counts):,} training {counted} each"),
            ("Sizes", ", ".join(f"{size} ({count:,})" for size, count in found.image_sizes.items())),
            ("Shorter side", sides),
            ("Grey", formatting.plural(found.grey_images, "image")),
            ("Unreadable", formatting.plural(found.unreadable_count, "sample")),
            ("In two splits", ", ".join(leaks)),
            *(("Note", note) for note in found.notes),
        ]
    )
    names = list(by_class)
    if len(names) > _MOST_SHOWN:  # the ends are what shows an imbalance
        names.sort(key=lambda name: -by_class[name])
        names[_MOST_SHOWN // 2 : -_MOST_SHOWN // 2] = []
    _section(
        ("TAG" if found.counted == "tags" else "CLASS", *map(str.upper, splits)),
        [(name, *(split.by_class[name] for split in splits.values())) for name in names],
        len(by_class),
    )
    _section(("UNREADABLE", "WHY"), [(item.name, item.why) for item in found.unreadable], found.unreadable_count)
    _section(
        ("IN VALIDATION", "SAME PIXELS IN TRAIN"),
        [(item.validation, item.train) for item in found.leaks],
        found.leak_count,
    )
    _section(
        ("IN TEST", "SAME PIXELS IN TRAIN OR VALIDATION"),
        [(item.test, item.other) for item in found.test_leaks],
        found.test_leak_count,
    )


def _contents(split: "SplitSummary", counted: str) -> str:
    parts = [formatting.plural(split.samples, "sample"), formatting.size(split.bytes)]
    if counted != "samples":
        parts.append(
            formatting.plural(sum(split.by_class.values()), "box" if counted == "boxes" else counted[:-1], counted)
        )
        parts += [f"{formatting.plural(split.without_labels, 'sample')} with none"] * bool(split.without_labels)
    return ", ".join(parts)


def _section(headings: tuple[str, ...], rows: list[tuple[object, ...]], total: int) -> None:
    if rows:
        output.show()
        output.show_table([headings, *rows[:_MOST_SHOWN]])
    if total > _MOST_SHOWN:
        output.show(f"and {total - _MOST_SHOWN:,} more: see --json")
