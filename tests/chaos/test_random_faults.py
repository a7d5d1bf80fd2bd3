import os
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import cycle

import psutil
import pytest

from support.faults import AT_ANY_TIME, AT_RESTORE_POINTS, FAULTS, TooLateError, record_of

COUNT = int(os.environ.get("OARLOCK_TEST_FAULTS", "50"))
WHILE_STARTING = ["kill_rank", "kill_supervisor", "evict_pod", "suspend", "kill_operator", "kill_api"]


@pytest.mark.timeout(120 * COUNT)
def test_random_faults(up, new_victim, unbroken, layouts, random, capsys):
    struck, names, jobs = Counter(), cycle(random.sample(list(layouts), len(layouts))), 0
    steps = 3 * next(iter(layouts.values()))["steps"]
    while struck.total() < COUNT:
        has_points = "restore points" in (name := next(names))
        # No route shows a restore point, so faults may strike again and again before one has reset the count.
        victim, jobs = new_victim(name, steps=steps, maxRestarts=20 if has_points else 3), jobs + 1
        await_progress = partial(victim.await_training, steps // 8) if has_points else victim.await_checkpoint
        with suppress(TooLateError, psutil.NoSuchProcess):
            while struck.total() < COUNT and await_progress().step < 0.75 * steps:
                time.sleep(random.uniform(0, 0.5))  # the moment of a fault is random too
                expected, _ = victim.suffer(
                    fault := random.choice(AT_ANY_TIME + AT_RESTORE_POINTS if has_points else FAULTS)
                )
                struck[fault] += 1
                if expected and struck.total() < COUNT and random.random() < 0.25:
                    victim.supervisors()
                    time.sleep(random.uniform(0, 1.5))
                    victim.suffer(fault := random.choice(WHILE_STARTING))
                    struck[f"{fault} while starting"] += 1
        assert record_of(up.client, victim.id) == unbroken(name, steps=steps), struck
        victim.assert_nothing_is_left()
    with capsys.disabled():
        print(f"\n{struck.total()} faults in {jobs} jobs: {dict(sorted(struck.items()))}")
