"""The queue runs a simulated cluster, tick by tick."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from oarlock.wire.capacity import Capacity
from oarlock_platform.queue.policy import Admit, Candidate, Holder, Refuse, decide
from oarlock_platform.state.demand import Demand

PATIENCE, LONGEST = 2, 5
PROJECTS = st.sampled_from("abc")
NODES = st.lists(st.integers(1, 8), min_size=1, max_size=4)
QUOTAS = st.dictionaries(PROJECTS, st.integers(0, 12))
POOL = {"name": "p", "nodeSelector": {"pool": "p"}, "gpusPerNode": 4, "maxNodes": 2}


@dataclass
class Job:
    project: str
    demand: Demand
    ticks: int
    key: int = 0
    passed_at: int | None = None
    holder: Holder | None = None


@st.composite
def jobs(draw, priorities=st.integers(0, 2)):  # noqa: B008
    gpus = draw(st.integers(1, 10))
    nodes = draw(st.sampled_from([None, *(pods for pods in range(1, gpus + 1) if gpus % pods == 0)]))
    demand = Demand(ranks=gpus, gpus=gpus, nodes=nodes, priority=draw(priorities), is_preemptible=draw(st.booleans()))
    return Job(draw(PROJECTS), demand, draw(st.integers(1, LONGEST)))


class Cluster:
    def __init__(self, nodes, quotas, pools=()):
        self.capacity = Capacity(nodes=[{"name": str(at), "gpus": gpus} for at, gpus in enumerate(nodes)], pools=pools)
        self.quotas, self.jobs, self.keys, self.now = quotas, [], count(), 0

    def submit(self, job):
        self.jobs.append(job := replace(job, key=next(self.keys)))
        return job

    def tick(self):
        self.now += 1
        for job in [job for job in self.jobs if job.holder]:
            job.ticks -= not job.holder.is_leaving
            if job.ticks == 0:
                self.jobs.remove(job)
            elif job.holder.is_leaving:
                job.holder = None
        waiting = {job.key: job for job in self.jobs if not job.holder}
        queue = [
            Candidate(key, job.project, job.demand, job.passed_at is not None and self.now - job.passed_at >= PATIENCE)
            for key, job in waiting.items()
        ]
        outcome = decide(queue, [job.holder for job in self.jobs if job.holder], self.capacity, self.quotas)
        assert outcome.decisions.keys() == waiting.keys()
        for key, job in waiting.items():
            self._follow(job, outcome.decisions[key], key in outcome.passed)
        for job in self.jobs:
            if job.holder and job.holder.attempt_id in outcome.victims:
                assert job.demand.is_preemptible
                assert job.demand.priority < outcome.victims[job.holder.attempt_id]
                job.holder = replace(job.holder, is_leaving=True)
        self._check_nothing_is_overcommitted()

    def _follow(self, job, decision, is_passed):
        if is_passed and job.passed_at is None:
            job.passed_at = self.now
        if isinstance(decision, Refuse):
            self.jobs.remove(job)
        elif isinstance(decision, Admit):
            demand, pool = job.demand, decision.pool and decision.pool.name
            assert (decision.placement.gpus, len(decision.nodes)) == (
                demand.gpus,
                demand.nodes or decision.placement.nodes,
            )
            job.holder = Holder(
                str(job.key), job.project, demand.gpus, decision.nodes, pool, demand.priority, demand.is_preemptible
            )
            job.passed_at = None

    def _check_nothing_is_overcommitted(self):
        on_node, in_project, in_pool = Counter(), Counter(), 0
        for holder in (job.holder for job in self.jobs if job.holder):
            in_project[holder.project] += holder.gpus
            in_pool += holder.gpus * bool(holder.pool)
            for node in holder.nodes:
                on_node[node] += holder.gpus // len(holder.nodes)
        assert all(on_node[node.name] <= node.gpus for node in self.capacity.nodes)
        assert all(in_project[project] <= quota for project, quota in self.quotas.items())
        assert in_pool <= POOL["gpusPerNode"] * POOL["maxNodes"]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(NODES, QUOTAS, st.sampled_from([[], [POOL]]), st.lists(st.lists(jobs(), max_size=3), max_size=12))
def test_nothing_is_overcommitted_and_every_job_ends(nodes, quotas, pools, arrivals):
    cluster = Cluster(nodes, quotas, pools)
    for batch in arrivals:
        for job in batch:
            cluster.submit(job)
        cluster.tick()
    for _ in range((LONGEST + 2) * len(cluster.jobs) + 1):
        cluster.tick()
    assert cluster.jobs == []


@settings(max_examples=150, deadline=None, derandomize=True)
@given(NODES, QUOTAS, jobs(st.just(1)), st.lists(jobs(st.integers(0, 1)), min_size=1, max_size=6), st.integers(0, 6))
def test_an_endless_stream_of_other_jobs_starves_none(nodes, quotas, ours, stream, head_start):
    cluster = Cluster(nodes, quotas)
    for tick in range(head_start):
        cluster.submit(stream[tick % len(stream)])
        cluster.tick()
    ours = cluster.submit(ours)
    for tick in range((head_start + 3) * (PATIENCE + 2 * LONGEST)):
        cluster.submit(stream[tick % len(stream)])
        cluster.tick()
        if ours.holder or ours not in cluster.jobs:
            break
    assert ours.holder or ours not in cluster.jobs
