"""What the operator is told to do."""

import hashlib
import logging
from collections.abc import Iterator

from pydantic import ValidationError
from sqlalchemy import select
from sqlalchemy.orm import Session

from oarlock.wire.base import is_newer_format
from oarlock.wire.plan import Plan
from oarlock.wire.work import WantedPod, Work
from oarlock_platform.auth.tokens import supervisor_token
from oarlock_platform.db.tables import AttemptRow, PodRow
from oarlock_platform.state.callers import Operator

log = logging.getLogger(__name__)

_MOST_LAUNCHES = 500  # in one answer
_EXISTS = PodRow.removed_at.is_(None)


def work_revision(session: Session, _: Operator) -> str:
    """Changes whenever the operator has something new to do."""
    query = select(PodRow.id, PodRow.retired_at).where(_EXISTS).order_by(PodRow.id)
    return hashlib.sha256(repr(session.execute(query).all()).encode()).hexdigest()[:16]


def get_work(session: Session, operator: Operator) -> Work:
    revision = work_revision(session, operator)
    rows = session.execute(select(PodRow.id, PodRow.index, PodRow.retired_at, PodRow.launched).where(_EXISTS)).all()
    return Work(
        revision=revision,
        wanted=list(_wanted(session, operator)),
        launched={row.id: row.index for row in rows if row.launched and not row.retired_at},
        retired={row.id: row.index for row in rows if row.retired_at},
    )


def _wanted(session: Session, operator: Operator) -> Iterator[WantedPod]:
    """A plan that a newer replica made is left to such a one, and must not hold up the others."""
    new = (
        select(PodRow.id, PodRow.index, PodRow.avoid, AttemptRow.plan)
        .join(AttemptRow, AttemptRow.id == PodRow.first_attempt_id)
        .where(_EXISTS, PodRow.retired_at.is_(None), ~PodRow.launched)
        .order_by(AttemptRow.created_at, PodRow.id)
    )
    for pod_id, index, avoid, plan in session.execute(new.limit(_MOST_LAUNCHES)):
        try:
            token, first_plan = supervisor_token(operator, pod_id), Plan.model_validate(plan)
            yield WantedPod(id=pod_id, index=index, token=token, first_plan=first_plan, avoid=avoid)
        except ValidationError as error:
            which = "a newer Oarlock. Upgrade this one" if is_newer_format(error) else "another release of Oarlock"
            log.warning("Pod %s is not launched, since its plan is from %s.", pod_id, which)
