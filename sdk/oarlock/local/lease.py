"""A local platform for the length of a command. Commands that overlap share one, and the last to end stops it."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from oarlock._internal import locks
from oarlock._internal.extras import require_extras
from oarlock._internal.service import USAGE_STATUS
from oarlock._internal.settings import home
from oarlock.errors import OarlockError, UsageError
from oarlock.local.disk_reserve import release_reserve, restore_reserve
from oarlock.local.state import LocalPlatform, host_lock, running_platform, users_lock


@contextmanager
def leased_platform() -> Iterator[LocalPlatform]:
    release_reserve()
    turn = home() / "start.lock"
    with locks.take(turn):
        lease = locks.take(users_lock(), shared=True)
        try:
            platform = running_platform() or _start()
        except BaseException:
            lease.close()
            raise
    try:
        yield platform
    finally:
        with locks.take(turn):
            lease.close()
            if platform.is_temporary and _was_last_user():
                _await_stop()
            restore_reserve()


def _start() -> LocalPlatform:
    require_extras("A local platform", "server")
    log = home() / "platform.log"
    command = [sys.executable, "-P", "-m", "oarlock.local.host"]
    with log.open("wb") as output:
        host = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True)
    while not (platform := running_platform()):
        if (status := host.poll()) is not None:
            raise (UsageError if status == USAGE_STATUS else OarlockError)(_last_words(log, status))
        time.sleep(0.02)
    return platform


def _last_words(log: Path, status: int) -> str:
    match log.read_text(errors="replace").strip().splitlines():
        case [] if not shutil.disk_usage(log.parent).free:
            return f"The disk of {log.parent} is full. Free 10 MB on it, and then run `oarlock prune JOB`."
        case []:
            return f"The local platform exited with status {status}."
        case [cause]:
            return cause
        case lines:
            return f"The local platform did not start, and {log} says why. It ends: {lines[-1].strip()}"


def _was_last_user() -> bool:
    if alone := locks.try_take(users_lock()):
        alone.close()
        return True
    return locks.is_held(users_lock())  # by the host, which takes it as it stops


def _await_stop() -> None:
    deadline = time.monotonic() + 40
    while locks.is_held(host_lock()) and time.monotonic() < deadline:
        time.sleep(0.02)
