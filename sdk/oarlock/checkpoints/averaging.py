"""One model from a checkpoint that was saved between syncs.

It works on the files' bytes: safetensors cannot give numpy a bfloat16 tensor, and would hold the whole model in memory.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from oarlock.errors import OarlockError

ALIGNMENT = 64
_FLOATS = {"F64": "<f8", "F32": "<f4", "F16": "<f2", "C64": "<c8"}


class _Tensor(NamedTuple):
    dtype: str
    shape: list[int]
    content: NDArray[np.uint8]


def merge_weights(sources: Sequence[Path], target: Path) -> None:
    """A tensor that several ranks saved becomes their mean, as at a sync. Whole numbers are the first rank's."""
    copies: dict[str, list[_Tensor]] = defaultdict(list)
    for source in sources:
        try:
            for key, tensor in _tensors_in(source):
                copies[key].append(tensor)
        except (ValueError, KeyError, TypeError, AttributeError):
            raise OarlockError(f"{source.name} is not a safetensors file.") from None
    # The widest types go first, so that every tensor is aligned.
    keys = sorted(copies, key=lambda key: -len(copies[key][0].content) // max(1, int(np.prod(copies[key][0].shape))))
    with target.open("wb") as file:
        firsts = {key: copies[key][0] for key in keys}
        file.write(safetensors_header((key, item.dtype, item.shape, len(item.content)) for key, item in firsts.items()))
        for key in keys:
            file.write(_mean(copies[key]).data)


def safetensors_header(tensors: Iterable[tuple[str, str, Sequence[int], int]]) -> bytes:
    """From the key, type, shape and size of each tensor, in the order of the file."""
    entries: dict[str, Any] = {"__metadata__": {"format": "pt"}}
    end = 0
    for key, dtype, shape, size in tensors:
        start, end = end, end + size
        entries[key] = {"dtype": dtype, "shape": shape, "data_offsets": (start, end)}
    text = json.dumps(entries, separators=(",", ":")).encode()
    text += b" " * (-(8 + len(text)) % ALIGNMENT)
    return len(text).to_bytes(8, "little") + text


def _tensors_in(source: Path) -> Iterator[tuple[str, _Tensor]]:
    content = np.memmap(source, np.uint8, "r")
    start = 8 + int.from_bytes(content[:8].tobytes(), "little")
    for key, entry in json.loads(content[8:start].tobytes()).items():
        if key != "__metadata__":
            yield key, _Tensor(entry["dtype"], entry["shape"], content[start:][slice(*entry["data_offsets"])])


def _mean(copies: list[_Tensor]) -> NDArray[Any]:
    dtype = copies[0].dtype
    if len(copies) == 1 or dtype not in (*_FLOATS, "BF16"):
        return copies[0].content
    total = _values(copies[0]).astype(np.complex128 if dtype == "C64" else np.float64)
    for copy in copies[1:]:
        total += _values(copy)
    mean: NDArray[Any] = (total / len(copies)).astype(_FLOATS.get(dtype, "<f4"))
    if dtype != "BF16":
        return mean
    bits = mean.view("<u4")
    rounded: NDArray[Any] = ((bits + 0x7FFF + (bits >> 16 & 1)) >> 16).astype("<u2")  # a tie goes to the even one
    return rounded


def _values(tensor: _Tensor) -> NDArray[Any]:
    if tensor.dtype == "BF16":  # the upper half of a float32
        bits: NDArray[np.uint32] = tensor.content.view("<u2").astype("<u4") << 16
        return bits.view("<f4")
    return tensor.content.view(_FLOATS[tensor.dtype])
