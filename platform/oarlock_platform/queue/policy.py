"""The queue, as a pure function. A gang is admitted whole, so no two half-started jobs hold GPUs.

Jobs are taken by priority, then from the project that holds the fewest GPUs, then oldest first. One that does not fit
lets later jobs of its priority fill the gaps, until it is overdue. From then on it goes first, and GPUs are kept for it
as they come free. Lower priorities never get what it waits for.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from oarlock.wire.capacity import Capacity, Pool
from oarlock.wire.plan import Placement
from oarlock.wire.reasons import Cause
from oarlock_platform.queue import wait_reasons
from oarlock_platform.queue.placement import Layout, Room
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


@dataclass(frozen=True)
class Admit:
    placement: Placement
    nodes: Sequence[str] = ()
    pool: Pool | None = None


@dataclass(frozen=True)
class Wait:
    cause: Cause | None
    """None if what the job already says still holds."""


@dataclass(frozen=True)
class Refuse:
    cause: Cause


Decision = Admit | Wait | Refuse


@dataclass
class Outcome:
    decisions: dict[int, Decision] = field(default_factory=dict)
    victims: dict[str, int] = field(default_factory=dict)
    """Attempts to stop, with the priority that needs their GPUs."""
    passed: set[int] = field(default_factory=set)
    """Jobs that were first in their project's line, and that a later job got ahead of."""


def decide(
    queue: Sequence[Candidate], holders: Sequence[Holder], capacity: Capacity | None, quotas: Mapping[str, int]
) -> Outcome:
    """`holders` has every attempt that is not closed, oldest first."""
    if capacity is None:
        return Outcome({candidate.key: Wait(wait_reasons.NO_OPERATOR) for candidate in queue})
    one_pass = _Pass(holders, capacity, quotas)
    in_order = sorted(queue, key=lambda candidate: (-candidate.demand.priority, candidate.key))
    for _, level in groupby(in_order, key=lambda candidate: candidate.demand.priority):
        one_pass.serve(list(level))
    return one_pass.outcome


class _Pass:
    def __init__(self, holders: Sequence[Holder], capacity: Capacity, quotas: Mapping[str, int]) -> None:
        self.outcome = Outcome()
        self._room, self._quotas = Room(capacity), quotas
        self._live, self._most_live = len(holders), capacity.max_attempts
        self._held, self._held_soon = Counter[str](), Counter[str]()
        self._could_fit: dict[object, bool] = {}
        self._unserved: list[Candidate] = []
        self._nowhere: set[object] = set()
        self._stuck: dict[object, Cause] = {}
        layouts = {}
        for holder in sorted(holders, key=self._certainty):
            each = holder.gpus // max(1, len(holder.nodes))
            layouts[holder.attempt_id] = layout = self._room.locate(holder.nodes, each, holder.pool)
            self._take(holder.project, holder.gpus, layout)
            if holder.is_leaving:
                self._let_go(holder, layout)
        targets = [holder for holder in holders if holder.gpus and holder.is_preemptible and not holder.is_leaving]
        # The lowest priority goes first, and then the attempt that has run the least.
        targets.reverse()
        targets.sort(key=lambda holder: holder.priority)
        self._targets = [(holder, layouts[holder.attempt_id]) for holder in targets]

    def _certainty(self, holder: Holder) -> tuple[bool, int]:
        """Those that have to be put somewhere come last, and of them the smallest."""
        return not all(map(self._room.has, holder.nodes)), -holder.gpus // max(1, len(holder.nodes))

    def serve(self, level: list[Candidate]) -> None:
        """The jobs of one priority, oldest first."""
        while self._unserved:
            self._reserve(self._unserved.pop(0))
        self._stuck.clear()
        first_blocked, newest_admitted = dict[str, int](), -1
        for candidate in self._fairly(level):
            self.outcome.decisions[candidate.key] = decision = self._judge(candidate)
            if isinstance(decision, Admit) and decision.placement.gpus:
                newest_admitted = max(newest_admitted, candidate.key)
            elif self._unserved and self._unserved[-1] is candidate:
                first_blocked[candidate.project] = min(
                    candidate.key, first_blocked.get(candidate.project, candidate.key)
                )
                if candidate.is_overdue:
                    self._reserve(self._unserved.pop())
        self.outcome.passed |= {key for key in first_blocked.values() if key < newest_admitted}

    def _fairly(self, level: list[Candidate]) -> Iterator[Candidate]:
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
        demand, room = candidate.demand, self._room
        if candidate.is_backing_off and demand.steps_aside:
            return Wait(None)
        if demand.gpus == 0 or (demand.gpus is None and not any(slot.node.gpus for slot in room.slots)):
            pods = demand.nodes or 1
            return self._admit(candidate, Placement(nodes=pods, ranks_per_node=demand.ranks // pods, gpus_per_node=0))
        if (key := (candidate.project, demand.shape)) in self._stuck:
            self._unserved.append(candidate)
            return Wait(self._stuck[key])
        if refusal := self._hopeless(candidate):
            return refusal
        if self._has_quota(candidate, self._held) and (layout := self._fit(candidate, soon=False)):
            each = layout.each
            return self._admit(
                candidate, Placement(nodes=len(layout.slots), ranks_per_node=each, gpus_per_node=each), layout
            )
        if layout := self._fit(candidate, soon=True) or self._preempt(candidate):
            self._promise(candidate, layout)
            self._stuck.clear()  # a victim may leave more than was needed
            return Wait(wait_reasons.being_freed(demand))
        self._unserved.append(candidate)
        if not self._has_quota(candidate, self._held_soon):
            quota = self._quotas[candidate.project]
            self._stuck[key] = wait_reasons.for_quota(demand, candidate.project, quota)
            return Wait(wait_reasons.for_quota(demand, candidate.project, quota, self._held[candidate.project]))
        self._stuck[key] = wait_reasons.behind(demand)
        return Wait(wait_reasons.for_gpus(demand, room))

    def _hopeless(self, candidate: Candidate) -> Decision | None:
        """If it would not fit on an idle cluster."""
        demand, project = candidate.demand, candidate.project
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
        return quota is None or held[candidate.project] + candidate.demand.ranks <= quota

    def _fit(self, candidate: Candidate, *, soon: bool) -> Layout | None:
        if not self._has_quota(candidate, self._held_soon):
            return None
        return self._room.fit(candidate.demand, lambda slot: slot.soon if soon else slot.now)

    def _admit(self, candidate: Candidate, placement: Placement, layout: Layout | None = None) -> Decision:
        if self._most_live is not None and self._live >= self._most_live:
            return Wait(wait_reasons.for_turn(self._most_live))
        self._live += 1
        if layout:
            self._take(candidate.project, placement.gpus, layout)
        if candidate.is_backing_off:
            return Wait(None)
        if layout:
            return Admit(placement, [slot.node.name for slot in layout.slots], layout.slots[0].pool)
        return Admit(placement)

    def _preempt(self, candidate: Candidate) -> Layout | None:
        """Stops attempts only if the job then fits, and none that it would fit without."""
        if not (lower := self._below(candidate)):
            return None
        for target in lower:
            self._let_go(*target)
        is_enough = self._fit(candidate, soon=True) is not None
        for target in reversed(lower):
            self._let_go(*target, sign=-1)
            if is_enough and not self._fit(candidate, soon=True):
                self._let_go(*target)
                self._targets.remove(target)
                self.outcome.victims[target[0].attempt_id] = candidate.demand.priority
        return self._fit(candidate, soon=True)

    def _reserve(self, candidate: Candidate) -> None:
        """One that waits for its project's quota holds back that project alone."""
        if not self._has_quota(candidate, self._held_soon):
            self._held_soon[candidate.project] += candidate.demand.ranks
        elif (shape := candidate.demand.shape) not in self._nowhere:
            # What it could preempt counts as free, so that another job's preemption does not move its claim.
            for target in (lower := self._below(candidate)):
                self._let_go(*target)
            layout = self._room.nearest(candidate.demand)
            for target in lower:
                self._let_go(*target, sign=-1)
            if layout:
                self._promise(candidate, layout)
            else:
                self._nowhere.add(shape)

    def _below(self, candidate: Candidate) -> list[tuple[Holder, Layout]]:
        return [target for target in self._targets if target[0].priority < candidate.demand.priority]

    def _promise(self, candidate: Candidate, layout: Layout) -> None:
        self._held_soon[candidate.project] += candidate.demand.ranks
        for slot in layout.slots:
            slot.promised += layout.each

    def _take(self, project: str, gpus: int, layout: Layout) -> None:
        self._held[project] += gpus
        self._held_soon[project] += gpus
        for slot in layout.slots:
            slot.free -= layout.each

    def _let_go(self, holder: Holder, layout: Layout, sign: int = 1) -> None:
        self._held_soon[holder.project] -= sign * holder.gpus
        for slot in layout.slots:
            slot.leaving += sign * layout.each
