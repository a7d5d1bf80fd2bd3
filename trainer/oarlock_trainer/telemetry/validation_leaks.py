"""Finds validation samples that are also trained on, from fingerprints that loading takes in passing.

After an evaluation, rank 0 passes the validation fingerprints around, and each rank looks for them among the training
samples that it has seen. That goes on, ever more rarely, until a whole epoch has been seen. No sample is read for it.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from oarlock.wire.dataset import Leak
from oarlock.wire.report import Leakage
from oarlock_trainer.data.loading.feed import Feed
from oarlock_trainer.runtime.background import Background
from oarlock_trainer.runtime.channel import Channel, Message
from oarlock_trainer.task import Context

_MOST_CHECKED, _CHUNK = 20_000, 2**20


class LeakSearch:
    def __init__(
        self, context: Context, validation: Feed, channel: Channel, *, first_step: int, per_epoch: int, total_steps: int
    ) -> None:
        self._train, self._validation, self._gang, self._channel = context.train, validation, context.gang, channel
        self._first_step = self._searched_at = first_step
        self._all_seen_at = min((-(-first_step // per_epoch) + 1) * per_epoch, total_steps)
        if not len(validation):
            context.train.fingerprints = None

    def after_evaluation(self, step: int, background: Background) -> None:
        """All ranks call this at the same steps."""
        train, validation = self._train.fingerprints, self._validation.fingerprints
        if train is None or validation is None:
            return
        is_over = step >= self._all_seen_at
        if is_over or step - self._searched_at > self._searched_at - self._first_step:
            self._searched_at = step
            background.submit(partial(self._search, step, train, validation))
        if is_over:
            self._train.fingerprints = self._validation.fingerprints = None

    def _search(self, step: int, train: NDArray[np.uint64], validation: NDArray[np.uint64]) -> None:
        stride = -(-len(validation) // _MOST_CHECKED)
        own = np.flatnonzero(validation[::stride]) * stride
        of_ranks = self._gang.share(f"fingerprints/{step}", [own.tolist(), validation[own].tolist()])
        samples = np.array([sample for theirs, _ in of_ranks for sample in theirs], np.int64)
        prints = np.array([value for _, theirs in of_ranks for value in theirs], np.uint64)
        found = np.flatnonzero(_are_among(prints, train))
        pairs = [[int(samples[at]), int(np.argmax(train == prints[at]))] for at in found[:1]]
        answers = self._gang.gather(f"leaks/{step}", [samples[found].tolist(), pairs])
        if leaked := {sample for theirs, _ in answers for sample in theirs}:
            sample, twin = min(pair for _, theirs in answers for pair in theirs)
            example = Leak(validation=self._validation.name(sample), train=self._train.name(twin))
            self._channel.send(Message(leakage=Leakage(leaked=len(leaked), checked=len(samples), example=example)))


def _are_among(prints: NDArray[np.uint64], train: NDArray[np.uint64]) -> NDArray[np.bool_]:
    """In chunks, since `isin` sorts a copy."""
    found = np.zeros(len(prints), bool)
    for start in range(0, len(train), _CHUNK):
        chunk = train[start : start + _CHUNK]
        found |= np.isin(prints, chunk[chunk != 0])
    return found
