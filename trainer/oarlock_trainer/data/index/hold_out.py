"""Chooses validation samples by their names alone, so that adding or removing files moves no other sample."""

import re
import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oarlock_trainer.data.storage.archives import ARCHIVE
from oarlock_trainer.runtime.randomness import hashed, uniform

_BLOCK = 10
_LAST_NUMBER = re.compile(r"(\d{1,15})(\D*)$")
_INCIDENTAL = re.compile(r"-of-\d+(-[0-9a-f]+)?|\.\w+$")
"""A shard's count of its siblings, and a suffix."""


def places_of(names: Iterable[str], records: NDArray[Any]) -> NDArray[np.float64]:
    """From 0 to 1. Ten samples that are numbered in a row get one tenth each, so small classes get their share too."""
    keys = np.fromiter(map(_series_and_number, names), np.dtype((np.int64, 2)))
    series = np.where(records > 0, keys.sum(1), keys[:, 0])
    block, position = np.divmod(np.where(records > 0, records.astype(np.int64) - 1, keys[:, 1]), _BLOCK)
    tenth = (3 * position + (hashed(series, block) % _BLOCK).astype(np.int64)) % _BLOCK
    return np.asarray((tenth + uniform(series, block, position)) / _BLOCK)


def choose(places: NDArray[np.float64], classes: NDArray[Any], share: float) -> NDArray[np.bool_]:
    """Every class keeps a sample to train on, and a dataset that is large enough to spare one gives one."""
    order = np.lexsort((places, classes))
    is_last_of_class = np.append(classes[order][1:] != classes[order][:-1], True)
    places = places.copy()
    places[order[is_last_of_class]] = 1
    is_held = places < share
    if not is_held.any() and len(places) * share >= 0.5 and places.min() < 1:
        is_held[places.argmin()] = True
    return is_held


def _series_and_number(name: str) -> tuple[int, int]:
    """A sample may move to another shard."""
    *folders, base = name.split("/")
    path = _INCIDENTAL.sub("", "/".join([*(folder for folder in folders if not ARCHIVE.search(folder)), base]))
    match = _LAST_NUMBER.search(path)
    series = f"{path[: match.start()]}#{match[2]}" if match else path
    return zlib.crc32(series.encode(errors="surrogateescape")), int(match[1]) if match else 0
