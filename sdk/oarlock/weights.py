"""One model from a checkpoint that was saved between syncs."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import save_file


def merge_weights(sources: Sequence[Path], target: Path) -> None:
    """A tensor that several ranks saved becomes their mean, as at a sync. Whole numbers are the first rank's."""
    holders: dict[str, list[Any]] = defaultdict(list)
    for source in sources:
        file = safe_open(source, "numpy")
        for key in file.keys():  # noqa: SIM118
            holders[key].append(file)
    save_file({key: _mean(key, files) for key, files in holders.items()}, target, metadata={"format": "pt"})


def _mean(key: str, files: list[Any]) -> NDArray[Any]:
    first: NDArray[Any] = files[0].get_tensor(key)
    if len(files) == 1 or first.dtype.kind != "f":
        return first
    total = sum((file.get_tensor(key) for file in files[1:]), first.astype(np.float64))
    return np.asarray(total / len(files), dtype=first.dtype)
