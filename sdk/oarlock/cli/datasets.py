from pathlib import Path
from typing import Annotated

import typer

from oarlock.cli import output
from oarlock.cli.options import JsonFlag
from oarlock.cli.session import connected

app = typer.Typer(help="Work with datasets.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def push(
    source: Annotated[Path, typer.Argument(metavar="PATH", help="A folder or a file.")],
    destination: Annotated[
        str | None,
        typer.Argument(metavar="[S3_URI]", help="Uses your own S3 credentials. Left out: the platform's storage."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Upload a dataset, and print its URI."""
    from oarlock.cli.following import transfer_progress
    from oarlock.push import push_to_store

    with transfer_progress("Uploading") as on_progress:
        if destination:
            uri = push_to_store(source.expanduser(), destination, on_progress)
        else:
            with connected() as client:
                uri = client.push_dataset(source, on_progress=on_progress)
    if as_json:
        output.show_json({"uri": uri})
    else:
        output.show(uri)
