"""Pod 0 records what the requirements resolved to. The other pods, and later attempts, install the same."""

import hashlib
import os
import sys
import time

from oarlock.wire.plan import Plan, PodVariable
from oarlock_trainer.errors import InstallError
from oarlock_trainer.pod.requirements.files import REQUIREMENTS_FILE, included_files
from oarlock_trainer.pod.requirements.pip import Pip, Resolution, image_versions, protected_versions
from oarlock_trainer.runtime import timeouts
from oarlock_trainer.runtime.input_records import read_record, write_record

_RECORD = "requirements.json"
_LOOK_SECONDS = 0.5


class _Record(Resolution):
    asked: str
    """A digest of the requirements files and of the image."""
    code: str | None


def install_requirements(plan: Plan, pip: Pip) -> str:
    """Gives the Python that has them. All pods install at once, and one starts again only if it differs from pod 0."""
    asked, earlier = _digest(plan, pip), _read(plan.earlier_storage)
    if earlier and earlier.asked == asked:
        resolved = _install_again(plan, pip, earlier)
    else:
        if earlier:
            pip.say("The requirements or the image have changed, so the versions are resolved again.")
        resolved = pip.install({})
    if os.environ.get(PodVariable.INDEX, "0") == "0":
        record = _Record(**dict(resolved), asked=asked, code=plan.spec.code)
        write_record(plan.storage, _RECORD, record.model_dump_json(exclude_defaults=True).encode())
    elif (leaders := _await_pod_0(plan)).packages != resolved.packages:
        pip.say("Pod 0 resolved other versions. Installing those.")
        _install_exactly(plan, pip, leaders)
    return pip.python


def record_again(plan: Plan) -> None:
    """For a pod that has them installed. A new pod waits for this attempt's record."""
    if os.environ.get(PodVariable.INDEX, "0") == "0" and (record := read_record(plan.earlier_storage, _RECORD)):
        write_record(plan.storage, _RECORD, record)


def _install_again(plan: Plan, pip: Pip, earlier: _Record) -> Resolution:
    pip.say("Using the versions that the job's earlier attempt resolved.")
    try:
        return _install_exactly(plan, pip, earlier)
    except InstallError:
        in_image = image_versions(earlier.from_image)
        if changed := [name for name in earlier.from_image if in_image.get(name) != earlier.packages[name].version]:
            pip.say(f"The image no longer has the same {', '.join(changed)}, so the versions are resolved again.")
        elif earlier.uses_code and earlier.code != plan.spec.code:
            pip.say("A package in the job's new code needs other versions, so they are resolved again.")
        else:
            raise
    return pip.install({})


def _install_exactly(plan: Plan, pip: Pip, pinned: Resolution) -> Resolution:
    advice = (
        f"The job keeps the versions that it first resolved. To resolve them again, change {REQUIREMENTS_FILE} and run"
        f" `oarlock resume {plan.job_id} --set code=.`"
    )
    try:
        resolved = pip.install(pinned.packages)
    except InstallError as error:
        raise InstallError(f"{str(error).rstrip('.')}. {advice}") from None
    for name, package in resolved.packages.items():
        if (pin := pinned.packages.get(name)) and pin.sha256 and package.sha256 != pin.sha256:
            raise InstallError(f"The URL of {name} gave {pin}, and now gives {package}. {advice}")
    return resolved


def _await_pod_0(plan: Plan) -> _Record:
    deadline = time.monotonic() + timeouts.RENDEZVOUS_SECONDS
    while not (record := _read([plan.storage])):
        if time.monotonic() > deadline:
            raise InstallError(
                f"Pod 0 did not finish installing {REQUIREMENTS_FILE}. See `oarlock logs {plan.job_id}`."
            )
        time.sleep(_LOOK_SECONDS)
    return record


def _read(prefixes: list[str]) -> _Record | None:
    content = read_record(prefixes, _RECORD)
    return _Record.model_validate_json(content) if content else None


def _digest(plan: Plan, pip: Pip) -> str:
    """The job may name no image, or a tag that moves. Python and the packages that cannot be replaced stand for it."""
    image = plan.spec.image, sys.version_info[:2], protected_versions()
    return hashlib.sha256(ascii((list(included_files(pip.folder, pip.variables).values()), image)).encode()).hexdigest()
