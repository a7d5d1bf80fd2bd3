"""A pod is done with its attempt, by its own word or by the operator's."""

from sqlalchemy.orm import Session

from oarlock.wire.reasons import Cause, Reason
from oarlock_platform.attempts.restart_policy import KEEPS_PODS
from oarlock_platform.db.database import announce
from oarlock_platform.db.tables import AttemptRow, PodRow
from oarlock_platform.nodes.rules import Evidence
from oarlock_platform.nodes.service import record_fault
from oarlock_platform.state.attempt_lifecycle import end_attempt, note_cause
from oarlock_platform.state.pods import pods_of, retire


def finish(session: Session, pod: PodRow, attempt: AttemptRow, failure: Cause | None) -> None:
    """The attempt ends with the first pod that fails, or with the last that succeeds."""
    if pod.has_finished:
        return
    pod.has_finished = True
    announce(session)
    note_cause(attempt, failure)
    if failure and failure.reason == Reason.GPU_FAILED:
        retire(session, [pod])
        record_fault(session, attempt.job, pod.node, failure, Evidence.NVML)
    if failure or all(each.has_finished for each in pods_of(attempt)):
        end_attempt(session, attempt, None, keep_pods=attempt.reason in KEEPS_PODS)
