"""An `OarlockJob`'s status: a copy of what the platform says, which nothing else rests on."""

from datetime import UTC, datetime

from oarlock.wire.custom_resources import BoundObject
from oarlock.wire.reasons import Phase
from oarlock_operator.kube.api import Object

CONDITIONS = {
    "Running": {Phase.RUNNING},
    "Suspended": {Phase.SUSPENDED},
    "Succeeded": {Phase.SUCCEEDED},
    "Failed": {Phase.FAILED},
    "Finished": {Phase.SUCCEEDED, Phase.FAILED, Phase.CANCELLED},
}
_LONGEST_MESSAGE = 4000


def of_job(item: Object, job: BoundObject) -> Object:
    facts = {"jobId": job.job_id, "project": job.project, "step": job.step, "totalSteps": job.total_steps}
    return status_for(item, job.phase, job.reason, job.message) | {k: v for k, v in facts.items() if v is not None}


def status_for(item: Object, phase: Phase, reason: str | None, message: str | None) -> Object:
    before = {
        (old["type"], old["status"]): old["lastTransitionTime"] for old in item.get("status", {}).get("conditions", ())
    }
    generation, now = item["metadata"]["generation"], datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    said = {"reason": reason, "message": message and message[:_LONGEST_MESSAGE]}
    conditions = [
        {
            "type": kind,
            "status": str(phase in phases),
            "reason": str(reason or phase),
            "message": said["message"] or "" if phase in phases else "",
            "lastTransitionTime": before.get((kind, str(phase in phases)), now),
            "observedGeneration": generation,
        }
        for kind, phases in CONDITIONS.items()
    ]
    status = {"phase": str(phase), "observedGeneration": generation, "conditions": conditions}
    return status | {key: value for key, value in said.items() if value}
