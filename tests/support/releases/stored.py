"""What each release stored. `make keep-release` runs this module, to add the present one."""

import io
import json
import os
import shutil
import sqlite3
import subprocess
import zipfile
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from safetensors.numpy import load_file

from oarlock import __version__, load_spec
from oarlock.store import open_store
from oarlock.wire.job import API_PREFIX
from support.cli import TOKEN, oarlock_up
from support.inputs.datasets import encoded, noise, tar
from support.releases import kinds
from support.releases.interface import interface
from support.servers import ROOT, postgres_server, s3_server, tool
from support.waiting import wait_for

FOLDER = ROOT / "tests/releases"
RELEASES = sorted(file.parent for file in FOLDER.glob("*/interface.json"))
DATABASES = ("postgresql", "sqlite")
_JOB_FILE = """\
name: kept
project: vision
labels: {{release: "{version}"}}
model: {{name: mlp, args: {{hidden: [4]}}}}
dataset: {bucket}/images.tar.gz
gpus: 0
ranks: 2
syncInterval: 5
steps: 1000000
batchSize: 8
optimizer: {{name: adamw, lr: 1e-3}}
schedule: {{name: constant, warmup: 0}}
evaluate: {{every: 1000}}
"""


def bucket_of(release):
    return f"s3://release-{release.name}"


def make_bucket(s3, release):
    """Empty, also if another test has used it."""
    client, bucket = s3.client(), bucket_of(release).removeprefix("s3://")
    with suppress(client.exceptions.BucketAlreadyOwnedByYou):
        client.create_bucket(Bucket=bucket)
    store = open_store(bucket_of(release))
    for item in list(store.list()):
        client.delete_object(Bucket=bucket, Key=item.key)
    return store


def empty_database(kind, postgres, folder):
    return postgres.new_database() if kind == "postgresql" else f"sqlite:///{folder}/oarlock.db"


def restore_database(url, dump):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            connection.executescript(dump.read_text())
    else:
        command = [tool("postgres") / "psql", "--set=ON_ERROR_STOP=1", "--file", dump, url]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def restore_bucket(s3, release):
    store = make_bucket(s3, release)
    with zipfile.ZipFile(release / "bucket.zip") as archive:
        for key in archive.namelist():
            store.write(key, archive.read(key))


def weights(client, job_id, folder):
    client.download(job_id, folder)
    return {name: values.tolist() for name, values in load_file(folder / "model.safetensors").items()}


def _dump_database(url):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            return "\n".join(connection.iterdump()) + "\n"
    return subprocess.check_output([tool("postgres") / "pg_dump", "--no-owner", url], text=True)


def _answers(up, routes, token):
    headers = {"Authorization": f"Bearer {token}"}
    with httpx.Client(base_url=up.url + API_PREFIX, headers=headers, trust_env=False) as http:
        answers = {route: http.get(route).raise_for_status().json() for route in routes}
    for answer in answers.values():
        if isinstance(answer, dict):
            for by_the_clock in ("ledger", "goodput"):
                answer.pop(by_the_clock, None)
    return answers


def _keep_platform(release, name, url, archive):
    (release / f"{name}.sql").write_text(_dump_database(url))
    _keep_files(release, name, archive)


def _keep_files(release, prefix, archive):
    store = open_store(bucket_of(release))
    for item in store.list(prefix):
        archive.writestr(item.key, store.read(item.key))


def _keep_job(release, kind, url, work, archive):
    """Suspends a job, and keeps the platform as it then is. What the job would have become is noted too."""
    with oarlock_up(work / "home", "--database-url", url, "--storage", f"{bucket_of(release)}/{kind}") as up:
        up.client.team.add_project("vision", {"gpus": 16})
        up.client.team.add_user("viewer", {"vision": "viewer"})
        job_id = up.client.submit(load_spec(release / "job.yaml")).id
        wait_for(lambda: up.client.job(job_id).step, seconds=200)
        up.client.suspend(job_id)
        wait_for(lambda: up.client.job(job_id).attempts[0].is_closed, seconds=200)
        token = up.client.team.add_token().token
        routes = [f"/jobs/{job_id}{part}" for part in ("", "/metrics", "/logs", "/events", "/checkpoints", "/ranks")]
        routes += ["/me", "/users", "/projects", "/projects/vision/members", "/audit"]
        answers = _answers(up, routes, token)
        expected = {"job": job_id, "token": token, "answers": answers, "weights": weights(up.client, job_id, work)}
        _keep_platform(release, kind, url, archive)
        assert kinds.finish(up.client, "images", job_id).phase == "Succeeded"
        expected["laterWeights"] = weights(up.client, job_id, work)
    (release / f"{kind}.json").write_text(json.dumps(expected) + "\n")


def _keep_kinds(release, url, work, archive):
    """Likewise for the other kinds of job, on one platform. One of their downloads is kept too."""
    bucket = bucket_of(release)
    with oarlock_up(work / "home", "--database-url", url, "--storage", f"{bucket}/kinds") as up:
        ids, routes = kinds.stop_one_of_each(up, open_store(bucket), bucket, work)
        saved = {
            kind: kinds.downloaded(up.client, kind, ids[kind], work / kind / "now") for kind in kinds.WITH_DOWNLOADS
        }
        expected = {"ids": ids, "answers": _answers(up, routes, TOKEN), "downloads": saved, "laterDownloads": {}}
        shutil.make_archive(release / "download", "zip", work / "sharded/now")
        expected["prediction"] = kinds.predicted(up.cli, work / "sharded/now", work)
        _keep_platform(release, "kinds", url, archive)
        _keep_files(release, "text", archive)
        for kind, its_id in ids.items():
            assert kinds.finish(up.client, kind, its_id).phase == "Succeeded", kind
            expected["laterDownloads"][kind] = kinds.downloaded(up.client, kind, its_id, work / kind / "later")
    (release / "kinds.json").write_text(json.dumps(expected) + "\n")


def keep():
    if (release := FOLDER / __version__).exists():
        raise SystemExit(f"{release} exists, and a release never changes. Raise the version first.")
    release.mkdir()
    (release / "interface.json").write_text(json.dumps(interface()) + "\n")
    (release / "job.yaml").write_text(_JOB_FILE.format(version=__version__, bucket=bucket_of(release)))
    images = tar({f"{'ab'[seed % 2]}/{seed}.png": encoded(noise(seed, 4, 4)) for seed in range(40)}, "w:gz")
    with postgres_server() as postgres, s3_server() as s3, zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        os.environ |= s3.environment | {"AWS_EC2_METADATA_DISABLED": "true"}
        make_bucket(s3, release).write("images.tar.gz", images)
        archive.compression = zipfile.ZIP_DEFLATED
        archive.writestr("images.tar.gz", images)
        for kind in DATABASES:
            with TemporaryDirectory() as work:
                _keep_job(release, kind, empty_database(kind, postgres, work), Path(work), archive)
        with TemporaryDirectory() as work:
            _keep_kinds(release, postgres.new_database(), Path(work), archive)
    (release / "bucket.zip").write_bytes(file.getvalue())


if __name__ == "__main__":
    keep()
