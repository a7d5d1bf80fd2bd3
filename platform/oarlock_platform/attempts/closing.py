"""Close an ended attempt with one successful listing of its prefix.

What the API missed is taken in from storage, and whatever comes later is ignored. Only then does the job succeed,
fail or restart, so it does each with a complete record. No transaction is open while storage is being asked.
"""

import logging
from contextlib import suppress
from datetime import timedelta

from pydantic import ValidationError
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from oarlock._internal.formatting import metric, plural
from oarlock.errors import SpecError
from oarlock.spec import parse_spec
from oarlock.spec.fields.kinds import JobKind
from oarlock.store import Store, StoreError, layout, open_store
from oarlock.wire.base import is_newer_format
from oarlock.wire.manifest import Manifest
from oarlock.wire.reasons import Cause, Phase, Reason, storage_cause
from oarlock.wire.report import Report, SavedCheckpoint
from oarlock_platform.attempts.restart_policy import NO_FINAL_CHECKPOINT, History, Verdict, judge
from oarlock_platform.db.database import Database, announce
from oarlock_platform.db.tables import AttemptRow, CheckpointRow, JobRow, MetricRow, PodRow, ReceiptRow, now
from oarlock_platform.errors import AttemptClosedError, NotFoundError
from oarlock_platform.queue.capacity import larger_cache
from oarlock_platform.state.attempt_lifecycle import cause_of, lock_attempt, note_cause
from oarlock_platform.state.callers import Pod
from oarlock_platform.state.checkpoint_records import add_checkpoint, best_first, release_source, written_by
from oarlock_platform.state.job_timeout import stop_clock
from oarlock_platform.state.phases import add_event, move
from oarlock_platform.state.pods import pods_of, retire
from oarlock_platform.state.restore_points import count_as_progress, has_held_memory, take_listing
from oarlock_platform.state.rungs import note_scores, reached_rung
from oarlock_platform.state.stop_notes import write_stop_note
from oarlock_platform.state.task_defaults import spec_in_use
from oarlock_platform.telemetry.findings.review import review
from oarlock_platform.telemetry.reports.ingest import ingest, note_newer_format

log = logging.getLogger(__name__)

_IDLE_PATIENCE = timedelta(minutes=10)
_IS_GONE = PodRow.removed_at.is_not(None) | PodRow.is_given_up
_IS_IDLE = PodRow.has_finished & PodRow.retired_at.is_(None)
_HAS_A_POD = (
    select(PodRow.id).where(PodRow.attempt_id == AttemptRow.id, ~PodRow.is_spare, ~_IS_GONE, ~_IS_IDLE).exists()
)
CLOSABLE_ATTEMPTS = select(AttemptRow.id).where(
    AttemptRow.closed_at.is_(None), AttemptRow.ended_at.is_not(None), ~_HAS_A_POD
)


def close_attempt(database: Database, attempt_id: str) -> None:
    with database.read() as session:
        attempt = session.get(AttemptRow, attempt_id)
    if attempt is None:
        return  # another replica closed it, and its job was deleted
    trouble = None
    try:
        recover_record(database, attempt)
        write_stop_note(database, attempt_id)
    except (AttemptClosedError, NotFoundError):
        return  # another replica was faster
    except StoreError as error:
        trouble = storage_cause(error)
    with database.write() as session:
        locked = lock_attempt(session, attempt_id)
        if locked is None or locked.closed_at is not None:
            return
        if trouble and _is_worth_waiting(locked, trouble):
            _say_that_it_waits(session, locked.job, trouble)
        else:
            finish_closing(session, locked, trouble)


def _is_worth_waiting(attempt: AttemptRow, trouble: Cause) -> bool:
    """Without the listing, the job could go on from an older checkpoint than it has, or from none."""
    if trouble.reason != Reason.STORAGE_UNAVAILABLE:
        return False
    if attempt.reason == Reason.STORAGE_UNAVAILABLE and not any(map(_has_trained, attempt.job.attempts)):
        return False
    return Phase(attempt.job.phase).is_live or now() - (attempt.ended_at or now()) < _IDLE_PATIENCE


def _say_that_it_waits(session: Session, job: JobRow, trouble: Cause) -> None:
    if Phase(job.phase).is_live:
        message = f"The job's pods have ended, and it goes on when storage is back. {trouble.message}"
        move(session, job, Phase(job.phase), Cause(reason=trouble.reason, message=message))


def recover_record(database: Database, attempt: AttemptRow) -> None:
    store = open_store(attempt.plan["storage"])
    _mark_if_given_up(database, attempt.id, store)
    keys = sorted(item.key for item in store.list())
    with database.read() as session:
        receipts = select(ReceiptRow.pod, ReceiptRow.sequence).where(ReceiptRow.attempt_id == attempt.id)
        received = {(pod, sequence) for pod, sequence in session.execute(receipts)}
    for key in keys:
        if (held := layout.parse_reports(key)) and any((held[0], number) not in received for number in held[1]):
            _recover_reports(database, attempt, store, key)
    with database.read() as session:
        known_steps = {checkpoint.step for checkpoint in session.scalars(written_by(attempt))}
    for key in keys:
        if (step := layout.parse_manifest(key)) is not None and step not in known_steps:
            _recover_checkpoint(database, attempt, store, step)
    if (steps := [step for key in keys if (step := layout.parse_restore_point_manifest(key))]) or attempt.stored_steps:
        with database.write() as session:
            if (locked := lock_attempt(session, attempt.id)) and locked.closed_at is None:
                take_listing(session, locked, steps)


def _mark_if_given_up(database: Database, attempt_id: str, store: Store) -> None:
    """Only pod 0 removes restore points."""
    with database.read() as session:
        leader = select(PodRow).filter_by(attempt_id=attempt_id, index=0, is_given_up=True, removed_at=None)
        attempt = session.scalar(leader) and session.get(AttemptRow, attempt_id)
        is_needed = attempt and attempt.job.kind == JobKind.TRAINING
    if is_needed:
        with suppress(StoreError):  # a full disk must not keep the job from going on
            store.write(layout.GIVEN_UP, b"")


def _recover_reports(database: Database, attempt: AttemptRow, store: Store, key: str) -> None:
    for line in store.read(key).splitlines():
        try:
            report = Report.model_validate_json(line)
        except ValidationError as error:
            if is_newer_format(error):
                with database.write() as session:
                    note_newer_format(session, Pod(attempt.id))
                return
            log.warning("Skipping a damaged report in %s.", store.uri(key))
            continue
        with database.write() as session:
            ingest(session, Pod(attempt.id), report.model_copy(update={"attempt_id": attempt.id}))


def _recover_checkpoint(database: Database, attempt: AttemptRow, store: Store, step: int) -> None:
    """One whose manifest cannot be read is listed too. The next attempt judges it, and says what is wrong."""
    saved = SavedCheckpoint(step=step, time=now(), size=0, is_final=False)
    with suppress(ValidationError):
        manifest = Manifest.model_validate_json(store.read(layout.manifest(step)))
        saved = SavedCheckpoint.of(manifest) if manifest.step == step else saved
    with database.write() as session:
        if (locked := lock_attempt(session, attempt.id)) and locked.closed_at is None:
            add_checkpoint(session, locked, saved)


def finish_closing(session: Session, attempt: AttemptRow, trouble: Cause | None) -> None:
    job = attempt.job
    verdict = _judge(session, attempt, trouble) if job.phase in (Phase.STARTING, Phase.RUNNING) else None
    if not (verdict and verdict.keeps_pods):
        retire(session, job.pods)
        if not all(pod.is_gone for pod in pods_of(attempt)):
            return  # it is closed once they have gone, so that a job that has settled holds nothing
    if trouble:
        add_event(session, job, trouble.reason, f"The job's record may be incomplete. {trouble.message}")
    _count_last_steps(attempt)
    review(session, attempt)
    if verdict:
        _conclude(session, attempt, verdict, trouble)
    elif job.phase == Phase.QUEUED and trouble:
        move(session, job, Phase.FAILED, trouble)
    elif job.ended_at:
        job.ended_at = now()  # it was still saving when it was suspended or cancelled
    attempt.closed_at = now()
    attempt.is_listed = attempt.needs_sweep = trouble is None
    if attempt.is_listed:  # so it is never opened again
        session.execute(delete(ReceiptRow).filter_by(attempt_id=attempt.id))
    announce(session)


def _count_last_steps(attempt: AttemptRow) -> None:
    """A rank that is killed cannot tell its step, and its newest point may be later than its newest progress."""
    job = attempt.job
    if job.kind == JobKind.TRAINING and attempt.last_step is not None and "train/loss" in job.latest_metrics:
        attempt.last_step = max(attempt.last_step, job.latest_metrics["train/loss"][0])
        job.step = max(job.step, attempt.last_step or 0)


def _judge(session: Session, attempt: AttemptRow, trouble: Cause | None) -> Verdict:
    job, saved = attempt.job, session.scalars(written_by(attempt).filter_by(is_dropped=False)).all()
    has_saved = (attempt.saved_step or 0) > (attempt.first_step or 0)
    # A script's new output may be no more than a longer log, and it would then crash and restart for ever.
    has_got_further = all(
        (attempt.last_step or 0) > (other.last_step or 0) for other in job.attempts if other is not attempt
    )
    if count_as_progress(attempt) or (has_saved and (has_got_further or job.kind == JobKind.TRAINING)):
        job.failures = job.setbacks = 0
    has_trained = any(_has_trained(other) and _has_spec_of(other, attempt) for other in job.attempts)
    has_finished = any(checkpoint.is_final for checkpoint in saved) or bool(_scored(attempt))
    has_finished |= attempt.reason == Reason.STOPPED_EARLY  # a script that the platform has stopped
    has_reached_rung = any(checkpoint.ending == "rung" for checkpoint in saved)
    history = History(has_finished, has_trained, job.failures, job.setbacks, has_reached_rung)
    verdict = judge(
        cause_of(attempt) or trouble,
        history,
        job.spec["maxRestarts"],
        has_held_memory=has_held_memory(attempt),
        can_grow_cache=larger_cache(session, attempt) is not None,
    )
    return Verdict(Phase.FAILED, trouble) if verdict.phase == Phase.QUEUED and trouble else verdict


def _conclude(session: Session, attempt: AttemptRow, verdict: Verdict, trouble: Cause | None) -> None:
    job = attempt.job
    if verdict.phase == Phase.SUCCEEDED:
        _succeed(session, attempt)
        return
    if verdict.phase == Phase.SUSPENDED:
        _pause_at_rung(session, attempt)
        return
    note_cause(attempt, cause_of(attempt) or trouble or NO_FINAL_CHECKPOINT)
    if verdict.phase == Phase.QUEUED:
        stop_clock(attempt)
        job.failures += verdict.is_counted
        job.setbacks += attempt.reason not in (Reason.PREEMPTED, Reason.RESIZED)
        job.demand = job.demand | {"stepsAside": attempt.reason == Reason.START_TIMED_OUT}
        if cache := larger_cache(session, attempt):  # it has never had that much, so it may be refused
            job.demand = job.demand | {"cache": cache, "hasRun": False}
        job.restart_at = now() + timedelta(seconds=verdict.delay_seconds)
    move(session, job, verdict.phase, verdict.cause)


def _succeed(session: Session, attempt: AttemptRow) -> None:
    job, cause = attempt.job, cause_of(attempt) if attempt.reason == Reason.STOPPED_EARLY else None
    if job.held_uri:  # a script or an evaluation reads it in every attempt
        release_source(session, job)
    if job.kind == JobKind.TRAINING:
        note_scores(session, job, step=job.step, has_succeeded=True)
        has_stopped_early = session.scalar(written_by(attempt).filter_by(ending="earlyStop"))
        cause = _stopped_early(session, job) if has_stopped_early else None
    notes = {JobKind.SCRIPT: "The script has ended.", JobKind.EVALUATION: f"Scored {_scored(attempt)}."}
    move(session, job, Phase.SUCCEEDED, cause, note=notes.get(job.kind, f"Trained for {plural(job.step, 'step')}."))


def _pause_at_rung(session: Session, attempt: AttemptRow) -> None:
    job = attempt.job
    stop_clock(attempt)
    note_scores(session, job, step=job.step, has_succeeded=False)
    cause = reached_rung(job, job.step)
    note_cause(attempt, cause_of(attempt) or cause)
    move(session, job, Phase.SUSPENDED, cause)


def _stopped_early(session: Session, job: JobRow) -> Cause:
    name = job.spec["checkpoint"].get("metric", "its metric")
    message = f"Stopped early at step {job.step:,}, since {name} had stopped improving."
    if best := session.execute(best_first(job).with_only_columns(CheckpointRow.step, MetricRow.value).limit(1)).first():
        message += (
            f" The best was {metric(name, best.value, job.spec)}, at step {best.step:,}."
            f" Get it with `oarlock download {job.id} --checkpoint best`."
        )
    return Cause(reason=Reason.STOPPED_EARLY, message=message)


def _scored(attempt: AttemptRow) -> str | None:
    """An evaluation has no checkpoint to show that it has finished."""
    return (attempt.facts or {}).get("scored") if attempt.job.kind == JobKind.EVALUATION else None


def _has_spec_of(earlier: AttemptRow, attempt: AttemptRow) -> bool:
    """A plan from before an upgrade lacks the fields that have been added since."""
    with suppress(SpecError):
        before, after = (parse_spec(spec_in_use(item)).model_dump() for item in (earlier, attempt))
        return before == after
    return False


def _has_trained(attempt: AttemptRow) -> bool:
    return attempt.last_step is not None
