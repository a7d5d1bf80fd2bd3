"""One timed run of Oarlock's loader, as a rank drives it. Takes a JSON job and prints a JSON result."""

import json
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import mkdtemp

import psutil
import torch

from oarlock_trainer.data.loading.rank_shares import share_of
from oarlock_trainer.data.loading.sample_order import Order
from oarlock_trainer.device import Device
from oarlock_trainer.distributed.gang import Gang
from oarlock_trainer.task import Context
from oarlock_trainer.tasks.vision.classification import Classification
from support.trainer.ranks import pod_setup


def open_task(job):
    dataset = {"uri": job["source"], "holdOut": 0, "imageSize": job.get("imageSize", 224), "accept": "manyClasses"}
    spec = {
        "dataset": dataset,
        "batchSize": job["batch"],
        "augment": {"crop": "resized", "minArea": 0.08, "flip": True},
    }
    scratch = Path(mkdtemp(dir=job["scratch"]))
    setup, device = (
        pod_setup(scratch, spec, cache=job["cache"], cache_bytes=2**35, indexes=job["indexes"]),
        Device("fp32"),
    )
    device.cores_for_loading = lambda: job["cores"]
    return Classification(
        Context(setup.plan, Gang(device), device, scratch, setup.cache, lambda _: None, lambda _: None)
    )


def memory_bytes():
    """Of the rank and its workers, with what they share counted once."""
    rank = psutil.Process()
    return sum(process.memory_full_info().pss for process in (rank, *rank.children()))


def cpu_seconds(server):
    rank = psutil.Process()
    groups = {"rank": [rank], "workers": rank.children(), "server": [psutil.Process(server)]}
    return {name: sum(sum(process.cpu_times()[:2]) for process in group) for name, group in groups.items()}


def main():
    job = json.loads(sys.argv[1])
    torch.set_num_threads(1)
    began = time.perf_counter()
    with closing(open_task(job)) as task:
        feed = task.samples().train
        feed.workers.wait_until_ready(0)
        order = Order(samples=len(feed), batch_size=job["batch"], seed=0, run_length=feed.run_length)
        first = job.get("firstEpoch", 0) * order.steps_per_epoch + 1
        steps = range(first, first + (job.get("steps") or job["epochs"] * order.steps_per_epoch))
        shares = (share_of(order, step, rank=0, ranks=1, at_once=job["batch"]) for step in steps)
        before = cpu_seconds(job["server"])
        started, images = time.perf_counter(), 0
        for (pixels, _), unreadable, _ in feed.stream(request for share in shares for request in share.requests):
            assert not unreadable
            images += len(task.normalise(pixels) if job["normalise"] else pixels)
        result = {"images": images, "seconds": time.perf_counter() - started, "startSeconds": started - began}
        cpu = {name: seconds - before[name] for name, seconds in cpu_seconds(job["server"]).items()}
        print(json.dumps(result | {"cpu": cpu, "memory": memory_bytes()}))


if __name__ == "__main__":
    main()
