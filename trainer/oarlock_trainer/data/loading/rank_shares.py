"""A rank's part of a step, and of the validation split."""

from typing import NamedTuple

import numpy as np

from oarlock_trainer.data.loading.feed import Request
from oarlock_trainer.data.loading.sample_order import Order


class Share(NamedTuple):
    requests: list[Request]
    samples_of_all_ranks: int
    ranks: int

    def samples_of(self, ranks: range) -> int:
        each, left = divmod(self.samples_of_all_ranks, self.ranks)
        return each * len(ranks) + max(0, min(left, ranks.stop) - ranks.start)


def share_of(order: Order, step: int, *, rank: int, ranks: int, at_once: int) -> Share:
    batch, epoch = order.batch(step), order.epoch(step)
    own = np.array_split(batch, ranks)[rank]
    if not len(own):
        return Share([Request(batch[:1], epoch, is_filler=True)], len(batch), ranks)
    pieces = np.array_split(own, -(-len(own) // at_once))
    return Share([Request(indices, epoch) for indices in pieces], len(batch), ranks)


def validation_share(samples: int, *, rank: int, ranks: int, at_once: int) -> list[Request]:
    """With no padding. As in training, each place in the batch walks through neighbouring samples."""
    own = np.array_split(np.arange(samples), ranks)[rank]
    batches = -(-len(own) // at_once)
    return [Request(own[first::batches]) for first in range(batches)]
