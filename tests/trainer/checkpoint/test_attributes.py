"""What training changes in plain attributes comes back after a resume."""

import random
from collections import Counter, deque
from copy import deepcopy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from torch import nn

from oarlock_trainer.checkpoint.attributes import Attributes
from oarlock_trainer.device import Device
from oarlock_trainer.model_state.stash import preserved_with
from oarlock_trainer.runtime.user_code import CODE_VARIABLE
from support.trainer.models import ANCHORED, ANNEALING
from support.trainer.ranks import train


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_task_that_keeps_state_outside_the_model_resumes_bit_for_bit(tmp_path, ranks):
    spec = ANNEALING | {"ranks": ranks}
    whole = train(tmp_path / "whole", spec)
    resumed = train(tmp_path / "rest", spec, resume_from=whole.points(6))
    torch.testing.assert_close(resumed.weights(), whole.weights(), rtol=0, atol=0)
    assert "no checkpoint can hold" not in whole.log
    resized = train(tmp_path / "resized", spec | {"ranks": 3 - ranks}, resume_from=whole.points(6))
    assert "closed after 9 passes" in resized.log


@pytest.mark.parametrize("place", ["score", "optimizer"])
def test_a_copy_of_the_first_weights_survives_a_resume_that_does_not_load_them(tmp_path, place):
    spec = ANCHORED | {"taskArgs": {"place": place}}
    source = train(tmp_path / "source", spec).download(tmp_path / "model")
    spec |= {"initFrom": str(source)}
    whole = train(tmp_path / "whole", spec)
    second = train(tmp_path / "second", spec, resume_from=whole.points(3))
    third = train(tmp_path / "third", spec, resume_from=second.points(6))
    torch.testing.assert_close(third.weights(), whole.weights(), rtol=0, atol=0)


class Mean:
    def __init__(self):
        self.value, self.count = torch.zeros(2), 0


class Layer(nn.Linear):
    is_ready = False


@pytest.fixture
def start(monkeypatch):
    """Gives a task and its model as a new process would make them."""
    monkeypatch.setenv(CODE_VARIABLE, str(Path(__file__).parent))

    def start():
        model, said = nn.Sequential(Layer(2, 2), nn.Dropout(), nn.BatchNorm1d(2)), []
        spec = SimpleNamespace(has_own_task=True, imports_own_code=True, init_from=None, model=None)
        plan = SimpleNamespace(resume_from=[])
        task = SimpleNamespace(context=SimpleNamespace(spec=spec, plan=plan, say=said.append, device=Device("fp32")))
        task.model, task.said, task.weights = model, said.copy, list(model.parameters())
        task.optimizer, task.critic = torch.optim.SGD(model.parameters()), nn.Sequential(Layer(2, 1))
        task.critics_optimizer = torch.optim.Adam(task.critic.parameters())
        task.steps, task.table, task.mean, task.seen = 0, torch.ones(1000), Mean(), Counter()
        task.generators = [random.Random(1), np.random.default_rng(1), np.random.RandomState(1)]
        task.queue, task.per_sample, task.array = deque(maxlen=2), [0.0] * 2000, np.zeros(2)
        model[0].shared = task.shared = torch.zeros(2)
        task.best = task.initial = torch.zeros(2)
        return task, Attributes(task, model, task.optimizer, {})

    return start


def resumed(start, attributes):
    task, again = start()
    again.load(state := deepcopy(attributes.state()))
    assert again.state().keys() == state.keys()
    return task


def test_what_training_leaves_alone_is_not_saved(start):
    task, attributes = start()
    task.model(torch.randn(3, 2)).sum().backward()
    task.optimizer.step()
    assert (attributes.state(), task.said()) == ({}, [])


def change_everything(task):
    task.steps, task.best, task.per_sample[7], task.array[1], task.mean.count = 5, torch.ones(2), 0.5, 2, 3
    task.shared.data += 1
    task.mean.value += 4
    task.queue.append(torch.ones(1, requires_grad=True) * 2)
    task.seen["cat"] += 1
    task.model[0].is_ready = task.critic[0].is_ready = True
    task.model[1].p, task.model[2].training = 0.1, False
    task.critic(torch.ones(2)).backward()
    task.critics_optimizer.step()
    for generator in task.generators:
        generator.random()


def test_a_trial_leaves_no_trace_in_them(start):
    task, attributes = start()
    with preserved_with(task, task.model):
        change_everything(task)
        task.teacher, task.hook = deepcopy(task.model), task.model.register_forward_hook(lambda *_: None)
    assert (attributes.state(), task.said(), vars(task).keys() & {"teacher", "hook"}) == ({}, [], set())


def test_a_layer_comes_back_in_the_type_that_training_gave_it(start):
    task, attributes = start()
    task.critic, task.is_converted = task.critic.double(), True
    new = resumed(start, attributes)
    assert (new.is_converted, new.critic[0].weight.dtype) == (True, torch.float64)


def test_each_kind_of_value_comes_back(start):
    task, attributes = start()
    change_everything(task)
    new = resumed(start, attributes)
    assert (new.steps, new.per_sample[7], new.array[1], new.mean.count, new.seen["cat"]) == (5, 0.5, 2, 3, 1)
    assert [item.sum() for item in (new.best, new.initial, new.shared, new.mean.value, *new.queue)] == [2, 0, 2, 8, 2]
    assert (new.shared is new.model[0].shared, type(new.seen), new.queue.maxlen) == (True, Counter, 2)
    assert (new.model[0].is_ready, new.critic[0].is_ready, new.model[1].p) == (True, True, 0.1)
    assert not new.model[2].training
    torch.testing.assert_close(new.critic.state_dict(), task.critic.state_dict())
    torch.testing.assert_close(*(each.critics_optimizer.state_dict()["state"] for each in (new, task)))
    assert [each.random() for each in new.generators] == [each.random() for each in task.generators]
    assert task.said() == []


@pytest.mark.parametrize(
    ("make", "named"),
    [
        (lambda task: setattr(task, "teacher", deepcopy(task.model)), "`SimpleNamespace.teacher`"),
        (lambda task: task.model[1].register_forward_hook(lambda *_: None), "the model's hooks or layers"),
    ],
)
def test_a_counter_does_not_come_back_without_what_was_made_on_the_way(start, make, named):
    task, attributes = start()
    task.steps = 100
    make(task)
    assert resumed(start, attributes).steps == 0
    attributes.state()
    assert [line.partition(",")[0] for line in task.said()] == [f"Training changes {named}"]


def test_nor_does_it_if_new_code_has_dropped_an_object(start):
    task, attributes = start()
    task.steps, task.mean.count = 100, 1
    new, again = start()
    del new.mean
    again.load(attributes.state())
    assert (new.steps, "`SimpleNamespace.mean` no longer exists" in new.said()[0]) == (0, True)


@pytest.mark.parametrize("cache", [{"_is_hooked": True}, {"length": 9, "cosines": torch.ones(9)}])
def test_a_librarys_cache_is_left_for_it_to_fill_again(start, cache):
    task, attributes = start()
    vars(task.model[1]).update(cache)
    assert (attributes.state(), task.said()) == ({}, [])
