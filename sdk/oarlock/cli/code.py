"""What the CLI says and remembers about the folder that a job's code comes from."""

from pathlib import Path
from typing import TYPE_CHECKING

from oarlock.cli import output

if TYPE_CHECKING:
    from oarlock.spec import JobSpec
    from oarlock.wire.job import Job

_MOST_NAMED = 10


def check(code: str | None, spec: "JobSpec") -> None:
    """Before any platform is started."""
    from oarlock.code_files import CodeFiles

    if (folder := _folder(code)) and (keys := CodeFiles(folder, without=_not_code(spec)).keys):
        more = f" and {len(keys) - _MOST_NAMED:,} more" if len(keys) > _MOST_NAMED else ""
        output.remark(
            f"Not uploaded, since they may hold keys: {', '.join(keys[:_MOST_NAMED])}{more}."
            " To upload one, add a line such as `!NAME` to .oarlockignore."
        )


def note_folder(job: "Job", code: str | None) -> None:
    from oarlock.local.memory import CodeFolder, remember

    if folder := _folder(code):
        remember(job.id, CodeFolder(path=str(folder)))


def fixed_since_it_failed(job: "Job") -> str | None:
    """The folder that the job's code was sent from, if the job failed on that code and the folder has changed."""
    from hashlib import sha256

    from oarlock.code import pack
    from oarlock.local.memory import CodeFolder, recall
    from oarlock.spec import parse_spec

    if job.reason != "BadCode" or not (note := recall(CodeFolder, job.id)) or not Path(note.path).is_dir():
        return None
    archive = pack(Path(note.path), without=_not_code(parse_spec(job.spec)))
    return None if job.spec.get("code") == f"sha256:{sha256(archive).hexdigest()}" else note.path


def _folder(code: str | None) -> Path | None:
    from oarlock.spec.code import UPLOADED

    return Path(code) if code and not UPLOADED.fullmatch(code) else None


def _not_code(spec: "JobSpec") -> list[Path]:
    from oarlock.settings import home
    from oarlock.spec.paths import local_paths

    return [*(Path(local.path) for local in local_paths(spec)), home()]
