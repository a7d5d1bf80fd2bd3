"""Scores an averaged copy of the model on each validation sample exactly once. Training never notices."""

from copy import deepcopy

import numpy as np
import torch
from torch import nn

from oarlock_trainer.device import Device
from oarlock_trainer.gang import Gang
from oarlock_trainer.loading.loader import load
from oarlock_trainer.metrics import Tally
from oarlock_trainer.sync.base import Agreement
from oarlock_trainer.task import Samples, Task


class Evaluator:
    def __init__(self, task: Task, model: nn.Module, samples: Samples, gang: Gang, device: Device, size: int) -> None:
        self._task, self._model, self._samples, self._gang, self._device = task, model, samples, gang, device
        self._copy = deepcopy(model).eval().requires_grad_(False)
        own = np.array_split(np.arange(len(samples)), gang.size)[gang.rank]
        self._batches = [own[start : start + size] for start in range(0, len(own), size)]

    @torch.no_grad()
    def evaluate(self, agreement: Agreement) -> Tally:
        """In full precision, so that the downloaded model scores the same."""
        self._copy.load_state_dict(self._model.state_dict())
        differing = [] if agreement.parameters else [*self._copy.parameters()]
        self._gang.average(differing if agreement.buffers else [*differing, *self._copy.buffers()])
        tally = Tally(self._device)
        with self._device.forked_random():
            for indices, batch in zip(self._batches, load(self._samples, self._batches, self._device), strict=True):
                tally.add(self._task.score(self._copy, batch), len(indices))
        return tally
