from oarlock.errors import OarlockError
from oarlock.wire.reasons import Reason


class TrainingError(OarlockError):
    """A failure that one sentence explains. Any other exception is logged with its traceback."""

    reason = Reason.CRASHED


class BadDataError(TrainingError):
    reason = Reason.BAD_DATA


class BadSpecError(TrainingError):
    reason = Reason.BAD_SPEC


class CudaUnavailableError(TrainingError):
    reason = Reason.CUDA_UNAVAILABLE


class DamagedCheckpointError(TrainingError):
    reason = Reason.DAMAGED_CHECKPOINT


class DivergedError(TrainingError):
    reason = Reason.DIVERGED


class PeerLostError(TrainingError):
    reason = Reason.PEER_LOST


def is_out_of_host_memory(error: Exception) -> bool:
    """torch has no type for it."""
    return isinstance(error, MemoryError) or "can't allocate memory" in str(error)
