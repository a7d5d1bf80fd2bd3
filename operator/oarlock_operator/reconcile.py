"""Wanted and observed pods in, actions out.

The decision depends on the present state alone, never on what an earlier pass did. Two rules keep work safe: only
pods that the platform has retired are removed, and one that was launched and then vanished is not made again.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from oarlock.wire.work import Observation, Sight, WantedPod, Work


@dataclass(frozen=True)
class Actions:
    launch: list[WantedPod]
    remove: list[str]


def reconcile(work: Work, observed: Mapping[str, Observation]) -> Actions:
    sights = {pod_id: seen.sight for pod_id, seen in observed.items()}
    return Actions(
        launch=[pod for pod in work.wanted if sights.get(pod.id) in (Sight.ABSENT, Sight.PARTIAL)],
        remove=[pod_id for pod_id in work.retired if sights.get(pod_id) not in (None, Sight.ABSENT)],
    )
