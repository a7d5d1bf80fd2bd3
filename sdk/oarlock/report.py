"""One-line calls for a script that runs as a `command`. Elsewhere, and on other ranks than 0, they do nothing.

    from oarlock import report

    report.progress(step, total_steps)
    report.metrics({"train/loss": loss}, step=step)

From the first call on, `stallTimeout` with no further call restarts the job.
"""

import json
import os
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import SupportsFloat, SupportsIndex

__all__ = ["metrics", "progress"]

PIPE_VARIABLE = "OARLOCK_REPORT_PIPE"
_LONGEST_NAME = 200


def progress(step: SupportsIndex, total_steps: SupportsIndex | None = None) -> None:
    _send([{"step": _count(step), "total": None if total_steps is None else _count(total_steps)}])


def metrics(
    values: Mapping[str, SupportsFloat] | None = None, /, *, step: SupportsIndex, **more: SupportsFloat
) -> None:
    """A name with no slash, such as `loss`, becomes `train/loss`. A loss that is not finite is a finding."""
    if _pipe() is None or not _is_rank_0():
        return  # reading a tensor would make the host wait for its GPU
    numbers = {name: float(_detached(value)) for name, value in {**(values or {}), **more}.items()}
    points = [
        {"step": _count(step), "name": (name if "/" in name else f"train/{name}")[:_LONGEST_NAME], "value": value}
        for name, value in numbers.items()
    ]
    _send([*points] or [{"step": _count(step)}])


def _detached(value: SupportsFloat) -> SupportsFloat:
    return value.detach() if hasattr(value, "detach") else value


def _count(value: SupportsIndex) -> int:
    if not 0 <= (count := value.__index__()) < 2**62:
        raise ValueError(f"A step cannot be {count}.")
    return count


def _send(messages: list[dict[str, object]]) -> None:
    if (pipe := _pipe()) is not None and _is_rank_0():
        with suppress(OSError):  # a report is never worth holding up training
            for message in messages:
                os.write(pipe, json.dumps(message | {"time": time.time()}).encode() + b"\n")


def _is_rank_0() -> bool:
    """Ranks that a script starts itself may all inherit one RANK."""
    distributed = sys.modules.get("torch.distributed")
    if distributed and distributed.is_available() and distributed.is_initialized() and distributed.get_rank():
        return False
    return os.environ.get("LOCAL_RANK", "0") in ("0", "-1")


@cache
def _pipe() -> int | None:
    if PIPE_VARIABLE not in os.environ or os.environ.get("RANK", "0") != "0":
        return None
    with suppress(OSError):
        pipe = os.open(os.environ[PIPE_VARIABLE], os.O_WRONLY | os.O_NONBLOCK)
        os.set_blocking(pipe, True)  # the supervisor only has to read it into memory
        return pipe
    return None
