"""The platform that `oarlock login` saved. `OARLOCK_URL` goes before it."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from oarlock._internal.atomic_files import write_whole
from oarlock.errors import UsageError


class Login(NamedTuple):
    url: str
    token: str
    token_id: str | None = None
    """Of a token that was made for this login, and so ends with it."""


def _file() -> Path:
    return Path(os.environ.get("OARLOCK_HOME") or "~/.oarlock").expanduser() / "login.json"


def saved_login() -> Login | None:
    try:
        return Login(**json.loads(_file().read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (ValueError, TypeError):
        raise UsageError(f"{_file()} is damaged. Delete it, and run `oarlock login` again.") from None


def save_login(login: Login) -> None:
    _file().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(_file(), json.dumps(login._asdict()).encode(), private=True)


def forget_login() -> None:
    _file().unlink(missing_ok=True)
