"""One rank of a plain PyTorch loop on preloaded CIFAR-10, with Oarlock's default recipe. Rank 0 prints a JSON result.

With a `period`, it uses PyTorch's PostLocalSGDOptimizer. Images are shifted and flipped unless `plain` is set.
"""

import json
import sys
import time
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch
import torch.distributed as dist
from torch.distributed.algorithms.model_averaging.averagers import PeriodicModelAverager
from torch.distributed.optim import PostLocalSGDOptimizer
from torch.nn import functional
from torch.nn.parallel import DistributedDataParallel

from oarlock.spec.fields.model import ConvnetArgs
from oarlock_trainer.models.small import ImageShape, convnet
from oarlock_trainer.training.optimizer import Schedule

BATCH = 128


def load(folder, pattern):
    rows = np.concatenate([np.fromfile(path, np.uint8) for path in sorted(Path(folder).rglob(pattern))]).reshape(
        -1, 3073
    )
    images = torch.from_numpy(rows[:, 1:].reshape(-1, 3, 32, 32).transpose(0, 2, 3, 1).copy())
    return images.float().sub_(120.7).div_(64.2), torch.from_numpy(rows[:, 0].astype(np.int64))


def augmented(images):
    down, across = (torch.arange(32) + torch.randint(-2, 3, (2, len(images), 1))).abs()
    down, across = (torch.minimum(places, 62 - places) for places in (down, across))
    across = torch.where(torch.rand(len(images), 1) < 0.5, across.flip(1), across)
    return images[torch.arange(len(images))[:, None, None], down[:, :, None], across[:, None, :]]


@torch.no_grad()
def accuracy(model, images, labels):
    """Of the ranks' mean, as Oarlock scores it."""
    copy, rank = deepcopy(model).eval(), dist.get_rank()
    for tensor in filter(torch.is_floating_point, copy.state_dict().values()):
        dist.all_reduce(flat := tensor.reshape(-1).clone())
        tensor.copy_(flat.view(tensor.shape) / 2)
    batches = zip(images[rank::2].split(64), labels[rank::2].split(64), strict=True)
    hits = sum((copy(x.permute(0, 3, 1, 2)).argmax(1) == y).sum() for x, y in batches)
    dist.all_reduce(hits)
    return hits.item() / len(labels)


def main(job, rank):
    torch.set_num_threads(1)
    dist.init_process_group("gloo", f"tcp://{job['master']}", rank=rank, world_size=2)
    (images, labels), test = load(job["data"], "data_batch_*.bin"), load(job["data"], "test_batch.bin")
    torch.manual_seed(job["seed"])
    model = convnet(ImageShape(3, 32, 32), 10, ConvnetArgs()).to(memory_format=torch.channels_last)
    optimizer = torch.optim.SGD(model.parameters(), 0.1, 0.9, weight_decay=5e-4)
    forward = model if job.get("period") else DistributedDataParallel(model, broadcast_buffers=False)
    if job.get("period"):
        optimizer = PostLocalSGDOptimizer(optimizer, PeriodicModelAverager(job["period"]))
    steps, order = job["steps"], torch.Generator().manual_seed(job["seed"])
    batches = [batch for _ in range(steps // 390 + 1) for batch in torch.randperm(50_000, generator=order).split(BATCH)]
    torch.manual_seed(job["seed"] * 2 + rank + 1000)
    schedule, clock, times, curve = Schedule("linear", 0.1, round(steps / 20), steps), 0.0, {}, {}
    wall_times = {}
    for step, batch in enumerate(batches[:steps], 1):
        started, own = time.perf_counter(), batch[rank::2]
        optimizer.param_groups[0]["lr"] = schedule.rate(step)
        inputs = images[own] if job.get("plain") else augmented(images[own])
        functional.cross_entropy(forward(inputs.permute(0, 3, 1, 2)), labels[own]).backward()
        optimizer.step()
        optimizer.zero_grad()
        times[step] = clock = clock + time.perf_counter() - started
        wall_times[step] = time.time()
        if job.get("evaluateEvery") and (step % job["evaluateEvery"] == 0 or step == steps):
            curve[step] = accuracy(model, *test)
            if curve[step] >= job.get("goal", 1):
                break
    if rank == 0:
        print(json.dumps({"times": times, "curve": curve, "wall_times": wall_times}))
    dist.destroy_process_group()


if __name__ == "__main__":
    main(json.loads(sys.argv[1]), int(sys.argv[2]))
