import json

import pytest

from oarlock_operator.kube.diagnose import diagnose
from oarlock_operator.kube.manifests import INDEX_ANNOTATION

FAILED_JOB = {"failed": 1, "conditions": [{"type": "FailureTarget", "status": "True"}]}
EVICTION = {"type": "DisruptionTarget", "status": "True", "message": "Eviction API: evicting"}
NO_PULL = 'failed to pull and unpack image "trainer:1": failed to resolve reference "trainer:1": not\nfound'
NO_NODE = {"type": "PodScheduled", "status": "False", "message": "1 Insufficient cpu. preemption: not helpful"}


def pod(phase, state=None, *, deleted=None, **status):
    containers = [{"name": "trainer", "state": state}] if state else []
    return {
        "metadata": {"deletionTimestamp": f"2026-01-01T00:00:0{deleted}Z"} if deleted else {},
        "spec": {"containers": [{"image": "trainer:1"}]},
        "status": {"phase": phase, "containerStatuses": containers, **status},
    }


def exited(code, message="", reason="Error", **options):
    return pod("Failed", {"terminated": {"exitCode": code, "reason": reason, "message": message}}, **options)


def wrote(reason, **options):
    return exited(1, json.dumps({"failure": {"reason": reason, "message": f"It wrote {reason}."}}), **options)


def waiting(reason, **detail):
    return pod("Pending", {"waiting": {"reason": reason, **detail}})


def look(pods, job_status=None, warning=None):
    numbered = [
        item | {"metadata": item["metadata"] | {"annotations": {INDEX_ANNOTATION: str(index)}}}
        for index, item in enumerate(pods)
    ]
    return diagnose({"spec": {"completions": 2}, "status": job_status or {}}, numbered, lambda _: warning)


UP, DONE = pod("Running"), pod("Succeeded")


@pytest.mark.parametrize(
    ("pods", "sight"),
    [
        ([], "pending"),
        ([UP], "pending"),
        ([UP, waiting("ContainerCreating")], "pending"),
        ([UP, UP], "running"),
        ([UP, DONE], "running"),
        ([UP, pod("Succeeded", deleted=1)], "running"),
        ([DONE, DONE], "succeeded"),
    ],
)
def test_all_is_well(pods, sight):
    assert look(pods) == (sight, None)


@pytest.mark.parametrize(
    ("pods", "warning", "reason", "ending"),
    [
        ([UP, pod("Pending", conditions=[NO_NODE])], None, "Unschedulable", "pod 1: 1 Insufficient cpu."),
        ([waiting("ErrImagePull", message=NO_PULL)], None, "ImagePullFailed", "trainer:1 cannot be pulled: not found"),
        ([waiting("InvalidImageName")], None, "ImagePullFailed", "InvalidImageName"),
        ([waiting("CreateContainerConfigError", message="no secret")], None, "LaunchFailed", "start: no secret"),
        ([waiting("ContainerCreating")], "no volume", "Launching", "not started yet: no volume"),
        ([], "violates PodSecurity", "LaunchFailed", "violates PodSecurity"),
        ([UP], "exceeded quota", "Unschedulable", "exceeded quota"),
        ([], 'Internal error occurred: failed calling webhook "a": EOF', "Launching", "EOF"),
    ],
)
def test_why_it_waits(pods, warning, reason, ending):
    sight, cause = look(pods, warning=warning)
    assert (sight, cause.reason) == ("pending", reason)
    assert cause.message.endswith(ending)


ON_DEAD_NODE = pod("Running", {"running": {}}, conditions=[{"type": "Ready", "status": "False"}])
ON_DEAD_NODE["status"]["containerStatuses"][0]["ready"] = True
OWN_USAGE = [
    'Usage of EmptyDir volume "cache" exceeds the limit "1Gi". ',
    "Pod ephemeral local storage usage exceeds the total limit of containers 1Gi. ",
    'Container trainer exceeded its local ephemeral storage limit "1Gi". ',
    "The node was low on resource: memory. Container trainer was using 9Gi, request is 1Gi, has larger consumption.",
]
FAILURES = {
    "the root cause": ([wrote("PeerLost"), wrote("BadData")], {}, "BadData", "It wrote"),
    "the rest were deleted": ([pod("Running", deleted=1), wrote("Diverged")], FAILED_JOB, "Diverged", "It wrote"),
    "the rest are gone": ([wrote("Diverged")], FAILED_JOB, "Diverged", "It wrote"),
    "out of memory": ([UP, exited(137, reason="OOMKilled")], {}, "OutOfMemory", "Pod 1 ran out"),
    "killed": ([exited(137), UP], {}, "Crashed", "perhaps for using too much memory"),
    "no supervisor": ([exited(1, "Traceback\nImportError: x\n"), UP], {}, "Crashed", "status 1: ImportError: x"),
    "evicted": ([UP, wrote("Terminated", conditions=[EVICTION])], {}, "Evicted", "pod 1: Eviction API"),
    "disk pressure": ([pod("Failed", message="low on disk"), UP], {}, "Evicted", "pod 0: low on disk"),
    **{
        f"its own usage {number}": ([wrote("PeerLost"), pod("Failed", message=why)], {}, "EvictedForUsage", "Raise")
        for number, why in enumerate(OWN_USAGE)
    },
    "refused": ([pod("Failed", reason="UnexpectedAdmissionError", message="no GPU"), UP], {}, "LaunchFailed", "no GPU"),
    "a dead node": ([wrote("Stalled"), ON_DEAD_NODE], FAILED_JOB, "Lost", "of pod 1 stopped answering"),
    "deleted on a dead node": ([UP, pod("Running", deleted=1)], {}, "Terminated", "Pod 1 was deleted"),
    "deleted first": ([wrote("Terminated", deleted=n) for n in (5, 1)], FAILED_JOB, "Terminated", "Pod 1 was deleted"),
    "deleted and gone": ([wrote("PeerLost")], FAILED_JOB, "Terminated", "deleted or evicted"),
    "all gone": ([], FAILED_JOB, "Terminated", "deleted or evicted"),
}


@pytest.mark.parametrize(("pods", "job_status", "reason", "words"), FAILURES.values(), ids=FAILURES)
def test_why_it_failed(pods, job_status, reason, words):
    sight, cause = look(pods, job_status)
    assert (sight, cause.reason) == ("failed", reason)
    assert words in cause.message
