"""Turns a rank's output into lines for the log. A redrawn line, such as a progress bar, is logged now and then."""

import re
import time
from collections.abc import Callable

from oarlock_trainer.pod.reports.secret_masking import Piece

CURSOR_UP = "\x1b[A"
"""tqdm ends a nested bar with it."""
_BAR = re.compile(r"\[\d[\d:]*(<[\d:?]+)?(, .*)?] *$")
_SHORTEST_GAP_SECONDS, _LONGEST_GAP_SECONDS, _GAP_SHARE = 2.0, 30.0, 0.05


class LineLog:
    def __init__(self, log: Callable[[str], None], clock: Callable[[], float] = time.monotonic) -> None:
        self._log, self._clock = log, clock
        self._began_at, self._due_at = clock(), float("-inf")
        self._held = self._shown = self._drawn = ""
        self._is_redrawing = self._is_among_bars = self._holds_last_state = False

    def take(self, piece: Piece) -> str | None:
        """Returns the line that the piece ends, if that is no state of a bar."""
        text, is_nested = piece.text.replace(CURSOR_UP, ""), piece.text.endswith(CURSOR_UP)
        if piece.end != "\n" or is_nested:
            self._is_redrawing |= piece.end == "\r" or is_nested
            if self._is_redrawing and text.strip():
                self._hold(text, is_last_state=False)
            if piece.end == "\r":
                self._drawn = text or self._drawn
            self._is_among_bars |= self._is_redrawing
            self._is_redrawing &= piece.end != "\n"
            return None
        text, was_redrawn = text or self._drawn, self._is_redrawing
        self._drawn, self._is_redrawing = "", False
        if not text.strip() and self._is_among_bars:  # it only moves the cursor to the next bar
            return None
        self._is_among_bars = was_redrawn and bool(_BAR.search(text))
        if self._is_among_bars and "100%" not in text:
            self._hold(text, is_last_state=True)
            return None
        if self._holds_last_state and not self._is_among_bars:
            self.flush()
        if not was_redrawn or text != self._shown:
            self._log(text)
        self._held, self._shown = "", text if was_redrawn else ""
        return text

    def look(self) -> None:
        if self._held and (now := self._clock()) >= self._due_at:
            gap = min(max(_SHORTEST_GAP_SECONDS, _GAP_SHARE * (now - self._began_at)), _LONGEST_GAP_SECONDS)
            self._due_at = now + gap
            self.flush()

    def flush(self) -> None:
        if self._held and self._held != self._shown:
            self._log(self._held)
            self._shown = self._held
        self._held, self._holds_last_state = "", False

    def _hold(self, text: str, *, is_last_state: bool) -> None:
        self._held, self._holds_last_state = text, is_last_state
