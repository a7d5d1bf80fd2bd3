from oarlock.store import Store
from oarlock.wire.team import Role
from oarlock_platform.context import Platform
from oarlock_platform.state.callers import User
from oarlock_platform.state.job_queries import find_job
from oarlock_platform.team.projects import find_project


def store_of_job(platform: Platform, user: User, job_id: str) -> Store:
    """That of its project."""
    with platform.database.read() as session:
        return platform.store_of(find_project(session, user, find_job(session, user, job_id).project, Role.VIEWER))
