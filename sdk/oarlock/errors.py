"""Errors that are shown to a person as they are, with no traceback."""

from dataclasses import dataclass


class OarlockError(Exception):
    """Its text names the cause and, where there is one, the fix."""


class AlreadyExplainedError(OarlockError):
    """A child process has printed the cause."""


class UsageError(OarlockError):
    """The call itself was wrong. The CLI exits with 2."""


@dataclass(frozen=True)
class FieldProblem:
    field: str
    rule: str
    suggestion: str

    def __str__(self) -> str:
        return f"{self.field}: {self.rule}. {self.suggestion}"


class SpecError(UsageError):
    """A job spec was refused."""

    def __init__(self, *problems: FieldProblem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class ApiError(OarlockError):
    """The platform answered with an error."""

    def __init__(self, message: str, *, status: int, code: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code


class UnreachableError(OarlockError):
    """The platform did not answer. The same call may work later."""
