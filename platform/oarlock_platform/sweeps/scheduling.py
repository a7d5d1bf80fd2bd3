"""One pass over a sweep. Every replica makes them: it looks without locks, and acts under the sweep's lock."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from oarlock._internal import formatting
from oarlock._internal.formatting import plural
from oarlock.errors import SpecError
from oarlock.wire.plan import rung_step
from oarlock.wire.reasons import Phase, Reason
from oarlock.wire.sweep import TrialState
from oarlock_platform.context import Platform
from oarlock_platform.db.sweep_tables import SweepRow, TrialRow
from oarlock_platform.db.tables import JobRow
from oarlock_platform.errors import TooManyError
from oarlock_platform.state.phases import add_event
from oarlock_platform.state.rungs import note_script_scores, pause_script, promote, stop_trial
from oarlock_platform.state.trials import Record, TrialRecord, read_sweep
from oarlock_platform.sweeps.lookups import lock_jobs
from oarlock_platform.sweeps.mistakes import restrain, suspect
from oarlock_platform.sweeps.phases import halt, release_held, set_phase
from oarlock_platform.sweeps.policy import Decisions, decide
from oarlock_platform.sweeps.standings import outcome_of, rules_of, standing_of
from oarlock_platform.sweeps.submitting import start_trial
from oarlock_platform.sweeps.views import failure_of, leaderboard, metric_names
from oarlock_platform.team.projects import all_projects

RUNNING_SWEEPS = select(SweepRow.key).filter_by(phase=Phase.RUNNING).order_by(SweepRow.key)
WAITING_FOR_TRIAL, WAITING_FOR_METRIC, WAITING_TO_SUBMIT = "WaitingForTrial", "WaitingForMetric", "WaitingToSubmit"
_MOST_STARTS = 100  # in a pass, which holds the locks

_Notice = tuple[str, str]
"""A reason and a message."""


@dataclass(frozen=True)
class _Moves:
    decisions: Decisions
    mistaken: list[int]
    """The trials that show a mistake which all would share."""
    notice: _Notice | None
    """What only its user can put right."""

    def change(self, record: Record) -> bool:
        is_news = (self.notice and self.notice[1], record.metric) != (record.row.message, record.row.metric)
        return bool(self.decisions or self.mistaken) or is_news


def advance_sweep(platform: Platform, key: int) -> None:
    with platform.database.read() as session:
        if (sweep := session.scalar(select(SweepRow).filter_by(key=key, phase=Phase.RUNNING))) is None:
            return
        record = read_sweep(session, sweep)
    unscored = [trial for trial in record.trials if _has_new_score(trial)] if record.is_script else []
    for trial in unscored:
        with platform.database.write() as session:
            for job in lock_jobs(session, [trial.row.key]).values():
                note_script_scores(session, job, record.metric or "", record.section.steps or 0)
    if not unscored and not _moves(record).change(record):
        return
    with platform.database.write() as session:
        if sweep := session.scalar(select(SweepRow).filter_by(key=key, phase=Phase.RUNNING).with_for_update()):
            record = read_sweep(session, sweep)
            _carry_out(session, platform, record, _moves(record))


def _has_new_score(trial: TrialRecord) -> bool:
    known = {item["share"] for item in trial.row.rung_scores or ()}
    if trial.row.phase == Phase.SUCCEEDED:
        return 1 not in known
    ahead = (rung_step(share, trial.sweep.section.steps or 0) for share in trial.sweep.row.rungs if share not in known)
    return trial.latest is not None and any(trial.latest[0] >= step for step in ahead)


def _moves(record: Record) -> _Moves:
    suspicion = suspect(record.section.parameters, [outcome_of(trial) for trial in record.trials])
    if suspicion and suspicion.is_proven:
        return _Moves(Decisions(), suspicion.suspects, None)
    decisions = decide(rules_of(record), [standing_of(trial) for trial in record.trials])
    busy = {trial.number for trial in record.trials if trial.state == TrialState.RUNNING}
    if suspicion:
        decisions = restrain(decisions, suspicion, busy)
    if diverged := {trial.number for trial in record.trials if trial.number in busy and _has_diverged(trial)}:
        decisions = Decisions(stop=sorted(diverged))  # the rest is decided anew without them
    return _Moves(decisions, [], _missing_metric(record) if busy or decisions else _suspended_trial(record))


def _suspended_trial(record: Record) -> _Notice | None:
    if (trial := next((trial for trial in record.trials if trial.state == TrialState.SUSPENDED), None)) is None:
        return None
    choices = f"`oarlock resume {trial.row.id}` or `oarlock cancel {trial.row.id}`"
    return WAITING_FOR_TRIAL, f"It waits for trial {trial.number}, which is suspended. Run {choices}."


def _missing_metric(record: Record) -> _Notice | None:
    """A script may report its metric only at its end, so until then this is no proof of a mistake."""
    if not record.is_script or not record.row.rungs or any(trial.latest for trial in record.trials):
        return None
    rung = rung_step(record.row.rungs[0], record.section.steps or 0)
    if (trial := next((trial for trial in record.trials if (trial.silent_until or 0) > rung), None)) is None:
        return None
    return WAITING_FOR_METRIC, (
        f"Trial {trial.number} is past step {rung:,}, its first rung, and has not reported {record.metric}."
        f" No trial is stopped until it does. Its metrics are: {metric_names(trial)}."
    )


def _has_diverged(trial: TrialRecord) -> bool:
    """A script's metric is not finite at its rung, where it thus gets no score. Before, it may not be known yet."""
    if trial.row.stop_at is None or trial.not_finite_since is None:
        return False
    reached = max(trial.row.step, trial.not_finite_since, *(point[0] for point in trial.row.latest_metrics.values()))
    return bool(reached >= rung_step(trial.row.stop_at, trial.sweep.section.steps or 0))


def _carry_out(session: Session, platform: Platform, record: Record, moves: _Moves) -> None:
    sweep, decisions, trials = record.row, moves.decisions, {trial.number: trial for trial in record.trials}
    sweep.metric, sweep.mode = record.metric, record.mode
    sweep.reason, sweep.message = moves.notice or (None, None)
    if moves.mistaken:
        _fail_for_mistake(session, sweep, [trials[number] for number in moves.mistaken])
        return
    starting = decisions.start[:_MOST_STARTS]
    touched = [trials[number].row for number in (*starting, *decisions.promote, *decisions.pause, *decisions.stop)]
    jobs = lock_jobs(session, [row.key for row in touched if row.key])
    for row in (row for row in touched if row.key):
        if row.key not in jobs or (jobs[row.key].phase, jobs[row.key].stop_at) != (row.phase, row.stop_at):
            return  # its user or its pod has just changed it, so the next pass decides anew
    for number in decisions.promote:
        _promote(session, trials[number], jobs[trials[number].row.key])
    for number in decisions.pause:
        message = f"Paused {_at_rung(trials[number])}. It goes on if its sweep promotes it."
        pause_script(session, jobs[trials[number].row.key], message)
    for number in decisions.stop:
        _stop(session, trials[number], jobs[trials[number].row.key])
    if decisions.is_over:
        _finish(session, record)
    if starting:
        _start(session, platform, sweep, starting, jobs)


def _at_rung(trial: TrialRecord) -> str:
    *_, score = scores = trial.rung_scores or [None]
    metric, spec = trial.sweep.metric or "", trial.sweep.row.spec
    result = f"no finite {metric}" if score is None else f"{metric} {formatting.metric(metric, score, spec)}"
    return f"at {100 * trial.sweep.row.rungs[len(scores) - 1]:g}% of the run, with {result}"


def _promote(session: Session, trial: TrialRecord, job: JobRow) -> None:
    stop_at = next(iter(job.rungs[len(trial.rung_scores) :]), None)
    goal = f"{100 * stop_at:g}%" if stop_at else "the end"
    message = f"It is among the best {_at_rung(trial)}, and goes on to {goal}."
    if job.phase == Phase.SUSPENDED:
        promote(session, job, stop_at, message)
    else:
        job.stop_at = stop_at
        add_event(session, job, Reason.PROMOTED, message)


def _stop(session: Session, trial: TrialRecord, job: JobRow) -> None:
    if _has_diverged(trial):
        message = f"It has diverged: {trial.divergence}"
    else:
        message = f"Stopped {_at_rung(trial)}, as others did better. To train it in full: oarlock resume {job.id}"
    stop_trial(session, job, message)
    session.get_one(TrialRow, (trial.sweep.row.key, trial.number)).is_held = False


def _start(session: Session, platform: Platform, sweep: SweepRow, numbers: list[int], jobs: dict[int, JobRow]) -> None:
    project = all_projects(session)[sweep.project]
    trials = [session.get_one(TrialRow, (sweep.key, number)) for number in numbers]
    for trial in trials:
        if trial.job_key:
            promote(session, jobs[trial.job_key], jobs[trial.job_key].stop_at, "Resumed with its sweep.")
            trial.is_held = False
    try:
        for trial in (trial for trial in trials if not trial.has_started):
            start_trial(session, platform, sweep, trial, project)
    except TooManyError as error:  # the project's queue is full
        sweep.reason, sweep.message = WAITING_TO_SUBMIT, f"Its next trial cannot start yet. {error}"
    except SpecError as error:  # under a later release, or later settings of the project
        halt(session, sweep, Phase.FAILED, Reason.BAD_SPEC, f"No more trials can start. {error}")


def _fail_for_mistake(session: Session, sweep: SweepRow, failed: list[TrialRecord]) -> None:
    reason, message = failure_of(first := failed[0])
    others = f", as did {plural(len(failed) - 1, 'other')}" * (len(failed) > 1)
    message = f"Trial {first.number} ({first.row.id}) failed{others}, and so would the rest. {message}"
    halt(session, sweep, Phase.FAILED, reason, message, to_retry={trial.number for trial in failed})


def _finish(session: Session, record: Record) -> None:
    sweep, metric = record.row, record.metric or ""
    best = leaderboard(session, record)[0]
    failed = [trial for trial in record.trials if trial.failure]
    if best.score is not None and any(trial.state == TrialState.COMPLETED for trial in record.trials):
        release_held(session, sweep)
        set_phase(session, sweep, Phase.SUCCEEDED, None, None)
    elif failed:
        reason, message = failure_of(failed[0])
        message = f"No trial was completed. Trial {failed[0].number} ({failed[0].row.id}) failed: {message}"
        halt(session, sweep, Phase.FAILED, reason, message, to_retry={trial.number for trial in failed})
    else:
        is_cancelled = all(trial.state == TrialState.CANCELLED for trial in record.trials)
        reason = Reason.CANCELLED if is_cancelled else Reason.DIVERGED
        set_phase(session, sweep, Phase.FAILED, reason, f"No trial was completed with a finite {metric or 'score'}.")
