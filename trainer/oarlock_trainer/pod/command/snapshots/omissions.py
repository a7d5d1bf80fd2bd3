"""Names the files that a script wrote and that no snapshot holds."""

from datetime import UTC, datetime

from oarlock.wire.report import News, Notice
from oarlock_trainer.pod.command.changes.scanning import IGNORED, shown
from oarlock_trainer.pod.pod import Pod

_MOST_EVENTS, _MOST_LINES = 10, 1000


class Omissions:
    def __init__(self, pod: Pod) -> None:
        self._pod, self._events = pod, 0
        self._told: set[str] = set()

    def tell(self, path: str, why: str) -> None:
        if path in self._told or len(self._told) >= _MOST_LINES:
            return
        self._told.add(path)
        message = self._pod.masker(f"{shown(path)} is not stored, since {why}.")
        self._pod.say(message)
        if why != IGNORED and self._events < _MOST_EVENTS:
            self._events += 1
            message += " The log names any more." * (self._events == _MOST_EVENTS)
            notice = Notice(time=datetime.now(UTC), reason="OutputWithheld", message=message)
            self._pod.outbox.add(News(events=[notice]))
