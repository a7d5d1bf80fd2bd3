"""The administrator's pod template, which is laid over each job's own."""

from typing import Any

CONTAINER = "trainer"
_OURS = {
    "spec": {
        "restartPolicy",
        "subdomain",
        "hostname",
        "serviceAccountName",
        "terminationGracePeriodSeconds",
        "nodeName",
    },
    "container": {"image", "command", "args", "terminationMessagePath"},
}
_KEYS_OF_LISTS = {"containers": "name", "volumes": "name", "env": "name", "volumeMounts": "mountPath"}


def check_template(template: dict[str, Any]) -> None:
    if unknown := template.keys() - {"metadata", "spec"}:
        raise ValueError(f"it holds `metadata` and `spec`, not `{min(unknown)}`")
    spec = template.get("spec", {})
    containers = spec.get("containers", [])
    if any(container.get("name") != CONTAINER for container in containers):
        raise ValueError(f"its container must be named {CONTAINER}. A sidecar goes in `initContainers`")
    taken = spec.keys() & _OURS["spec"] | {key for item in containers for key in item.keys() & _OURS["container"]}
    taken |= {key for key in template.get("metadata", {}).get("labels", {}) if key.startswith("oarlock.dev/")}
    if taken:
        raise ValueError(f"Oarlock sets `{min(taken)}` itself")


def overlaid(ours: Any, theirs: Any, field: str = "") -> Any:
    """Mappings are merged. Lists are joined, and those of named things are merged by name."""
    if field in ("limits", "requests") and isinstance(theirs, dict):  # the client takes quantities only as text
        theirs = {name: str(amount) for name, amount in theirs.items()}
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return ours | {key: overlaid(ours.get(key), value, key) for key, value in theirs.items()}
    if not (isinstance(ours, list) and isinstance(theirs, list)):
        return theirs
    if field == "nodeSelectorTerms":  # a node needs to meet only one of these, so each of theirs gets ours
        return [overlaid(own, term) for own in ours for term in theirs]
    if (key := _KEYS_OF_LISTS.get(field)) is None:
        return ours + theirs
    merged = {item[key]: item for item in ours}
    for item in theirs:  # a volume or a variable has one source, so it is replaced whole
        merged[item.get(key)] = overlaid(merged.get(item.get(key)), item) if field == "containers" else item
    return list(merged.values())
