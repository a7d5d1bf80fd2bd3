"""Which samples a step sees: a pure function of seed, step, batch size and the index. Never of ranks or workers.

Most datasets are simply shuffled anew each epoch. A large one whose samples share files would then cost a request
for every sample, so it is shuffled in runs of neighbours, each fetched in one request:

- The runs are shuffled, and then the samples within each window of a few runs.
- That sequence is cut into one lane for each place in the batch. A step takes the next sample of every lane.

So the samples of a batch come from as many unrelated places, even if the shards are sorted by class. A rank takes
the same places of every batch, so a run is needed by one rank only, and only for a few steps.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from oarlock_trainer.runtime.randomness import hashed, permute

ORDER_VERSION = 1
RUNS_IN_WINDOW = 3

_RUN_BYTES = 2**20
_SMALLEST_FOR_RUNS_BYTES = 2**30
_LEAST_WINDOWS_IN_LANE = 32
_POSITIONS_AT_ONCE = 8192


def choose_run_length(*, samples: int, stored_bytes: int, batch_size: int) -> int:
    """For samples that share files. Lanes stay long enough that their ends add few bytes to a node's share."""
    if stored_bytes <= _SMALLEST_FOR_RUNS_BYTES:
        return 1
    longest = samples // (batch_size * RUNS_IN_WINDOW * _LEAST_WINDOWS_IN_LANE)
    return max(1, min(_RUN_BYTES * samples // stored_bytes, longest))


class Order:
    def __init__(self, *, samples: int, batch_size: int, seed: int, run_length: int = 1) -> None:
        self._samples, self._batch_size, self._seed, self._run_length = samples, batch_size, seed, run_length
        self.steps_per_epoch = -(-samples // batch_size)
        self._steps_at_once = max(1, _POSITIONS_AT_ONCE // batch_size)
        self._stretch = lru_cache(maxsize=4)(self._compute_stretch)

    def epoch(self, step: int) -> int:
        """Steps count from 1, and epochs from 0."""
        return (step - 1) // self.steps_per_epoch

    def batch(self, step: int) -> NDArray[np.int64]:
        epoch, position = divmod(step - 1, self.steps_per_epoch)
        first = position - position % self._steps_at_once
        start = self._start(first)
        return self._stretch(epoch, first)[self._start(position) - start : self._start(position + 1) - start]

    def _start(self, position: int) -> int:
        start = min(position * self._batch_size, self._samples)
        left = self._samples - start
        if position and 0 < left < self._batch_size / 2:
            # A sliver of a batch would be a noisy step, so the last two share their samples evenly.
            return self._samples - (self._batch_size + left) // 2
        return start

    def _compute_stretch(self, epoch: int, first: int) -> NDArray[np.int64]:
        positions = np.arange(self._start(first), self._start(first + self._steps_at_once))
        if self._run_length == 1:
            return permute(positions, self._samples, self._seed, epoch)
        depth, lane = np.divmod(positions, self._batch_size)
        shortest, longer = divmod(self._samples, self._batch_size)
        return self._in_runs(lane * shortest + np.minimum(lane, longer) + depth, epoch)

    def _in_runs(self, places: NDArray[np.int64], epoch: int) -> NDArray[np.int64]:
        window = RUNS_IN_WINDOW * self._run_length
        whole = self._samples - self._samples % window
        # Rotated, or the samples after the last whole window would end every epoch.
        places = (places + int(hashed(self._seed, epoch)[0] % np.uint64(self._samples))) % self._samples
        is_whole = places < whole
        number, within = np.divmod(places[is_whole], window)
        run, offset = np.divmod(
            number * window + permute(within, window, self._seed, epoch, 1, number), self._run_length
        )
        places[is_whole] = permute(run, whole // self._run_length, self._seed, epoch, 2) * self._run_length + offset
        return places
