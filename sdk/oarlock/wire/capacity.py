"""What there is to run jobs on, as the operator sees it."""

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
    is_ready: bool = True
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
    pools: list[Pool] = Field([], max_length=100)
    max_attempts: Index | None = None
    is_local: bool = False
    """One machine, on which selectors and tolerations have nothing to choose from."""
