from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from oarlock.spec import JobSpec
from oarlock.spec.fields.code import TEXT_TASKS
from oarlock.wire.job import StepAnswers
from oarlock.wire.plan import Placement
from oarlock.wire.reasons import STEP_PARTS, Cause, FindingCode
from oarlock.wire.report import Facts, Leakage

_EASING = 0.75


class Reading(NamedTuple):
    step: int
    value: float


class RankRecord(NamedTuple):
    """Both maps hold seconds by ledger part, and `steps`, `tokens`, `fetch` and `decode`."""

    rank: int
    node: str | None
    whole: Mapping[str, float]
    recent: Mapping[str, float]

    @property
    def stepping(self) -> float:
        return sum(self.recent.get(part, 0.0) for part in STEP_PARTS)

    def share(self, part: str) -> float:
        """Of its recent time in steps."""
        return self.recent.get(part, 0.0) / (self.stepping or 1)


@dataclass(frozen=True)
class Record:
    """The curves are the whole job's, and the rest is its newest attempt's."""

    spec: JobSpec
    placement: Placement
    job_id: str = "JOB"
    step: int = 0
    first_step: int = 0
    total_steps: int = 0
    facts: Facts = field(default_factory=Facts)
    ranks: Sequence[RankRecord] = ()
    curves: Mapping[str, Sequence[Reading]] = field(default_factory=dict)
    """Means over at most a few hundred stretches."""
    evaluations: int = 0
    checkpoints: int = 0
    checkpoint_bytes: int = 0
    resumable_steps: Sequence[int] = ()
    """Of all the job's checkpoints that it can go back to."""
    sound_step: int | None = None
    """The one of those that an earlier review found to be from before the loss rose."""
    best_step: int | None = None
    """Of the checkpoint that `best` gives, if there is one."""
    gpu_utilisation: Sequence[Sequence[float]] = ()
    """The newest points of each of some GPUs."""
    gpu_memory: float | None = None
    leakage: Leakage | None = None
    answered: StepAnswers | None = None
    """At the newest evaluation."""
    failure: Cause | None = None
    standing: frozenset[str] = frozenset()
    """The codes that were raised before."""

    @property
    def is_on_text(self) -> bool:
        return self.spec.task in TEXT_TASKS

    @property
    def is_language(self) -> bool:
        return self.spec.task == "language"

    def exceeds(self, code: FindingCode, value: float, threshold: float) -> bool:
        """A finding that stands clears well below its threshold, so that it does not flicker around it."""
        return value >= threshold * (_EASING if code in self.standing else 1)
