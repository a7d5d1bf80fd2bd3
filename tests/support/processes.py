from contextlib import suppress

import psutil

from oarlock.wire.plan import CacheSetup
from oarlock_operator.local.backend import LocalBackend
from support.waiting import wait_for


def processes_with(variable, value):
    """The live processes that inherited a variable whose value starts so. For looking, never for ending."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.environ().get(variable, "").startswith(str(value)):
                found.append(process)
    return found


def remove_attempts(folder):
    """Stop the jobs that a test left running, as the local operator would."""
    backend = LocalBackend(folder, platform_url="", gpus=[], max_attempts=1, cache=CacheSetup(folder="", limit_bytes=0))

    def none_is_left():
        for item in folder.iterdir():
            backend.remove(item.name)
        return not any(folder.iterdir())

    wait_for(none_is_left)
