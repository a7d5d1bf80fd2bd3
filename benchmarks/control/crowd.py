"""1,000 running jobs report as a pod does, at the gap that the platform names, while someone reads the pages."""

import asyncio
import random
import time
from statistics import quantiles

import aiohttp
import psycopg
from serving import launch, replica

from oarlock.wire.report import GAP_HEADER, USUAL_GAP_SECONDS, Report
from oarlock_platform.auth.tokens import supervisor_token
from oarlock_platform.state.callers import Operator
from support.cli import TOKEN
from support.stage import OPERATOR_TOKEN, address, bearer, ledger, line, point, progress

JOBS, WARM_SECONDS, SECONDS = 1000, 25, 60
NAMES = ("train/loss", "train/accuracy", "train/lr")
STEPS_PER_SECOND = 10


class Crowd:
    def __init__(self, http, tokens):
        self.http, self.tokens, self.began = http, tokens, time.monotonic()
        self.points, self.lines, self.gap, self.waits = 0, 0, USUAL_GAP_SECONDS, {"job page": [], "list": []}

    @property
    def age(self):
        return time.monotonic() - self.began

    async def pod(self, attempt_id):
        """It has a point of each metric for every second, and a log line for every five."""
        await asyncio.sleep(random.uniform(0, WARM_SECONDS / 2))
        told, sequence = 0, 0
        while self.age < WARM_SECONDS + SECONDS:
            seconds = range(told + 1, (told := int(self.age) + 1) + 1)
            metrics = [point(second * STEPS_PER_SECOND, 1 / second, name) for second in seconds for name in NAMES]
            logs, step = [line(f"step {second}") for second in seconds if second % 5 == 0], told * STEPS_PER_SECOND
            news = {"metrics": metrics, "logs": logs, "progress": progress(step, 10**6)}
            report = Report(
                attempt_id=attempt_id,
                pod=0,
                sequence=(sequence := sequence + 1),
                ledgers=[ledger(steps=step, compute=told)],
                **news,
            )
            async with self.http.post(
                "/api/v1/reports", data=report.model_dump_json(), headers=bearer(self.tokens[attempt_id])
            ) as answer:
                self.gap = float(answer.headers[GAP_HEADER])
            await self.beat(attempt_id)
            self.points, self.lines = self.points + len(metrics), self.lines + len(logs)
            await asyncio.sleep(self.gap)

    async def beat(self, attempt_id):
        """One for each report, which is at least as many as a real pod sends."""
        body = {"address": address(), "attemptId": attempt_id, "isRunning": True}
        headers = bearer(supervisor_token(Operator(OPERATOR_TOKEN), f"{attempt_id}-0"))
        async with self.http.post("/api/v1/pods/heartbeat", json=body, headers=headers) as answer:
            await answer.read()

    async def operator(self):
        body = {"capacity": {}, "observations": [{"podId": f"{name}-0", "sight": "running"} for name in self.tokens]}
        while self.age < WARM_SECONDS + SECONDS:
            await (await self.http.get("/api/v1/operator/work", headers=bearer(OPERATOR_TOKEN))).read()
            await (
                await self.http.post("/api/v1/operator/observations", json=body, headers=bearer(OPERATOR_TOKEN))
            ).read()
            await asyncio.sleep(5)

    async def reader(self):
        await asyncio.sleep(WARM_SECONDS)
        while self.age < WARM_SECONDS + SECONDS:
            job_id = random.choice(list(self.tokens)).partition("-")[0]
            for name, path in (("job page", f"/jobs/{job_id}"), ("list", "/")):
                began = time.perf_counter()
                await (await self.http.get(path, headers=bearer(TOKEN))).read()
                self.waits[name].append(1000 * (time.perf_counter() - began))
                await asyncio.sleep(0.1)


async def run(url, tokens):
    async with aiohttp.ClientSession(url, raise_for_status=True, connector=aiohttp.TCPConnector(limit=0)) as http:
        load = Crowd(http, tokens)
        await asyncio.gather(load.operator(), load.reader(), *map(load.pod, tokens))
    return load


def crowd(postgres, work):
    with replica(url := postgres.new_database(), work) as stage:
        load = asyncio.run(run(stage.url, launch(stage, JOBS)))
    with psycopg.connect(url) as connection:
        stored = [connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in ("metrics", "logs")]
    print(
        f"A report every {load.gap:.0f} s."
        f" Stored {stored[0]:,} of {load.points:,} points, and {stored[1]:,} of {load.lines:,} lines."
    )
    for name, waits in load.waits.items():
        marks = quantiles(waits, n=100, method="inclusive")
        print(f"{name}: median {marks[49]:.0f} ms, 99th percentile {marks[98]:.0f} ms, of {len(waits)}", flush=True)
