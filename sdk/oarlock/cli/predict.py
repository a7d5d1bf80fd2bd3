import json
import subprocess
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from oarlock._internal.extras import require_extras
from oarlock.cli.shared import output
from oarlock.cli.shared.options import JsonFlag
from oarlock.errors import AlreadyExplainedError


def predict(
    model: Annotated[Path, typer.Argument(metavar="DIR", help="What `oarlock download` left.")],
    images: Annotated[list[Path], typer.Argument(metavar="IMAGE...", help="Files, or folders of them.")],
    as_json: JsonFlag = False,
) -> None:
    """Run a downloaded model on some images."""
    require_extras("Predicting", "trainer")
    paths = json.dumps([str(path.expanduser()) for path in (model, *images)]).encode()
    command = [sys.executable, "-P", "-m", "oarlock_trainer.predict"]
    done = subprocess.run(command, input=paths, stdout=subprocess.PIPE, check=False)
    if done.returncode:
        raise typer.Exit(done.returncode if done.returncode > 0 else 1)
    answers: list[dict[str, Any]] = json.loads(done.stdout)
    if as_json:
        output.show_json(answers)  # type: ignore[arg-type]
    else:
        output.show_table(row for answer in answers if "error" not in answer for row in _rows(answer))
    if failed := [answer for answer in answers if "error" in answer]:
        for answer in failed:
            output.remark(answer["error"])
        raise AlreadyExplainedError


def _rows(answer: dict[str, Any]) -> list[tuple[str, ...]]:
    if "tags" in answer:
        tags = [(answer["image"], tag["label"], f"{tag['confidence']:.1%}") for tag in answer["tags"]]
        return [*tags] or [(answer["image"], "-", "")]
    if "boxes" not in answer:
        return [(answer["image"], answer["label" if "label" in answer else "text"], f"{answer['confidence']:.1%}")]
    rows = [
        (answer["image"], box["label"], f"{box['confidence']:.1%}", " ".join(f"{edge:.0f}" for edge in box["box"]))
        for box in answer["boxes"]
    ]
    return [*rows] or [(answer["image"], "-", "", "")]
