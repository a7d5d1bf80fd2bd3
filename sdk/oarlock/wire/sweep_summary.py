"""A sweep and its trials in words, the same in the CLI and on the pages."""

import json
from collections.abc import Mapping
from typing import Any

from oarlock._internal import formatting
from oarlock.wire.sweep import Sweep, Trial, TrialState

_WITH_RESULT = (TrialState.PAUSED, TrialState.COMPLETED, TrialState.STOPPED, TrialState.FAILED)


def value_text(value: Any) -> str:
    """As `--set` takes it."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def values_text(values: Mapping[str, Any]) -> str:
    return " ".join(f"{name}={value_text(value)}" for name, value in values.items())


def parameter_names(sweep: Sweep) -> list[str]:
    return list(sweep.spec["sweep"]["parameters"])


def counts_text(sweep: Sweep) -> str:
    states = dict.fromkeys([*TrialState, *sweep.counts])
    return ", ".join(f"{sweep.counts[state]:,} {state.lower()}" for state in states if sweep.counts.get(state))


def tried(sweep: Sweep) -> int:
    """How many trials have a result, if only at a rung."""
    return sum(sweep.counts.get(state, 0) for state in _WITH_RESULT)


def score_text(sweep: Sweep, trial: Trial | None) -> str:
    return (
        "-" if trial is None or trial.score is None else formatting.metric(sweep.metric or "", trial.score, sweep.spec)
    )


def cost_text(sweep: Sweep) -> str:
    return f"{sweep.trained_runs:,.1f} whole runs, {sweep.trained_runs / sweep.trials:.0%} of training all in full"


def rungs_text(shares: list[float]) -> str:
    return ", ".join(f"{100 * share:g}%" for share in shares)


def state_text(trial: Trial) -> str:
    """With the reason for a failure, or for a wait."""
    is_told = trial.state == TrialState.FAILED or (trial.state == TrialState.RUNNING and trial.phase != "Running")
    return f"{trial.state} ({trial.reason})" if is_told and trial.reason else trial.state
