"""Close an ended attempt with one successful listing of its prefix.

What the API missed is taken in from storage, and whatever comes later is ignored. Only then does the job succeed or
fail, so a job that shows either has a complete record. No transaction is open while storage is being asked.
"""

import logging
from datetime import timedelta

from pydantic import ValidationError
from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from oarlock import layout
from oarlock.store import Store, StoreError, StoreUnavailableError, open_store
from oarlock.text import plural
from oarlock.wire.manifest import Manifest
from oarlock.wire.plan import STOP_GRACE_SECONDS
from oarlock.wire.reasons import Cause, Reason
from oarlock.wire.report import Report, SavedCheckpoint
from oarlock_platform.attempts import policy
from oarlock_platform.attempts.lifecycle import cause_of, lock_attempt, note_cause
from oarlock_platform.auth.callers import Pod
from oarlock_platform.db.database import Database, announce
from oarlock_platform.db.tables import AttemptRow, CheckpointRow, ReceiptRow, now
from oarlock_platform.errors import AttemptClosedError, NotFoundError
from oarlock_platform.jobs.phases import add_event, move
from oarlock_platform.reports.ingest import add_checkpoint, checkpoints_of, ingest

log = logging.getLogger(__name__)

# A pod on a dead node never goes away, so there is a limit to the wait for its removal.
_REMOVAL_PATIENCE = timedelta(seconds=2 * STOP_GRACE_SECONDS)
_STORAGE_PATIENCE = timedelta(minutes=10)


def closable_attempts(database: Database) -> list[str]:
    gone = or_(AttemptRow.removed_at.is_not(None), AttemptRow.ended_at < now() - _REMOVAL_PATIENCE)
    with database.read() as session:
        return list(session.scalars(select(AttemptRow.id).where(AttemptRow.closed_at.is_(None), gone)))


def close_attempt(database: Database, attempt_id: str) -> None:
    with database.read() as session:
        attempt = session.get(AttemptRow, attempt_id)
    if attempt is None:
        return  # another replica closed it, and its job was deleted
    trouble = None
    try:
        _recover(database, attempt)
    except (AttemptClosedError, NotFoundError):
        return  # another replica was faster
    except StoreError as error:
        is_recent = attempt.ended_at is not None and now() - attempt.ended_at < _STORAGE_PATIENCE
        if isinstance(error, StoreUnavailableError) and is_recent and attempt.reason != Reason.STORAGE_ERROR:
            raise
        trouble = Cause(reason=Reason.STORAGE_ERROR, message=str(error))
    with database.write() as session:
        _finish(session, attempt_id, trouble)


def _recover(database: Database, attempt: AttemptRow) -> None:
    store = open_store(attempt.plan["storage"])
    keys = sorted(item.key for item in store.list())
    with database.read() as session:
        receipts = select(ReceiptRow.pod, ReceiptRow.sequence).where(ReceiptRow.attempt_id == attempt.id)
        received = {(pod, sequence) for pod, sequence in session.execute(receipts)}
    for key in keys:
        if (held := layout.parse_reports(key)) and any((held[0], number) not in received for number in held[1]):
            _recover_reports(database, attempt, store, key)
    with database.read() as session:
        known_steps = {checkpoint.step for checkpoint in session.scalars(checkpoints_of(attempt))}
    for key in keys:
        if (step := layout.parse_manifest(key)) is not None and step not in known_steps:
            _recover_checkpoint(database, attempt, store, key)


def _recover_reports(database: Database, attempt: AttemptRow, store: Store, key: str) -> None:
    for line in store.read(key).splitlines():
        try:
            report = Report.model_validate_json(line)
        except ValidationError:
            log.warning("Skipping a damaged report in %s.", store.uri(key))
            continue
        with database.write() as session:
            ingest(session, Pod(attempt.id), report.model_copy(update={"attempt_id": attempt.id}))


def _recover_checkpoint(database: Database, attempt: AttemptRow, store: Store, key: str) -> None:
    try:
        manifest = Manifest.model_validate_json(store.read(key))
    except ValidationError:
        log.warning("Skipping the damaged manifest %s.", store.uri(key))
        return
    with database.write() as session:
        if (locked := lock_attempt(session, attempt.id)) and locked.closed_at is None:
            add_checkpoint(session, locked, SavedCheckpoint.of(manifest))


def _finish(session: Session, attempt_id: str, trouble: Cause | None) -> None:
    attempt = lock_attempt(session, attempt_id)
    if attempt is None or attempt.closed_at is not None:
        return
    job = attempt.job
    if trouble:
        add_event(session, job, trouble.reason, f"The job's record may be incomplete. {trouble.message}")
    final = session.scalar(checkpoints_of(attempt).where(CheckpointRow.is_final))
    phase, cause = policy.outcome(cause_of(attempt) or trouble, has_final_checkpoint=final is not None)
    note_cause(attempt, cause)
    attempt.closed_at = now()
    move(session, job, phase, cause, note=f"Trained for {plural(job.step, 'step')}.")
    announce(session)
