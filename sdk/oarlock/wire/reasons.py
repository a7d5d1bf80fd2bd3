"""The words for where a job stands and why. The API, the CLI and the pages all show these."""

from enum import StrEnum

from oarlock.wire.base import Text, Wire


class Phase(StrEnum):
    QUEUED = "Queued"
    STARTING = "Starting"
    RUNNING = "Running"
    SUCCEEDED = "Succeeded"
    FAILED = "Failed"
    CANCELLED = "Cancelled"

    @property
    def is_final(self) -> bool:
        return self in (Phase.SUCCEEDED, Phase.FAILED, Phase.CANCELLED)


class Reason(StrEnum):
    SUBMITTED = "Submitted"
    NO_OPERATOR = "NoOperator"
    WAITING_FOR_GPUS = "WaitingForGpus"
    WAITING_FOR_TURN = "WaitingForTurn"
    LAUNCHING = "Launching"
    PREPARING = "Preparing"
    UNSCHEDULABLE = "Unschedulable"
    IMAGE_PULL_FAILED = "ImagePullFailed"
    LAUNCH_FAILED = "LaunchFailed"
    START_TIMED_OUT = "StartTimedOut"
    NOT_ENOUGH_GPUS = "NotEnoughGpus"
    CUDA_UNAVAILABLE = "CudaUnavailable"
    BAD_SPEC = "BadSpec"
    BAD_DATA = "BadData"
    STORAGE_ERROR = "StorageError"
    OUT_OF_MEMORY = "OutOfMemory"
    CUDA_OUT_OF_MEMORY = "CudaOutOfMemory"
    DIVERGED = "Diverged"
    CRASHED = "Crashed"
    TERMINATED = "Terminated"
    PEER_LOST = "PeerLost"
    LOST = "Lost"
    NO_FINAL_CHECKPOINT = "NoFinalCheckpoint"
    CANCELLED = "Cancelled"


# When one process fails, the others lose their peer or are told to stop. Those explain the least.
_AFTERMATH = {Reason.LOST: 1, Reason.TERMINATED: 2, Reason.PEER_LOST: 3}


class Cause(Wire):
    reason: Reason
    message: Text


def root_cause(*causes: Cause | None) -> Cause | None:
    """The first of the causes that is not the aftermath of another."""
    return min(filter(None, causes), key=lambda cause: _AFTERMATH.get(cause.reason, 0), default=None)


class LedgerPart(StrEnum):
    QUEUED = "queued"
    STARTING = "starting"
    DATA = "data"
    COMPUTE = "compute"
    SYNC = "sync"
    CHECKPOINT = "checkpoint"
    EVALUATE = "evaluate"
    LOST = "lost"
