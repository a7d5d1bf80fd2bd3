"""Finds the newest checkpoint that every rank can read whole, and reads it."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor

from oarlock._internal.parallel import in_threads
from oarlock.checkpoints.stored import StoredCheckpoint
from oarlock.store import open_store
from oarlock.wire.manifest import CheckpointFile, Manifest
from oarlock.wire.plan import ResumePoint
from oarlock.wire.report import Start
from oarlock_trainer.checkpoint.manifests import DAMAGE, NotWholeError, choose_start, read_manifest, reading_init_from
from oarlock_trainer.checkpoint.safetensors_layout import tensors_in
from oarlock_trainer.checkpoint.state import ATTRIBUTES, OWN, RANDOM, SCALER, SYNC, TALLY, Saved
from oarlock_trainer.runtime.activity import activity
from oarlock_trainer.sync.base import Tensors
from oarlock_trainer.task import Context

_PIECE_BYTES = 8 * 2**20
_THREADS = 4


class Found(NamedTuple):
    start: Start
    manifest: Manifest
    saved: Saved


def find_checkpoint(context: Context) -> Found | None:
    """None if the job has none. All ranks get the same answer."""
    found: tuple[Manifest, Saved] | None = None

    def read(point: ResumePoint) -> list[str | None]:
        nonlocal found
        found = damage = None
        try:
            found = _read(context, point)
        except DAMAGE as error:
            damage = str(error)
        return context.gang.share(f"restore/{point.step}", damage)

    start = choose_start(context.plan.resume_from, read, context.say, name="The checkpoint of step")
    return Found(start, *found) if found else None


def is_exact(manifest: Manifest, context: Context) -> bool:
    """Whether each rank can take up its own state. If not, all take the mean."""
    return (manifest.ranks, manifest.sync) == (context.gang.size, context.sync)


def read_weights(uri: str, step: int) -> Tensors:
    """Of another job's checkpoint. Weights that were saved between syncs become their mean."""
    with reading_init_from():
        manifest, read = read_manifest(open_store(uri), step), partial(_read_file, uri)
        files = [file for file in manifest.files if file.holds == "model"]
        shared = _join(read(file) for file in files if file.rank is None)
        own = _combine((read(file) for file in files if file.rank is not None), is_leader=True)
    return shared | own


def _read(context: Context, point: ResumePoint) -> tuple[Manifest, Saved]:
    read, rank = partial(_read_file, point.uri), context.gang.rank
    manifest = read_manifest(open_store(point.uri), point.step)
    found: dict[str, Tensors] = {}
    differing: set[str] = set()
    for holds in ("model", "state"):
        files = [file for file in manifest.files if file.holds == holds]
        shared = _join(read(file) for file in files if file.rank is None)
        if is_exact(manifest, context):
            own = _join(read(file) for file in files if file.rank == rank)
            differing |= own.keys() if manifest.ranks > 1 else set()
        else:
            own = _combine((read(file) for file in files if file.rank is not None), is_leader=not rank)
        found[holds] = shared | own
    return manifest, Saved(found["model"], found["state"], frozenset(differing))


def _read_file(checkpoint_uri: str, file: CheckpointFile) -> Tensors:
    if file.stored:
        store, key = (checkpoint := StoredCheckpoint(checkpoint_uri)).store, checkpoint.key_of(file)
    else:
        store, key = open_store(checkpoint_uri), file.name

    def read(start: int) -> bytes:
        return activity.wait_for_storage(partial(store.read_range, key, start, _PIECE_BYTES)).data

    content, digest, size = torch.empty(file.size, dtype=torch.uint8), hashlib.sha256(), 0
    for piece in in_threads(read, range(0, file.size, _PIECE_BYTES), _THREADS):
        if size + len(piece) <= file.size:
            content.numpy().data[size : size + len(piece)] = piece
        digest.update(piece)
        size += len(piece)
    if digest.hexdigest() != file.sha256:
        how = f"has {size:,} of its {file.size:,} bytes" if size < file.size else "does not match its checksum"
        raise NotWholeError(f"{store.uri(key)} {how}")
    return tensors_in(content)


def _join(files: Iterable[Tensors]) -> Tensors:
    return {key: tensor for tensors in files for key, tensor in tensors.items()}


def _combine(of_ranks: Iterable[Tensors], *, is_leader: bool) -> Tensors:
    """Weights and optimizer state become their mean, as at a sync. Rank 0 takes over all ranks' sums of metrics.

    All ranks get the attributes that rank 0 had.
    """
    totals: dict[str, Tensor] = {}
    dtypes: dict[str, torch.dtype] = {}
    counts: dict[str, int] = defaultdict(int)
    for number, tensors in enumerate(of_ranks):
        for key, tensor in tensors.items():
            if key.startswith(ATTRIBUTES):
                totals |= {} if number else {key: tensor.clone()}
                continue
            if key.startswith((OWN, RANDOM, SYNC)) or (key.startswith(TALLY) and not is_leader):
                continue
            if not (tensor.is_floating_point() or tensor.is_complex()) or key.startswith(SCALER):
                totals.setdefault(key, tensor.clone())
                continue
            wide = torch.promote_types(tensor.dtype, torch.float64)
            totals[key] = totals[key].add_(tensor) if key in totals else tensor.to(wide, copy=True)
            dtypes[key], counts[key] = tensor.dtype, 1 if key.startswith(TALLY) else counts[key] + 1
    for key, dtype in dtypes.items():
        totals[key] = totals[key].div_(counts[key]).to(dtype)
    return totals
