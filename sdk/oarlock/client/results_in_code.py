"""Finds what `download` and `export` have written among a job's code.

They are uploaded all the same. The code may open any file in its folder, by a path that it only builds as it runs.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from oarlock.checkpoints.script_files import ancestors
from oarlock.client.download_folder import download_in
from oarlock.code.files import CodeFiles
from oarlock.wire.job import JOB_ID_PATTERN

_EXPORTED_JOB = re.compile(rb'\n\x03job\x12."%s"' % JOB_ID_PATTERN.encode(), re.DOTALL)
"""The entry `job` of an ONNX file's metadata, as protobuf writes it. The SDK does not depend on onnx."""


def results_in(folder: Path, files: CodeFiles) -> dict[str, int]:
    """Their bytes by name, but for those that the user has asked for. A folder is named if it holds nothing else."""
    results = {
        name
        for name in {*_downloaded(folder, files), *_exported(files)}
        if files.asked_for.isdisjoint((name, *ancestors(name)))
    }
    mixed = {above for name in files.by_name.keys() - results for above in ancestors(name)}
    sizes: dict[str, int] = {}
    for name in sorted(results):
        top = min((f"{above}/" for above in ancestors(name) if above not in mixed), key=len, default=name)
        sizes[top] = sizes.get(top, 0) + files.by_name[name].stat().st_size
    return sizes


def _downloaded(folder: Path, files: CodeFiles) -> Iterator[str]:
    leads = {"", *(f"{above}/" for name in files.by_name for above in ancestors(name))}
    places = {lead + place for lead in leads for place in download_in(folder / lead)[1]}
    return (name for name in files.by_name if not places.isdisjoint((name, *ancestors(name))))


def _exported(files: CodeFiles) -> Iterator[str]:
    models = (name for name in files.by_name if name.endswith(".onnx"))
    return (name for name in models if _EXPORTED_JOB.search(files.by_name[name].read_bytes()))
