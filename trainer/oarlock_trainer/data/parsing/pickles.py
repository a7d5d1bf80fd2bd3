"""The one unpickler. It builds arrays and plain containers, and can be made to call nothing else."""

import io
import math
import pickle
from typing import Any

import numpy as np

from oarlock_trainer.errors import BadDataError


def _encode(text: str, encoding: str) -> bytes:
    """How Python 3 writes bytes in protocol 2."""
    if encoding != "latin1":
        raise pickle.UnpicklingError(f"it uses the codec {encoding}")
    return text.encode("latin-1")


def _plain_dtype(*arguments: Any) -> "_Dtype":
    return _Dtype(np.dtype(arguments[0]))


class _Dtype:
    """Stands in for a dtype, whose own pickled state could declare raw bytes to be pointers.

    An array of objects is safe, since NumPy fills one only from a list.
    """

    def __init__(self, dtype: np.dtype[Any]) -> None:
        if dtype.kind not in "biufSUO":
            raise pickle.UnpicklingError(f"it holds an array of {dtype}")
        self.dtype = dtype

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.dtype = self.dtype.newbyteorder(state[1])


def _from_buffer(data: Any, dtype: _Dtype, shape: tuple[int, ...] = (), order: Any = "C") -> Any:
    data = data.encode("latin-1") if isinstance(data, str) else data
    return np.frombuffer(data, dtype.dtype).reshape(shape, order=order)


class _Array(np.ndarray[Any, Any]):
    def __setstate__(self, state: tuple[Any, ...]) -> None:
        shape, dtype, is_fortran, data = state[-4:]
        data = data.encode("latin-1") if isinstance(data, str) else data
        if dtype.dtype.hasobject and (type(data) is not list or len(data) != math.prod(shape)):
            raise pickle.UnpicklingError("it holds an array of objects with no list of them")
        super().__setstate__((1, shape, dtype.dtype, is_fortran, data))


_NUMPY = {
    "_reconstruct": lambda *_: np.empty(0).view(_Array),
    "ndarray": None,
    "dtype": _plain_dtype,
    "scalar": lambda dtype, data: _from_buffer(data, dtype).item(),
    "_frombuffer": _from_buffer,
}


class _ArraysOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module.partition(".")[0] == "numpy" and name in _NUMPY:
            return _NUMPY[name]
        if (module, name) == ("_codecs", "encode"):
            return _encode
        raise pickle.UnpicklingError(f"it refers to {module}.{name}")


def load_pickle(name: str, content: bytes) -> Any:
    try:
        return _ArraysOnly(io.BytesIO(content), encoding="latin1").load()
    except Exception as error:  # a damaged pickle can raise nearly anything
        raise BadDataError(f"{name} is not a pickle of plain arrays and lists: {error}.") from None
