"""First come, first served, as a pure function. A gang is admitted whole, so no two half-started jobs hold GPUs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from oarlock.spec import JobSpec
from oarlock.text import plural
from oarlock.wire.plan import Placement
from oarlock.wire.reasons import Cause, Reason
from oarlock.wire.work import Capacity


@dataclass(frozen=True)
class Candidate:
    spec: JobSpec
    is_restart: bool = False
    """It has had room before, so it waits for nodes that have gone, where a new job would be refused."""
    is_backing_off: bool = False
    """It keeps its place meanwhile, and the GPUs that it would get."""


@dataclass(frozen=True)
class Admit:
    placement: Placement


@dataclass(frozen=True)
class Wait:
    cause: Cause | None
    """None if what the job already says still holds."""


@dataclass(frozen=True)
class Refuse:
    cause: Cause


Decision = Admit | Wait | Refuse

_NO_OPERATOR = Cause(
    reason=Reason.NO_OPERATOR, message="No operator is connected to start the job. Check that it is running."
)


def decide(queue: Sequence[Candidate], capacity: Capacity | None, held_gpus: Sequence[int]) -> Iterator[Decision]:
    """One decision for each queued job, oldest first. `held_gpus` has an entry for each live attempt."""
    if capacity is None:
        yield from (Wait(_NO_OPERATOR) for _ in queue)
        return
    total = sum(capacity.gpus_by_node.values())
    free, live, line_is_stopped = total - sum(held_gpus), len(held_gpus), False
    for candidate in queue:
        placement = place(spec := candidate.spec, capacity)
        if placement is None and candidate.is_restart:
            message = f"Waiting for nodes with {plural(spec.world_size, 'GPU')} to come back: there are {total} now."
            yield Wait(Cause(reason=Reason.WAITING_FOR_GPUS, message=message))
        elif placement is None:
            yield Refuse(Cause(reason=Reason.NOT_ENOUGH_GPUS, message=_why_it_cannot_fit(spec, capacity)))
        elif placement.gpus and (line_is_stopped or placement.gpus > free):
            behind = ", behind an earlier job" if line_is_stopped else ""
            message = f"Waiting for {plural(placement.gpus, 'GPU')}{behind}: {max(0, free)} of {total} are free."
            line_is_stopped = True
            yield Wait(Cause(reason=Reason.WAITING_FOR_GPUS, message=message))
        elif capacity.max_attempts is not None and live >= capacity.max_attempts:
            message = f"Waiting for a job to end: this machine runs {capacity.max_attempts} at once (OARLOCK_MAX_JOBS)."
            yield Wait(Cause(reason=Reason.WAITING_FOR_TURN, message=message))
        else:
            free, live = free - placement.gpus, live + 1
            yield Wait(None) if candidate.is_backing_off else Admit(placement)


def place(spec: JobSpec, capacity: Capacity) -> Placement | None:
    """How the job would be laid out on an idle cluster, in the fewest pods. None if it can never fit."""
    ranks, gpus_by_node = spec.world_size, capacity.gpus_by_node.values()
    if spec.gpus == 0 or (spec.gpus is None and not any(gpus_by_node)):
        nodes = spec.nodes or 1
        return Placement(nodes=nodes, ranks_per_node=ranks // nodes, gpus_per_node=0)
    for nodes in [spec.nodes] if spec.nodes else range(1, ranks + 1):
        each, rest = divmod(ranks, nodes)
        if not rest and sum(gpus // each for gpus in gpus_by_node) >= nodes:
            return Placement(nodes=nodes, ranks_per_node=each, gpus_per_node=each)
    return None


def _why_it_cannot_fit(spec: JobSpec, capacity: Capacity) -> str:
    asked, gpus_by_node = plural(spec.world_size, "GPU"), capacity.gpus_by_node.values()
    if not any(gpus_by_node):
        return f"The job asks for {asked} and there is none here: set `gpus: 0` to train on the CPU."
    if spec.world_size > sum(gpus_by_node):
        return f"The job needs {asked}, one for each rank, and there are only {sum(gpus_by_node)}: ask for fewer."
    each = plural(spec.world_size // (spec.nodes or 1), "GPU")
    return f"The nodes have no room for pods of {each} (the largest has {max(gpus_by_node)}): change `nodes`."
