"""From a rank to its supervisor: JSON lines on a pipe."""

import os
import signal
import threading

from oarlock.wire.manifest import Manifest
from oarlock.wire.report import News

DESCRIPTOR_VARIABLE = "OARLOCK_CHANNEL_FD"
DUMP_SIGNAL = signal.SIGUSR1
"""Has a rank write the stacks of its threads to the log."""


class Message(News):
    manifest: Manifest | None = None
    """Its files are in storage. The supervisor writes it, after the metrics that came before it."""
    point_manifest: Manifest | None = None
    """Likewise, of a restore point."""
    is_saving: bool = False
    """With `failure`: the ranks are saving their last whole step, and will end by themselves."""
    step: int | None = None
    """This rank's own, which comes every second once it trains."""
    gpu_uuid: str | None = None
    is_pulse: bool = False
    """The gang has made progress."""


class Channel:
    def __init__(self, descriptor: int) -> None:
        os.set_inheritable(descriptor, False)
        self._pipe = os.fdopen(descriptor, "wb")
        self._lock = threading.Lock()

    def send(self, message: Message) -> None:
        line = message.model_dump_json(exclude_defaults=True).encode() + b"\n"
        with self._lock:
            self._pipe.write(line)
            self._pipe.flush()


def say(text: str) -> None:
    """A line in the job's log. One write, so that lines from several threads stay whole."""
    os.write(1, f"{text}\n".encode(errors="backslashreplace"))
