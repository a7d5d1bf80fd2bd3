"""The fields that may name files on the user's machine."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from oarlock.spec.job import JobSpec


class LocalPath(NamedTuple):
    field: str
    path: str
    replace: Callable[[str], None]


def _places(spec: JobSpec) -> list[tuple[str, object, str]]:
    return [("dataset", spec.dataset, "uri"), ("model", spec.model, "pretrained"), ("initFrom", spec.init_from, "uri")]


def local_paths(spec: JobSpec) -> list[LocalPath]:
    """But for `code`, which is always uploaded, so that an edit does not change a job that is running."""
    return [
        LocalPath(f"{name}.{key}", value, partial(setattr, section, key))
        for name, section, key in _places(spec)
        if isinstance(value := getattr(section, key, None), str) and not value.startswith("s3://")
    ]


def locations(spec: JobSpec) -> dict[str, str]:
    """Each path or URI that the job reads, by its field."""
    given = {f"{name}.{key}": getattr(section, key, None) for name, section, key in _places(spec)}
    if dataset := spec.dataset:
        keys = {"train": dataset.train, "validation": dataset.validation, "test": dataset.test}
        keys |= {"labelFile": dataset.label_file, "alphabet": dataset.alphabet}
        given |= {f"dataset.{field}": f"{dataset.uri}/{key}" for field, key in keys.items() if key}
    return {field: value for field, value in given.items() if isinstance(value, str)}
