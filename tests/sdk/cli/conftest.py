import json
import signal

import pytest

from support.cli import TOKEN, Cli
from support.processes import processes_with, remove_attempts
from support.stage import SPEC, staged_in
from support.waiting import wait_for


@pytest.fixture(scope="package", autouse=True)
def _interruptible():
    """A shell's background job ignores Ctrl-C, and the commands that the tests start would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture(scope="package")
def _shared_stage(tmp_path_factory):
    with staged_in(tmp_path_factory.mktemp("platform")) as stage:
        yield stage


@pytest.fixture
def stage(_shared_stage):
    return _shared_stage.reset()


@pytest.fixture
def remote(stage):
    """The command, pointed at a platform whose operator and pods the test plays."""
    return Cli({"OARLOCK_URL": stage.url, "OARLOCK_TOKEN": TOKEN})


@pytest.fixture
def home(tmp_path):
    """The test fails if it leaves a process behind."""
    yield (home := tmp_path / "home")
    try:
        wait_for(lambda: not processes_with("OARLOCK_HOME", home), seconds=30, what="Oarlock's processes to end")
    finally:
        remove_attempts(home / "attempts")


@pytest.fixture
def local(home):
    """The command, with no platform."""
    return Cli({"OARLOCK_HOME": str(home)})


@pytest.fixture
def job_file(tmp_path):
    def write(**fields):
        (path := tmp_path / f"{fields.get('name', 'job')}.json").write_text(json.dumps(SPEC | fields))
        return path

    return write
