"""Which samples a step sees: a pure function of seed, step and the number of samples, and never of ranks.

It uses a hash of its own and no library's generator, whose stream could change under a stored job.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

ORDER_VERSION = 1


def mix(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The SplitMix64 finaliser. It maps distinct values to distinct, well scattered ones."""
    values = values + np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ (values >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> np.uint64(31))


@lru_cache(maxsize=2)
def shuffled(count: int, seed: int, epoch: int) -> NDArray[np.int64]:
    salt = mix(mix(np.array([seed], np.uint64)) + np.uint64(epoch))
    return np.argsort(mix(np.arange(count, dtype=np.uint64) ^ salt)).astype(np.int64)


class Order:
    def __init__(self, *, samples: int, batch_size: int, seed: int) -> None:
        self._samples, self._batch_size, self._seed = samples, batch_size, seed
        self.steps_per_epoch = -(-samples // batch_size)

    def batch(self, step: int) -> NDArray[np.int64]:
        """Steps count from 1."""
        epoch, position = divmod(step - 1, self.steps_per_epoch)
        return shuffled(self._samples, self._seed, epoch)[self._start(position) : self._start(position + 1)]

    def _start(self, position: int) -> int:
        start = min(position * self._batch_size, self._samples)
        left = self._samples - start
        if position and 0 < left < self._batch_size / 2:
            # A sliver of a batch would be a noisy step, so the last two share their samples evenly.
            return self._samples - (self._batch_size + left) // 2
        return start
