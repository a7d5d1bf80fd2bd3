"""The cluster's GPUs, node by node, and where a gang would fit in them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from oarlock.spec.fields.scheduling import is_tolerated
from oarlock.wire.capacity import Capacity, Node, Pool
from oarlock_platform.state.demand import Demand


@dataclass(eq=False)
class Slot:
    """A node, or room for one in a pool."""

    node: Node
    pool: Pool | None = None
    exists: bool = True

    def __post_init__(self) -> None:
        self.ours = max(0, self.node.gpus - self.node.taken) if self.node.is_ready else 0
        self.free = self.ours
        self.leaving = 0
        """Held by attempts that have been told to stop."""
        self.promised = 0
        """To jobs that wait. It may be more than is free."""
        self.idle = 0
        """Of those that are free, the ones in the idle pods of jobs that have not had their turn yet."""

    @property
    def soon(self) -> int:
        return self.free + self.leaving - self.promised

    @property
    def now(self) -> int:
        return min(self.free, self.soon)


class Layout(NamedTuple):
    each: int
    slots: tuple[Slot, ...]
    """One for each pod."""


Amount = Callable[[Slot], int]


class Room:
    def __init__(self, capacity: Capacity) -> None:
        self.slots = list(_slots(capacity))
        self._by_name = {slot.node.name: slot for slot in self.slots}
        self._is_local = capacity.is_local
        self._groups: dict[tuple[object, ...], list[list[Slot]]] = {}

    def has(self, name: str) -> bool:
        return name in self._by_name

    def groups(self, demand: Demand) -> list[list[Slot]]:
        """The slots that the job may use. A gang stays within one pool, or outside all."""
        if (shape := demand.shape) not in self._groups:
            by_pool = defaultdict(list)
            for slot in self.slots:
                if self._is_local or _suits(slot, demand):
                    by_pool[slot.pool and slot.pool.name].append(slot)
            self._groups[shape] = list(by_pool.values())
        return self._groups[shape]

    def fit(self, demand: Demand, amount: Amount) -> Layout | None:
        """In the fewest pods, on the fullest nodes that have room, so that large gaps stay whole."""
        for pods, each in _splits(demand):
            found = [_places(group, each, amount)[:pods] for group in self.groups(demand)]
            if layouts := [Layout(each, tuple(places)) for places in found if len(places) == pods]:
                return min(layouts, key=lambda layout: sum(not slot.exists for slot in layout.slots))
        return None

    def fit_around(self, demand: Demand, idle: Layout, amount: Amount) -> Layout | None:
        """In pods of the size of the job's idle ones, with as many of those as can stay where they are."""
        pods, each = demand.ranks // idle.each, idle.each
        if (pods, each) not in _splits(demand):
            return None
        best: tuple[int, Layout] | None = None
        for group in self.groups(demand):
            places = Counter(_places(group, each, amount))
            staying = places & Counter(idle.slots)
            slots = [*staying.elements(), *(places - staying).elements()][:pods]
            if len(slots) == pods and (best is None or staying.total() > best[0]):
                best = staying.total(), Layout(each, tuple(slots))
        return best[1] if best else None

    def most_pods(self, demand: Demand, each: int, amount: Amount) -> int:
        return max((sum(max(0, amount(slot)) // each for slot in group) for group in self.groups(demand)), default=0)

    def beside(self, demand: Demand, pool: str | None, each: int, amount: Amount) -> list[Slot]:
        """Places for further pods of a gang that is in that pool, best first."""
        group = [slot for slots in self.groups(demand) for slot in slots if (slot.pool and slot.pool.name) == pool]
        return _places(group, each, amount)

    def nearest(self, demand: Demand, avoid: Collection[str]) -> Layout | None:
        """Where the job would fit once running jobs have ended, with as much as possible free already."""
        for pods, each in _splits(demand):
            layouts = []
            for group in self.groups(demand):
                places = [
                    (max(0, min(each, slot.soon - pod * each)), slot)
                    for slot in group
                    if slot.node.name not in avoid
                    for pod in range((slot.ours - slot.promised) // each)
                ]
                if len(best := sorted(places, key=lambda place: -place[0])[:pods]) == pods:
                    layouts.append((sum(free for free, _ in best), Layout(each, tuple(slot for _, slot in best))))
            if layouts:
                return max(layouts, key=lambda scored: scored[0])[1]
        return None

    def locate(self, nodes: Sequence[str], each: int, pool: str | None) -> Layout:
        """Where an attempt is. In a pool, nodes come and go under it, so it takes another where its own is missing."""
        if not (group := [slot for slot in self.slots if slot.pool and slot.pool.name == pool]):
            return Layout(each, tuple(self._by_name.get(name) or Slot(Node(name=name, gpus=0)) for name in nodes))
        taken: Counter[Slot] = Counter()
        slots = []
        for name in nodes:

            def order(slot: Slot, name: str = name) -> tuple[int, bool, bool, int]:
                left = slot.free - taken[slot] * each
                return max(0, each - left), slot.node.name != name, not slot.exists, left

            slots.append(min(group, key=order))
            taken[slots[-1]] += 1
        return Layout(each, tuple(slots))


def _slots(capacity: Capacity) -> Iterator[Slot]:
    counts: Counter[str] = Counter()
    for node in sorted(capacity.nodes, key=lambda node: node.name):
        pool = next((pool for pool in capacity.pools if pool.node_selector.items() <= node.labels.items()), None)
        if pool is None:
            yield Slot(node)
        elif node.is_ready and node.gpus:  # any other is still joining, or will be replaced
            counts[pool.name] += 1
            yield Slot(node, pool)
    for pool in capacity.pools:
        for number in range(counts[pool.name], pool.max_nodes):
            unborn = Node(
                name=f"{pool.name}/{number}", gpus=pool.gpus_per_node, labels=pool.labels | pool.node_selector
            )
            yield Slot(unborn, pool, exists=False)


def is_real(name: str) -> bool:
    """No node's name holds a slash."""
    return "/" not in name


def _suits(slot: Slot, demand: Demand) -> bool:
    tolerations = [*demand.tolerations, *(slot.pool.tolerations if slot.pool else ())]
    return demand.node_selector.items() <= slot.node.labels.items() and all(
        is_tolerated(taint.key, taint.value, taint.effect, tolerations) for taint in slot.node.taints
    )


def _splits(demand: Demand) -> Iterator[tuple[int, int]]:
    """Pods and GPUs in each, fewest pods first."""
    counts = [demand.nodes] if demand.nodes else range(1, demand.ranks + 1)
    return ((pods, demand.ranks // pods) for pods in counts if demand.ranks % pods == 0)


def _places(group: list[Slot], each: int, amount: Amount) -> list[Slot]:
    """A slot for each pod that there is room for, on nodes that exist first, and of those the fullest."""
    in_order = sorted(group, key=lambda slot: (not slot.exists, amount(slot)))
    return [slot for slot in in_order for _ in range(amount(slot) // each)]
