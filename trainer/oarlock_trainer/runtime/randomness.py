"""Random numbers as pure functions of their keys.

No library's generator is used, since its stream could change under a stored job. Nothing has state, so the answer
for one sample costs no memory for the others.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[Any] | int

_ROUNDS = 8


def hashed(*keys: Keys) -> NDArray[np.uint64]:
    state = np.zeros(1, np.uint64)
    for key in keys:
        state = _mix(state + np.asarray(key).astype(np.uint64))
    return state


def uniform(*keys: Keys) -> NDArray[np.float64]:
    """From 0 up to, but not including, 1."""
    return (hashed(*keys) >> np.uint64(11)) / 2**53


def permute(positions: NDArray[Any], count: int, *keys: Keys) -> NDArray[np.int64]:
    """Where each position goes in the shuffle of `range(count)` that the keys select.

    A Feistel network shuffles the smallest square that holds `count`. What lands outside goes through it again.
    """
    side = np.uint64(math.isqrt(max(count - 1, 0)) + 1)
    values = np.array(positions, np.uint64)
    salts = np.broadcast_to(hashed(*keys), values.shape)
    pending = np.arange(len(values))
    while pending.size:
        left, right = np.divmod(values[pending], side)
        for number in range(_ROUNDS):
            left, right = (
                right,
                (left + _mix(salts[pending] ^ (right << np.uint64(4) | np.uint64(number))) % side) % side,
            )
        values[pending] = left * side + right
        pending = pending[values[pending] >= count]
    return values.astype(np.int64)


def _mix(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The SplitMix64 finaliser."""
    values = values + np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ (values >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> np.uint64(31))
