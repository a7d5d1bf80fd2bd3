"""The kinds of caller. Every service function takes one, and its type says who may make the call."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from oarlock.wire.team import Role
from oarlock_platform.errors import ForbiddenError, NotFoundError


@dataclass(frozen=True)
class User:
    name: str
    token_hash: str = ""
    is_admin: bool = False
    roles: Mapping[str, Role] = field(default_factory=dict)

    def role_in(self, project: str) -> Role | None:
        return Role.ADMIN if self.is_admin else self.roles.get(project)

    def may(self, needed: Role, project: str) -> bool:
        return (role := self.role_in(project)) is not None and role.covers(needed)

    def require(self, needed: Role, project: str) -> None:
        """To a stranger, a project that exists looks like one that does not."""
        if (role := self.role_in(project)) is None:
            raise no_project(project)
        if not role.covers(needed):
            raise ForbiddenError(f"This needs the role {needed} in the project {project}, and yours is {role}.")

    def require_admin(self) -> None:
        if not self.is_admin:
            raise ForbiddenError("Only an administrator of the platform may do this.")


def no_project(name: str) -> NotFoundError:
    return NotFoundError(f"You have no project named {name[:100]!r}. See `oarlock projects`.")


@dataclass(frozen=True)
class Operator:
    token: str


@dataclass(frozen=True)
class Pod:
    attempt_id: str


@dataclass(frozen=True)
class Supervisor:
    """A pod's first process, whichever attempt it is running."""

    pod_id: str


@dataclass(frozen=True)
class Guest:
    """Holds an invitation, which is good only for getting a token."""

    code_hash: str


Caller = User | Operator | Pod | Supervisor | Guest
