from itertools import chain, count, repeat
from types import SimpleNamespace

import pytest

from oarlock_trainer.pod import stalls


class Rank:
    """Its first pulse comes in after so many readings, as from the thread that hears it. No other follows."""

    rank, status, family = 0, None, list

    def __init__(self, readings):
        self._pulses = chain(repeat(0, readings), repeat(1))

    @property
    def pulses(self):
        return next(self._pulses)


@pytest.mark.parametrize("readings", range(20, 24))
def test_a_slow_start_is_no_stall_whenever_the_first_pulse_comes(monkeypatch, readings):
    monkeypatch.setattr(stalls, "time", SimpleNamespace(monotonic=count().__next__))
    watch = stalls.StallWatch([rank := Rank(readings)], SimpleNamespace(stall_seconds=5), pods=1)
    causes = [watch.look() for _ in range(40)]
    seconds = next(at for at, cause in enumerate(causes) if cause)
    assert (rank.pulses, causes[seconds].reason) == (1, "Stalled")
    assert seconds == readings + 6
