"""The objects of one pod: a headless Service, and the Secret, NetworkPolicy and Job that it owns.

Each pod has a Job of its own, so that it can be replaced while the others stay. Names come from the pod's short id and
never from the job's name, which may be any text.
"""

import math

from oarlock.wire.dataset_keys import DATASET_KEYS
from oarlock.wire.heartbeat import PodLaunch
from oarlock.wire.plan import CacheSetup, Plan, PodVariable
from oarlock.wire.work import WantedPod
from oarlock_operator.kube import claims, private_ca
from oarlock_operator.kube.api import Object
from oarlock_operator.kube.belongings import belongings_of, namespace_of
from oarlock_operator.kube.resources import GPU_RESOURCE, cache_bytes_of, cores_of, resources_of
from oarlock_operator.pod_template import CONTAINER, overlaid
from oarlock_operator.settings import KubeSettings

POD_LABEL, JOB_LABEL = "oarlock.dev/pod", "oarlock.dev/job"
INSTANCE_LABEL = "oarlock.dev/instance"

_USER_ID = 10001
_SETUP_FOLDER = "/etc/oarlock"
_CACHE_FOLDER, _SHARED_MEMORY = "/cache", "/dev/shm"
_DEAD_NODE_SECONDS = 60  # Kubernetes would wait five minutes, while the rest of the gang holds its GPUs


def object_name(pod_id: str) -> str:
    return f"oarlock-{pod_id}"


def standing_tolerations(*, has_gpus: bool) -> list[Object]:
    tolerations: list[Object] = [
        {"key": f"node.kubernetes.io/{state}", "operator": "Exists", "effect": "NoExecute"}
        | {"tolerationSeconds": _DEAD_NODE_SECONDS}
        for state in ("not-ready", "unreachable")
    ]
    return tolerations + [{"key": GPU_RESOURCE, "operator": "Exists", "effect": "NoSchedule"}] * has_gpus


def service(pod: WantedPod, settings: KubeSettings) -> Object:
    return {
        "apiVersion": "v1",
        "kind": "Service",
        "metadata": _metadata(pod, settings),
        "spec": {"clusterIP": "None", "publishNotReadyAddresses": True, "selector": {POD_LABEL: pod.id}},
    }


def secret(pod: WantedPod, settings: KubeSettings, *, platform_url: str, service_uid: str) -> Object:
    launch = PodLaunch(
        pod_id=pod.id,
        token=pod.token,
        platform_url=platform_url,
        first_plan=pod.first_plan,
        host_name=object_name(pod.id),
        cache=CacheSetup(folder=_CACHE_FOLDER, limit_bytes=cache_bytes_of(pod.first_plan, settings)),
        own_shared_memory=None if _shares_memory(settings.pod_template) else _SHARED_MEMORY,
    )
    return {
        "apiVersion": "v1",
        "kind": "Secret",
        "metadata": _metadata(pod, settings, service_uid),
        "immutable": True,
        "stringData": {"setup.json": launch.model_dump_json()},
    }


def _shares_memory(template: Object) -> bool:
    """A template may put the host's in its place, or let a sidecar use the pod's."""
    spec = template.get("spec", {})
    containers = (*spec.get("containers", ()), *spec.get("initContainers", ()))
    uses = [*spec.get("volumes", ()), *(mount for each in containers for mount in each.get("volumeMounts", ()))]
    return any(use.get("name") == "shm" or use.get("mountPath", "").startswith(_SHARED_MEMORY) for use in uses)


def network_policy(pod: WantedPod, settings: KubeSettings, *, service_uid: str) -> Object:
    """Ranks do not authenticate each other, so only the job's own pods may reach them."""
    gang = {"podSelector": {"matchLabels": {JOB_LABEL: pod.first_plan.job_id}}}
    return {
        "apiVersion": "networking.k8s.io/v1",
        "kind": "NetworkPolicy",
        "metadata": _metadata(pod, settings, service_uid),
        "spec": {
            "podSelector": {"matchLabels": {POD_LABEL: pod.id}},
            "policyTypes": ["Ingress"],
            "ingress": [{"from": [gang]}],
        },
    }


def job(pod: WantedPod, settings: KubeSettings, *, service_uid: str) -> Object:
    # A service mesh's sidecar would intercept the traffic between ranks.
    labels = _metadata(pod, settings)["labels"] | {"sidecar.istio.io/inject": "false"}
    return {
        "apiVersion": "batch/v1",
        "kind": "Job",
        "metadata": _metadata(pod, settings, service_uid),
        "spec": {
            "backoffLimit": 0,
            "podReplacementPolicy": "Failed",
            "template": overlaid({"metadata": {"labels": labels}, "spec": _pod(pod, settings)}, settings.pod_template),
        },
    }


def _metadata(pod: WantedPod, settings: KubeSettings, service_uid: str | None = None) -> Object:
    name, plan = object_name(pod.id), pod.first_plan
    labels = {POD_LABEL: pod.id, JOB_LABEL: plan.job_id, INSTANCE_LABEL: settings.instance}
    labels["oarlock.dev/project"] = plan.project.name
    owners = [{"apiVersion": "v1", "kind": "Service", "name": name, "uid": service_uid}] if service_uid else []
    return {"name": name, "namespace": namespace_of(plan, settings), "labels": labels, "ownerReferences": owners}


def _scheduling(plan: Plan, avoid: list[str]) -> Object:
    given = [*plan.spec.tolerations, *(plan.pool.tolerations if plan.pool else ())]
    # Preferred, not required: only the scheduler knows of volumes, and of what admission adds to a pod.
    preferences = [
        {"weight": 100, "preference": {"matchFields": [{"key": "metadata.name", "operator": "In", "values": [node]}]}}
        for node in plan.nodes
    ]
    affinity: Object = {"preferredDuringSchedulingIgnoredDuringExecution": preferences} if preferences else {}
    if avoid:  # Kubernetes takes one name in each requirement
        fields = [{"key": "metadata.name", "operator": "NotIn", "values": [node]} for node in avoid]
        affinity["requiredDuringSchedulingIgnoredDuringExecution"] = {"nodeSelectorTerms": [{"matchFields": fields}]}
    return {
        "nodeSelector": plan.spec.node_selector | (plan.pool.node_selector if plan.pool else {}),
        "tolerations": [item.model_dump(exclude_none=True) for item in given]
        + standing_tolerations(has_gpus=plan.placement.gpus > 0),
        **({"affinity": {"nodeAffinity": affinity}} if affinity else {}),
    }


def _pod(pod: WantedPod, settings: KubeSettings) -> Object:
    name, plan = object_name(pod.id), pod.first_plan
    belongings = belongings_of(plan, settings)
    claim = belongings.cache_claim
    cache = {"persistentVolumeClaim": {"claimName": claim}} if claim else {"emptyDir": {}}
    return {
        "hostname": name,
        "subdomain": name,
        "restartPolicy": "Never",
        "terminationGracePeriodSeconds": math.ceil(plan.spec.longest_grace_seconds),
        "serviceAccountName": belongings.service_account,
        "automountServiceAccountToken": False,
        "enableServiceLinks": False,
        "imagePullSecrets": [{"name": secret_name} for secret_name in belongings.pull_secrets],
        **_scheduling(plan, pod.avoid),
        "securityContext": {
            "runAsNonRoot": True,
            **(dict.fromkeys(("runAsUser", "runAsGroup", "fsGroup"), _USER_ID) if settings.fixed_user_ids else {}),
            "fsGroupChangePolicy": "OnRootMismatch",  # or every start would walk the whole cache
            "seccompProfile": {"type": "RuntimeDefault"},
        },
        "containers": [_container(plan, settings)],
        "volumes": [
            {"name": "setup", "secret": {"secretName": name}},
            {"name": "scratch", "emptyDir": {}},
            {"name": "cache", **cache},
            # The default 64 MB is too small for NCCL. What is used here counts toward the memory limit.
            {"name": "shm", "emptyDir": {"medium": "Memory"}},
            *claims.volumes(plan, settings),
            *private_ca.volumes(settings),
        ],
    }


def _container(plan: Plan, settings: KubeSettings) -> Object:
    # With these two, nothing looks for the user in /etc/passwd, which may not have it.
    variables = {"HOME": "/tmp", "USER": "oarlock", **settings.trainer_env, **private_ca.variables(settings)}
    variables |= {
        PodVariable.SETUP_FILE: f"{_SETUP_FOLDER}/setup.json",
        PodVariable.WORK_DIR: "/tmp/work",
        PodVariable.EXIT_FILE: "/dev/termination-log",
    }
    if cores := cores_of(plan, settings):
        variables[PodVariable.CORES] = str(cores)
    if not plan.placement.gpus:
        variables["NVIDIA_VISIBLE_DEVICES"] = "void"  # CUDA base images would otherwise show a CPU job every GPU
    storage_secret = belongings_of(plan, settings).storage_secret
    return {
        "name": CONTAINER,
        "image": plan.spec.image or settings.trainer_image,
        # For a user's image, Kubernetes goes by the tag.
        **({} if plan.spec.image else {"imagePullPolicy": settings.trainer_pull_policy}),
        "command": ["python", "-m", "oarlock_trainer"],
        "workingDir": "/tmp",
        "env": [
            # Kubernetes would expand $(NAME), and read $$ as one $.
            *({"name": name, "value": value.replace("$", "$$")} for name, value in variables.items()),
            *(_from_secret(variable, *reference.split("/")) for variable, reference in plan.spec.secrets.items()),
            *_dataset_keys(plan),
            {"name": PodVariable.IP, "valueFrom": {"fieldRef": {"fieldPath": "status.podIP"}}},
            {"name": "NODE_NAME", "valueFrom": {"fieldRef": {"fieldPath": "spec.nodeName"}}},
        ],
        "envFrom": [{"secretRef": {"name": storage_secret}}] if storage_secret else [],
        "resources": resources_of(plan, settings),
        "terminationMessagePolicy": "FallbackToLogsOnError",
        "securityContext": {
            "allowPrivilegeEscalation": False,
            "readOnlyRootFilesystem": True,
            "capabilities": {"drop": ["ALL"]},
        },
        "volumeMounts": [
            {"name": "setup", "mountPath": _SETUP_FOLDER, "readOnly": True},
            {"name": "scratch", "mountPath": "/tmp"},
            {"name": "cache", "mountPath": _CACHE_FOLDER, "subPathExpr": f"$(NODE_NAME)/{plan.project.name}"},
            {"name": "shm", "mountPath": _SHARED_MEMORY},
            *claims.mounts(plan, settings),
            *private_ca.mounts(settings),
        ],
    }


def _from_secret(variable: str, name: str, key: str) -> Object:
    return {"name": PodVariable.SECRET_PREFIX + variable, "valueFrom": {"secretKeyRef": {"name": name, "key": key}}}


def _dataset_keys(plan: Plan) -> list[Object]:
    if not (secret_name := plan.spec.dataset and plan.spec.dataset.secret):
        return []
    return [
        {
            "name": key.pod_variable,
            "valueFrom": {"secretKeyRef": {"name": secret_name, "key": key.name, "optional": key.is_optional}},
        }
        for key in DATASET_KEYS
    ]
