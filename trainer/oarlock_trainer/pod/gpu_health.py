"""Whether a GPU of the pod has failed during an attempt, by NVML. What a rank says of its error is no evidence.

A wrong index in a kernel also raises an Xid and a CUDA error, so only signs that a program cannot cause are counted.
"""

import os
import threading
from contextlib import suppress
from typing import Any

import pynvml

_HARDWARE_XIDS = {
    48: "a double-bit ECC error",
    62: "a halt of its micro-controller",
    64: "a failure to retire bad memory",
    74: "an NVLink error",
    79: "falling off the bus",
    94: "a contained memory error",
    95: "an uncontained memory error",
    119: "a timeout of its system processor",
    120: "an error of its system processor",
    140: "an unrecovered ECC error",
}
_PATIENCE_SECONDS = 3
_MOST_EVENTS = 1000
_OFF_THE_BUS = "it has fallen off the bus"


class GpuHealth:
    """NVML is called only from a thread, since a driver in trouble can hang in any call. `fault` ends the thread."""

    def __init__(self) -> None:
        self.has_begun, self._is_asked = threading.Event(), threading.Event()
        self._handles: list[Any] = []
        self._faults: list[str] = []
        self._thread = threading.Thread(target=self._watch, name="gpu-health", daemon=True)
        self._thread.start()

    def fault(self) -> str | None:
        if not self._is_asked.is_set():
            self._is_asked.set()
            self._thread.join(_PATIENCE_SECONDS)
        return self._faults[0] if self._faults else None

    @property
    def watched(self) -> int:
        return len(self._handles)

    def _watch(self) -> None:
        with suppress(pynvml.NVMLError):
            pynvml.nvmlInit()
            self._find_gpus()
        before, events = [_uncorrected_errors(handle) for handle in self._handles], self._listen()
        self.has_begun.set()
        self._is_asked.wait()
        for handle, earlier in zip(self._handles, before, strict=True):
            if _is_lost(handle):
                self._faults.append(_OFF_THE_BUS)
            elif earlier is not None and (_uncorrected_errors(handle) or 0) > earlier:
                self._faults.append("its memory has had an uncorrectable ECC error")
        if events is not None:
            self._read_xids(events)

    def _find_gpus(self) -> None:
        """A container sees only its own. On a laptop, the operator names them."""
        visible = os.environ.get("CUDA_VISIBLE_DEVICES")
        for name in map(str, range(pynvml.nvmlDeviceGetCount())) if visible is None else visible.split(","):
            try:
                find = pynvml.nvmlDeviceGetHandleByIndex if name.isdecimal() else pynvml.nvmlDeviceGetHandleByUUID
                self._handles.append(find(int(name) if name.isdecimal() else name))
            except pynvml.NVMLError as error:
                # A search by UUID also fails if it comes by another job's lost GPU.
                if error.value == pynvml.NVML_ERROR_GPU_IS_LOST and name.isdecimal():
                    self._faults.append(_OFF_THE_BUS)

    def _listen(self) -> Any:
        events = None
        for handle in self._handles:
            with suppress(pynvml.NVMLError):
                events = pynvml.nvmlEventSetCreate() if events is None else events
                pynvml.nvmlDeviceRegisterEvents(handle, pynvml.nvmlEventTypeXidCriticalError, events)
        return events

    def _read_xids(self, events: Any) -> None:
        with suppress(pynvml.NVMLError):  # a timeout, when there are no more
            for _ in range(_MOST_EVENTS):
                if (xid := pynvml.nvmlEventSetWait(events, 0).eventData) in _HARDWARE_XIDS:
                    self._faults.append(f"the driver reports Xid {xid}, which is {_HARDWARE_XIDS[xid]}")
        with suppress(pynvml.NVMLError):
            pynvml.nvmlEventSetFree(events)


def _is_lost(handle: Any) -> bool:
    try:
        pynvml.nvmlDeviceGetMemoryInfo(handle)
    except pynvml.NVMLError as error:
        return bool(error.value == pynvml.NVML_ERROR_GPU_IS_LOST)
    return False


def _uncorrected_errors(handle: Any) -> int | None:
    """Since the driver was loaded. None for a card with no ECC."""
    with suppress(pynvml.NVMLError):
        kind, since = pynvml.NVML_MEMORY_ERROR_TYPE_UNCORRECTED, pynvml.NVML_VOLATILE_ECC
        return int(pynvml.nvmlDeviceGetTotalEccErrors(handle, kind, since))
    return None
