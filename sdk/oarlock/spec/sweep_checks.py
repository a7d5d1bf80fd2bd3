"""Validates a sweep by validating every one of its trials, so that none is refused once GPU time has been spent."""

from collections.abc import Callable
from typing import Any

from oarlock._internal.formatting import nearest
from oarlock.errors import FieldProblem, SpecError
from oarlock.spec.fields.base import visible
from oarlock.spec.fields.dataset_places import STORE_FIELDS
from oarlock.spec.fields.sweep import Range, SweepSection, Values
from oarlock.spec.job import JobSpec
from oarlock.spec.paths import local_paths
from oarlock.spec.sweeps import FIELDS, is_field, placeholders, trial_document

Parse = Callable[[Any], JobSpec]

_SHARED = (
    *("name", "project", "code", "command", "suspend", "sweep", "labels", "secrets", "task", "preemptible"),
    *("initFrom", "evaluateOnly", "dataset.uri", "checkpoint.metric", "checkpoint.mode"),
    *(f"dataset.{field}" for field in STORE_FIELDS),
)
_SHARED_AS_A_WHOLE = ("dataset", "checkpoint")
_UNTYPED = ("env.", "taskArgs.", "model.args.")
OF_SCRIPTS = {"metric": "checkpoint.metric", "mode": "checkpoint.mode", "steps": "steps"}
_MOST_BYTES = 2**25


def with_script_goal(document: dict[str, Any]) -> dict[str, Any]:
    """A script's metric and length may be written where a task has them. They go to its sweep and `earlyStop`."""
    if not document.get("command") or not isinstance(document["sweep"], dict):
        return document
    document, sweep = dict(document), dict(document["sweep"])
    checkpoint: dict[str, Any] = {}
    if isinstance(document.get("checkpoint"), dict):
        document["checkpoint"] = checkpoint = dict(document["checkpoint"])
    for key, field in OF_SCRIPTS.items():
        given = (document if key == "steps" else checkpoint).pop(key, None)
        if given is not None and sweep.setdefault(key, given) != given:
            raise SpecError(FieldProblem(f"sweep.{key}", f"differs from `{field}`", "Keep one of the two."))
    if isinstance(early_stop := document.get("earlyStop"), dict) and not early_stop.get("metric"):
        document["earlyStop"] = {key: sweep[key] for key in ("metric", "mode") if key in sweep} | {
            key: value for key, value in early_stop.items() if value is not None
        }
    return document | {"sweep": sweep}


def check_sweep(document: dict[str, Any], sweep: SweepSection, parse: Parse) -> JobSpec:
    """Gives the first trial's spec, with `sweep`. `parse` validates a job file that has none."""
    if problems := [*_wrong_names(document, sweep), *_wrong_goal(document, sweep)]:
        raise SpecError(*problems)
    if len(repr(document)) * sweep.count > _MOST_BYTES:
        raise _refused("trials", "would make over 32 MiB of job files", "Put long values in a file, beside the code.")
    for name, values in sweep.parameters.items():
        if isinstance(values, Range) and values.type is None:
            values.type = "int" if _is_whole(document, sweep, name, values, parse) else "float"
    if sweep.count > sweep.combinations:
        rule = f"is more than the {sweep.combinations:,} combinations that there are"
        raise _refused("trials", rule, "Lower it, add values, or give a range `type: float`.")
    first, *others = sweep.draw()
    spec = _parse_trial(document, first, parse)
    for drawn in others:
        _parse_trial(document, drawn, parse)
    spec.sweep = sweep
    return spec.written_as(document)


def _refused(field: str, rule: str, suggestion: str) -> SpecError:
    return SpecError(FieldProblem(f"sweep.{visible(field)}", rule, suggestion))


def _wrong_names(document: dict[str, Any], sweep: SweepSection) -> list[FieldProblem]:
    problems, used = [], placeholders(document)
    for name in sweep.parameters:
        field, shown = f"sweep.parameters.{visible(name)}", visible(name)
        is_shared = name in _SHARED_AS_A_WHOLE or any(f"{name}.".startswith(f"{shared}.") for shared in _SHARED)
        if is_field(name, document) and is_shared:
            problems.append(FieldProblem(field, "must be the same in all trials", "Run a sweep for each value."))
        elif not is_field(name, document) and name not in used and document.get("command"):
            fix = f"Write $({shown}) where its value goes, as in [python, train.py, --{shown}, $({shown})]."
            problems.append(FieldProblem(field, "is used nowhere in `command` or `env`", fix))
        elif not is_field(name, document) and name not in used:
            match = _nearest_field(name)
            fix = f"Did you mean `{match}`?" if match else "Give a field's whole path, as in `optimizer.lr`."
            problems.append(FieldProblem(field, "is no field of a job", fix))
    if {"epochs", "steps"} <= sweep.parameters.keys() and not document.get("command"):
        problems.append(FieldProblem("sweep.parameters.steps", "cannot be given together with epochs", "Keep one."))
    return problems


def _nearest_field(name: str) -> str | None:
    """`lr` is the commonest slip, and is nearer to `lora` than to its whole path."""
    usual = {key: f"optimizer.{key}" for key in ("lr", "weightDecay", "momentum")}
    usual["learningRate"] = usual["lr"]
    match = nearest(name, [*usual, *FIELDS, *usual.values()])
    return match and usual.get(match, match)


def _wrong_goal(document: dict[str, Any], sweep: SweepSection) -> list[FieldProblem]:
    if document.get("evaluateOnly"):
        return [FieldProblem("sweep", "cannot apply to an evaluation, which trains nothing", "Remove one of the two.")]
    if not document.get("command"):
        given = (key for key in OF_SCRIPTS if getattr(sweep, key))
        return [FieldProblem(f"sweep.{key}", "is only for a script", f"Write `{OF_SCRIPTS[key]}`.") for key in given]
    problems = []
    if not sweep.metric:
        fix = "Name one that the script reports, as in `checkpoint: {metric: val/loss}`."
        problems.append(FieldProblem("checkpoint.metric", "is required for a script's sweep", fix))
    if sweep.shares and not sweep.steps:
        fix = "Give the step at which it last reports its metric. Or run every trial in full, with `sweep.rungs: []`."
        problems.append(FieldProblem("steps", "is required for a script's sweep", fix))
    return problems


def _is_whole(document: dict[str, Any], sweep: SweepSection, name: str, values: Range, parse: Parse) -> bool:
    """A field of the job knows. For the user's own code, whole ends mean whole numbers, unless they are as 0 and 1."""
    if not values.has_whole_ends:
        return False
    others = {key: item[0] if isinstance(item, list) else item.min for key, item in sweep.parameters.items()}

    def complaints(value: float) -> set[str]:
        try:
            parse(trial_document(document, others | {name: value}))
        except SpecError as error:
            return {problem.rule for problem in error.problems if f"{name}.".startswith(f"{problem.field}.")}
        return set()

    if any("number" in rule for rule in complaints(values.min + 0.5) - complaints(int(values.min))):
        return True
    return (not is_field(name, document) or name.startswith(_UNTYPED)) and values.max - values.min > 1


def _parse_trial(document: dict[str, Any], values: Values, parse: Parse) -> JobSpec:
    try:
        spec = parse(trial_document(document, values))
    except SpecError as error:
        raise SpecError(*(_blamed(problem, document, values, parse) for problem in error.problems)) from None
    for name in values.keys() & {"model", "model.name", "model.pretrained"}:
        if is_field(name, document) and any(local.field == "model.pretrained" for local in local_paths(spec)):
            raise _refused(f"parameters.{name}", "cannot choose among local files", "Upload them, and give s3:// URIs.")
    return spec


def _blamed(problem: FieldProblem, document: dict[str, Any], values: Values, parse: Parse) -> FieldProblem:
    """Points at the parameter where one is at fault, and names the trial where the file is sound without its values."""
    for name in values:
        is_related = f"{name}.".startswith(f"{problem.field}.") or problem.field.startswith(f"{name}.")
        if is_related and is_field(name, document):
            is_of_scripts = document.get("command") and "`command`" in problem.rule
            fix = f"Write $({name}) in `command`, where its value goes." if is_of_scripts else problem.suggestion
            return FieldProblem(f"sweep.parameters.{visible(max(name, problem.field, key=len))}", problem.rule, fix)
    try:
        parse(trial_document(document, {}))
    except SpecError as error:
        if problem in error.problems:
            return problem
    trial = visible(", ".join(f"{name}={value}" for name, value in values.items()))[:500]
    return FieldProblem(problem.field, f"{problem.rule}, in the trial with {trial}", problem.suggestion)
