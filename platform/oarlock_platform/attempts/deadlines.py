"""Pure rules: when waiting has gone on too long."""

from oarlock._internal.formatting import duration
from oarlock.wire.reasons import Cause, Reason

# These rarely cure themselves, so they get time for a few retries and not the whole start timeout.
_PATIENCE_SECONDS = {Reason.IMAGE_PULL_FAILED: 30.0, Reason.LAUNCH_FAILED: 30.0}

LOST = Cause(reason=Reason.LOST, message="The job's pods vanished without a result, as if deleted by hand.")
REMOVAL_MARGIN_SECONDS = 30
"""On top of the grace period. A pod on a dead node never goes away, so there is a limit to the wait for that."""


def give_up(cause: Cause, *, seconds_for_cause: float, seconds_in_all: float, timeout_seconds: float) -> Cause | None:
    """Why a pending attempt should fail now, if it should."""
    if cause.reason in _PATIENCE_SECONDS:
        overdue = seconds_for_cause >= _PATIENCE_SECONDS[cause.reason] or seconds_in_all >= timeout_seconds
        return cause if overdue else None
    if seconds_in_all >= timeout_seconds:
        message = f"The job did not start within {duration(timeout_seconds)}. {cause.message}"
        return Cause(reason=Reason.START_TIMED_OUT, message=message)
    return None
