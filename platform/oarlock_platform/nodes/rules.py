"""Pure rules: what follows from the faults that nodes have had.

A job avoids a node on any sign, since that costs only the job itself. Setting a node aside costs everyone, so it takes
evidence. NVML is read in the job's pod, where the user's code could forge the reading, so one user's jobs are never
enough unless Kubernetes agrees.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Protocol

from oarlock.wire.capacity import Capacity, Node
from oarlock.wire.reasons import Reason

STRIKES = 3
WINDOW = timedelta(days=1)
SET_ASIDE = timedelta(hours=6)
AVOIDED = timedelta(minutes=10)
CONFIRMING = timedelta(minutes=3)
"""How long after a fault Kubernetes may still confirm it."""
_NOTICING = timedelta(seconds=75)  # a dead node is called Ready for up to 50 s, and the operator's list may be 15 s old
_ONE_OUTAGE = timedelta(minutes=2)
_SHARE_SET_ASIDE = 4


class Evidence(StrEnum):
    KUBERNETES = "Kubernetes"
    NVML = "NVML"


class Fault(Protocol):
    node: str
    time: datetime
    job_id: str
    owner: str
    reason: str
    evidence: str | None
    back_at: datetime | None


def is_confirmed(fault: Fault, node: Node, now: datetime) -> bool:
    """By what Kubernetes now says of its node."""
    return now - fault.time <= CONFIRMING and (node.is_down if fault.reason == Reason.LOST else node.unhealthy > 0)


def is_back(fault: Fault, node: Node, now: datetime) -> bool:
    has_had_time = fault.evidence is not None or now - fault.time >= _NOTICING
    return fault.reason == Reason.LOST and not node.is_down and has_had_time


def avoided(faults: Iterable[Fault], capacity: Capacity, now: datetime) -> dict[str, set[str]]:
    """Nodes, by job. A cluster's only node is never avoided."""
    by_job = defaultdict(set)
    if capacity.is_local or len(capacity.nodes) + len(capacity.cpu_nodes) == 1:
        return {}
    for fault in faults:
        if fault.back_at is None and now - fault.time < AVOIDED:
            by_job[fault.job_id].add(fault.node)
    return by_job


def set_aside(faults: Iterable[Fault], capacity: Capacity, now: datetime) -> dict[str, datetime]:
    """Until when, by node. Of the nodes with GPUs, and of the others, that is a quarter at most, or one."""
    by_node = defaultdict[str, list[Fault]](list)
    for fault in sorted(faults, key=lambda fault: fault.time):
        by_node[fault.node] += [fault] if fault.evidence else []
    due: dict[str, tuple[int, datetime]] = {}
    for name, own in by_node.items():
        if own and now < (last := own[-1].time) + SET_ASIDE:
            count = strikes([fault for fault in own if last - fault.time < WINDOW])
            due |= {name: (count, last + SET_ASIDE)} if count >= STRIKES else {}
    chosen = {}
    for kind in () if capacity.is_local else (capacity.nodes, capacity.cpu_nodes):
        # Tainted nodes with no GPUs are mostly the control plane's, and are no place to go.
        others = {node.name for node in kind if node.is_ready and (node.gpus or not node.taints)}
        worst = sorted((node.name for node in kind if node.name in due), key=lambda name: due[name], reverse=True)
        for name in worst[: max(1, len(kind) // _SHARE_SET_ASIDE)]:
            if others := others - {name}:
                chosen[name] = due[name][1]
    return chosen


def strikes(faults: Sequence[Fault]) -> int:
    """Of one node's faults, oldest first. An outage counts once however many jobs it ends."""
    outages: list[datetime] = []
    owners = {}
    for fault in faults:
        if fault.evidence == Evidence.NVML:
            owners[fault.job_id] = fault.owner
        elif not outages or fault.time - outages[-1] >= _ONE_OUTAGE:
            outages.append(fault.time)
    return len(outages) + sum(min(jobs, STRIKES - 1) for jobs in Counter(owners.values()).values())
