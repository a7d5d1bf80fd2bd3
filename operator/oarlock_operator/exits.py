"""Why a pod ended, from what its supervisor wrote or else from how it died."""

from pydantic import ValidationError

from oarlock.wire.plan import PodExit
from oarlock.wire.reasons import Cause, Reason


def read_exit(text: str | bytes) -> PodExit | None:
    try:
        return PodExit.model_validate_json(text)
    except ValidationError:
        return None


def silent_death(pod: int, how: str, last_output: str) -> Cause:
    last_line = next(reversed(last_output.strip().splitlines()), "")[:500]
    ending = f": {last_line}" if last_line else "."
    return Cause(reason=Reason.CRASHED, message=f"Pod {pod} {how}{ending}")
