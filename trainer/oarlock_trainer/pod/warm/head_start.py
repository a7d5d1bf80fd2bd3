"""Has the dataset's index fetched while torch is imported. `data/head_start.py` is the other side.

That is a process and no thread, since it needs the ranks' credentials and packages, and must be easy to end.
"""

import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from oarlock.wire.plan import Plan
from oarlock_trainer.pod.workspace import Workspace

_START = "import sys; from oarlock_trainer.data.head_start import main; main(sys.argv[1])"
_NICENESS = 10  # where cores are short, the imports go first


def is_worth_it(plan: Plan, pod: int) -> bool:
    """A folder is read sooner than a Python starts. Only rank 0 lists, and a task of one's own may need no index."""
    if plan.pin:
        return plan.index_storage.startswith("s3://")
    dataset = plan.spec.dataset
    return pod == 0 and not plan.spec.has_own_task and dataset is not None and dataset.uri.startswith("s3://")


@contextmanager
def fetching_index(workspace: Workspace, scratch: Path) -> Iterator[None]:
    """It is cut off at the end, so that it never delays the ranks or works beside them."""
    with ExitStack() as stack:
        with suppress(OSError):
            process = subprocess.Popen(
                [workspace.python, "-P", "-c", _START, scratch],
                cwd=workspace.folder,
                env=workspace.variables,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            os.setpriority(os.PRIO_PROCESS, process.pid, _NICENESS)
        yield
