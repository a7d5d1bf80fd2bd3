"""Why a script ended, from its status and its last lines."""

import os
import sys

import pytest

from oarlock_trainer.pod.command.processes.script_rank import ScriptRank
from oarlock_trainer.pod.ranks import Hooks
from oarlock_trainer.pod.reports.secret_masking import Masker

OPENING = "import faulthandler, logging, os, resource\nresource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
HANDLED = "try: int('x')\nexcept ValueError: logging.exception('skipped')\n"
NCCL = "print('NCCL error: remote process exited or there was a network error', flush=True)\n"
UNCAUGHT = """print('''[rank0]: Traceback (most recent call last):
[rank0]:   File "train.py", line 1, in <module>
[rank0]: KeyError: 1''', flush=True)
"""
ABORTS = {
    "after a handled error": (HANDLED, "Crashed", "signal 6"),
    "by NCCL, after a handled error": (HANDLED + NCCL, "PeerLost", "lost its connection"),
    "by NCCL, with a dump of its stack": ("faulthandler.enable()\n" + NCCL, "PeerLost", "lost its connection"),
    "after an uncaught error": ("faulthandler.enable()\n" + UNCAUGHT, "BadCode", "failed with KeyError: 1"),
}


@pytest.mark.parametrize(("source", "reason", "words"), ABORTS.values(), ids=ABORTS)
def test_an_abort(tmp_path, source, reason, words):
    hooks = Hooks(Masker.of_pod("a-token"), on_line=lambda *_: None, on_exit=lambda: None)
    rank = ScriptRank(
        [sys.executable, "-c", f"{OPENING}{source}os.abort()"], tmp_path, os.environ | {"RANK": "0"}, hooks
    )
    rank.wait()
    rank.drain()
    failure = rank.silent_failure()
    assert failure.reason == reason
    assert words in failure.message
