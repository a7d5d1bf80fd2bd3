"""What a running platform has at hand."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from oarlock.store import Store
from oarlock_platform.db.database import Database
from oarlock_platform.settings import PlatformSettings


@dataclass(frozen=True)
class Platform:
    settings: PlatformSettings
    database: Database
    store: Store
    operator_token: str


async def _platform(request: Request) -> Platform:
    platform: Platform = request.app.state.platform
    return platform


Here = Annotated[Platform, Depends(_platform)]
