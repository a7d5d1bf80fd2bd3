"""Reads a script's step and time left from its tqdm bars, and tells the training bar from the others."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass

from oarlock_trainer.pod.reports.log_lines import CURSOR_UP
from oarlock_trainer.telemetry.time_left import Position

_NUMBER, _CLOCK = r"\d{1,12}(?:\.\d+)?[kMG]?", r"\d{1,6}(?::\d\d){1,2}"
_BAR = re.compile(
    rf"(?P<title>.*?)(?: {{0,2}}\d+%(?:\|[^|]*\|)? *)?(?<![\d.])(?P<count>{_NUMBER})(?:/(?P<total>{_NUMBER})|[a-z]+)"
    rf" \[(?P<elapsed>{_CLOCK})(?:<(?P<left>{_CLOCK}|\?))?(?:, +(?P<rate>[^,\]]*))?(?P<postfix>.*)]"
)
_SCALES = {"k": 10**3, "M": 10**6, "G": 10**9}
_OTHER_WORK = re.compile(
    r"(?<![a-z])(val|valid|validat\w+|eval\w*|test\w*|sanity|predict\w*|infer\w*|(down|up)?load\w*|fetch\w*|map|filter"
    r"|tokeniz\w+|extract\w*|scan\w*|caching|writing|saving|generating|(pre)?processing|resolving|finding)(?![a-z])",
    re.IGNORECASE,
)
_OTHER_UNITS = re.compile(r"B/s|s/\w*B|examples|files?\b|shards?\b")
_SCORE = re.compile(r"([a-z]+ )?[\w/@]+[ :=]+(\d*\.\d+|nan)", re.IGNORECASE)
_TRAINING = re.compile(r"epoch|train|step|iter|loss", re.IGNORECASE)
_EPOCH = re.compile(r"\bepoch[ :#\[]{0,4}(\d{1,6})(?: ?(?:/|of) ?(\d{1,6}))?", re.IGNORECASE)
_EPOCHS_OPTION = re.compile(r"--(?:(?:num|n|max|total)[-_])?epochs[= ](\d{1,6})\b")
_LONGEST_BAR, _MOST_BARS = 1000, 100
_HEAD_START_SECONDS = 60


@dataclass
class _Bar:
    """All passes with one length. Titles cannot tell bars apart, since scripts keep changing them."""

    total: int
    first_seen_at: float
    last_seen_at: float
    seconds: float = 0.0
    count: int = 0
    passes: int = 0
    """Before this one."""
    elapsed: float = 0.0
    left: float | None = None
    epoch: int | None = None
    """In the title of this pass."""
    spans_epochs: bool = False
    is_nested: bool = False
    is_training: bool = False


class Bars:
    def __init__(self, command: list[str], clock: Callable[[], float] = time.monotonic) -> None:
        self._bars: dict[int, _Bar] = {}
        self._clock = clock
        self._epochs = int(found[1]) if (found := _EPOCHS_OPTION.search(" ".join(command))) else 0
        self._first_epoch = 1

    def read(self, text: str) -> None:
        if len(text) > _LONGEST_BAR:
            return
        if not ("]" in text and (found := _BAR.match(text))):
            if (epoch := _EPOCH.search(text)) and epoch[2]:
                self._epochs = int(epoch[2])
            return
        count, total, title = _number(found["count"]), _number(found["total"] or "0"), found["title"]
        if _OTHER_WORK.search(_SCORE.sub("", title)) or _OTHER_UNITS.search(found["rate"] or ""):
            if total in self._bars and self._bars[total].count == 0:  # it got its title after it was first drawn
                self._take_back_pass(total)
            return
        if total not in self._bars and len(self._bars) == _MOST_BARS:
            del self._bars[min(self._bars.values(), key=lambda bar: bar.last_seen_at).total]
        now = self._clock()
        bar = self._bars.setdefault(total, _Bar(total, now, now))
        if count == 0 < bar.count:
            bar.passes, bar.epoch = bar.passes + 1, None
        elif count:
            bar.seconds += now - bar.last_seen_at
        bar.count, bar.last_seen_at, bar.elapsed = count, now, _seconds(found["elapsed"])
        bar.left = _seconds(found["left"]) if found["left"] not in (None, "?") else None
        bar.is_nested |= text.endswith(CURSOR_UP)
        bar.is_training |= bool(_TRAINING.search(title + found["postfix"]))
        if epoch := _EPOCH.search(title):
            self._note_epoch(bar, int(epoch[1]), int(epoch[2] or 0))

    def position(self) -> Position | None:
        if not (bar := self._training_bar()):
            return None
        if not bar.total:
            return Position(bar.count)
        done, epochs = bar.passes, self._epochs
        if bar.spans_epochs or (epochs == bar.total and not done):
            epochs = 0
        elif bar.epoch is not None:
            done = bar.epoch - self._first_epoch
        passes = max(epochs, done + 1)
        step, later = done * bar.total + bar.count, passes - done - 1
        eta = None if bar.left is None else bar.left + later * (bar.elapsed + bar.left)
        return Position(min(step, 2**62), min(passes * bar.total, 2**62), eta)

    def _take_back_pass(self, total: int) -> None:
        bar = self._bars[total]
        bar.passes, bar.count = bar.passes - 1, total
        if bar.passes < 0:
            del self._bars[total]

    def _note_epoch(self, bar: _Bar, number: int, epochs: int) -> None:
        bar.spans_epochs |= bar.count > 0 and bar.epoch not in (None, number)
        bar.epoch, self._first_epoch, self._epochs = number, min(self._first_epoch, number), epochs or self._epochs

    def _training_bar(self) -> _Bar | None:
        """The outermost. Of those, one that speaks of training, and then the one that has run longest."""
        newest = max((bar.first_seen_at for bar in self._bars.values()), default=0.0)

        def precedence(bar: _Bar) -> tuple[bool, bool, float]:
            is_past = bar.last_seen_at < newest and bar.count >= 0.9 * bar.total
            return not bar.is_nested, bar.is_training, min(bar.seconds, _HEAD_START_SECONDS) if is_past else bar.seconds

        return max(self._bars.values(), key=precedence, default=None)


def _number(text: str) -> int:
    return round(float(text.rstrip("kMG")) * _SCALES.get(text[-1], 1))


def _seconds(clock: str) -> float:
    return float(sum(int(part) * 60**place for place, part in enumerate(reversed(clock.split(":")))))
