"""The queue, as a pure function. A gang is admitted whole, so no two half-started jobs hold GPUs.

Jobs are taken by priority, then from the project that holds the fewest GPUs, then oldest first. One that does not fit
lets later jobs of its priority fill the gaps, until it is overdue. From then on it goes first, and GPUs are kept for it
as they come free. Lower priorities never get what it waits for.

A job that restarts with idle pods goes ahead of all in its priority, so that it keeps them. An elastic job waits,
preempts and is refused as a job of its smallest size would be. It starts with as many pods as there is room for, and
gets more only from what is left when every waiting job has made its claim.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from oarlock.wire.capacity import Capacity, Pool
from oarlock.wire.plan import Placement
from oarlock.wire.reasons import Cause
from oarlock_platform.queue import wait_reasons
from oarlock_platform.queue.placement import Amount, Layout, Room
from oarlock_platform.state.demand import Demand


@dataclass(frozen=True, eq=False)
class Candidate:
    key: int
    """Lower is older."""
    project: str
    demand: Demand
    is_overdue: bool = False
    is_backing_off: bool = False
    """It keeps its place meanwhile, and the GPUs that it would get."""
    idle_nodes: Sequence[str] = ()
    """Of each pod that it has kept from its last attempt. Their GPUs count as free."""
    idle_gpus: int = 0
    """In each of those pods."""
    avoid: frozenset[str] = frozenset()
    """Nodes that have failed it, or are set aside."""

    @cached_property
    def need(self) -> Demand:
        return self.demand.smallest


@dataclass(frozen=True)
class Holder:
    attempt_id: str
    project: str
    gpus: int
    nodes: Sequence[str] = ()
    pool: str | None = None
    priority: int = 0
    is_preemptible: bool = True
    is_leaving: bool = False
    elastic: Demand | None = None
    """The demand of its job, if that is elastic."""
    may_grow: bool = False
    avoid: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Admit:
    placement: Placement
    nodes: Sequence[str] = ()
    pool: Pool | None = None


@dataclass(frozen=True)
class Wait:
    cause: Cause | None
    """None if what the job already says still holds."""
    room: Admit | None = None
    """Where it will go after its back-off, if some of its idle pods have no place there."""


@dataclass(frozen=True)
class Refuse:
    cause: Cause


Decision = Admit | Wait | Refuse


class Shrink(NamedTuple):
    priority: int
    """Of the job that needs the GPUs."""
    kept: list[int]
    """The pods that stay, by their places in the holder's `nodes`."""


@dataclass
class Outcome:
    decisions: dict[int, Decision] = field(default_factory=dict)
    victims: dict[str, int] = field(default_factory=dict)
    """Attempts to stop, with the priority that needs their GPUs."""
    shrunk: dict[str, Shrink] = field(default_factory=dict)
    grown: dict[str, list[str]] = field(default_factory=dict)
    """Attempts that get further pods, with the node of each."""
    passed: set[int] = field(default_factory=set)
    """Jobs that were first in their project's line, and that a later job got ahead of."""


def decide(
    queue: Sequence[Candidate], holders: Sequence[Holder], capacity: Capacity | None, quotas: Mapping[str, int]
) -> Outcome:
    """`holders` has every attempt that is not closed, oldest first."""
    if capacity is None:
        return Outcome({candidate.key: Wait(wait_reasons.NO_OPERATOR) for candidate in queue})
    one_pass = _Pass(queue, holders, capacity, quotas)
    in_order = sorted(queue, key=lambda candidate: (-candidate.demand.priority, candidate.key))
    for _, level in groupby(in_order, key=lambda candidate: candidate.demand.priority):
        one_pass.serve(list(level))
    one_pass.grow(holders)
    return one_pass.outcome


@dataclass(eq=False)
class _Target:
    """An attempt that may be preempted."""

    holder: Holder
    layout: Layout
    pods: list[int]
    """Those that it has not lost in this pass."""

    def part(self, pods: Iterable[int]) -> Layout:
        return Layout(self.layout.each, tuple(self.layout.slots[pod] for pod in pods))


class _Pass:
    def __init__(
        self, queue: Sequence[Candidate], holders: Sequence[Holder], capacity: Capacity, quotas: Mapping[str, int]
    ) -> None:
        self.outcome = Outcome()
        self._room, self._quotas = Room(capacity), quotas
        self._live, self._most_live = len(holders), capacity.max_attempts
        self._held, self._held_soon = Counter[str](), Counter[str]()
        self._could_fit: dict[object, bool] = {}
        self._unserved: list[Candidate] = []
        self._nowhere: set[object] = set()
        self._stuck: dict[object, Cause] = {}
        self._below_full_size: list[Candidate] = []
        layouts = {}
        for holder in sorted(holders, key=self._certainty):
            each = holder.gpus // max(1, len(holder.nodes))
            layouts[holder.attempt_id] = layout = self._room.locate(holder.nodes, each, holder.pool)
            self._take(holder.project, holder.gpus, layout)
            if holder.is_leaving:
                self._let_go(holder.project, layout)
        targets = [holder for holder in holders if holder.gpus and holder.is_preemptible and not holder.is_leaving]
        # The lowest priority goes first, and then the attempt that has run the least.
        targets.reverse()
        targets.sort(key=lambda holder: holder.priority)
        self._targets = [_Target(item, layouts[item.attempt_id], list(range(len(item.nodes)))) for item in targets]
        self._idle = {
            item.key: self._room.locate(
                [name for name in item.idle_nodes if name not in item.avoid], item.idle_gpus, None
            )
            for item in queue
            if item.idle_gpus
        }
        for layout in self._idle.values():
            for slot in layout.slots:
                slot.idle += layout.each

    def _certainty(self, holder: Holder) -> tuple[bool, int]:
        """Those that have to be put somewhere come last, and of them the smallest."""
        return not all(map(self._room.has, holder.nodes)), -holder.gpus // max(1, len(holder.nodes))

    def serve(self, level: list[Candidate]) -> None:
        """The jobs of one priority, oldest first."""
        self._reserve_for_unserved()
        self._stuck.clear()
        first_blocked, newest_admitted = dict[str, int](), -1
        for candidate in self._fairly(level):
            self.outcome.decisions[candidate.key] = decision = self._judge(candidate)
            if isinstance(decision, Admit) and decision.placement.gpus:
                newest_admitted = max(newest_admitted, -1 if candidate.idle_nodes else candidate.key)
            elif self._unserved and self._unserved[-1] is candidate:
                first_blocked[candidate.project] = min(
                    candidate.key, first_blocked.get(candidate.project, candidate.key)
                )
                if candidate.is_overdue:
                    self._reserve(self._unserved.pop())
        self.outcome.passed |= {key for key in first_blocked.values() if key < newest_admitted}

    def grow(self, holders: Sequence[Holder]) -> None:
        """Gives elastic jobs the GPUs that are left: first those that start now, and then the highest priority."""
        growing = [holder for holder in holders if holder.may_grow and holder.gpus and not holder.is_leaving]
        if growing or self._below_full_size:
            self._reserve_for_unserved()
        for candidate in self._below_full_size:
            if isinstance(made := self.outcome.decisions[candidate.key], Admit):
                pool = made.pool.name if made.pool else None
                more = self._add_pods(candidate.project, candidate.demand, len(made.nodes), pool, candidate.avoid)
                placement = made.placement.model_copy(update={"nodes": len(made.nodes) + len(more)})
                self.outcome.decisions[candidate.key] = replace(made, placement=placement, nodes=[*made.nodes, *more])
        for holder in sorted(growing, key=lambda holder: -holder.priority):
            is_whole = holder.attempt_id not in self.outcome.victims and holder.attempt_id not in self.outcome.shrunk
            if holder.elastic and is_whole:
                more = self._add_pods(holder.project, holder.elastic, len(holder.nodes), holder.pool, holder.avoid)
                self.outcome.grown |= {holder.attempt_id: more} if more else {}

    def _add_pods(self, project: str, demand: Demand, pods: int, pool: str | None, avoid: frozenset[str]) -> list[str]:
        each = demand.with_pods(1).ranks
        places = self._room.beside(demand, pool, each, _without(avoid, lambda slot: slot.now))
        slots = tuple(places[: max(0, min((demand.nodes or 1) - pods, self._quota_left(project, demand) // each))])
        self._take(project, each * len(slots), Layout(each, slots))
        return [slot.node.name for slot in slots]

    def _fairly(self, level: list[Candidate]) -> Iterator[Candidate]:
        yield from (candidate for candidate in level if candidate.idle_nodes)
        level = [candidate for candidate in level if not candidate.idle_nodes]
        yield from (candidate for candidate in level if candidate.is_overdue)
        lines: dict[str, deque[Candidate]] = defaultdict(deque)
        for candidate in level:
            if not candidate.is_overdue:
                lines[candidate.project].append(candidate)
        while lines:
            project = min(lines, key=lambda name: (self._held_soon[name], lines[name][0].key))
            yield lines[project].popleft()
            if not lines[project]:
                del lines[project]

    def _judge(self, candidate: Candidate) -> Decision:
        demand, room = candidate.need, self._room
        idle = self._idle.get(candidate.key, Layout(0, ()))
        for slot in idle.slots:
            slot.idle -= idle.each
        if candidate.is_backing_off and demand.steps_aside:
            return Wait(None)
        if demand.gpus == 0 or (demand.gpus is None and not any(slot.node.gpus for slot in room.slots)):
            pods, ranks = candidate.demand.nodes or 1, candidate.demand.ranks
            return self._admit(candidate, Placement(nodes=pods, ranks_per_node=ranks // pods, gpus_per_node=0))
        if (key := (candidate.project, demand.shape, candidate.avoid)) in self._stuck:
            self._unserved.append(candidate)
            return Wait(self._stuck[key])
        if refusal := self._hopeless(candidate):
            return refusal
        if self._has_quota(candidate, self._held) and (layout := self._fit_now(candidate, idle)):
            each = layout.each
            return self._admit(
                candidate, Placement(nodes=len(layout.slots), ranks_per_node=each, gpus_per_node=each), layout
            )
        if layout := self._fit_soon(candidate) or self._preempt(candidate):
            self._promise(candidate, layout)
            self._stuck.clear()  # a victim may leave more than was needed
            return Wait(wait_reasons.being_freed(demand))
        self._unserved.append(candidate)
        if not self._has_quota(candidate, self._held_soon):
            quota = self._quotas[candidate.project]
            self._stuck[key] = wait_reasons.for_quota(demand, candidate.project, quota)
            return Wait(wait_reasons.for_quota(demand, candidate.project, quota, self._held[candidate.project]))
        self._stuck[key] = wait_reasons.behind(demand)
        return Wait(wait_reasons.for_gpus(demand, room, candidate.avoid))

    def _hopeless(self, candidate: Candidate) -> Decision | None:
        """If it would not fit on an idle cluster."""
        demand, project = candidate.need, candidate.project
        if demand.shape not in self._could_fit:
            self._could_fit[demand.shape] = self._room.fit(demand, lambda slot: slot.node.gpus) is not None
        if not self._could_fit[demand.shape]:
            if demand.has_run:
                return Wait(wait_reasons.for_nodes(demand, self._room))
            return Refuse(wait_reasons.never_fits(demand, self._room))
        if demand.ranks > (quota := self._quotas.get(project, demand.ranks)):
            if demand.has_run:
                return Wait(wait_reasons.for_quota(demand, project, quota))
            return Refuse(wait_reasons.over_quota(demand, project, quota))
        return None

    def _has_quota(self, candidate: Candidate, held: Counter[str]) -> bool:
        quota = self._quotas.get(candidate.project)
        return quota is None or held[candidate.project] + candidate.need.ranks <= quota

    def _quota_left(self, project: str, demand: Demand) -> int:
        if (quota := self._quotas.get(project)) is None:
            return demand.ranks
        return quota - max(self._held[project], self._held_soon[project])

    def _fit_soon(self, candidate: Candidate) -> Layout | None:
        if not self._has_quota(candidate, self._held_soon):
            return None
        return self._room.fit(candidate.need, _without(candidate.avoid, lambda slot: slot.soon))

    def _fit_now(self, candidate: Candidate, idle: Layout) -> Layout | None:
        """It takes the place of another job's idle pods only if it must."""
        if not self._has_quota(candidate, self._held_soon):
            return None
        amounts: list[Amount] = [lambda slot: slot.now - slot.idle] if self._idle else []
        for amount in (_without(candidate.avoid, item) for item in (*amounts, lambda slot: slot.now)):
            demand = self._size(candidate, idle, amount)
            layout = self._room.fit_around(demand, idle, amount) if idle.slots else None
            if layout := layout or self._room.fit(demand, amount):
                if demand.ranks < candidate.demand.ranks:
                    self._below_full_size.append(candidate)
                return layout
        return None

    def _size(self, candidate: Candidate, idle: Layout, amount: Amount) -> Demand:
        """An elastic job that goes first for the sake of its idle pods does so for no further ones."""
        demand = candidate.demand
        if not (demand.min_nodes and demand.nodes):
            return demand
        each, wanted = demand.ranks // demand.nodes, len(idle.slots) if candidate.idle_nodes else demand.nodes
        allowed = self._quota_left(candidate.project, demand) // each
        most = min(demand.nodes, wanted, allowed, self._room.most_pods(demand, each, amount))
        return demand.with_pods(max(demand.min_nodes, most))

    def _admit(self, candidate: Candidate, placement: Placement, layout: Layout | None = None) -> Decision:
        if self._most_live is not None and self._live >= self._most_live:
            return Wait(wait_reasons.for_turn(self._most_live))
        self._live += 1
        if layout:
            self._take(candidate.project, placement.gpus, layout)
        if not layout:
            return Wait(None) if candidate.is_backing_off else Admit(placement)
        room = Admit(placement, [slot.node.name for slot in layout.slots], layout.slots[0].pool)
        if not candidate.is_backing_off:
            return room
        stays = layout.each == candidate.idle_gpus and Counter(candidate.idle_nodes) <= Counter(room.nodes)
        return Wait(None, room if candidate.idle_nodes and not stays else None)

    def _preempt(self, candidate: Candidate) -> Layout | None:
        """Takes pods only if the job then fits, and none that it would fit without.

        All that it could take is let go, and then given back for as long as it still fits. Within a priority, each
        attempt gets what it needs to go on before an elastic one gets more.
        """
        if not (lower := self._below(candidate)):
            return None
        self._let_all_go(lower)
        if not self._fit_soon(candidate):
            self._let_all_go(lower, sign=-1)
            return None
        for _, level in groupby(reversed(lower), key=lambda target: target.holder.priority):
            cores = [(target, self._give_back_core(candidate, target)) for target in level]
            for target, core in cores:
                rest = [pod for pod in target.pods if core and pod not in core]
                kept = core + [pod for pod in rest if self._give_back(candidate, target, [pod])]
                self._leave_with(target, sorted(kept), candidate.demand.priority)
        return self._fit_soon(candidate)

    def _give_back_core(self, candidate: Candidate, target: _Target) -> list[int]:
        """The fewest pods that the attempt can go on with, or none."""
        if not (fewest := target.holder.elastic and target.holder.elastic.min_nodes):
            return target.pods if self._give_back(candidate, target, target.pods) else []
        core = []
        for pod in target.pods:
            core += [pod] if self._give_back(candidate, target, [pod]) else []
            if len(core) == min(fewest, len(target.pods)):
                return core
        self._let_go(target.holder.project, target.part(core))
        return []

    def _give_back(self, candidate: Candidate, target: _Target, pods: list[int]) -> bool:
        self._let_go(target.holder.project, target.part(pods), sign=-1)
        if not (still_fits := self._fit_soon(candidate) is not None):
            self._let_go(target.holder.project, target.part(pods))
        return still_fits

    def _leave_with(self, target: _Target, kept: list[int], priority: int) -> None:
        attempt_id = target.holder.attempt_id
        if not kept:
            self._targets.remove(target)
            self.outcome.shrunk.pop(attempt_id, None)
            self.outcome.victims[attempt_id] = priority
        elif kept != target.pods:
            target.pods = kept
            self.outcome.shrunk[attempt_id] = Shrink(priority, kept)

    def _reserve_for_unserved(self) -> None:
        while self._unserved:
            self._reserve(self._unserved.pop(0))

    def _reserve(self, candidate: Candidate) -> None:
        """One that waits for its project's quota holds back that project alone."""
        if not self._has_quota(candidate, self._held_soon):
            self._held_soon[candidate.project] += candidate.need.ranks
        elif (shape := (candidate.need.shape, candidate.avoid)) not in self._nowhere:
            # What it could preempt counts as free, so that another job's preemption does not move its claim.
            self._let_all_go(lower := self._below(candidate))
            layout = self._room.nearest(candidate.need, candidate.avoid)
            self._let_all_go(lower, sign=-1)
            if layout:
                self._promise(candidate, layout)
            else:
                self._nowhere.add(shape)

    def _below(self, candidate: Candidate) -> list[_Target]:
        return [target for target in self._targets if target.holder.priority < candidate.demand.priority]

    def _promise(self, candidate: Candidate, layout: Layout) -> None:
        self._held_soon[candidate.project] += candidate.need.ranks
        for slot in layout.slots:
            slot.promised += layout.each

    def _take(self, project: str, gpus: int, layout: Layout) -> None:
        self._held[project] += gpus
        self._held_soon[project] += gpus
        for slot in layout.slots:
            slot.free -= layout.each

    def _let_all_go(self, targets: list[_Target], sign: int = 1) -> None:
        for target in targets:
            self._let_go(target.holder.project, target.part(target.pods), sign)

    def _let_go(self, project: str, layout: Layout, sign: int = 1) -> None:
        self._held_soon[project] -= sign * layout.each * len(layout.slots)
        for slot in layout.slots:
            slot.leaving += sign * layout.each


def _without(avoid: frozenset[str], amount: Amount) -> Amount:
    return (lambda slot: 0 if slot.node.name in avoid else amount(slot)) if avoid else amount
