"""The global generators that a task may draw from: torch's, NumPy's and Python's. Also those of its own."""

import math
import random
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch import Tensor

from oarlock_trainer.device import Device

Accessors = tuple[Callable[[], Any], Callable[[Any], object]]
"""To get an object's state, and to set it."""


def seed_all(seed: int) -> None:
    torch.manual_seed(seed % 2**32)
    np.random.seed(seed % 2**32)
    random.seed(seed)


def capture(device: Device) -> dict[str, Tensor]:
    """A double holds each of the twisters' 32-bit words exactly."""
    _, words, gauss = random.getstate()
    _, keys, *rest = np.random.get_state()
    return device.random_state() | {
        "python": torch.tensor([*words, math.nan if gauss is None else gauss], dtype=torch.float64),
        "numpy": torch.from_numpy(np.append(keys, rest).astype(np.float64)),
    }


def restore(device: Device, state: Mapping[str, Tensor]) -> None:
    device.set_random_state(state)
    *words, gauss = state["python"].tolist()
    random.setstate((3, tuple(map(int, words)), None if math.isnan(gauss) else gauss))
    *keys, position, has_gauss, gauss = state["numpy"].tolist()
    np.random.set_state(("MT19937", np.array(keys, np.uint32), int(position), int(has_gauss), gauss))


def accessors_of(generator: object) -> Accessors | None:
    """None if it is no random generator."""
    if isinstance(generator, torch.Generator | np.random.RandomState):
        return generator.get_state, generator.set_state
    if isinstance(generator, np.random.Generator):
        return lambda: generator.bit_generator.state, lambda state: setattr(generator.bit_generator, "state", state)
    if type(generator) is random.Random:
        return generator.getstate, generator.setstate
    return None


@contextmanager
def forked(device: Device) -> Iterator[None]:
    """What is drawn inside leaves the random state as it was."""
    state = capture(device)
    try:
        yield
    finally:
        restore(device, state)
