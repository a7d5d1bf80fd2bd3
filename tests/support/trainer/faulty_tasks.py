"""Tasks that fail at a chosen place. `taskArgs` cannot go with a built-in task's name, so `FAULT` says where."""

import errno
import json
import os
import sys
import time

import torch
from torch import nn

from oarlock.store.folder import FolderStore
from oarlock_trainer.api import Score, Splits
from support.trainer.tasks import Noisy, Regression, Rows


class Faulty(Noisy):
    """FAULT is JSON: the `place`, the `step` that is under way or being evaluated, and the `ranks` that fail."""

    steps = 0

    def __init__(self, context):
        super().__init__(context)
        self._fault = json.loads(os.environ["FAULT"])
        self._fails_here = context.gang.rank in self._fault.get("ranks", context.gang.ranks)

    def _is_at(self, place, step):
        return self._fails_here and (place, step) == (self._fault["place"], self._fault["step"])

    def _fail_at(self, place, step):
        if self._is_at(place, step):
            time.sleep(self._fault.get("seconds", 0))
            match self._fault.get("error"):
                case "exit":
                    sys.exit(0)
                case "memory":
                    torch.empty(2**60, dtype=torch.uint8)
                case "connection":
                    raise ConnectionError(place)
                case "disk":
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            raise KeyError(place)

    def optimizer(self, model):
        task = self

        class Counting(torch.optim.SGD):
            def step(self):
                if task._is_at("optimizer", task.steps + 1):
                    next(model.parameters()).data.add_(1)
                task._fail_at("optimizer", task.steps + 1)
                super().step()
                task.steps += 1

        return Counting(model.parameters(), lr=0.02, momentum=0.9)

    def score(self, model, batch):
        score = super().score(model, batch)
        if not model.training:
            self._fail_at("evaluation", self.steps)
            return Score(score.loss, totals={"seen": torch.ones(1)})
        self._fail_at("score", self.steps + 1)
        if score.loss.requires_grad:
            score.loss.register_hook(lambda _: self._fail_at("backward", self.steps + 1))
        return score

    def summarise(self, totals):
        self._fail_at("summarise", self.steps)
        return {}

    def close(self):
        self._fail_at("close", self.steps)


class RunsOutOfRows(Rows):
    calls = 0

    def batch(self, indices):
        self.calls += 1
        return super().batch(indices) if self.calls < 12 else {}["row"]


class FailsInLoader(Noisy):
    def samples(self):
        return Splits(RunsOutOfRows(101, 1), self.VALIDATION)


class CountsInExtraState(nn.Linear):
    passes = 0

    def forward(self, inputs):
        self.passes += self.training
        return super().forward(inputs) if self.passes < 6 else {}["pass"]

    def get_extra_state(self):
        return self.passes

    def set_extra_state(self, state):
        self.passes = state


class FailsWithExtraState(Regression):
    @staticmethod
    def model():
        return CountsInExtraState(6, 1)


class FillsTheDisk(Noisy):
    """From step 8 on, the last rank finds no room for its state."""

    def __init__(self, context):
        super().__init__(context)
        upload = FolderStore.upload_from_memory

        def refuse(store, key, content, on_progress):
            def fill():
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

            is_full = key >= "checkpoints/step-000000008" and "state-rank" in key
            upload(store, key, content, fill if is_full else on_progress)

        if context.gang.rank == context.gang.size - 1:
            FolderStore.upload_from_memory = refuse


class Overfitting(Regression):
    """Validation wants half of what training does, so it is best on the way there."""

    def samples(self):
        validation = Rows(23, 2)
        validation.targets = validation.inputs[:, 2:3] / 2
        return Splits(self.TRAIN, validation)

    @staticmethod
    def model():
        return Noisy.model()


class OnFrozenBase(Overfitting):
    @staticmethod
    def model():
        return nn.Sequential(nn.Linear(6, 16).requires_grad_(False), nn.Linear(16, 1))


class FailsOnFrozenBase(Faulty):
    model = staticmethod(OnFrozenBase.model)


class OverfitsAndFails(Faulty):
    samples = Overfitting.samples
