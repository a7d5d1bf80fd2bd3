"""`make chaos`. These tests kill their servers, so they have a platform of their own."""

import os
from functools import cache
from random import Random

import pytest

from oarlock.client.dataset_push import push_to_store
from support.faults import RECIPE, STALL_SECONDS, Victim, record_of

SEED = int(os.environ.get("OARLOCK_TEST_SEED", "0"))
TRAINING_SECONDS = 8
LAYOUTS = {
    "2 pods, DDP": {"nodes": 2},
    "3 pods, every 7 steps": {"nodes": 3, "syncInterval": 7},
    "3 ranks, DDP": {"ranks": 3},
    "2 pods, restore points": {"nodes": 2, "checkpoint": {"every": "10m"}},
    "3 ranks, every 7 steps, restore points": {"ranks": 3, "syncInterval": 7, "checkpoint": {"every": "10m"}},
    "2 pods, 8 bits under way": {
        "nodes": 2,
        "syncInterval": 4,
        "sync": {"bits": 8, "overlapSteps": 4, "warmupSteps": 60},
    },
}


def pytest_report_header():
    return f"seed: {SEED}"


@pytest.fixture(scope="session")
def layouts(up, s3, digits):
    """Jobs that train for about the same time on any machine, so that faults find them running."""
    uri = push_to_store(digits, f"{s3.new_bucket()}/digits", lambda *_: None)
    common = RECIPE | {"dataset": uri, "stallTimeout": STALL_SECONDS, "gracePeriod": 30}
    pace = up.run(common | {"nodes": 2, "steps": 150}).samples_per_second / RECIPE["batchSize"]
    common["steps"] = 25 * round(TRAINING_SECONDS * pace / 25) + 10
    return {name: common | fields for name, fields in LAYOUTS.items()}


@pytest.fixture(scope="session")
def unbroken(up, layouts):
    return cache(lambda name, **fields: record_of(up.client, up.client.submit(layouts[name] | fields).id))


@pytest.fixture
def random(request):
    return Random(f"{SEED} {request.node.name}")


@pytest.fixture
def new_victim(up, postgres, s3, layouts, random):
    made = []

    def new_victim(name, **fields):
        made.append(Victim(up, up.client.submit(layouts[name] | fields).id, postgres, s3, random))
        return made[-1]

    yield new_victim
    for victim in made:
        if victim.job.phase.is_live:
            up.client.wait(up.client.cancel(victim.id).id, timeout_seconds=120)
