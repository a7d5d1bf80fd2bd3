"""Which metrics are shown as percentages.

A script's accuracy of 0.9 may mean 90%, or 0.9% on its way to 80. Nothing tells which, so it is shown as it came.
"""

from collections.abc import Mapping
from typing import Any

from oarlock._internal import formatting
from oarlock.spec.fields.kinds import JobKind


def is_share(spec: Mapping[str, Any], name: str) -> bool:
    """Of a job or a sweep with that spec."""
    return JobKind.of(spec) != JobKind.SCRIPT and name.endswith(("accuracy", "/cer"))


def value_text(spec: Mapping[str, Any], name: str, value: float) -> str:
    return formatting.metric(name if is_share(spec, name) else "", value)
