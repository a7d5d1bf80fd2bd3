"""Pure rules: when waiting has gone on too long, and what an ended attempt means for its job."""

from oarlock.text import duration
from oarlock.wire.reasons import Cause, Phase, Reason

# These rarely cure themselves, so they get time for a few retries and not the whole start timeout.
_PATIENCE_SECONDS = {Reason.IMAGE_PULL_FAILED: 30.0, Reason.LAUNCH_FAILED: 30.0}

LOST = Cause(
    reason=Reason.LOST, message="The job's pods vanished without a result, as if deleted by hand. Submit it again."
)
_NO_FINAL_CHECKPOINT = Cause(
    reason=Reason.NO_FINAL_CHECKPOINT, message="The trainer exited without saving its last step. See the job's logs."
)


def give_up(cause: Cause, *, seconds_for_cause: float, seconds_in_all: float, timeout_seconds: float) -> Cause | None:
    """Why a pending attempt should fail now, if it should."""
    if cause.reason in _PATIENCE_SECONDS:
        overdue = seconds_for_cause >= _PATIENCE_SECONDS[cause.reason] or seconds_in_all >= timeout_seconds
        return cause if overdue else None
    if seconds_in_all >= timeout_seconds:
        message = f"The job did not start within {duration(timeout_seconds)}. {cause.message}"
        return Cause(reason=Reason.START_TIMED_OUT, message=message)
    return None


def outcome(cause: Cause | None, *, has_final_checkpoint: bool) -> tuple[Phase, Cause | None]:
    """The last checkpoint is the last thing that training does, so it decides, whatever the exit code was."""
    if has_final_checkpoint:
        return Phase.SUCCEEDED, None
    return Phase.FAILED, cause or _NO_FINAL_CHECKPOINT
