"""Counts and names the samples that were skipped, on rank 0, and fails the job when they are too many."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping

from oarlock_trainer.data.loading.feed import Unreadable
from oarlock_trainer.errors import BadDataError
from oarlock_trainer.runtime.channel import say

_MOST_NAMED = 100


class SkippedSamples:
    def __init__(self, sizes: dict[str, int], max_share: float, earlier: Mapping[str, list[int]]) -> None:
        self._sizes, self._max_share = sizes, max_share
        self._seen: dict[str, set[int]] = defaultdict(set, {split: set(seen) for split, seen in earlier.items()})

    def __len__(self) -> int:
        """Each counts once, in however many epochs it comes up."""
        return sum(map(len, self._seen.values()))

    def state(self) -> dict[str, list[int]]:
        return {split: sorted(seen) for split, seen in self._seen.items() if seen}

    def add(self, split: str, samples: Iterable[Unreadable]) -> None:
        seen, size = self._seen[split], self._sizes[split]
        for sample, name, why in samples:
            if sample in seen:
                continue
            seen.add(sample)
            if len(self) <= _MOST_NAMED:
                more = " No more will be named: `oarlock dataset inspect` lists them." * (len(self) == _MOST_NAMED)
                say(f"Skipping {name}: {why}.{more}")
            if len(seen) > math.ceil(self._max_share * size):
                raise BadDataError(
                    f"{len(seen):,} of the {size:,} {split} samples are unreadable so far, over the"
                    f" {100 * self._max_share:g}% that `dataset.maxUnreadable` allows; the last was {name}: {why}."
                )
