"""What the rules about speed have in common."""

from statistics import fmean

from oarlock.wire.reasons import STEP_PARTS, LedgerPart
from oarlock_platform.telemetry.findings.record import Record

LEAST_SECONDS, _LEAST_STEPS = 10, 5


def has_stepped(record: Record) -> bool:
    """Every rank has, for long enough to be judged."""
    return len(record.ranks) == record.placement.ranks and all(
        rank.stepping >= LEAST_SECONDS and rank.recent.get("steps", 0) >= _LEAST_STEPS for rank in record.ranks
    )


def seconds_of(record: Record, *parts: LedgerPart) -> float:
    """In the whole attempt, as the mean over its ranks."""
    return fmean([sum(rank.whole.get(part, 0.0) for part in parts) for rank in record.ranks] or [0.0])


def stepping_share(record: Record) -> float:
    return seconds_of(record, *STEP_PARTS) / (seconds_of(record, *LedgerPart) or 1)


def gain_from(saved_share: float) -> float:
    return round(1 / max(0.01, 1 - saved_share), 1)
