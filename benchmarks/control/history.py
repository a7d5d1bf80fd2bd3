"""Reads and the queue's pass, with 100,000 ended jobs and 10 million points, and with a tenth of that, in turns."""

import time
from contextlib import ExitStack
from statistics import median

import psycopg
from serving import replica

from oarlock.store import open_store
from oarlock_platform.context import Platform
from oarlock_platform.db.database import Database
from oarlock_platform.db.tables import AttemptRow, JobRow, MetricRow
from oarlock_platform.queue.service import admit_jobs
from oarlock_platform.settings import PlatformSettings
from support.stage import ledger, point, progress

SIZES, POINTS_IN_JOB, TURNS = (10_000, 100_000), 100, 60


def copy(connection, table, of, count, **changes):
    """Rows like those of one real job. `n` counts the copies, and is the key of each."""
    names = [column.name for column in table.__table__.columns if column.name in changes or not column.primary_key]
    values = ", ".join(changes.get(name, f'"{name}"') for name in names)
    source = f"generate_series(2, {count}) n, {table.__tablename__} WHERE {of} = 1"
    connection.execute(f"INSERT INTO {table.__tablename__} ({', '.join(names)}) SELECT {values} FROM {source}")


def fill(stage, url, count):
    attempt = stage.start()
    attempt.report(
        metrics=[point(step, 1) for step in range(POINTS_IN_JOB)], ledgers=[ledger(compute=9)], progress=progress(9)
    )
    attempt.succeed()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("SET session_replication_role = replica")  # no checks of foreign keys, which are slow
        copy(connection, JobRow, "key", count, key="n", id="'j' || lpad(n::text, 9, '0')", name="'job-' || n")
        copy(
            connection,
            AttemptRow,
            "job_key",
            count,
            job_key="n",
            id="'j' || lpad(n::text, 9, '0') || '-1'",
            needs_sweep="false",
        )
        copy(connection, MetricRow, "job_key", count, job_key="n")
        connection.execute("SELECT setval('jobs_key_seq', %s)", [count])
        connection.execute("VACUUM ANALYZE")


def tasks(stage):
    stage.has_gpus(8)
    for _ in range(50):
        stage.submit(gpus=1)

    def queue_pass():
        with stage.platform.database.write() as session:
            admit_jobs(session, stage.platform)

    paths = {"list page": "/", "list": "/api/v1/jobs", "job page": "/jobs/j000005000", "job": "/api/v1/jobs/j000005000"}
    paths["its curve"] = "/api/v1/jobs/j000005000/curves?name=train/loss"
    reads = {
        name: lambda path=path: stage.http.get(stage.url + path).raise_for_status() for name, path in paths.items()
    }
    return reads | {"queue pass": queue_pass}


def history(postgres, work):
    with ExitStack() as stack:
        urls = [postgres.new_database() for _ in SIZES]
        stages = [stack.enter_context(replica(url, work)) for url in urls]
        for stage, url, count in zip(stages, urls, SIZES, strict=True):
            stage.platform = Platform(PlatformSettings(), Database(url), open_store(str(work / "storage")), "")
            fill(stage, url, count)
        sides = list(map(tasks, stages))
        for name in sides[0]:
            small, large = map(median, zip(*([timed(side[name]) for side in sides] for _ in range(TURNS)), strict=True))
            print(f"{name}: {small:.1f} ms, and {large:.1f} ms with ten times as much: {large / small:.2f}", flush=True)


def timed(work):
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)
