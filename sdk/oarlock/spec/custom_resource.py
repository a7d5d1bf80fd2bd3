"""The `OarlockJob` resource: a job spec in a Kubernetes manifest."""

from typing import Any, NamedTuple

from oarlock.errors import FieldProblem, SpecError

GROUP, VERSION, KIND, PLURAL = "oarlock.dev", "v1alpha1", "OarlockJob", "oarlockjobs"
_LONGEST_NAME = 200


class Unwrapped(NamedTuple):
    spec: dict[str, Any]
    namespace: str | None


def unwrap(document: dict[str, Any]) -> Unwrapped:
    """A plain job file is returned as it is. A manifest's job is named after the object, unless its spec has a name."""
    if not {"apiVersion", "kind"} & document.keys():
        return Unwrapped(document, None)
    for field, wanted in (("apiVersion", f"{GROUP}/{VERSION}"), ("kind", KIND)):
        if document.get(field) != wanted:
            raise SpecError(FieldProblem(field, f"must be {wanted}", "Or write the job's fields with no manifest."))
    for field in document.keys() - {"apiVersion", "kind", "metadata", "spec", "status"}:
        raise SpecError(FieldProblem(str(field), "is not a field of a manifest", "The job's fields go under `spec`."))
    metadata, spec = document.get("metadata") or {}, document.get("spec")
    for field, section in (("metadata", metadata), ("spec", spec)):
        if not isinstance(section, dict):
            raise SpecError(FieldProblem(field, "must be a mapping of fields", "Indent them under it."))
    name, namespace = metadata.get("name") or metadata.get("generateName") or "", metadata.get("namespace")
    return Unwrapped(named_after(str(name), spec or {}), str(namespace) if namespace else None)


def named_after(object_name: str, spec: dict[str, Any]) -> dict[str, Any]:
    return {"name": object_name.rstrip("-")[:_LONGEST_NAME]} | spec
