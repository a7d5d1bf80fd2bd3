"""Images and labels from an index, as bytes on the device.

A thread keeps the workers busy: it tells them far ahead what to fetch, has them fill a ring of shared batches, and
starts each batch's copy to the device. Every batch is divided among all workers by place, as it is among ranks.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from oarlock._internal.parallel import ahead_in_thread
from oarlock_trainer.data.images.augmentation import View
from oarlock_trainer.data.images.fingerprints import fingerprint
from oarlock_trainer.data.index.index import Index
from oarlock_trainer.data.loading.feed import Feed, Indices, Loaded, Request, Unreadable
from oarlock_trainer.data.loading.sample_order import RUNS_IN_WINDOW
from oarlock_trainer.data.loading.tuning import Setting, Tuner, Work
from oarlock_trainer.data.loading.worker import Fill, Filled, Want
from oarlock_trainer.data.loading.worker_pool import WorkerConnection, Workers
from oarlock_trainer.device import Device

Targets = Callable[[Indices, int], dict[str, NDArray[Any]]]
"""From rows and the epoch: `labels`, how many each sample has, and `targets`, padded. Or rows of tags as `labels`."""

NO_LABEL = -100
"""Of an unreadable sample. It is what torch's losses ignore."""

_FILLING, _READY = 3, 2
RING_BATCHES = _FILLING + _READY + 2  # and the one in use, and one to spare


@dataclass
class _Collected:
    receive: Callable[[], dict[str, Tensor]]
    unreadable: tuple[Unreadable, ...]
    left_out: int
    work: Work


@dataclass
class _Errand:
    request: Request
    missing: Indices
    """The samples that the workers load: all but those already resident."""
    parts: list[tuple[WorkerConnection, int]]
    setting: Setting
    first: int = 0


@dataclass(eq=False)
class ImageFeed(Feed):
    index: Index
    rows: range
    view: View
    workers: Workers
    line_number: int
    tuner: Tuner
    device: Device
    takes_any_size = False
    run_length: int = 1
    is_resident: bool = False
    """The whole split stays on the device. It fills as the first epoch streams in."""
    targets: Targets | None = None
    """With none, a sample's label is its class."""
    _why_unreadable: dict[int, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._ring = self.workers.images(self.line_number)
        self._was_asked_for = np.zeros(len(self) if self.is_resident else 0, bool)
        self._resident = torch.empty(
            (len(self._was_asked_for), *self.view.shape), dtype=torch.uint8, device=self.device.torch
        )
        self.fingerprints = np.zeros(len(self), np.uint64)
        self._sample_bytes = self.index.summary.bytes // (self.index.summary.train + self.index.summary.validation)

    def __len__(self) -> int:
        return len(self.rows)

    def name(self, sample: int) -> str:
        return self.index.name(self.rows[sample])

    def preload(self, chunks: Iterable[tuple[int, NDArray[np.uint8]]]) -> None:
        """Resident images that the workers need not be asked for."""
        for first, pixels in chunks:
            self._resident[first : first + len(pixels)] = torch.from_numpy(pixels)
            self._was_asked_for[first : first + len(pixels)] = True
            if self.fingerprints is not None:
                self.fingerprints[first : first + len(pixels)] = [fingerprint(image) for image in pixels]

    def stream(self, requests: Iterable[Request]) -> Iterator[Loaded]:
        asked = last = time.perf_counter()
        for number, collected in enumerate(ahead_in_thread(self._produce(iter(requests)), _READY)):
            now = time.perf_counter()
            if number and self.line_number == 0:  # the first wait is the start, and evaluation never has enough
                self.tuner.note_batch(collected.work, seconds=now - last, waited_seconds=now - asked)
            last = now
            yield Loaded(self._finish(collected.receive()), collected.unreadable, collected.left_out)
            asked = time.perf_counter()

    def _produce(self, requests: Iterator[Request]) -> Iterator[_Collected]:
        if not (self.is_resident and self._was_asked_for.all()):
            self.workers.wait_until_ready(self.line_number)
        wanted: deque[_Errand] = deque()
        filling: deque[_Errand] = deque()
        turns, batch_images = count(), len(self._ring) // RING_BATCHES
        while True:
            self.workers.resize(self.tuner.setting.workers)
            wanted += map(self._want, islice(requests, max(0, self.tuner.batches_ahead - len(wanted))))
            while wanted and len(filling) < _FILLING:
                filling.append(errand := wanted.popleft())
                errand.first = next(turns) % RING_BATCHES * batch_images
                for line, start in errand.parts:
                    line.send(Fill(errand.first + start))
            if not filling:
                return
            yield self._collect(filling.popleft())

    def _want(self, request: Request) -> _Errand:
        missing = request.indices
        if self.is_resident:
            missing = missing[~self._was_asked_for[missing]]
            self._was_asked_for[missing] = True
        lines, ready = self.workers.engage(self.line_number, len(missing))
        errand, start = _Errand(request, missing, [], Setting(ready, self.tuner.setting.threads)), 0
        is_new = (known := self.fingerprints) is not None and not known[missing].all()
        for line, part in zip(lines, np.array_split(missing, len(lines)) if lines else [], strict=True):
            idle_limit = (
                2 * self.tuner.lanes * len(part) // len(missing) * RUNS_IN_WINDOW * self.run_length * self._sample_bytes
            )
            line.send(Want(part + self.rows.start, request.epoch, errand.setting.threads, idle_limit, is_new))
            errand.parts.append((line, start))
            start += len(part)
        return errand

    def _collect(self, errand: _Errand) -> _Collected:
        if not self.is_resident:
            self._why_unreadable.clear()
        before = self.effort
        for line, start in errand.parts:
            filled: Filled = line.receive()
            line.errands -= 1
            self.effort = self.effort.plus(filled.fetch_wait_seconds, filled.seconds - filled.fetch_wait_seconds)
            if (known := self.fingerprints) is not None and any(filled.fingerprints):
                known[errand.missing[start : start + len(filled.fingerprints)]] = filled.fingerprints
            self._why_unreadable |= {int(errand.missing[start + position]): why for position, why in filled.unreadable}
        indices, rows = errand.request.indices, errand.request.indices + self.rows.start
        arrays: dict[str, NDArray[Any]] = {"labels": self.index.labels[rows].astype(np.int64)}
        arrays |= self.targets(rows, errand.request.epoch) if self.targets else {}
        if len(errand.missing):
            arrays["pixels"] = self._ring[errand.first : errand.first + len(errand.missing)]
        if self.is_resident:
            arrays |= {"missing": errand.missing, "indices": np.ascontiguousarray(indices)}
        if self.view.crop != "resized" and (self.view.shift or self.view.flip):
            arrays["down"], arrays["across"] = _moves(self.view, rows, errand.request.epoch)
        bad = [at for at, sample in enumerate(indices.tolist()) if sample in self._why_unreadable]
        arrays["labels"][bad] = NO_LABEL
        unreadable = tuple(
            Unreadable(int(indices[at]), self.index.name(rows[at]), self._why_unreadable[indices[at]]) for at in bad
        )
        kept = np.flatnonzero(arrays["labels"].reshape(len(rows), -1)[:, 0] != NO_LABEL)
        if len(kept) < len(rows):  # a blank image would count in batch norm's statistics
            arrays["kept"] = kept if len(kept) else np.zeros(1, np.int64)
        receive = self.device.send({name: torch.from_numpy(values) for name, values in arrays.items()})
        work = Work(errand.setting, *(now - then for now, then in zip(self.effort, before, strict=True)))
        return _Collected(receive, unreadable, len(rows) - len(kept), work)

    def _finish(self, parts: dict[str, Tensor]) -> tuple[Tensor, ...]:
        """On the device, with no wait for it."""
        if not self.is_resident:
            pixels = parts["pixels"]
        else:
            if "pixels" in parts:
                self._resident.index_copy_(0, parts["missing"], parts["pixels"])
            pixels = self._resident.index_select(0, parts["indices"])
        if "down" in parts:
            samples = torch.arange(len(pixels), device=pixels.device)
            pixels = pixels[samples[:, None, None], parts["down"][:, :, None], parts["across"][:, None, :]]
        batch = pixels, *(parts[name] for name in ("labels", "targets") if name in parts)
        return tuple(item.index_select(0, parts["kept"]) for item in batch) if "kept" in parts else batch


def _moves(view: View, rows: Indices, epoch: int) -> tuple[Indices, Indices]:
    """For each sample, the rows and columns to take, which shift it with mirrored edges and may flip it."""
    draws = view.draws(rows, epoch)

    def shifted(side: int, draw: int) -> Indices:
        places = np.abs(np.arange(side) + (draws[:, draw, None] * (2 * view.shift + 1)).astype(np.int64) - view.shift)
        return np.asarray(np.minimum(places, 2 * (side - 1) - places))

    across = shifted(view.width, 3)
    return shifted(view.height, 2), np.where(view.flip & (draws[:, 4:] < 0.5), across[:, ::-1], across)
