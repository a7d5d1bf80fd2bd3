"""Weights against references that are computed here, in plain PyTorch, from nothing but the sample order."""

from copy import deepcopy

import numpy as np
import pytest
import torch
from torch.nn import functional

from oarlock_trainer.loading.order import Order
from support.ranks import train
from support.tasks import NextToken, Noisy, Normed, Regression

RECIPE = {"steps": 30, "batchSize": 16, "seed": 5, "schedule": {"name": "constant", "warmup": 0}}


def sgd(model):
    return torch.optim.SGD(model.parameters(), lr=0.05, momentum=0.9, weight_decay=5e-4)


def mean_squared_error(model, indices):
    inputs, targets = Regression.TRAIN.batch(indices)
    return functional.mse_loss(model(inputs), targets)


def mean_over_tokens(model, indices, sentences=NextToken.TRAIN):
    inputs, targets = sentences.batch(indices)["text"]
    return functional.cross_entropy(model(inputs).flatten(0, 1), targets.flatten())


def reference(task, loss, *, ranks=1, interval=1, steps=30, batch_size=16, optimizer=sgd):
    """The mean of the ranks' models after each step."""
    torch.manual_seed(5)
    first = task.model()
    models = [deepcopy(first) for _ in range(ranks)]
    optimizers, means = list(map(optimizer, models)), {}
    order = Order(samples=len(task.TRAIN), batch_size=batch_size, seed=5)
    for step in range(1, steps + 1):
        for model, own, indices in zip(models, optimizers, np.array_split(order.batch(step), ranks), strict=True):
            own.zero_grad()
            loss(model, indices).backward()
            own.step()
        states = [model.state_dict() for model in models]
        means[step] = {
            key: (sum(state[key] for state in states) / ranks).to(value.dtype) for key, value in states[0].items()
        }
        for model in models if step % interval == 0 else ():
            model.load_state_dict(means[step])
    return means


@pytest.mark.parametrize(
    "spread", [{"ranks": 1}, {"ranks": 2}, {"ranks": 3}, {"nodes": 2, "microBatchSize": 3}], ids=str
)
def test_a_step_is_the_same_however_its_batch_is_cut_up(tmp_path, spread):
    run = train(tmp_path, RECIPE | spread, Regression)
    torch.testing.assert_close(run.weights(), reference(Regression, mean_squared_error)[30])


def test_adamw_is_torchs(tmp_path):
    run = train(tmp_path, RECIPE | {"optimizer": {"name": "adamw", "momentum": 0.8}}, Regression)
    expected = reference(
        Regression, mean_squared_error, optimizer=lambda m: torch.optim.AdamW(m.parameters(), betas=(0.8, 0.999))
    )
    torch.testing.assert_close(run.weights(), expected[30])


def test_a_rank_with_no_sample_of_its_own_stays_in_step(tmp_path):
    run = train(tmp_path, RECIPE | {"ranks": 2, "batchSize": 2, "steps": 55, "optimizer": {"lr": 0.002}}, Regression)
    assert len(Order(samples=101, batch_size=2, seed=5).batch(51)) == 1

    def slow(model):
        return torch.optim.SGD(model.parameters(), lr=0.002, momentum=0.9, weight_decay=5e-4)

    expected = reference(Regression, mean_squared_error, steps=55, batch_size=2, optimizer=slow)
    torch.testing.assert_close(run.weights(), expected[55])


def test_averaging_covers_weights_and_buffers_and_ends_on_a_sync(tmp_path):
    run = train(tmp_path, RECIPE | {"ranks": 2, "syncInterval": 7, "checkpoint": {"every": 4}}, Normed)
    expected = reference(Normed, mean_squared_error, ranks=2, interval=7)
    assert list(run.manifests) == [4, 8, 12, 16, 20, 24, 28, 30]
    for step in run.manifests:
        torch.testing.assert_close(run.weights(step), expected[step])
    assert "model.safetensors" in [file.name for file in run.manifests[30].files]
    assert not torch.allclose(expected[30]["0.weight"], reference(Normed, mean_squared_error, ranks=2)[30]["0.weight"])


@pytest.mark.parametrize("spread", [{"ranks": 1}, {"ranks": 3, "microBatchSize": 4}], ids=str)
def test_a_variable_length_task_is_weighted_by_its_tokens(tmp_path, spread):
    run = train(tmp_path, RECIPE | spread, NextToken)
    torch.testing.assert_close(run.weights(), reference(NextToken, mean_over_tokens)[30])
    model = NextToken.model()
    model.load_state_dict(run.weights())
    assert run.metric("val/loss")[30] == pytest.approx(
        mean_over_tokens(model, range(17), NextToken.VALIDATION).item(), rel=1e-5
    )
    assert run.metric("val/hits")[30] > 0.9
    assert run.metric("val/samples")[30] == 17


@pytest.mark.parametrize("interval", [1, 4])
def test_saving_and_evaluating_do_not_change_a_bit(tmp_path, interval):
    spec = RECIPE | {"ranks": 2, "syncInterval": interval}
    often = train(tmp_path / "often", spec | {"checkpoint": {"every": 3}, "evaluate": {"every": 5}}, Noisy)
    never = train(tmp_path / "never", spec | {"evaluate": {"every": 1000}}, Noisy)
    assert (len(often.manifests), len(never.manifests)) == (10, 1)
    torch.testing.assert_close(often.weights(), never.weights(), rtol=0, atol=0)
