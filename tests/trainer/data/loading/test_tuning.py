"""The tuner on made-up timings, and real workers that come and go."""

import itertools
import random

import numpy as np
import psutil
import pytest

from oarlock_trainer.data.loading.tuning import Setting, Tuner, Work
from support.inputs.datasets import encoded, loading, noise, write


class Node:
    """A step takes `step` seconds. A batch needs `decode` seconds of a core, and `fetch` seconds of requests."""

    def __init__(self, *, step=0.05, decode=0.0, fetch=0.0, real_cores=191, most_requests=10**6, least=0.0, noise=0.0):
        self.step, self.decode, self.fetch, self.least, self.noise = step, decode, fetch, least, noise
        self.real_cores, self.most_requests = real_cores, most_requests
        self.log, self.random, self.seconds = [], random.Random(0), 0.0
        self.tuner = Tuner(
            cores=191, lanes=256, batch_samples=256, sample_bytes=10**5, is_far=True, say=self.log.append
        )
        self.asked = [self.tuner.setting] * 20  # a new setting takes so many batches to show

    def run(self, seconds, pause_every=0):
        """The setting that most batches were loaded with."""
        used, end = [], self.seconds + seconds
        while self.seconds < end:
            self.asked.append(self.tuner.setting)
            used.append(setting := self.asked.pop(0))
            decoding = self.decode / min(setting.workers, self.real_cores)
            loading = max(decoding, self.fetch / min(setting.workers * setting.threads, self.most_requests))
            waited = max(0, max(loading, self.least) * self.random.gauss(1, self.noise) - self.step)
            taken = self.step + waited + (3 if pause_every and len(used) % pause_every == 0 else 0)
            work = Work(setting, (loading - decoding) * setting.workers, decoding * setting.workers)
            self.tuner.note_batch(work, seconds=taken, waited_seconds=waited)
            self.seconds += taken
        return max(set(used), key=used.count)


NODES = {
    "no wait": ({"decode": 0.1}, (4, 16)),
    "decoding needs 20 cores": ({"decode": 1}, (32, 16)),
    "decoding needs them all": ({"decode": 20}, (191, 16)),
    "only 8 cores are free": ({"decode": 2, "real_cores": 8}, (8, 16)),
    "only 8 cores are free, and timings vary": ({"decode": 2, "real_cores": 8, "noise": 0.1}, (8, 16)),
    "storage is far": ({"fetch": 10}, (4, 64)),
    "storage is at its limit": ({"fetch": 20, "most_requests": 128}, (4, 32)),
    "the wait is not the workers'": ({"decode": 0.05, "least": 0.2}, (4, 16)),
    "a small wait ends": ({"decode": 0.22}, (8, 16)),
}


@pytest.mark.parametrize("pause_every", [0, 25])
@pytest.mark.parametrize("name", NODES)
def test_only_what_pays_is_kept(name, pause_every):
    timings, expected = NODES[name]
    node = Node(**timings)
    assert node.run(1000, pause_every) == expected
    assert len(node.log) <= 10
    assert node.tuner.batches_ahead * 256 * 10**5 <= 512 * 2**20


def test_workers_are_given_back_when_the_cache_is_warm():
    node = Node(decode=2)
    assert node.run(60).workers == 64
    node.decode = 0.08
    assert node.run(200).workers == 4
    assert "mostly idle" in node.log[-1]


def test_what_did_not_pay_is_tried_again_later():
    node = Node(decode=0.8, real_cores=4)
    assert node.run(100).workers == 4
    assert "More workers did not help" in node.log[-1]
    node.real_cores = 191
    assert node.run(1000).workers == 16


def test_workers_that_come_and_go_change_no_pixel_and_leave_no_process(tmp_path):
    uri = write(tmp_path / "data", {f"{'ab'[n % 2]}/{n}.png": encoded(noise(n)) for n in range(40)})
    spec = {"dataset": {"uri": str(uri), "holdOut": 0}, "batchSize": 4, "augment": {"crop": "resized"}}
    others = set(psutil.Process().children())
    with loading(tmp_path, spec, cores=2) as job:
        tuner, found = job.data.train.tuner, []
        tuner.note_batch = lambda *_, **__: None
        expected = job.pixels(0, 6)
        changes = {5: Setting(1, 16), 25: Setting(2, 8), 30: Setting(1, 4)}
        for number, loaded in zip(itertools.count(), job.stream(0, 6)):
            found.append(loaded.batch[0].numpy().copy())
            tuner.setting = changes.get(number, tuner.setting)
        assert np.array_equal(np.concatenate(found), expected)
        job.pixels(0)
        assert len(set(psutil.Process().children()) - others) == 1
