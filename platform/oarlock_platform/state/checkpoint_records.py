"""A job's checkpoints. Its history has each step once. Changes are made under the job's lock.

Going back takes checkpoints out of the history and destroys none: they are set aside, and only their user removes them.
"""

from sqlalchemy import ColumnElement, CompoundSelect, Select, and_, func, select, union_all, update
from sqlalchemy.orm import Session

from oarlock.spec.fields.kinds import JobKind
from oarlock.spec.fields.training import Checkpointing
from oarlock.store import layout
from oarlock.wire.plan import ResumePoint
from oarlock.wire.reasons import FindingCode, Phase, Reason
from oarlock.wire.report import SavedCheckpoint
from oarlock_platform.db.database import announce
from oarlock_platform.db.sweep_tables import SweepRow
from oarlock_platform.db.tables import AttemptRow, CheckpointRow, JobRow, MetricRow
from oarlock_platform.state.restore_points import drop_superseded, restore_steps, usable_restore_points

RESUMABLE = CheckpointRow.is_finite & ~CheckpointRow.is_only_best
_RESUMABLE_KEPT = 2
_MOST_RESUME_POINTS = 20


def stored(job: JobRow) -> Select[CheckpointRow]:
    """Those that were set aside too."""
    return select(CheckpointRow).filter_by(job_key=job.key, is_dropped=False)


def newest_first(job: JobRow) -> Select[CheckpointRow]:
    return stored(job).filter_by(is_set_aside=False).order_by(CheckpointRow.step.desc())


def best_first(job: JobRow) -> Select[CheckpointRow]:
    """Those at whose step the job's `checkpoint.metric` has a point."""
    wanted = Checkpointing.model_validate(job.spec["checkpoint"])
    scored = (MetricRow.job_key == job.key) & (MetricRow.step == CheckpointRow.step) & (MetricRow.name == wanted.metric)
    order = MetricRow.value.desc() if wanted.mode == "max" else MetricRow.value.asc()
    query = newest_first(job).where(CheckpointRow.is_finite).join(MetricRow, scored)
    return query.order_by(None).order_by(order, CheckpointRow.step.desc())


def best_score(session: Session, job: JobRow, *, up_to: int) -> float | None:
    query = best_first(job).where(CheckpointRow.step <= up_to)
    return session.scalar(query.with_only_columns(MetricRow.value).limit(1))


def highest_step(session: Session, job: JobRow) -> int:
    """Of dropped ones too."""
    return session.scalar(select(func.max(CheckpointRow.step)).filter_by(job_key=job.key)) or 0


def written_by(attempt: AttemptRow) -> Select[CheckpointRow]:
    """Dropped ones too."""
    return select(CheckpointRow).filter_by(job_key=attempt.job_key, attempt=attempt.number)


def resume_points(session: Session, job: JobRow) -> list[ResumePoint]:
    query = newest_first(job).where(RESUMABLE)
    if job.resume_limit is not None:
        query = query.where(CheckpointRow.step <= job.resume_limit)
    rows = session.scalars(query.limit(_MOST_RESUME_POINTS))
    return [ResumePoint(attempt=row.attempt, step=row.step, uri=row.uri) for row in rows]


def planned_starts(session: Session, job: JobRow) -> list[ResumePoint]:
    """For a plan: the restore points, and then the checkpoints."""
    points = usable_restore_points(job) + resume_points(session, job)
    for point in points:
        point.best_score = best_score(session, job, up_to=point.step)
    return points


def add_checkpoint(session: Session, attempt: AttemptRow, saved: SavedCheckpoint) -> None:
    """Retention acts here. An attempt that saves has long read what it started from, so that is never at risk."""
    if session.scalar(written_by(attempt).filter_by(step=saved.step)):
        return
    job, uri = attempt.job, f"{attempt.plan['storage']}/{layout.checkpoint_prefix(saved.step)}"
    same_step = (CheckpointRow.step == saved.step) & ~CheckpointRow.is_set_aside
    (drop_checkpoints if saved.step == attempt.first_step else set_aside)(session, job, same_step)
    session.add(CheckpointRow(job_key=job.key, attempt=attempt.number, uri=uri, **dict(saved)))
    if job.kind == JobKind.TRAINING:  # a script's snapshots are only numbered like steps
        job.step, attempt.last_step = max(job.step, saved.step), max(attempt.last_step or 0, saved.step)
    is_resumable = saved.is_finite and not saved.is_only_best
    if is_resumable:
        attempt.saved_step = max(attempt.saved_step or 0, saved.step)
        drop_superseded(session, job)
    apply_retention(session, job)
    if job.held_uri and is_resumable and job.kind == JobKind.TRAINING:  # a script is handed it in every attempt
        release_source(session, job)


def held_uris() -> CompoundSelect[str | None]:
    """The checkpoints that other jobs, or a sweep's later trials, still have to start from."""
    return union_all(*(select(table.held_uri).where(table.held_uri.is_not(None)) for table in (JobRow, SweepRow)))


def release_source(session: Session, job: JobRow) -> None:
    """The source is always the older job, so locks are taken in one order."""
    job.held_uri = None
    source = session.scalar(select(JobRow).filter_by(id=job.spec["initFrom"]["job"]).with_for_update())
    if source:
        apply_retention(session, source)
    announce(session)


def set_aside(session: Session, job: JobRow, which: ColumnElement[bool]) -> None:
    session.execute(update(CheckpointRow).filter_by(job_key=job.key).where(which).values(is_set_aside=True))


def take_back(session: Session, job: JobRow, target: CheckpointRow) -> None:
    """Make one that was set aside the end of the history again, in place of what the job has done since.

    The others stay set aside. Their scores have left the history, so retention would no longer know the best of them.
    """
    began_at = job.attempts[target.attempt - 1].first_step or 0
    is_not_its_past = (CheckpointRow.attempt < target.attempt) & (CheckpointRow.step > began_at)
    set_aside(session, job, (CheckpointRow.attempt > target.attempt) | is_not_its_past)
    session.execute(update(CheckpointRow).filter_by(id=target.id).values(is_set_aside=False))


def drop_checkpoints(session: Session, job: JobRow, which: ColumnElement[bool]) -> list[CheckpointRow]:
    query = update(CheckpointRow).filter_by(job_key=job.key, is_dropped=False).where(which)
    if dropped := list(session.scalars(query.values(is_dropped=True, needs_erasing=True).returning(CheckpointRow))):
        announce(session)
    return dropped


def apply_retention(session: Session, job: JobRow) -> None:
    if job.resume_limit is not None:
        return  # it is going back to an old checkpoint, which it has yet to read
    wanted, resumable = Checkpointing.model_validate(job.spec["checkpoint"]), newest_first(job).where(RESUMABLE)
    claims = _best_ones(session, job, wanted.keep_best or 1)
    which: ColumnElement[bool] = ~CheckpointRow.is_set_aside
    if not (wanted.keep_last or wanted.keep_best):
        _drop_all_but(session, job, claims, which & CheckpointRow.is_only_best)
        return
    full = newest_first(job).where(~CheckpointRow.is_only_best)
    claims += [full.limit(wanted.keep_last or 1), resumable.limit(_RESUMABLE_KEPT), *_before_divergence(job)]
    _drop_all_but(session, job, claims + _last_outputs(job), which)


def prunable(session: Session, job: JobRow, *, keep: int, is_named: bool) -> list[CheckpointRow]:
    """A job that the user did not name may be someone else's, so it keeps more."""
    keep_best = 1 if is_named else job.spec["checkpoint"].get("keepBest") or 1
    claims = _needed(session, job, keep, keep_best)
    unneeded = _unclaimed(claims if is_named or job.phase == Phase.SUCCEEDED else claims + _last_outputs(job))
    return list(session.scalars(stored(job).where(unneeded).order_by(CheckpointRow.id)))


def has_diverged(job: JobRow) -> bool:
    return job.reason == Reason.DIVERGED or any(item["code"] == FindingCode.DIVERGED for item in job.findings)


def _needed(session: Session, job: JobRow, keep: int, keep_best: int) -> list[Select[CheckpointRow]]:
    """The newest that can be resumed, the very newest, the best, and the one to go back to."""
    resumable = newest_first(job).where(RESUMABLE)
    claims = [newest_first(job).limit(1), resumable.limit(keep), *_best_ones(session, job, keep_best)]
    if job.resume_limit is not None:
        claims.append(resumable.where(CheckpointRow.step <= job.resume_limit).limit(1))
    return claims + _before_divergence(job)


def _before_divergence(job: JobRow) -> list[Select[CheckpointRow]]:
    """Later ones may be finite and still be useless."""
    if job.sound_step is None or (job.phase == Phase.SUCCEEDED and not has_diverged(job)):
        return []
    return [newest_first(job).where(RESUMABLE, CheckpointRow.step <= job.sound_step).limit(1)]


def _last_outputs(job: JobRow) -> list[Select[CheckpointRow]]:
    """Of each attempt of a script, which would otherwise replace all that it had made by starting over."""
    if job.kind != JobKind.SCRIPT:
        return []
    lasts = (
        rows.with_only_columns(func.max(CheckpointRow.step)).group_by(CheckpointRow.attempt).correlate(None)
        for rows in (stored(job), stored(job).where(RESUMABLE))
    )
    return [stored(job).where(CheckpointRow.step.in_(steps)) for steps in lasts]


def _best_ones(session: Session, job: JobRow, count: int) -> list[Select[CheckpointRow]]:
    """Also those that would be the best after a restart, which may not reach the later ones again."""
    if job.kind == JobKind.SCRIPT:
        return []
    restart = session.scalar(newest_first(job).where(RESUMABLE).with_only_columns(CheckpointRow.step).limit(1)) or 0
    before = (best_first(job).where(CheckpointRow.step <= step) for step in {restart, *restore_steps(job)})
    return [query.limit(count) for query in (best_first(job), *before)]


def _drop_all_but(
    session: Session, job: JobRow, claims: list[Select[CheckpointRow]], *among: ColumnElement[bool]
) -> list[CheckpointRow]:
    return drop_checkpoints(session, job, and_(_unclaimed(claims), *among))


def _unclaimed(claims: list[Select[CheckpointRow]]) -> ColumnElement[bool]:
    # As subqueries, since a list of ids could pass the limit on a statement's parameters.
    unclaimed = (CheckpointRow.id.not_in(query.with_only_columns(CheckpointRow.id).correlate(None)) for query in claims)
    return and_(CheckpointRow.uri.not_in(held_uris()), *unclaimed)
