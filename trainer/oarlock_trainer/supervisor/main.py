import os
from pathlib import Path

from oarlock.errors import OarlockError
from oarlock.extras import require_extras
from oarlock.wire.plan import PodExit, PodSetup, PodVariable
from oarlock.wire.reasons import Cause, Reason

_LONGEST_MESSAGE = 900  # in characters: Kubernetes keeps 4096 bytes of a termination log


def main() -> int:
    failure = _supervise(PodSetup.model_validate_json(Path(os.environ[PodVariable.SETUP_FILE]).read_bytes()))
    if failure:
        failure.message = failure.message[:_LONGEST_MESSAGE]
    Path(os.environ[PodVariable.EXIT_FILE]).write_text(PodExit(failure=failure).model_dump_json(), encoding="utf-8")
    return 1 if failure else 0


def _supervise(setup: PodSetup) -> Cause | None:
    try:
        require_extras("Training", "trainer")
    except OarlockError as error:
        return Cause(reason=Reason.LAUNCH_FAILED, message=str(error))
    from oarlock_trainer.supervisor.supervisor import Supervisor

    return Supervisor(setup, int(os.environ[PodVariable.INDEX])).run()
