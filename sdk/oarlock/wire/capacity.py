"""What there is to run jobs on, as the operator sees it."""

from datetime import datetime

from pydantic import Field

from oarlock.spec.fields.scheduling import Labels, Toleration
from oarlock.wire.base import Index, Text, Wire


class Taint(Wire):
    key: Text
    value: Text = ""
    effect: Text


class Node(Wire):
    name: Text
    gpus: Index
    taken: Index = 0
    """Of its GPUs, by pods that are not this platform's, or by a fault."""
    unhealthy: Index = 0
    """Of its GPUs, the ones that the device plugin has withdrawn."""
    is_ready: bool = True
    """New pods may go there."""
    is_down: bool = False
    """Kubernetes calls it NotReady or unreachable."""
    labels: dict[Text, Text] = {}
    taints: list[Taint] = []
    """Without those that every job tolerates."""


class Pool(Wire):
    """Nodes that an autoscaler adds when pods wait for them."""

    name: Text = Field(min_length=1)
    node_selector: Labels = Field(min_length=1)
    labels: Labels = {}
    """Others that its nodes will have, for jobs to select by."""
    tolerations: list[Toleration] = []
    gpus_per_node: int = Field(ge=1, le=1024)
    max_nodes: int = Field(ge=0, le=10_000)


class Capacity(Wire):
    nodes: list[Node] = []
    """Those that have GPUs."""
    cpu_nodes: list[Node] = []
    """The others, without their labels."""
    pools: list[Pool] = Field([], max_length=100)
    max_attempts: Index | None = None
    is_local: bool = False
    """One machine, on which selectors and tolerations have nothing to choose from."""


class NodeFault(Wire):
    time: datetime
    reason: str
    evidence: str | None
    """`Kubernetes` or `NVML`. With neither, only the job itself avoids the node."""
    job: str | None
    """Null, like `message`, if the caller has no role in the job's project."""
    message: str | None


class NodeHealth(Wire):
    name: str
    gpus: int
    state: str
    """`Ready`, `Cordoned`, `NotReady`, `SetAside`, or `Gone` for one that has left the cluster."""
    set_aside_until: datetime | None
    faults: list[NodeFault]
    """The newest 20 of the last day, newest first."""
