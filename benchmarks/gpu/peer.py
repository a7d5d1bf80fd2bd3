"""A plain PyTorch loop, with Oarlock's precision, memory format and fused optimizer. Prints samples a second.

Its one batch is already on the GPU, unless it is given `photos`, which it reads with ImageFolder and DataLoader.
"""

import json
import os
import sys
import time
from itertools import repeat

import torch
from torch.nn import functional
from torch.utils.data import DataLoader, RandomSampler
from torchvision import datasets, transforms

from oarlock.spec.fields.model import Model
from oarlock_trainer.models import ImageShape, build_model

WARM_SECONDS = 2


def photographs(folder, side, batch):
    steps = [transforms.RandomResizedCrop(side), transforms.RandomHorizontalFlip(), transforms.PILToTensor()]
    images = datasets.ImageFolder(folder, transforms.Compose(steps))
    order, workers = RandomSampler(images, num_samples=10**8), len(os.sched_getaffinity(0)) - 1
    for pixels, labels in DataLoader(images, batch, sampler=order, num_workers=workers, pin_memory=True):
        inputs = pixels.cuda(non_blocking=True).to(torch.float32, memory_format=torch.channels_last)
        yield inputs.sub_(114).div_(58), labels.cuda(non_blocking=True)


def main(name, side, classes, batch, seconds, is_compiled=False, photos=None):
    torch.backends.cudnn.benchmark = True
    model = build_model(Model(name=name), ImageShape(3, side, side), classes)
    model.to("cuda", memory_format=torch.channels_last)
    forward = torch.compile(model) if is_compiled else model
    optimizer = torch.optim.SGD(model.parameters(), 0.01, 0.9, weight_decay=5e-4, fused=True)
    noise = torch.randn(batch, side, side, 3, device="cuda").permute(0, 3, 1, 2)
    batches = photographs(photos, side, batch) if photos else repeat((noise, torch.randint(classes, [batch]).cuda()))
    for span in (0, WARM_SECONDS, seconds):
        started, steps = time.perf_counter(), 0
        while not steps or time.perf_counter() - started < span:
            inputs, labels = next(batches)
            with torch.autocast("cuda", torch.bfloat16):
                loss = functional.cross_entropy(forward(inputs), labels)
            loss.backward()
            optimizer.step()
            optimizer.zero_grad()
            steps += 1
        torch.cuda.synchronize()
    print(steps * batch / (time.perf_counter() - started))


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
