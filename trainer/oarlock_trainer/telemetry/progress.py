"""Reports progress by the clock, from a thread, so that a slow step or a long evaluation is never silence."""

import os
import socket
import threading
from datetime import UTC, datetime

from oarlock._internal import formatting
from oarlock.wire.report import Progress, RankLedger, Start
from oarlock_trainer.runtime.channel import Channel, Message, say
from oarlock_trainer.task import Context
from oarlock_trainer.telemetry.ledger import Ledger
from oarlock_trainer.telemetry.metrics import Recorder
from oarlock_trainer.telemetry.time_left import TimeLeft

_REPORT_SECONDS = 1.0
_REPORTS_PER_LINE = 4
_MARKS_KEPT = 30


class Ticker:
    def __init__(
        self, context: Context, ledger: Ledger, recorder: Recorder, channel: Channel, *, start: Start, total_steps: int
    ) -> None:
        self._gang, self._ledger, self._recorder, self._channel = context.gang, ledger, recorder, channel
        self._feed, self._start = context.train, start
        self._node = os.environ.get("NODE_NAME") or socket.gethostname()
        self._began_at = datetime.now(UTC)
        self._time_left = TimeLeft(_MARKS_KEPT)
        self._time_left.note(start.step, total_steps)
        self._stopping = threading.Event()
        self._report(with_line=False)  # ahead of any point, since it rolls the record back
        self._thread = threading.Thread(target=self._tick, name="progress", daemon=True)
        self._thread.start()

    def count(self, step: int, samples: int) -> None:
        self._time_left.note(step, samples=samples)

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()
        self._report(with_line=True)

    def _tick(self) -> None:
        reports = 0
        while not self._stopping.wait(_REPORT_SECONDS):
            self._report(with_line=reports % _REPORTS_PER_LINE == 0)
            reports += 1

    def _report(self, *, with_line: bool) -> None:
        progress = self._progress() if self._gang.is_leader else None
        step = self._time_left.step
        ledger = RankLedger(
            rank=self._gang.rank,
            node=self._node[:253],
            seconds=self._ledger.totals(),
            steps=step - self._start.step,
            **self._feed.effort._asdict(),
        )
        self._channel.send(Message(progress=progress, ledgers=[ledger], step=step, gpu_uuid=self._gang.device.uuid))
        if progress and with_line:
            say(self._describe(progress))

    def _progress(self) -> Progress:
        position = self._time_left.position()
        assert position is not None
        speed = self._time_left.samples_per_second
        return Progress(began_at=self._began_at, start=self._start, samples_per_second=speed, **position._asdict())

    def _describe(self, progress: Progress) -> str:
        parts = [f"step {progress.step:,}/{progress.total_steps:,}"]
        latest = self._recorder.latest
        parts += [f"{name} {formatting.metric(name, value)}" for name, value in latest.items() if name != "val/samples"]
        if progress.samples_per_second:
            parts.append(f"{progress.samples_per_second:,.0f} samples/s")
        if progress.eta_seconds:
            parts.append(f"{formatting.duration(progress.eta_seconds)} left")
        return "  ".join(parts)
