"""Gets a pod ready for the user's code: unpacks it, installs what it requires, and makes its environment."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from oarlock._internal.atomic_files import write_chunks
from oarlock.code.archive import unpack
from oarlock.errors import OarlockError
from oarlock.store import open_store, patiently
from oarlock.wire.plan import Plan, PodVariable
from oarlock_trainer.errors import BadCodeError
from oarlock_trainer.pod.reports.secret_masking import Masker, job_secrets
from oarlock_trainer.pod.requirements.pinning import install_requirements
from oarlock_trainer.pod.requirements.pip import Pip
from oarlock_trainer.runtime import timeouts
from oarlock_trainer.runtime.user_code import CODE_VARIABLE


@dataclass(frozen=True)
class Workspace:
    python: str
    folder: Path
    """Where the ranks start."""
    variables: dict[str, str]


def prepare_workspace(plan: Plan, scratch: Path, masker: Masker, say: Callable[[str], None]) -> Workspace:
    folder, python = scratch / "code", sys.executable
    folder.mkdir(parents=True, exist_ok=True)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(PodVariable.SECRET_PREFIX)}
    variables = inherited | plan.spec.env | job_secrets() | {CODE_VARIABLE: str(folder)}
    if plan.code:
        patiently(partial(_fetch, plan.code, scratch / "code.tar.gz"), seconds=timeouts.STORAGE_OUTAGE_SECONDS)
        try:
            unpack(scratch / "code.tar.gz", folder)
        except OarlockError as error:
            raise BadCodeError(str(error)) from None
    if (folder / "requirements.txt").is_file():
        say("Installing requirements.txt.")
        python = install_requirements(plan, Pip(folder, scratch, variables, masker, say))
    programs = dict.fromkeys(str(Path(each).parent) for each in (python, sys.executable))
    return Workspace(
        python, folder, variables | {"PATH": os.pathsep.join([*programs, variables.get("PATH", os.defpath)])}
    )


def _fetch(uri: str, target: Path) -> None:
    parent, _, name = uri.rpartition("/")
    write_chunks(target, open_store(parent).stream(name))
