import sys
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


def ranks_of(supervisor):
    """Its children but for warm processes. A rank's own children are its loader workers."""
    return _living_children(supervisor, are_warm=False)


def warm_processes_of(supervisor):
    return _living_children(supervisor, are_warm=True)


def _living_children(supervisor, *, are_warm):
    found = {}
    for child in supervisor.children():
        with suppress(psutil.NoSuchProcess):
            if child.status() != psutil.STATUS_ZOMBIE and _is_warm(child) == are_warm:
                found[child.name(), child.pid] = child
    return [found[key] for key in sorted(found)]


def _is_warm(process):
    """A rank keeps the command line and the listed environment of the warm process that it came from."""
    is_at_work = process.name().startswith("oarlock-rank") if sys.platform == "linux" else process.children()
    return "training.warm" in " ".join(process.cmdline()) and not is_at_work


def remove_attempts(folder):
    """Stop the jobs that a test left running, as the local operator would."""
    backend = LocalBackend(folder, platform_url="", gpus=[], max_attempts=1, cache=CacheSetup(folder="", limit_bytes=0))

    def none_is_left():
        for item in folder.iterdir():
            backend.remove(item.name)
        return not any(folder.iterdir())

    wait_for(none_is_left)
