"""Reads a job's record, and stores what the rules make of it. The caller holds the job's lock."""

import logging

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from oarlock.spec.fields.kinds import JobKind
from oarlock.wire.job import Finding
from oarlock.wire.plan import Plan
from oarlock.wire.reasons import FindingCode, Reason
from oarlock.wire.report import Facts, Leakage
from oarlock_platform.db.tables import AttemptRow, CheckpointRow, JobRow, LedgerRow, MetricRow, now
from oarlock_platform.state.attempt_lifecycle import cause_of
from oarlock_platform.state.checkpoint_records import RESUMABLE, best_first, newest_first
from oarlock_platform.state.phases import add_event
from oarlock_platform.state.task_defaults import spec_in_use
from oarlock_platform.state.time_accounts import sharing_checkpoints
from oarlock_platform.telemetry.answers import answers_at
from oarlock_platform.telemetry.curves.reading import newest_values, read_spans
from oarlock_platform.telemetry.curves.spans import thinned
from oarlock_platform.telemetry.findings.learning import CURVES
from oarlock_platform.telemetry.findings.record import RankRecord, Reading, Record
from oarlock_platform.telemetry.findings.rules import judge, undecided
from oarlock_platform.telemetry.findings.stepping import GPU_POINTS
from oarlock_platform.telemetry.ledger.intake import since

log = logging.getLogger(__name__)

SHORTEST_GAP_SECONDS = 5
_LONGEST_GAP_SECONDS, _GAP_SHARE = 60, 0.05
_STRETCHES, _MOST_GPUS = 300, 16


def is_due(attempt: AttemptRow) -> bool:
    if attempt.began_at is None:
        return False
    gap = min(max(SHORTEST_GAP_SECONDS, _GAP_SHARE * (now() - attempt.began_at).total_seconds()), _LONGEST_GAP_SECONDS)
    return (now() - max(attempt.job.reviewed_at or attempt.began_at, attempt.began_at)).total_seconds() >= gap


def review(session: Session, attempt: AttemptRow) -> None:
    job = attempt.job
    if job.kind == JobKind.EVALUATION:  # the rules and their advice are about training
        return
    if spec_in_use(attempt) != job.spec or (attempt.began_at is None and attempt.reason != Reason.DIVERGED):
        return
    job.reviewed_at = now()
    try:
        record = _read(session, attempt)
        findings = judge(record)
    except (ArithmeticError, ValueError):  # a script can report any numbers, and its report must still be taken
        log.exception("Job %s could not be reviewed.", job.id)
        return
    kept = undecided(record) - {finding.code for finding in findings}
    findings += [Finding.model_validate(earlier) for earlier in job.findings if earlier["code"] in kept]
    for finding in findings:
        if finding.code == FindingCode.DIVERGED and (step := finding.figures.get("checkpoint")):
            job.sound_step = int(step)
        if finding.code not in record.standing and finding.code != attempt.reason:
            add_event(session, job, finding.code, str(finding))
    for code in sorted(record.standing - {finding.code for finding in findings}):
        add_event(session, job, "FindingCleared", f"{code} no longer holds.")
    job.findings = [finding.model_dump(mode="json") for finding in findings]


def _read(session: Session, attempt: AttemptRow) -> Record:
    job, plan = attempt.job, Plan.model_validate(attempt.plan | {"spec": attempt.job.spec})
    ledgers = session.scalars(select(LedgerRow).filter_by(attempt_id=attempt.id).order_by(LedgerRow.rank)).all()
    wholes = sharing_checkpoints([row.totals for row in ledgers])
    recents = sharing_checkpoints([since(row.totals, row.marks[0]) for row in ledgers])
    own = {"job_key": job.key, "attempt": attempt.number}
    evaluations = session.scalar(select(func.count(MetricRow.id)).filter_by(**own, name="val/samples"))
    saved = session.execute(
        select(func.count(), func.max(CheckpointRow.size)).select_from(CheckpointRow).filter_by(**own)
    ).one()
    gpus = range(0, plan.placement.gpus, plan.placement.gpus // _MOST_GPUS + 1)
    return Record(
        spec=plan.spec,
        placement=plan.placement,
        job_id=job.id,
        step=job.step,
        first_step=attempt.first_step or 0,
        total_steps=job.total_steps or 0,
        facts=Facts.model_validate(attempt.facts or {}),
        ranks=[
            RankRecord(row.rank, row.node, whole, recent)
            for row, whole, recent in zip(ledgers, wholes, recents, strict=True)
        ],
        curves={
            name: _curve(session, job, name)
            for name in {*CURVES, plan.spec.checkpoint.metric} & job.latest_metrics.keys()
        },
        evaluations=evaluations or 0,
        checkpoints=saved[0],
        checkpoint_bytes=saved[1] or 0,
        resumable_steps=session.scalars(newest_first(job).where(RESUMABLE).with_only_columns(CheckpointRow.step)).all(),
        sound_step=job.sound_step,
        best_step=_best_step(session, job),
        gpu_utilisation=[
            newest_values(session, job, f"gpu/{rank}/utilisation", attempt=attempt.number, most=GPU_POINTS)
            for rank in gpus
        ],
        gpu_memory=job.latest_metrics.get("gpu/0/memory", [0, None])[1],
        leakage=Leakage.model_validate(job.leakage) if job.leakage else None,
        answered=answers_at(session, job) if plan.spec.task == "language" else None,
        failure=cause_of(attempt),
        standing=frozenset(finding["code"] for finding in job.findings),
    )


def _best_step(session: Session, job: JobRow) -> int | None:
    if job.kind != JobKind.TRAINING:
        return None
    return session.scalar(best_first(job).with_only_columns(CheckpointRow.step).limit(1))


def _curve(session: Session, job: JobRow, name: str) -> list[Reading]:
    spans = thinned(read_spans(session, job, name), _STRETCHES)
    return [Reading(max(span.low_step, span.high_step), span.mean) for span in spans]
