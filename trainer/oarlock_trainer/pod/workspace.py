"""Gets a pod ready for the user's code: unpacks it, installs what it requires, and makes its environment."""

import os
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from oarlock._internal.atomic_files import write_chunks
from oarlock.code.archive import unpack
from oarlock.errors import OarlockError
from oarlock.store import open_store, patiently
from oarlock.wire.plan import Plan, PodVariable
from oarlock_trainer.errors import BadCodeError
from oarlock_trainer.pod.reports.secret_masking import Masker, job_secrets
from oarlock_trainer.pod.requirements.pinning import install_requirements, record_again
from oarlock_trainer.pod.requirements.pip import Pip
from oarlock_trainer.runtime import timeouts
from oarlock_trainer.runtime.input_records import KEPT_INDEXES
from oarlock_trainer.runtime.user_code import CODE_VARIABLE

_FRESH_CODE = "fresh-code"
INSTALLED = ("virtualenv", _FRESH_CODE, KEPT_INDEXES)
"""What a pod's next attempt needs of the scratch folder."""


@dataclass(frozen=True)
class Workspace:
    python: str
    folder: Path
    """Where the ranks start."""
    variables: dict[str, str]


def empty_workspace(plan: Plan, scratch: Path) -> Workspace:
    """As a job with no code has it."""
    (folder := scratch / "code").mkdir(parents=True, exist_ok=True)
    return _with_python(sys.executable, folder, _variables(plan, folder))


def prepare_workspace(plan: Plan, scratch: Path, masker: Masker, say: Callable[[str], None]) -> Workspace:
    folder, python = scratch / "code", sys.executable
    folder.mkdir(parents=True, exist_ok=True)
    variables = _variables(plan, folder)
    if plan.code:
        patiently(partial(_fetch, plan.code, scratch / "code.tar.gz"), seconds=timeouts.STORAGE_OUTAGE_SECONDS)
        try:
            unpack(scratch / "code.tar.gz", folder)
        except OarlockError as error:
            raise BadCodeError(str(error)) from None
    if (folder / "requirements.txt").is_file():
        say("Installing requirements.txt.")
        python = install_requirements(plan, Pip(folder, scratch, variables, masker, say))
    shutil.copytree(folder, scratch / _FRESH_CODE, symlinks=True)  # with whatever installing has built in it
    return _with_python(python, folder, variables)


def _variables(plan: Plan, folder: Path) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(PodVariable.SECRET_PREFIX)}
    return inherited | plan.spec.env | job_secrets() | {CODE_VARIABLE: str(folder)}


def _with_python(python: str, folder: Path, variables: dict[str, str]) -> Workspace:
    programs = dict.fromkeys(str(Path(each).parent) for each in (python, sys.executable))
    return Workspace(
        python, folder, variables | {"PATH": os.pathsep.join([*programs, variables.get("PATH", os.defpath)])}
    )


def renew_workspace(plan: Plan, workspace: Workspace, scratch: Path) -> None:
    """For a later attempt in the same pod. What the one before wrote in the folder may be half done."""
    shutil.copytree(scratch / _FRESH_CODE, workspace.folder, symlinks=True)
    if workspace.python != sys.executable:
        record_again(plan)


def with_attempts_variables(workspace: Workspace) -> Workspace:
    names = (PodVariable.SETUP_FILE, PodVariable.INDEX)
    return replace(workspace, variables=workspace.variables | {name: os.environ[name] for name in names})


def _fetch(uri: str, target: Path) -> None:
    parent, _, name = uri.rpartition("/")
    write_chunks(target, open_store(parent).stream(name))
