"""The `oarlock` command, run as a user runs it."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from oarlock import Client
from oarlock.wire.reasons import Phase

OARLOCK = str(Path(sys.executable).with_name("oarlock"))
TOKEN = "a-token-for-the-tests"


@dataclass(frozen=True)
class Cli:
    environment: dict[str, str]

    def __call__(self, *arguments, status=0, seconds=200, cwd=None):
        command = [OARLOCK, *map(str, arguments)]
        environment = os.environ | self.environment
        done = subprocess.run(command, env=environment, cwd=cwd, capture_output=True, text=True, timeout=seconds)
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def start(self, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "text": True, **options}
        return subprocess.Popen([OARLOCK, *map(str, arguments)], env=os.environ | self.environment, **options)


@dataclass(frozen=True)
class Up:
    process: subprocess.Popen
    home: Path
    url: str
    link: str
    client: Client
    cli: Cli

    def run(self, spec):
        """Submit a job, and return it when it has ended."""
        return self.client.wait(self.client.submit(spec).id, timeout_seconds=240)

    def log(self, job):
        return "\n".join(line.text for line in self.client.logs(job.id))


@contextmanager
def oarlock_up(home, *arguments, environment=None, port=0, **options):
    own = {"OARLOCK_HOME": str(home), "OARLOCK_ADMIN_TOKEN": TOKEN, **(environment or {})}
    with Cli(own).start("up", "--port", port, *arguments, **options) as process:
        try:
            url = re.search(r"http://[\d.]+:\d+", process.stdout.readline())[0]
            link = process.stdout.readline().split()[-1]
            cli = Cli({"OARLOCK_HOME": str(home / "client"), "OARLOCK_URL": url, "OARLOCK_TOKEN": TOKEN})
            with Client(url, TOKEN) as client:
                try:
                    yield Up(process, home, url, link, client, cli)
                finally:
                    if process.poll() is None:
                        _cancel_all(client)
        finally:
            process.send_signal(signal.SIGTERM)


def _cancel_all(client):
    for phase in (Phase.QUEUED, Phase.STARTING, Phase.RUNNING):
        for job in list(client.jobs(phase=phase)):
            client.wait(client.cancel(job.id).id, timeout_seconds=90)
