import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text, update

from oarlock.errors import OarlockError, UsageError
from oarlock_platform.db.database import Database
from oarlock_platform.db.migrate import VERSION_TABLE, migrate
from oarlock_platform.db.tables import ClusterRow, Row, now
from support.servers import free_port
from support.stage import SPEC, assert_problem, staged


def test_the_migrations_build_the_tables(database_url):
    migrate(database := Database(database_url))
    with database.engine.connect() as connection:
        assert (
            compare_metadata(
                MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE}), Row.metadata
            )
            == []
        )


def test_replicas_may_migrate_at_once(database_url):
    command = [sys.executable, "-m", "oarlock_platform", "migrate"]
    environment = os.environ | {"OARLOCK_DATABASE_URL": database_url}
    replicas = [subprocess.Popen(command, env=environment) for _ in range(3)]
    assert [replica.wait() for replica in replicas] == [0, 0, 0]
    with Database(database_url).read() as session:
        assert len(session.scalars(select(ClusterRow)).all()) == 1


def test_a_newer_schema_is_refused(database_url):
    migrate(database := Database(database_url))
    with database.write() as session:
        session.execute(text("UPDATE oarlock_version SET version_num = '9999'"))
    with pytest.raises(OarlockError, match="newer Oarlock"):
        migrate(database)


def test_another_programs_migrations_are_not_taken_for_ours(database_url):
    with (database := Database(database_url)).write() as session:
        session.execute(text("CREATE TABLE alembic_version AS SELECT 'abc' AS version_num"))
    migrate(database)
    with database.read() as session:
        assert session.scalar(select(ClusterRow.id)) == 1


def test_a_servers_own_defaults_change_nothing(postgres):
    url = postgres.new_database()
    odd = ["DateStyle = German", "TimeZone = 'Asia/Kathmandu'", "extra_float_digits = 0", "client_encoding = LATIN1"]
    with psycopg.connect(url, autocommit=True) as admin:
        for setting in (*odd, "default_transaction_isolation = serializable"):
            admin.execute(f"ALTER DATABASE {url.rpartition('/')[2]} SET {setting}")
    migrate(database := Database(url))
    with database.write() as session:
        session.execute(update(ClusterRow).values(seen_at=(moment := now())))
        assert session.scalar(select(ClusterRow.seen_at)) == moment
        assert session.execute(text("SELECT '数据', 0.1::float8 + 0.2")).one() == ("数据", 0.1 + 0.2)
        assert session.scalar(text("SHOW transaction_isolation")) == "read committed"
        assert session.scalar(text("SHOW idle_in_transaction_session_timeout")) == "1min"


@pytest.mark.parametrize(
    ("statements", "message"),
    [
        (["CREATE DATABASE {} ENCODING LATIN1 TEMPLATE template0"], "encoding is LATIN1"),
        (["CREATE DATABASE {}", "ALTER DATABASE {} SET default_transaction_read_only = on"], "read-only"),
    ],
    ids=["latin", "standby"],
)
def test_a_database_that_would_fail_later_is_refused_at_once(postgres, statements, message):
    name = f"unfit_{len(statements)}"
    with psycopg.connect(postgres.url(), autocommit=True) as admin:
        for statement in statements:
            admin.execute(statement.format(name))
    with pytest.raises(OarlockError, match=message):
        migrate(Database(postgres.url(name)))


def test_a_url_means_what_it_does_to_psql(postgres):
    hosts = f"127.0.0.1:{free_port()},127.0.0.1:{postgres.port}"
    with Database(f"postgres://oarlock:p%40ss@{hosts}/postgres?application_name=mine\n").read() as session:
        assert session.scalar(text("SHOW application_name")) == "mine"


@pytest.mark.parametrize("password", ["a@hunter2", "a/hunter2", "1/hunter2", "%hunter2"])
def test_a_password_that_is_not_escaped_is_never_shown(password):
    with pytest.raises(UsageError, match="%40") as raised:
        Database(f"postgresql://oarlock:{password}@127.0.0.1/oarlock")
    assert "hunter2" not in str(raised.value)


def test_sqlite_takes_its_path_as_it_is(tmp_path):
    (folder := tmp_path / "100%20 sure?").mkdir()
    migrate(Database(f"sqlite:///{folder}/oarlock.db"))
    assert (folder / "oarlock.db").exists()


def test_two_replicas_admit_each_job_once(database_url, tmp_path):
    with staged(database_url, tmp_path) as one, staged(database_url, tmp_path) as two, ThreadPoolExecutor(4) as pool:
        one.has_gpus(3)
        ids = list(pool.map(lambda stage: stage.submit(gpus=1), [one, two] * 4))
        oldest_first = [job.id for job in one.client.jobs()][::-1]
        for job_id in [job.id for job in one.client.jobs() if not job.attempts][:1]:
            two.await_job(job_id, reason="WaitingForGpus")
        assert sorted(oldest_first) == sorted(ids)
        assert [item["firstPlan"]["number"] for item in two.work()["wanted"]] == [1, 1, 1]


def test_a_database_outage_is_a_503_and_passes(postgres, tmp_path):
    url = postgres.new_database()
    name = url.rpartition("/")[2]
    with staged(url, tmp_path) as stage, psycopg.connect(postgres.url(), autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])
        assert_problem(stage.http.post("/jobs", json=SPEC), 503, "DatabaseUnavailable")
        assert_problem(stage.anonymous.get("/readyz"), 503, "DatabaseUnavailable")
        assert stage.anonymous.get("/healthz").status_code == 200
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert stage.start().job.phase == "Starting"
