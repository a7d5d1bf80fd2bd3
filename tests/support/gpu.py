"""Ranks on a GPU, and tasks that try it. Each pod has one rank, and all pods share the card."""

import time

import torch

from oarlock_trainer.tasks.classification import Classification
from support.ranks import train
from support.tasks import Regression, Rows


def train_on_gpu(folder, spec, task=None, *, pods=1, **options):
    return train(folder, spec | {"gpus": pods, "ranks": pods, "nodes": pods}, task, gpus_per_node=1, **options)


class NeverWaiting(Classification):
    """From its 10th pass to its 40th, torch raises at any call that makes the host wait for the GPU."""

    passes = 0

    def score(self, model, batch):
        self.passes += 1
        torch.cuda.set_sync_debug_mode("error" if 10 <= self.passes < 40 else "default")
        return super().score(model, batch)


class Waiting(NeverWaiting):
    def score(self, model, batch):
        (score := super().score(model, batch)).loss.item()
        return score


class TooLarge(Regression):
    def score(self, model, batch):
        return torch.empty(2**40, dtype=torch.uint8, device=batch[0].device)


class Busy(Regression):
    """The host launches a step at once, and the GPU spins for 40 million cycles."""

    def score(self, model, batch):
        torch.cuda._sleep(40_000_000)
        return super().score(model, batch)


class SlowRows(Rows):
    def batch(self, indices):
        time.sleep(0.1)
        return super().batch(indices)


class Starved(Regression):
    TRAIN = SlowRows(101, 1)
