"""The job spec: its fields, how a job file is read, and how mistakes are explained."""

from oarlock.spec.explain import parse_spec
from oarlock.spec.files import load_spec
from oarlock.spec.job import JobSpec

__all__ = ["JobSpec", "load_spec", "parse_spec"]
