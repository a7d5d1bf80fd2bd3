import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from oarlock import text
from oarlock.cli import output
from oarlock.cli.options import JsonFlag, ProjectOption
from oarlock.cli.session import connected
from oarlock.errors import AlreadyExplainedError, UsageError
from oarlock.extras import require_extras

if TYPE_CHECKING:
    from oarlock.wire.dataset import Inspection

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
    as_json: JsonFlag = False,
) -> None:
    """Read a dataset as a job would, and describe it."""
    from oarlock.spec.files import complete_spec, load_spec
    from oarlock.spec.model import MODELS_OF_TASKS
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
    if spec.command or spec.has_own_task or not spec.dataset:
        raise UsageError("This job reads its data in its own way. Give the dataset's URI, if it is in a known layout.")
    command = [sys.executable, "-P", "-m", "oarlock_trainer.datasets.inspection", spec.dataset.model_dump_json()]
    done = subprocess.run([*command, spec.task], stdout=subprocess.PIPE, check=False)
    if done.returncode:
        raise AlreadyExplainedError
    found = Inspection.model_validate_json(done.stdout)
    if as_json:
        output.show_json(found)
    else:
        _describe(found, {"ocr": "uses", "detection": "boxes"}.get(spec.task, "samples"))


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
    from oarlock.catalogue import fetch_dataset, find_dataset
    from oarlock.cli.following import transfer_progress
    from oarlock.push import push_to_store

    dataset, uri = find_dataset(name), destination or name
    with TemporaryDirectory(prefix="oarlock-fetch-") as staging:
        folder = Path(staging if "://" in uri else uri).expanduser().absolute()
        with transfer_progress("Downloading") as on_progress:
            fetch_dataset(dataset, folder, on_progress, mirror=mirror)
        with transfer_progress("Uploading") as on_progress:
            uri = push_to_store(folder, uri, on_progress) if "://" in uri else str(folder)
    output.remark(f"{dataset.credit}. All checksums match.")
    _show_uri(uri, as_json)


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
    from oarlock.cli.following import transfer_progress
    from oarlock.push import push_to_store

    if destination and project:
        raise UsageError("Give either an S3 URI or --project, which chooses the project's own storage.")
    with transfer_progress("Uploading") as on_progress:
        if destination:
            uri = push_to_store(source.expanduser(), destination, on_progress)
        else:
            with connected() as client:
                uri = client.push_dataset(source, project=project, on_progress=on_progress)
    _show_uri(uri, as_json)


def _describes_boxes(path: Path) -> bool:
    """Whether it is Ultralytics' data.yaml or COCO's JSON, and no job file."""
    try:
        with path.open(errors="replace", encoding="utf-8-sig") as file:
            head = file.read(2**20)
    except OSError:
        return False
    has_fields = re.search(r"""(?m)^["']?(names|nc|train)["']? *:|"(file_name|bbox|categories)"\s*:""", head)
    return bool(has_fields) and not re.search(r"(?m)^dataset *:", head)


def _show_uri(uri: str, as_json: bool) -> None:
    if as_json:
        output.show_json({"uri": uri})
    else:
        output.show(uri)


def _describe(found: "Inspection", counted: str) -> None:
    train, validation = found.splits["train"], found.splits["validation"]
    sides = ", ".join(f"{word} {side}" for word, side in found.shorter_side.items())
    rows = [("Dataset", found.uri), ("Format", found.format)]
    rows += [
        (name.title(), f"{text.plural(split.samples, 'sample')}, {text.size(split.bytes)}")
        for name, split in found.splits.items()
    ]
    counts = train.by_class.values()
    rows += [
        ("Classes", f"{len(counts):,}, with {min(counts):,} to {max(counts):,} training {counted} each"),
        ("Sizes", ", ".join(f"{size} ({count:,})" for size, count in found.image_sizes.items())),
        ("Shorter side", sides),
        ("Grey", text.plural(found.grey_images, "image")),
        ("Unreadable", text.plural(found.unreadable_count, "sample")),
        ("In both splits", text.plural(found.leak_count, "validation sample")),
        *(("Note", note) for note in found.notes),
    ]
    output.show_table(rows)
    names = list(train.by_class)
    if len(names) > _MOST_SHOWN:  # the ends are what shows an imbalance
        names.sort(key=lambda name: -train.by_class[name])
        names[_MOST_SHOWN // 2 : -_MOST_SHOWN // 2] = []
    _section(
        ("CLASS", "TRAIN", "VALIDATION"),
        [(name, train.by_class[name], validation.by_class[name]) for name in names],
        len(train.by_class),
    )
    _section(("UNREADABLE", "WHY"), [(item.name, item.why) for item in found.unreadable], found.unreadable_count)
    _section(
        ("IN VALIDATION", "SAME PIXELS IN TRAIN"),
        [(item.validation, item.train) for item in found.leaks],
        found.leak_count,
    )


def _section(headings: tuple[str, ...], rows: list[tuple[object, ...]], total: int) -> None:
    if rows:
        output.show()
        output.show_table([headings, *rows[:_MOST_SHOWN]])
    if total > _MOST_SHOWN:
        output.show(f"and {total - _MOST_SHOWN:,} more: see --json")
