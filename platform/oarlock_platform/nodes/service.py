"""The record of node faults. Who avoids a node, and whether it is set aside, is worked out from it each time."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from oarlock._internal.formatting import plural
from oarlock.wire.capacity import Capacity, Node, NodeFault, NodeHealth
from oarlock.wire.reasons import Cause, Reason
from oarlock.wire.team import Role
from oarlock_platform.db.database import announce
from oarlock_platform.db.tables import ClusterRow, JobRow, NodeFaultRow, now
from oarlock_platform.errors import NotFoundError
from oarlock_platform.nodes import rules
from oarlock_platform.nodes.rules import Evidence
from oarlock_platform.state import audit
from oarlock_platform.state.callers import User

_KEPT = rules.WINDOW + rules.SET_ASIDE
_MOST_SHOWN, _LONGEST_MESSAGE = 20, 500
_PLATFORM = User("(platform)")  # no user can have that name


class BadNodes(NamedTuple):
    set_aside: Mapping[str, datetime]
    by_job: Mapping[str, set[str]]

    def for_job(self, job_id: str) -> frozenset[str]:
        return frozenset({*self.set_aside, *self.by_job.get(job_id, ())})


def bad_nodes(session: Session) -> BadNodes:
    if not (faults := recent_faults(session)):
        return BadNodes({}, {})
    capacity = _last_capacity(session)
    return BadNodes(rules.set_aside(faults, capacity, now()), rules.avoided(faults, capacity, now()))


def recent_faults(session: Session) -> Sequence[NodeFaultRow]:
    return session.scalars(
        select(NodeFaultRow).where(NodeFaultRow.time > now() - _KEPT).order_by(NodeFaultRow.id)
    ).all()


def record_fault(
    session: Session, job: JobRow, node: str | None, cause: Cause, evidence: Evidence | None = None
) -> None:
    """`node` must be the operator's word, and never a pod's."""
    before = bad_nodes(session)
    if node is None or _last_capacity(session).is_local:
        return
    if node in before.by_job.get(job.id, ()):  # another of its pods was there too
        return
    whose = {"job_id": job.id, "project": job.project, "owner": job.owner}
    what = {"reason": cause.reason, "message": cause.message[:_LONGEST_MESSAGE], "evidence": evidence}
    session.add(NodeFaultRow(node=node, **whose, **what))
    _note_newly_set_aside(session, before)


def follow_up(session: Session, capacity: Capacity) -> None:
    """Kubernetes confirms a fault long after a job has noticed it, and later shows that a lost node is back."""
    if not (recent := session.scalars(select(NodeFaultRow).where(NodeFaultRow.time > now() - rules.AVOIDED)).all()):
        return
    session.execute(delete(NodeFaultRow).where(NodeFaultRow.time <= now() - _KEPT))
    before, nodes = bad_nodes(session), _by_name(capacity)
    for fault in (fault for fault in recent if fault.back_at is None and fault.node in nodes):
        if rules.is_confirmed(fault, nodes[fault.node], now()):
            fault.evidence = Evidence.KUBERNETES
        elif rules.is_back(fault, nodes[fault.node], now()):
            fault.back_at = now()
            announce(session)
    _note_newly_set_aside(session, before)


def note_answering(session: Session, job: JobRow, name: str | None) -> None:
    """The node has removed the job's lost pod, which only its kubelet can. It may never have been marked as down."""
    if (node := _by_name(_last_capacity(session)).get(name or "")) and not node.is_down:
        lost = update(NodeFaultRow).filter_by(node=name, job_id=job.id, reason=Reason.LOST, back_at=None)
        session.execute(lost.values(back_at=now()))


def list_nodes(session: Session, user: User) -> list[NodeHealth]:
    nodes, set_aside, faults = _by_name(_last_capacity(session)), bad_nodes(session).set_aside, defaultdict(list)
    for fault in reversed(recent_faults(session)):
        if now() - fault.time < rules.WINDOW:
            faults[fault.node].append(fault)
    return [
        NodeHealth(
            name=name,
            gpus=nodes[name].gpus if name in nodes else 0,
            state="SetAside" if name in set_aside else _state(nodes.get(name)),
            set_aside_until=set_aside.get(name),
            faults=[_show_fault(fault, user) for fault in faults[name][:_MOST_SHOWN]],
        )
        for name in sorted(nodes.keys() | faults.keys())
    ]


def clear_node(session: Session, user: User, name: str) -> None:
    user.require_admin()
    cleared = session.scalars(delete(NodeFaultRow).filter_by(node=name).returning(NodeFaultRow.id)).all()
    if not cleared and name not in _by_name(_last_capacity(session)):
        raise NotFoundError(f"There is no node named {name[:100]!r}. See `oarlock nodes`.")
    audit.record(session, user, "node.clear", name, detail=plural(len(cleared), "fault"))
    announce(session)


def _note_newly_set_aside(session: Session, before: BadNodes) -> None:
    session.flush()
    for name, until in bad_nodes(session).set_aside.items():
        if name not in before.set_aside:
            audit.record(session, _PLATFORM, "node.setAside", name, detail=f"until {until:%Y-%m-%d %H:%M} UTC")


def _last_capacity(session: Session) -> Capacity:
    return Capacity.model_validate(session.scalar(select(ClusterRow.capacity)) or {})


def _by_name(capacity: Capacity) -> dict[str, Node]:
    return {node.name: node for node in (*capacity.nodes, *capacity.cpu_nodes)}


def _state(node: Node | None) -> str:
    if node is None:
        return "Gone"
    return "Ready" if node.is_ready else "NotReady" if node.is_down or node.unhealthy == node.gpus > 0 else "Cordoned"


def _show_fault(fault: NodeFaultRow, user: User) -> NodeFault:
    job, message = (fault.job_id, fault.message) if user.may(Role.VIEWER, fault.project) else (None, None)
    return NodeFault(time=fault.time, reason=fault.reason, evidence=fault.evidence, job=job, message=message)
