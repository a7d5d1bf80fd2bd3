"""Scores the model that a download would give on each validation sample exactly once. Training never notices."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch import nn

from oarlock_trainer.data.loading.feed import Feed
from oarlock_trainer.data.loading.rank_shares import validation_share
from oarlock_trainer.device import Device
from oarlock_trainer.model_state import random_state
from oarlock_trainer.model_state.stash import preserved
from oarlock_trainer.runtime.activity import activity
from oarlock_trainer.runtime.stop import Stop
from oarlock_trainer.sync.base import Agreement, SyncStrategy
from oarlock_trainer.task import Task
from oarlock_trainer.telemetry.metrics import Tally


def evaluation_precision(model: nn.Module, device: Device) -> AbstractContextManager[Any]:
    """Weights that are themselves short need autocast, to take inputs that are not."""
    is_short = any(parameter.dtype in (torch.bfloat16, torch.float16) for parameter in model.parameters())
    return device.autocast() if is_short else nullcontext()


class Evaluator:
    sync: SyncStrategy
    """Set once it has been chosen."""

    def __init__(self, task: Task, model: nn.Module, feed: Feed) -> None:
        self._task, self._model, self._feed = task, model, feed
        gang = self._gang = task.context.gang
        self._requests = validation_share(len(feed), rank=gang.rank, ranks=gang.size, at_once=task.context.at_once)

    @torch.no_grad()
    def evaluate(self, agreement: Agreement, stop: Stop) -> Tally | None:
        """In full precision, so that the downloaded model scores the same. None on all ranks if a stop cut it off."""
        if self._gang.any(stop.is_asked):
            return None
        device = self._task.context.device
        with preserved(self._model), random_state.forked(device):
            self.sync.agree(agreement)
            self._model.eval()
            with evaluation_precision(self._model, device):
                tally = self._score_all(stop)
        return None if self._gang.any(stop.is_asked) else tally

    def _score_all(self, stop: Stop) -> Tally:
        tally = Tally(self._task.context.device)
        for request, loaded in zip(self._requests, self._feed.stream(self._requests), strict=True):
            tally.add(self._task.score(self._model, loaded.batch), request, loaded)
            activity.note()
            if stop.is_asked:
                break
        return tally
