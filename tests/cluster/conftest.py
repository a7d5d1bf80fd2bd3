"""Oarlock, installed with Helm into a `restricted` namespace of its own. `scripts/cluster` runs these tests."""

import base64
import json
import os
import re
import secrets
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass

import pytest

from oarlock import Client
from support.backend_contract import ENDLESS
from support.cli import Cli
from support.servers import ROOT, unavailable
from support.waiting import wait_for


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@dataclass(frozen=True)
class Namespace:
    name: str

    def kubectl(self, *arguments):
        return run("kubectl", "--namespace", self.name, *arguments)

    def get(self, *arguments):
        return json.loads(self.kubectl("get", *arguments, "--output", "json"))

    def of_job(self, job_id, kinds="pods,jobs,services,secrets"):
        return self.get(kinds, "--selector", f"oarlock.dev/job={job_id}")["items"]

    def await_nothing_left(self, job_id):
        """A settled job has no pod, Job or Service. Kubernetes collects its Secret a moment later."""
        assert self.of_job(job_id, "pods,jobs,services") == []
        wait_for(lambda: not self.of_job(job_id), what="the job's Secret to go")

    def operator_settings(self):
        [container] = self.get("deployment", "oarlock-operator")["spec"]["template"]["spec"]["containers"]
        return {item["name"]: item["value"] for item in container["env"] if "value" in item}

    @contextmanager
    def forwarding(self, target, port):
        command = ["kubectl", "--namespace", self.name, "port-forward", "--address", "127.0.0.1", target, f":{port}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield "http://" + re.search(r"127\.0\.0\.1:\d+", process.stdout.readline())[0]
            finally:
                process.terminate()


@pytest.fixture(scope="session")
def namespace():
    if not (values := os.environ.get("OARLOCK_TEST_VALUES")):
        unavailable("These tests need a cluster: run `make test-cluster`.")
    name = f"oarlock-test-{secrets.token_hex(3)}"
    run("kubectl", "create", "namespace", name)
    try:
        run("kubectl", "label", "namespace", name, "pod-security.kubernetes.io/enforce=restricted")
        run("helm", "install", "oarlock", ROOT / "charts/oarlock", "--namespace", name, "-f", values, "--wait")
        yield Namespace(name)
    finally:
        run("helm", "uninstall", "oarlock", "--namespace", name, "--ignore-not-found")  # it has a ClusterRole
        run("kubectl", "delete", "namespace", name, "--wait=false")


@pytest.fixture(scope="session")
def token(namespace):
    return base64.b64decode(namespace.get("secret", "oarlock-tokens")["data"]["adminToken"]).decode()


@pytest.fixture(scope="session")
def connect(namespace, token):
    """A forwarded port ends with the API's pod."""

    @contextmanager
    def connect():
        with namespace.forwarding("service/oarlock", 80) as url, Client(url, token) as client:
            yield client

    return connect


@pytest.fixture
def client(connect):
    with connect() as client:
        yield client


@pytest.fixture
def cli(client, token):
    return Cli({"OARLOCK_URL": client.url, "OARLOCK_TOKEN": token})


@pytest.fixture(scope="session")
def digits_uri(connect, digits):
    with connect() as client:
        return client.push_dataset(digits)


@pytest.fixture
def submit(connect, digits_uri):
    submitted = []

    def submit(**fields):
        with connect() as client:
            submitted.append(client.submit({"model": "mlp", "dataset": digits_uri, "gpus": 0, **ENDLESS, **fields}).id)
        return submitted[-1]

    yield submit
    with connect() as client:
        for job_id in submitted:
            if client.job(job_id).phase.is_live:
                client.wait(client.cancel(job_id).id, timeout_seconds=180)
