"""`oarlock login` through the platform's sign-in provider. The platform talks to the provider, and this waits."""

import time

from oarlock.cli.shared import output
from oarlock.connection import Connection
from oarlock.errors import ApiError, OarlockError, UnreachableError
from oarlock.wire.team import NO_DEVICE_FLOW, NO_SSO, DeviceLogin, DeviceLoginPoll, DeviceLoginState, IssuedToken

_SLOWER_SECONDS = 5  # as RFC 8628 says
_UNAVAILABLE = "ProviderUnavailable"


def log_in_by_device(url: str, note: str) -> IssuedToken | None:
    """None if a code or a token must be asked for instead."""
    connection = Connection(url, None, timeout_seconds=60)
    try:
        login = connection.fetch(DeviceLogin, "POST", "/device-logins")
        output.remark(f"Open {login.url} in a browser, and confirm the code {login.user_code}.")
        return _wait(connection, login, note)
    except ApiError as error:
        if error.code == NO_DEVICE_FLOW:
            output.remark(str(error))
        elif error.code == _UNAVAILABLE:
            raise OarlockError(f"{error} To log in with a token, add --prompt.") from None
        elif error.code != NO_SSO:
            raise
    return None


def _wait(connection: Connection, login: DeviceLogin, note: str) -> IssuedToken:
    deadline, pause = time.monotonic() + login.lifetime_seconds, login.interval_seconds
    poll, told = DeviceLoginPoll(ticket=login.ticket, note=note), None
    while time.monotonic() < deadline:
        time.sleep(pause)
        try:
            state = connection.fetch(DeviceLoginState, "POST", "/device-logins/poll", body=poll)
        except (ApiError, UnreachableError) as error:
            if isinstance(error, ApiError) and error.code != _UNAVAILABLE:
                raise
            if str(error) != told:
                output.remark(f"{(told := str(error))} Trying again.")
            continue
        if state.token:
            return state.token
        pause += _SLOWER_SECONDS * state.should_slow_down
    raise OarlockError("The code was not confirmed in time. Run `oarlock login` again.")
