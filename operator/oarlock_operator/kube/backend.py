"""Every pass lists the cluster anew. With no cache to be stale, an object that is not listed is really gone.

A pass makes a few calls for each namespace, and none for a job that needs nothing.
"""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cache

from oarlock.spec.fields.scheduling import DEFAULT_PROJECT
from oarlock.wire.capacity import Capacity
from oarlock.wire.plan import Plan
from oarlock.wire.work import Assignment, Observation, Sight
from oarlock_operator.backend import BackendError
from oarlock_operator.kube import manifests
from oarlock_operator.kube.api import KubeApi, KubeError, Object
from oarlock_operator.kube.diagnose import diagnose
from oarlock_operator.kube.nodes import gpu_nodes, taken_by_others
from oarlock_operator.settings import KubeSettings

log = logging.getLogger(__name__)

_NODE_LIST_SECONDS = 15


class KubeBackend:
    def __init__(self, settings: KubeSettings, *, platform_url: str) -> None:
        self._api = KubeApi()
        self._settings = settings
        self._platform_url = platform_url
        self._ours = f"{manifests.INSTANCE_LABEL}={settings.instance}"
        self._capacity: tuple[float, Capacity] | None = None
        self._homes: dict[tuple[str, str], str] | None = None
        """The namespace of each kind and attempt that the last look found."""
        self._closed_to_us: set[str] = set()

    def watch(self, wake: Callable[[], None]) -> None:
        for namespace in self._settings.namespaces:
            for kind in ("job", "pod"):
                self._api.watch(kind, namespace, wake, label_selector=self._ours)

    def capacity(self) -> Capacity:
        if self._capacity is None or time.monotonic() - self._capacity[0] > _NODE_LIST_SECONDS:
            nodes = gpu_nodes(self._api.nodes(), self._settings)
            taken = taken_by_others(self._api.pods_on_nodes() if nodes else (), self._settings)
            for node in nodes:
                node.taken += taken[node.name]
            self._capacity = time.monotonic(), Capacity(nodes=nodes, pools=self._settings.pools)
        return self._capacity[1]

    def observe(self, attempt_ids: Collection[str]) -> dict[str, Observation]:
        if not attempt_ids:
            return {}
        self._homes = homes = dict[tuple[str, str], str]()
        services, jobs, pods = (self._by_attempt(kind, homes) for kind in ("service", "job", "pod"))
        warnings_in = cache(self._latest_warnings)

        def latest_warning(item: Object) -> str | None:
            return warnings_in(item["metadata"]["namespace"]).get(item["metadata"]["uid"])

        observed = {}
        unseen = (pod for namespace in self._closed_to_us for pod in self._api.pods_in(namespace, self._ours))
        # Of those that run where we have lost our rights, nothing is said. Silence ends no attempt.
        for attempt_id in set(attempt_ids) - {pod["metadata"]["labels"].get(manifests.ATTEMPT_LABEL) for pod in unseen}:
            if jobs[attempt_id]:
                sight, cause = diagnose(jobs[attempt_id][0], pods[attempt_id], latest_warning)
                nodes = [node for pod in pods[attempt_id] if (node := pod["spec"].get("nodeName"))]
                observed[attempt_id] = Observation(attempt_id=attempt_id, sight=sight, cause=cause, nodes=nodes)
            else:
                sight = Sight.PARTIAL if services[attempt_id] or pods[attempt_id] else Sight.ABSENT
                observed[attempt_id] = Observation(attempt_id=attempt_id, sight=sight)
        return observed

    def launch(self, assignment: Assignment) -> None:
        plan, settings = assignment.plan, self._settings
        self._check_allowed(plan)
        # The Service comes first, so that no pod looks up rank 0's name before it can exist and caches the miss.
        service = manifests.service(plan, settings)
        where = service["metadata"]["namespace"], service["metadata"]["name"]
        uid = (self._api.create(service) or self._api.get("service", *where))["metadata"]["uid"]
        self._api.create(manifests.secret(assignment, settings, platform_url=self._platform_url, service_uid=uid))
        if settings.network_policies:
            self._api.create(manifests.network_policy(plan, settings, service_uid=uid))
        self._api.create(manifests.job(plan, settings, service_uid=uid))

    def remove(self, attempt_id: str) -> None:
        # The Secret goes with the Service that owns it, so the operator needs no right to read or delete Secrets.
        for kind in ("service", "job"):
            for namespace in self._namespaces_with(kind, attempt_id):
                self._api.delete(kind, namespace, manifests.object_name(attempt_id))

    def _namespaces_with(self, kind: str, attempt_id: str) -> list[str]:
        """So that an attempt whose pods are still saving costs no calls."""
        if self._homes is None:
            return self._settings.namespaces
        return [home] if (home := self._homes.get((kind, attempt_id))) else []

    def _check_allowed(self, plan: Plan) -> None:
        settings, namespace = self._settings, manifests.namespace_of(plan, self._settings)
        if namespace not in settings.namespaces:
            raise BackendError(
                f"The operator has no rights in {namespace}. List it in the chart's `projectNamespaces`."
            )
        allowed = plan.project.secrets + (settings.trainer_secrets if plan.project.name == DEFAULT_PROJECT else [])
        for name in (reference.partition("/")[0] for reference in plan.spec.secrets.values()):
            if name not in allowed:
                raise BackendError(f"Jobs may not use the Secret {name}. List it in the chart's `trainer.secrets`.")

    def _by_attempt(self, kind: str, homes: dict[tuple[str, str], str]) -> dict[str, list[Object]]:
        grouped = defaultdict(list)
        for namespace in self._settings.namespaces:
            for item in self._find(kind, namespace):
                grouped[attempt_id := item["metadata"]["labels"].get(manifests.ATTEMPT_LABEL)].append(item)
                homes[kind, attempt_id] = namespace
        return grouped

    def _find(self, kind: str, namespace: str) -> list[Object]:
        """A project's namespace that was deleted took our rights in it along. That must not stop the other projects."""
        try:
            found = self._api.find(kind, namespace, label_selector=self._ours)
        except KubeError as error:
            if error.status != 403 or namespace == self._settings.namespace:
                raise
            if namespace not in self._closed_to_us:
                log.warning("%s", error)
            self._closed_to_us.add(namespace)
            return []
        self._closed_to_us.discard(namespace)
        return found

    def _latest_warnings(self, namespace: str) -> dict[str, str]:
        """By the object's uid. A pod that has been scheduled keeps its old complaints about scheduling."""
        events = self._api.find("event", namespace, field_selector="type=Warning,reason!=FailedScheduling")
        in_order = sorted(events, key=lambda event: event.get("lastTimestamp") or "")
        return {event["involvedObject"].get("uid"): event.get("message", "") for event in in_order}
