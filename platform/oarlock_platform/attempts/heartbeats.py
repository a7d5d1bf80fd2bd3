"""Takes in a pod's heartbeat, and tells the pod what to do.

Only another pod's word can make a silence count, so an outage of the platform ends no attempt.
"""

from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from oarlock.wire.heartbeat import Address, Assignment, Ending, Heartbeat, Orders, Peer, Silence
from oarlock.wire.plan import Plan
from oarlock.wire.reasons import Reason
from oarlock.wire.work import Sight
from oarlock_platform.attempts import deadlines
from oarlock_platform.attempts.endings import finish
from oarlock_platform.auth.tokens import pod_token
from oarlock_platform.db.database import announce
from oarlock_platform.db.tables import AttemptRow, PodRow, now
from oarlock_platform.errors import NotFoundError
from oarlock_platform.nodes.service import record_fault
from oarlock_platform.state.attempt_lifecycle import cause_of, lock_pod, stop_attempt
from oarlock_platform.state.callers import Operator, Supervisor
from oarlock_platform.state.pods import give_up, pods_of

_LATE_SECONDS = 12
_MAY_BE_THE_NODE = (Reason.EVICTED, Reason.TERMINATED, Reason.LOST)


def note_heard(session: Session, supervisor: Supervisor, beat: Heartbeat, gap_seconds: float) -> bool:
    """Takes no job's lock. Returns whether there is more to do, for `take_news`."""
    pod = _find(session, supervisor)
    if pod.heard_at is None or (now() - pod.heard_at).total_seconds() > deadlines.SILENT_SECONDS:
        pod.heard_since = now()
    pod.heard_at, pod.silent_at = now(), now() + timedelta(seconds=gap_seconds + _LATE_SECONDS)
    if pod.address != (address := beat.address.model_dump(mode="json")):
        pod.address = address
        announce(session)
    is_accusing = any(silence.seconds >= deadlines.SILENT_SECONDS for silence in beat.silent)
    return is_accusing or not (beat.is_running or pod.has_finished)


def take_news(session: Session, supervisor: Supervisor, beat: Heartbeat) -> None:
    if (locked := lock_pod(session, supervisor.pod_id)) is None:
        return
    pod, attempt = locked
    if not beat.is_running and beat.attempt_id == attempt.id:
        finish(session, pod, attempt, beat.failure)
    elif not beat.is_running and attempt.ended_at is not None:  # before this pod could begin it
        finish(session, pod, attempt, None)
    if attempt.closed_at is None and beat.attempt_id == attempt.id and not pod.is_given_up:
        others = {other.id: other for other in pods_of(attempt) if other is not pod and _should_answer(other)}
        for silence in (silence for silence in beat.silent if silence.pod_id in others):
            _judge_silence(session, attempt, pod, others[silence.pod_id], silence)


def _should_answer(pod: PodRow) -> bool:
    """One that the operator has seen end by itself is only waiting to be removed, and its node is not to blame."""
    has_ended = pod.sight in (Sight.SUCCEEDED, Sight.FAILED)
    return not pod.is_gone and (not has_ended or (pod.waits_for or {}).get("reason") in _MAY_BE_THE_NODE)


def _judge_silence(session: Session, attempt: AttemptRow, pod: PodRow, other: PodRow, silence: Silence) -> None:
    # The pods that replace partitioned ones may never have reached each other, but then it is not for want of UDP.
    was_partitioned = any(earlier.is_unreachable and not earlier.is_given_up for earlier in attempt.job.pods)
    reason = deadlines.judge_silence(
        silence.model_copy(update={"has_ever_answered": silence.has_ever_answered or was_partitioned}),
        seconds_unheard=(now() - (other.heard_at or attempt.created_at)).total_seconds(),
        seconds_of_witness=(now() - (pod.heard_since or now())).total_seconds(),
    )
    if reason == Reason.LOST:
        cause = deadlines.lost(other.index, other.node).at(now() - timedelta(seconds=silence.seconds))
        stop_attempt(session, attempt, cause, keep_pods=True)
        give_up(session, other)
        record_fault(session, attempt.job, other.node, cause)
    elif reason == Reason.PEER_LOST:  # new pods may get other nodes and other routes
        stop_attempt(session, attempt, deadlines.partitioned(pod.index, other.index))
        other.is_unreachable = True


def orders_for(session: Session, supervisor: Supervisor, operator: Operator, beat: Heartbeat) -> Orders:
    pod = _find(session, supervisor)
    orders, is_given = Orders(must_leave=pod.retired_at is not None), beat.attempt_id == pod.attempt_id
    ended_at = session.scalar(select(AttemptRow.ended_at).filter_by(id=pod.attempt_id))
    if (ended_at is None and (is_given or orders.must_leave)) or (pod.has_finished and not beat.is_running):
        return orders
    attempt = session.get_one(AttemptRow, pod.attempt_id)
    gang = select(PodRow).filter_by(job_key=pod.job_key, attempt_id=attempt.id, is_spare=False)
    pods = session.scalars(gang.order_by("index")).all()
    if ended_at is not None:
        unreachable = [other.index for other in pods if other.is_unreachable]
        cause = cause_of(attempt)
        if cause and cause.reason == Reason.GPU_FAILED:  # a pod may repeat it, and would then blame its own node
            cause = cause.model_copy(update={"reason": Reason.PEER_LOST})
        orders.ending = Ending(attempt_id=attempt.id, cause=cause, unreachable=unreachable)
    elif not beat.is_running and all(other.address for other in pods):
        peers = [Peer(pod_id=other.id, address=Address.model_validate(other.address)) for other in pods]
        plan, token = Plan.model_validate(attempt.plan), pod_token(operator, attempt.id)
        orders.assignment = Assignment(plan=plan, token=token, pods=peers)
    return orders


def _find(session: Session, supervisor: Supervisor) -> PodRow:
    if (pod := session.get(PodRow, supervisor.pod_id)) is None:
        raise NotFoundError("This platform has no such pod.")
    return pod
