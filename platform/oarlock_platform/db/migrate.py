from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import func, select
from sqlalchemy.exc import DBAPIError, OperationalError
from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

from oarlock.errors import OarlockError
from oarlock_platform.db.database import Database

_LOCK_NUMBER = int.from_bytes(b"oarlock")


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def migrate(database: Database, *, wait_seconds: float = 0) -> None:
    """Bring the schema up to date. Replicas may call this at the same time."""
    retrying = Retrying(
        retry=retry_if_exception_type(OperationalError),
        stop=stop_after_delay(wait_seconds),
        wait=wait_fixed(0.5),
        reraise=True,
    )
    try:
        retrying(_upgrade, database)
    except DBAPIError as error:
        where = database.engine.url.set(drivername=database.engine.name, query={})
        why = str(error.orig).partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip(" .")
        raise OarlockError(f"Cannot use the database {where}: {why}.") from None
    except CommandError as error:
        raise OarlockError(f"The database was written by a newer Oarlock ({error}). Upgrade this one.") from None


def _upgrade(database: Database) -> None:
    with database.write() as session:
        if database.engine.name == "postgresql":
            session.execute(select(func.pg_advisory_xact_lock(_LOCK_NUMBER)))
        config = alembic_config()
        config.attributes["connection"] = session.connection()
        command.upgrade(config, "head")
