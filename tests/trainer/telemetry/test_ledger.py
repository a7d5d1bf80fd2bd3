from types import SimpleNamespace

from oarlock_trainer.telemetry import ledger as ledger_module
from oarlock_trainer.telemetry.ledger import Ledger


class Queue:
    """A device that works through what it is given, behind the host."""

    now = busy_until = 1.0

    def launch(self, seconds):
        self.busy_until = max(self.now, self.busy_until) + seconds

    def mark(self):
        return max(self.now, self.busy_until)

    def seconds_between(self, earlier, later):
        return later - earlier if later <= self.now else None


def test_a_wait_of_the_host_counts_only_while_the_device_is_idle(monkeypatch):
    ledger = Ledger(device := Queue())
    monkeypatch.setattr(ledger_module, "time", SimpleNamespace(perf_counter=lambda: device.now))
    ledger.switch("compute")
    device.launch(10)
    ledger.switch("data")
    device.now += 4
    assert ledger.totals() == {"compute": 4}
    device.now += 9
    ledger.switch("compute")
    device.now += 1
    assert ledger.totals() == {"compute": 11, "data": 3}
