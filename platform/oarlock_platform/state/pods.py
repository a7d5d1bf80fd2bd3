"""A job's pods, which outlive its attempts. All changes are made under the job's lock."""

from collections.abc import Iterable, Sequence

from sqlalchemy.orm import Session

from oarlock.wire.plan import Plan
from oarlock_platform.db.database import announce
from oarlock_platform.db.tables import AttemptRow, JobRow, PodRow, now


def pods_of(attempt: AttemptRow) -> list[PodRow]:
    """In order. Those that have gone on to a later attempt are left out."""
    return sorted((pod for pod in attempt.job.pods if pod.attempt_id == attempt.id), key=lambda pod: pod.index)


def usable_pods(job: JobRow) -> list[PodRow]:
    return [pod for pod in job.pods if pod.retired_at is None]


def retire(session: Session, pods: Iterable[PodRow]) -> None:
    """The operator removes them, and they are given no further attempt."""
    for pod in pods:
        if pod.retired_at is None:
            pod.retired_at = now()
            announce(session)


def give_up(session: Session, pod: PodRow) -> None:
    """A pod on a dead node never goes away, so its attempt is closed without it."""
    pod.is_given_up = pod.is_unreachable = True
    retire(session, [pod])
    announce(session)


def staff(session: Session, attempt: AttemptRow, plan: Plan, nodes: Sequence[str]) -> int:
    """Gives a new attempt the job's idle pods that suit it, and new ones for the rest. Returns how many were kept.

    `nodes` has each pod's place, if they hold GPUs. A pod keeps its index if it can, since it has that index's state.
    """
    job, placement, places = attempt.job, plan.placement, list(nodes)
    kept: list[PodRow] = []
    for pod in sorted(usable_pods(job), key=lambda pod: pod.index):
        is_alike = (pod.ranks, pod.gpus) == (placement.ranks_per_node, placement.gpus_per_node)
        if is_alike and len(kept) < placement.nodes and (not nodes or pod.node in places):
            kept.append(pod)
            if pod.node in places:
                places.remove(pod.node)
        else:
            retire(session, [pod])
    by_index = {pod.index: pod for pod in kept if pod.index < placement.nodes}
    moved = [pod for pod in kept if by_index.get(pod.index) is not pod]
    for index in range(placement.nodes):
        if index not in by_index:
            by_index[index] = moved.pop(0) if moved else _new_pod(attempt, plan, index, places)
        pod = by_index[index]
        pod.attempt_id, pod.index, pod.has_finished = attempt.id, index, False
    return len(kept)


def _new_pod(attempt: AttemptRow, plan: Plan, index: int, places: list[str]) -> PodRow:
    pod = PodRow(
        id=f"{attempt.id}-{index}",
        first_attempt_id=attempt.id,
        ranks=plan.placement.ranks_per_node,
        gpus=plan.placement.gpus_per_node,
        node=places.pop(0) if places else None,
    )
    attempt.job.pods.append(pod)
    return pod
