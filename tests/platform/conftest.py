import pytest

from support.stage import staged, staged_in


@pytest.fixture(scope="package", params=["sqlite-folder", "postgres-s3"])
def _shared_stage(request, tmp_path_factory):
    if request.param == "sqlite-folder":
        running = staged_in(tmp_path_factory.mktemp("platform"))
    else:
        running = staged(request.getfixturevalue("postgres").new_database(), request.getfixturevalue("s3").new_bucket())
    with running as stage:
        yield stage


@pytest.fixture
def stage(_shared_stage):
    """A platform with no jobs and no operator."""
    return _shared_stage.reset()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """Of an empty database."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/oarlock.db"
    return request.getfixturevalue("postgres").new_database()
