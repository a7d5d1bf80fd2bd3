"""Notices that a task gives other samples than before, wherever it reads them: another table, or another split.

A few samples are loaded twice. A tensor that differs between the two has noise of its own, and is not compared.
Sums are compared, with a tolerance, since another machine may round differently.
"""

import hashlib
import math
from collections.abc import Callable, Mapping

import numpy as np
import torch
from torch import Tensor

from oarlock.wire.base import Wire
from oarlock.wire.plan import Plan
from oarlock_trainer.data.loading.feed import Batch, Feed, Request
from oarlock_trainer.errors import BadDataError
from oarlock_trainer.nested_tensors import map_tensors
from oarlock_trainer.runtime.activity import activity
from oarlock_trainer.runtime.input_records import read_record, write_record

_RECORD = "spot-check.json"
_SAMPLES = 16
_TOLERANCE = 1e-3

Sums = tuple[float, float]
"""Of a tensor's numbers with weights from -1 to 1, and the size that such a sum usually has."""


class _Record(Wire):
    program: str
    """A digest of what else decides how a sample looks."""
    splits: dict[str, dict[int, list[Sums]]]
    """For each tensor of a sample, by its place, the sums of each of the samples."""


def check_samples(plan: Plan, feeds: Mapping[str, Feed], say: Callable[[str], None]) -> None:
    """For rank 0. New code may prepare the same data in a new way, so other samples are then no error."""
    spec = plan.spec
    program = hashlib.sha256(ascii((spec.code, spec.image, sorted(spec.env.items()))).encode()).hexdigest()
    now = _Record(program=program, splits={name: _steady_sums(feed) for name, feed in feeds.items()})
    if content := read_record(plan.earlier_storage, _RECORD) if plan.resume_from else None:
        before = _Record.model_validate_json(content)
        changed = " and ".join(_changed_splits(before, now))
        if before.program == program:
            if changed:
                raise BadDataError(
                    f"The job's data has changed: the task gives other {changed} samples than it did before. Put the"
                    f" data back and run `oarlock resume {plan.job_id}`, or submit a new job with"
                    f" `initFrom: {plan.job_id}` to keep the weights. If the task splits or draws its samples at"
                    " random, give that a fixed seed and resume with `--set code=.`"
                )
            now = before
        elif changed:
            say(f"With the job's new code, image or variables, the task gives other {changed} samples than before.")
    write_record(plan.storage, _RECORD, now.model_dump_json().encode())


def _changed_splits(before: _Record, now: _Record) -> list[str]:
    return [
        name
        for name, tensors in before.splits.items()
        if any(_mostly_differ(sums, now.splits[name].get(place, sums)) for place, sums in tensors.items())
    ]


def _steady_sums(feed: Feed) -> dict[int, list[Sums]]:
    indices = np.unique(np.linspace(0, len(feed) - 1, min(len(feed), _SAMPLES)).astype(np.int64))
    requests = [Request(index[None]) for index in indices] * 2
    try:
        loaded = [_sums_of(item.batch) for item in feed.stream(requests)] if requests else []
    except Exception:  # training will tell of it, if it is more than a refusal of so small a batch
        return {}
    tensors = enumerate(zip(*loaded, strict=False))
    return {
        place: list(sums[: len(indices)]) for place, sums in tensors if sums[: len(indices)] == sums[len(indices) :]
    }


def _sums_of(batch: Batch) -> list[Sums]:
    activity.note()
    tensors: list[Tensor] = []
    map_tensors(tensors.append, batch)
    found = []
    for tensor in tensors:
        values = tensor.detach().cpu().to_dense().flatten().real.double().nan_to_num(0, 0, 0)
        weights = torch.arange(1, len(values) + 1, dtype=torch.float64).square().cos()
        found.append((float(values @ weights), float(values.norm())))
    return found


def _mostly_differ(before: list[Sums], now: list[Sums]) -> bool:
    """A rare random augmentation can pass for none, so a few differences prove nothing."""
    differing = sum(
        not math.isclose(old, new, abs_tol=_TOLERANCE * size) for (old, size), (new, _) in zip(before, now, strict=True)
    )
    return differing > max(2, len(before) // 2)
