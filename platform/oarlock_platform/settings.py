from pydantic import Field

from oarlock.settings import Settings, home


class DatabaseSettings(Settings):
    database_url: str = Field(default_factory=lambda: f"sqlite:///{home() / 'oarlock.db'}")


class PlatformSettings(DatabaseSettings):
    storage: str = Field(default_factory=lambda: str(home() / "storage"))
    create_bucket: bool = False
    start_timeout_seconds: float = Field(900, gt=0)
    local_paths: bool = False
    """Jobs run on this machine, so a dataset may be a folder on it."""
