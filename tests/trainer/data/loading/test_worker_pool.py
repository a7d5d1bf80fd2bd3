from multiprocessing import Pipe
from types import SimpleNamespace

import pytest

from oarlock.store import StoreError
from oarlock_trainer.data.loading.worker_pool import WorkerConnection


def test_a_worker_that_fails_and_hangs_up_is_heard_and_not_waited_for():
    ours, theirs = Pipe()
    line = WorkerConnection(
        ours, SimpleNamespace(wait=lambda: pytest.fail("It still serves its other line, and will not exit."))
    )
    line.send("never read")
    theirs.send(StoreError("Access was denied."))
    theirs.close()
    line.send("too late")
    with pytest.raises(StoreError, match="denied"):
        line.receive()
