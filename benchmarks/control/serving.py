"""An API replica in a process of its own."""

import os
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from statistics import median

import httpx

from oarlock_platform.auth.tokens import pod_token
from oarlock_platform.state.callers import Operator
from support.cli import TOKEN
from support.servers import free_port
from support.stage import OPERATOR_TOKEN, Stage
from support.waiting import wait_for

TOKENS = {"OARLOCK_ADMIN_TOKEN": TOKEN, "OARLOCK_OPERATOR_TOKEN": OPERATOR_TOKEN}


def answers(url, **options):
    with suppress(httpx.TransportError):
        return httpx.get(url, trust_env=False, **options).is_success


@contextmanager
def running(command, environment=None, **options):
    with subprocess.Popen(list(map(str, command)), env=os.environ | (environment or {}), **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def replica(database_url, work):
    port, settings = free_port(), {"OARLOCK_DATABASE_URL": database_url, "OARLOCK_HOME": str(work), **TOKENS}
    with running([sys.executable, "-m", "oarlock_platform", "serve", "--port", port], settings) as process:
        wait_for(lambda: answers(f"http://127.0.0.1:{port}/readyz"))
        with closing(Stage(None, f"http://127.0.0.1:{port}")) as stage:
            stage.process = process
            yield stage


def launch(stage, count):
    """The token of each of so many new attempts, by its id. This process plays the operator."""
    tokens = {}
    for number in range(count):
        stage.submit(name=f"job-{number}")

    def are_all_launched():
        wanted = stage.work()["wanted"]
        stage.observe(*({"podId": pod["id"], "sight": "running"} for pod in wanted))
        for attempt_id in (pod["firstPlan"]["attemptId"] for pod in wanted):
            tokens[attempt_id] = pod_token(Operator(OPERATOR_TOKEN), attempt_id)
        return len(tokens) == count

    wait_for(are_all_launched, seconds=300)
    return tokens


def spread(values, form=",.0f"):
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"
