"""Some defaults depend on an own task's class or the dataset, which only a rank sees. The first attempt reports them.

They then become part of the job's spec, so neither new code nor a later release changes them.
"""

from contextlib import suppress
from typing import Any

from oarlock.errors import SpecError
from oarlock.spec import parse_spec
from oarlock.spec.fields.kinds import LEFT_TO_OWN_TASKS, as_written
from oarlock_platform.db.tables import AttemptRow


def spec_in_use(attempt: AttemptRow) -> dict[str, Any]:
    """Its plan's spec, with the defaults that its task has chosen."""
    planned: dict[str, Any] = attempt.plan["spec"]
    chosen, spec = (attempt.facts or {}).get("taskDefaults", {}), dict(planned)
    for path in chosen.keys() & set(map(as_written, LEFT_TO_OWN_TASKS)):
        parent, _, name = path.rpartition(".")
        if parent:
            spec[parent] = {name: chosen[path]} | spec.get(parent, {})
        else:
            spec.setdefault(name, chosen[path])
    with suppress(SpecError):  # a pod runs its user's code, and can report anything
        return planned if spec == planned else parse_spec(spec).model_dump(mode="json")
    return planned


def store_task_defaults(attempt: AttemptRow) -> None:
    if attempt.job.spec == attempt.plan["spec"]:
        attempt.job.spec = spec_in_use(attempt)
