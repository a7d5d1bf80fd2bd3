"""Tasks that have nothing to do with images."""

import os
import random
import signal
import time

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from oarlock_trainer.api import Score, Splits, Sum, Task

VOCABULARY = 11


class Rows:
    def __init__(self, count, seed):
        generator = torch.Generator().manual_seed(seed)
        self.inputs = torch.randn(count, 6, generator=generator)
        self.targets = self.inputs[:, :2].prod(1, keepdim=True) + self.inputs[:, 2:3]

    def __len__(self):
        return len(self.inputs)

    def batch(self, indices):
        return self.inputs[indices], self.targets[indices]


class Regression(Task):
    TRAIN, VALIDATION = Rows(101, 1), Rows(23, 2)

    def samples(self):
        return Splits(self.TRAIN, self.VALIDATION)

    @staticmethod
    def model():
        return nn.Sequential(nn.Linear(6, 16), nn.Tanh(), nn.Linear(16, 1))

    def score(self, model, batch):
        return Score(functional.mse_loss(model(batch[0]).float(), batch[1], reduction="sum"))


class Normed(Regression):
    @staticmethod
    def model():
        return nn.Sequential(nn.Linear(6, 16), nn.BatchNorm1d(16), nn.Tanh(), nn.Linear(16, 1))


class Noisy(Regression):
    @staticmethod
    def model():
        return nn.Sequential(nn.Linear(6, 16), nn.BatchNorm1d(16), nn.Dropout(0.3), nn.Linear(16, 1))

    def score(self, model, batch):
        return super().score(model, (batch[0] + 0.1 * torch.randn_like(batch[0]), batch[1]))


class Uneven(Regression):
    """Rank 1 is the slower."""

    def score(self, model, batch):
        time.sleep(0.01 * (1 + self.context.gang.rank))
        return super().score(model, batch)


class Broken(Regression):
    def score(self, model, batch):
        return {}["weights"]


class Greedy(Regression):
    def score(self, model, batch):
        return torch.empty(2**60, dtype=torch.uint8)


class BadInEvaluation(Regression):
    def score(self, model, batch):
        return Score(super().score(model, batch).loss * (1 if model.training else torch.nan))


class Sentences:
    def __init__(self, count, seed):
        generator = torch.Generator().manual_seed(seed)
        starts, lengths = torch.randint(2, 20, (2, count), generator=generator)
        self.sentences = [
            (start + torch.arange(length)) % VOCABULARY for start, length in zip(starts, lengths, strict=True)
        ]

    def __len__(self):
        return len(self.sentences)

    def batch(self, indices):
        chosen = [self.sentences[index] for index in indices]
        inputs = pad_sequence([tokens[:-1] for tokens in chosen], batch_first=True)
        return {"text": [inputs, pad_sequence([tokens[1:] for tokens in chosen], batch_first=True, padding_value=-100)]}


class NextToken(Task):
    """Samples differ in length, batches in shape, and the loss is a mean over tokens."""

    TRAIN, VALIDATION = Sentences(50, 1), Sentences(17, 2)

    def samples(self):
        return Splits(self.TRAIN, self.VALIDATION)

    @staticmethod
    def model():
        return nn.Sequential(nn.Embedding(VOCABULARY, 8), nn.Linear(8, VOCABULARY))

    def score(self, model, batch):
        inputs, targets = batch["text"]
        logits, tokens = model(inputs), (targets >= 0).sum()
        loss = functional.cross_entropy(logits.flatten(0, 1), targets.flatten(), reduction="sum")
        return Score(loss, tokens, {"hits": Sum((logits.argmax(-1) == targets).sum(), tokens)})


class Traced(Noisy):
    """Draws from all three generators, and logs the samples of each training step."""

    def score(self, model, batch):
        if model.training and torch.is_grad_enabled():
            rows = [int((self.TRAIN.inputs == row).all(1).nonzero()) for row in batch[0]]
            os.write(1, f"rank {self.context.gang.rank} saw {rows}\n".encode())
        return super().score(model, (batch[0] + 0.1 * (random.gauss() + np.random.randn()), batch[1]))


class Signalled(Noisy):
    """The last rank gets SIGTERM in its fifth step, and rank 0 is the quicker."""

    calls = 0

    def score(self, model, batch):
        gang = self.context.gang
        if torch.is_grad_enabled() and gang.rank == gang.size - 1:
            self.calls += 1
            if self.calls == 5:
                os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(0.002 * (1 + 5 * gang.rank))
        return super().score(model, batch)


class SignalledInEvaluation(Noisy):
    evaluations = 0  # the first is the check before training

    def score(self, model, batch):
        self.evaluations += not model.training
        if not model.training and self.evaluations > 1 and self.context.gang.rank == 1:
            os.kill(os.getpid(), signal.SIGTERM)
            time.sleep(0.2)
        return super().score(model, batch)
