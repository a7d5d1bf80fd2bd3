"""Bearer tokens. Users' are stored hashed. A pod's is derived from the operator's, and stored nowhere."""

import hashlib
import hmac
from contextlib import suppress

from sqlalchemy import delete
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from oarlock_platform.auth.callers import Caller, Operator, Pod, User
from oarlock_platform.db.tables import TokenRow
from oarlock_platform.errors import UnauthenticatedError

_ADMIN = "admin"
_POD_PREFIX = "pod."


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def sign(secret: str, text: str) -> str:
    return hmac.new(secret.encode(), text.encode(), "sha256").hexdigest()


def same(left: str, right: str) -> bool:
    return hmac.compare_digest(left.encode(), right.encode())


def pod_token(operator: Operator, attempt_id: str) -> str:
    return f"{_POD_PREFIX}{attempt_id}.{sign(operator.token, attempt_id)}"


def install_admin_token(session: Session, token: str) -> None:
    """Make this the administrator's token. An earlier one stops working, with its browser sessions."""
    session.execute(delete(TokenRow).where(TokenRow.owner == _ADMIN, TokenRow.hash != digest(token)))
    if session.get(TokenRow, digest(token)) is None:
        with suppress(IntegrityError), session.begin_nested():  # another replica is starting too
            session.add(TokenRow(hash=digest(token), owner=_ADMIN))


def token_user(session: Session, token: str) -> User | None:
    row = session.get(TokenRow, digest(token))
    return User(row.owner, row.hash) if row else None


def identify(session: Session, token: str, *, operator_token: str) -> Caller:
    operator = Operator(operator_token)
    if same(token, operator_token):
        return operator
    attempt_id = token.removeprefix(_POD_PREFIX).rpartition(".")[0]
    if same(token, pod_token(operator, attempt_id)):
        return Pod(attempt_id)
    if user := token_user(session, token):
        return user
    raise UnauthenticatedError("The token is not valid for this platform.")
