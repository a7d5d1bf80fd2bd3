"""Wakes this replica's long polls and background loops. Other replicas find a change at their next look."""

import asyncio
from contextlib import suppress

LOOK_INTERVAL_SECONDS = 1.0


class Changes:
    def __init__(self) -> None:
        self.closed = False
        self._loop: asyncio.AbstractEventLoop | None = None
        self._next = asyncio.Event()

    def subscribe(self) -> asyncio.Event:
        """Call before looking at the database, so that a change during the look is not missed."""
        self._loop = asyncio.get_running_loop()
        return self._next

    async def wait(self, subscription: asyncio.Event, seconds: float = LOOK_INTERVAL_SECONDS) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(subscription.wait(), seconds)

    def notify(self) -> None:
        """Safe from any thread."""
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._fire)

    def close(self) -> None:
        self.closed = True
        self.notify()

    def _fire(self) -> None:
        fired, self._next = self._next, asyncio.Event()
        fired.set()
