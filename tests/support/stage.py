"""A real platform in this process. The test plays its operator and its pods, over HTTP."""

import hashlib
import socket
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from itertools import count

import httpx
from sqlalchemy import delete, select, update

from oarlock import Client
from oarlock.store import layout, open_store
from oarlock.wire.heartbeat import Orders
from oarlock.wire.job import API_PREFIX
from oarlock.wire.manifest import CheckpointFile, Manifest
from oarlock.wire.report import Report, SavedCheckpoint
from oarlock_platform.auth.sso.settings import SsoSettings
from oarlock_platform.auth.tokens import pod_token, supervisor_token
from oarlock_platform.db.database import announce
from oarlock_platform.db.storage_tables import ItemRow, UsageRow
from oarlock_platform.db.sweep_tables import SweepRow
from oarlock_platform.db.tables import AttemptRow, ClusterRow, JobRow, NodeFaultRow, PodRow
from oarlock_platform.db.team_tables import AuditRow, ProjectRow, UserRow
from oarlock_platform.settings import PlatformSettings
from oarlock_platform.state.callers import Operator
from oarlock_platform.web.server import Server, open_platform, open_sso, without_delay
from support.cli import TOKEN
from support.waiting import wait_for

OPERATOR_TOKEN = "the-operators-token"
SPEC = {"model": "mlp", "dataset": "s3://data/digits"}
LANGUAGE = {"task": "language", "model": "hf/owner/tiny", "dataset": "s3://data/chats"}
ODD_TEXT = "<img src=x onerror=alert(1)> [bold]\x1b[2J 'é\" 数据 🚣 %s {0} \\"


def now():
    return datetime.now(UTC)


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def point(step, value, name="train/loss"):
    return {"name": name, "step": step, "value": value, "time": now()}


def line(text):
    return {"time": now(), "rank": 0, "text": text}


def ledger(rank=0, steps=100, fetch=0, decode=0, **seconds):
    effort = {"fetchSeconds": fetch, "decodeSeconds": decode}
    return {"rank": rank, "node": f"node-{rank}", "steps": steps, "seconds": seconds, **effort}


def progress(step, total=100, start=None):
    pace = {"samplesPerSecond": 1234.0, "etaSeconds": 75.0}
    return {"beganAt": now(), "start": start or {}, "step": step, "totalSteps": total, **pace}


def answers(step, text="4", *, count=1, **fields):
    answer = {"prompt": "2 + 2?", "expected": "It is 4.", "text": text, "hasStopped": True, **fields}
    return {"step": step, "answers": [answer] * count}


def analysis(step, names=("cat", "dog"), **fields):
    """Of five cats, one is missed. Of five dogs, three are taken for cats."""
    cat = {"support": 5, "predicted": 7, "precision": 4 / 7, "recall": 0.8, "f1": 2 / 3}
    dog = {"support": 5, "predicted": 2, "precision": 1, "recall": 0.4, "f1": 4 / 7}
    classes = [{"name": name, **(dog if at else cat)} for at, name in enumerate(names)]
    cells = [(0, 0, 4), (0, 2, 1), (1, 0, 3), (1, 1, 2)]
    return {"step": step, "samples": 10, "of": "the validation split", "classes": classes, "confusion": cells} | fields


def address(pod=0):
    return {"ip": f"10.0.0.{pod}", "host": f"10.0.0.{pod}", "pingPort": 1, "masterPort": 2, "supervisorPort": 3}


def assert_problem(response, status, code):
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    problem = response.json()
    assert (problem["status"], problem["code"]) == (status, code)
    assert problem["title"]
    assert problem["detail"]
    return problem


class Stage:
    def __init__(self, platform, url, sso=None):
        self.platform, self.url, self.sso = platform, url, sso
        self.http = httpx.Client(base_url=url + API_PREFIX, headers=bearer(TOKEN), trust_env=False, timeout=60)
        self.anonymous = httpx.Client(base_url=url, trust_env=False, timeout=60)
        self.client = Client(url, TOKEN)
        self.capacity = {}

    def reset(self):
        with self.platform.database.write() as session:
            session.execute(update(ClusterRow).values(capacity=None, seen_at=None))
            session.execute(delete(SweepRow))
            session.execute(delete(JobRow))
            session.execute(delete(AuditRow))
            session.execute(delete(ItemRow).where(ItemRow.project != ""))
            session.execute(delete(UsageRow))
            session.execute(delete(NodeFaultRow))
            session.execute(delete(UserRow).where(UserRow.name != "admin"))
            session.execute(delete(ProjectRow).where(ProjectRow.name != "default"))
            session.execute(update(ProjectRow).values(settings={}))
        self.capacity = {}
        self.anonymous.cookies.clear()
        return self

    def close(self):
        for client in (self.http, self.anonymous, self.client):
            client.close()

    def submit(self, **fields):
        return self.http.post("/jobs", json=SPEC | fields).raise_for_status().json()["id"]

    def observe(self, *observations, **capacity):
        self.capacity |= capacity
        body = {"capacity": self.capacity, "observations": observations}
        self.http.post("/operator/observations", json=body, headers=bearer(OPERATOR_TOKEN)).raise_for_status()

    def has_gpus(self, *by_node):
        self.observe(nodes=[{"name": f"node-{number}", "gpus": gpus} for number, gpus in enumerate(by_node)])

    def has_cpu_nodes(self, count, down=()):
        nodes = [
            {"name": f"node-{at}", "gpus": 0, "isDown": at in down, "isReady": at not in down} for at in range(count)
        ]
        self.observe(cpuNodes=nodes)

    def age_faults(self, seconds):
        with self.platform.database.write() as session:
            for fault in session.scalars(select(NodeFaultRow)):
                fault.time -= timedelta(seconds=seconds)
            announce(session)

    def age_transfers(self, seconds):
        """Every upload and download was that much longer ago."""
        with self.platform.database.write() as session:
            for item in session.scalars(select(ItemRow).where(ItemRow.transferred_at.is_not(None)).with_for_update()):
                item.transferred_at -= timedelta(seconds=seconds)

    def avoided(self, pod_id):
        """The nodes that the operator is told to keep a new pod off."""
        return next(pod["avoid"] for pod in self.work()["wanted"] if pod["id"] == pod_id)

    def user(self, name, **roles):
        """The token of a new user, with roles by project."""
        code = self.client.team.add_user(name, roles).code
        return self.http.post("/logins", headers=bearer(code)).raise_for_status().json()["token"]

    def work(self, **query):
        return self.http.get("/operator/work", params=query, headers=bearer(OPERATOR_TOKEN)).raise_for_status().json()

    def admitted(self, job_id):
        """The job's attempt that is under way."""

        def find():
            with self.platform.database.read() as session:
                live = select(AttemptRow).join(JobRow).where(JobRow.id == job_id, AttemptRow.ended_at.is_(None))
                if attempt := session.scalar(live):
                    pods = select(PodRow.id).filter_by(attempt_id=attempt.id, is_spare=False).order_by(PodRow.index)
                    return attempt.plan, list(session.scalars(pods))
            return None

        plan, pod_ids = wait_for(find)
        return Attempt(self, job_id, plan, pod_token(Operator(OPERATOR_TOKEN), plan["attemptId"]), pod_ids)

    def start(self, **fields):
        self.observe()
        return self.admitted(self.submit(**fields))

    def await_job(self, job_id, **expected):
        def matching():
            job = self.client.job(job_id)
            return all(getattr(job, name) == value for name, value in expected.items()) and job

        return wait_for(matching, seconds=20, what=f"{job_id} to have {expected}")


@dataclass
class Attempt:
    stage: Stage
    job_id: str
    plan: dict
    token: str
    pod_ids: list
    sequences: count = field(default_factory=lambda: count(1))

    @property
    def id(self):
        return self.plan["attemptId"]

    @property
    def job(self):
        return self.stage.client.job(self.job_id)

    @property
    def store(self):
        return open_store(self.plan["storage"])

    def see(self, sight, reason=None, message=None, *, pod=None, node=None):
        """Of that pod, or of all."""
        cause = {"reason": reason, "message": message or f"The operator saw {reason}."} if reason else None
        pod_ids = self.pod_ids if pod is None else [self.pod_ids[pod]]
        self.stage.observe(*({"podId": pod_id, "sight": sight, "cause": cause, "node": node} for pod_id in pod_ids))

    def pod_token(self, pod=0):
        return supervisor_token(Operator(OPERATOR_TOKEN), self.pod_ids[pod])

    def beat(self, pod=0, wait=0, **fields):
        """A pod's heartbeat, and the orders that it gets."""
        body, headers = {"address": address(pod), **fields}, bearer(self.pod_token(pod))
        answer = self.stage.http.post("/pods/heartbeat", params={"wait": wait}, json=body, headers=headers)
        return Orders.model_validate(answer.raise_for_status().json())

    def run(self):
        """All pods come up, each on a node of its own, and begin it."""
        for pod in range(len(self.pod_ids)):
            self.see("running", pod=pod, node=f"node-{pod}")
            self.beat(pod, attemptId=self.id, isRunning=True)
        return self

    def finish(self, pod, reason):
        return self.beat(pod, attemptId=self.id, failure={"reason": reason, "message": f"Pod {pod} saw {reason}."})

    def lose(self, pod):
        """Its node goes dead. The others notice, and leave the attempt."""
        others = [other for other in range(len(self.pod_ids)) if other != pod]
        self.age_pods(11, "heard_at", pod=pod)
        self.age_pods(60, "heard_since", pod=others[0])
        silence = {"podId": self.pod_ids[pod], "seconds": 11, "hasEverAnswered": True}
        self.beat(others[0], attemptId=self.id, isRunning=True, silent=[silence])
        for other in others:
            self.finish(other, "Lost")

    def spares(self, count):
        """Its spare pods, once it has that many, to be played like an attempt's."""

        def find():
            with self.stage.platform.database.read() as session:
                spare = select(PodRow.id).filter_by(attempt_id=self.id, is_spare=True, retired_at=None)
                return len(found := session.scalars(spare.order_by(PodRow.index)).all()) == count and [found]

        return replace(self, pod_ids=wait_for(find, seconds=20)[0])

    def write_report(self, **news):
        return Report.model_validate({"attemptId": self.id, "pod": 0, "sequence": next(self.sequences), **news})

    def send(self, report):
        return self.stage.http.post("/reports", json=report.model_dump(mode="json"), headers=bearer(self.token))

    def report(self, **news):
        self.send(self.write_report(**news)).raise_for_status()

    def save(self, step, files=None, *, total=100, is_reported=True, holds="model", **fields):
        files = files or {"model.safetensors": f"weights of step {step}".encode()}
        store, entries = self.store, []
        for name, content in files.items():
            store.write(layout.checkpoint_file(step, name), content)
            checksum = hashlib.sha256(content).hexdigest()
            entries.append(CheckpointFile(name=name, holds=holds, size=len(content), sha256=checksum))
        fields = {"ranks": 1, "order_version": 1, "files": entries, "description": {"k": "é"}} | fields
        manifest = Manifest(step=step, total_steps=total, time=now(), **fields)
        store.write(layout.manifest(step), manifest.sealed())
        if is_reported:
            self.report(checkpoints=[SavedCheckpoint.of(manifest)])

    def age(self, seconds, *columns):
        """Move its clocks back, in place of waiting."""
        with self.stage.platform.database.write() as session:
            past = dict.fromkeys(columns, now() - timedelta(seconds=seconds))
            session.execute(update(AttemptRow).where(AttemptRow.id == self.id).values(past))
            announce(session)

    def age_pods(self, seconds, *columns, pod=None):
        with self.stage.platform.database.write() as session:
            past = dict.fromkeys(columns, now() - timedelta(seconds=seconds))
            which = PodRow.id.in_(self.pod_ids if pod is None else [self.pod_ids[pod]])
            session.execute(update(PodRow).where(which).values(past))

    def review(self, **news):
        """A report that the findings are worked out after, with no wait for that to be due."""
        if not self.job.attempts[-1].last_step:
            self.report(progress=progress(1))
        self.age(600, "began_at", "created_at")
        with self.stage.platform.database.write() as session:
            past = {"reviewed_at": None, "created_at": now() - timedelta(seconds=600)}
            session.execute(update(JobRow).where(JobRow.id == self.job_id).values(past))
        self.report(**news)
        return self.job.findings

    def settle(self):
        self.see("absent")
        return wait_for(lambda: (job := self.job).attempts[self.plan["number"] - 1].is_closed and job, seconds=20)

    def restart(self, reason="Crashed"):
        """The attempt that follows a failure, with no wait for the back-off."""
        self.fail(reason)
        return self.next()

    def next(self):
        wait_for(lambda: self.job.attempts[self.plan["number"] - 1].is_closed, seconds=20)
        with self.stage.platform.database.write() as session:
            session.execute(update(JobRow).where(JobRow.restart_at.is_not(None)).values(restart_at=now()))
            announce(session)
        return self.stage.admitted(self.job_id)

    def go_on(self, which=0, **start):
        """Say that it trains, from that one of its plan's checkpoints."""
        origin = (self.plan["resumeFrom"] or [{"step": 0}])[which]
        self.report(progress=progress(origin["step"], start=origin | start))

    def succeed(self):
        self.report(progress=progress(100))
        self.save(100)
        self.see("succeeded")
        return self.settle()

    def fail(self, reason="BadData", message=None):
        self.see("failed", reason, message)
        return self.settle()


@contextmanager
def staged(database_url, storage, *, sso=None, port=0, **more):
    settings = PlatformSettings(database_url=database_url, storage=str(storage), **{"project_keys": "shared"} | more)
    platform = open_platform(settings, admin_token=TOKEN, operator_token=OPERATOR_TOKEN)
    sso = open_sso(platform, sso or SsoSettings())
    server, listener = Server(platform, sso), without_delay(socket.create_server(("127.0.0.1", port)))
    stage = Stage(platform, f"http://127.0.0.1:{listener.getsockname()[1]}", sso)
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    try:
        wait_for(lambda: server.started)
        yield stage
    finally:
        stage.close()
        platform.database.changes.close()
        server.should_exit = True
        thread.join()
        platform.database.engine.dispose()


def staged_in(folder, **more):
    return staged(f"sqlite:///{folder}/oarlock.db", folder / "storage", **more)
