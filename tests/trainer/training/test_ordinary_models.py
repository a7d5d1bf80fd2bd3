"""Models that an ordinary loop, or ordinary DDP, can train. The references are computed here, in plain PyTorch."""

from copy import deepcopy

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from torch import nn
from torch.nn import functional

from oarlock.spec.fields.training import Optimizer
from oarlock_trainer.api import load_weights
from oarlock_trainer.data.loading.sample_order import Order
from oarlock_trainer.errors import BadCodeError
from oarlock_trainer.model_state import extra_state
from oarlock_trainer.model_state.digests import digest
from oarlock_trainer.model_state.stash import preserved
from oarlock_trainer.model_state.train_modes import begin_training
from oarlock_trainer.training.optimizer import checked
from support.trainer.models import (
    Calibrated,
    Calibrating,
    Codebook,
    Counting,
    Lazy,
    PartlyTrained,
    Quantiser,
    Queueing,
    Scheduling,
    Scripted,
    Skipping,
    SparseForItsOwnOptimizer,
    SparseForTheJobsOptimizer,
    Teaching,
    Thawing,
    WeightNormed,
    WithExtraState,
)
from support.trainer.ranks import train
from support.trainer.tasks import Normed, Regression

pytestmark = pytest.mark.full

STEPS = 9
RECIPE = {
    "steps": STEPS,
    "batchSize": 16,
    "seed": 5,
    "optimizer": {"lr": 0.05},
    "schedule": {"name": "constant", "warmup": 0},
    "evaluate": {"every": 2},
}


def run_own(folder, task, *, resume_from=(), init_from=None, **fields):
    spec = RECIPE | {"task": f"{task.__module__}:{task.__name__}"} | fields
    return train(folder, spec, resume_from=resume_from, init_from=init_from)


def plain_ddp(kind, *, ranks, batch_size=16):
    """Rank 0's model. Gradients are summed, and rank 0's buffers are given to all before each forward pass."""
    torch.manual_seed(5)
    task = kind(None)
    first = task.model()
    if any(map(nn.parameter.is_lazy, first.parameters())):
        first.eval()(task.TRAIN.inputs)
    optimizer = task.optimizer(first.train()) or torch.optim.SGD(first.parameters(), 0.05, 0.9, weight_decay=5e-4)
    order = Order(samples=len(task.TRAIN), batch_size=batch_size, seed=5)
    for step in range(1, STEPS + 1):
        shares = np.array_split(batch := order.batch(step), ranks)
        for indices in reversed(shares):
            before = deepcopy(dict(first.named_buffers()))
            (task.score(first, task.TRAIN.batch(indices)).loss / len(batch)).backward()
            for name, buffer in first.named_buffers() if indices is not shares[0] else ():
                buffer.data = before[name]
        optimizer.step()
        first.zero_grad()
    with torch.no_grad():
        state = deepcopy(first.state_dict())
        return state, task.score(first.eval(), task.VALIDATION.batch(range(23))).loss.item() / 23


@pytest.mark.parametrize(
    "task",
    [
        Normed,
        Codebook,
        Skipping,
        WeightNormed,
        Scripted,
        Lazy,
        SparseForItsOwnOptimizer,
        SparseForTheJobsOptimizer,
        Thawing,
    ],
)
def test_two_ranks_match_plain_ddp_in_weights_and_validation_loss(tmp_path, task):
    run, (weights, loss) = run_own(tmp_path, task, ranks=2), plain_ddp(task, ranks=2)
    torch.testing.assert_close(run.weights(), dict(weights))
    assert run.metric("val/loss")[STEPS] == pytest.approx(loss, rel=1e-5)


def test_the_checks_before_the_first_step_leave_no_trace_in_the_task(tmp_path):
    torch.testing.assert_close(run_own(tmp_path, Queueing).weights(), dict(plain_ddp(Queueing, ranks=1)[0]))


@pytest.mark.parametrize("change", ["rate", "groups"])
def test_a_tasks_own_schedule_is_refused_and_not_overwritten(tmp_path, change):
    run = run_own(tmp_path, Scheduling, taskArgs={"change": change}, batchSize=1)
    assert (run.failure.reason, "Set `schedule`" in run.failure.message) == ("BadCode", True)
    assert "may have changed the attributes of the task" in run.manifests[2].why_inexact


def test_ranks_whose_trained_weights_differ_all_evaluate_rank_0s(tmp_path):
    run = run_own(tmp_path, Calibrating, ranks=2, steps=4, checkpoint={"every": 2})
    inputs, targets = Regression.VALIDATION.batch(range(23))
    for step in (2, 4):
        (model := Calibrated().eval()).load_state_dict(run.weights(step))
        loss = functional.mse_loss(model(inputs), targets).item()
        assert run.metric("val/loss")[step] == pytest.approx(loss, rel=1e-5)


@pytest.mark.parametrize(
    ("make", "advice"),
    [(torch.optim.LBFGS, "needs a closure"), (lambda weights: torch.optim.Optimizer(weights, {"lr": None}), "`lr`")],
)
def test_an_optimizer_that_the_loop_cannot_drive_is_refused(make, advice):
    model = nn.Linear(1, 1)
    with pytest.raises(BadCodeError, match=advice):
        checked(make(model.parameters()), model, Optimizer())


def test_a_layer_that_only_an_earlier_micro_batch_used_is_still_trained(tmp_path):
    run = run_own(tmp_path, Skipping, ranks=2, microBatchSize=4, steps=5, checkpoint={"every": 5})
    alone = run_own(tmp_path / "alone", Skipping, microBatchSize=4, steps=5)
    torch.testing.assert_close(run.weights(), alone.weights())


@pytest.mark.parametrize("sync", [{}, {"bits": 16, "overlapSteps": 1}], ids=["mean", "differences"])
def test_between_syncs_a_codebook_is_rank_0s_and_a_download_scores_as_evaluated(tmp_path, sync):
    run = run_own(tmp_path, Codebook, ranks=2, syncInterval=4, sync=sync, checkpoint={"every": 2})
    for key in ("codes", "bank"):  # they follow from the samples alone, so from rank 0's as under DDP
        torch.testing.assert_close(run.weights()[key], plain_ddp(Codebook, ranks=2)[0][key])
    (model := Quantiser().eval()).load_state_dict(run.weights(6))
    model.level = load_file(run.path(6, "state-shared.safetensors"))["transient/level"]
    inputs, targets = Regression.VALIDATION.batch(range(23))
    assert run.metric("val/loss")[6] == pytest.approx(functional.mse_loss(model(inputs), targets).item(), rel=1e-5)


@pytest.mark.parametrize(
    ("task", "fields"),
    [
        (Codebook, {"ranks": 2, "syncInterval": 4}),
        (WithExtraState, {"ranks": 2}),
        (Skipping, {"ranks": 3}),
        (Lazy, {}),
        (Teaching, {"ranks": 2, "syncInterval": 4, "sync": "diloco"}),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_it_resumes_bit_for_bit_and_evaluating_changes_nothing(tmp_path, task, fields):
    whole = run_own(tmp_path / "whole", task, checkpoint={"every": 3}, **fields)
    resumed = run_own(tmp_path / "rest", task, resume_from=whole.points(6), evaluate={"every": 100}, **fields)
    torch.testing.assert_close(resumed.weights(), whole.weights(), rtol=0, atol=0)
    assert resumed.metric("val/loss")[STEPS] == whole.metric("val/loss")[STEPS]


def test_a_download_gives_extra_state_back(tmp_path):
    run = run_own(tmp_path, WithExtraState)
    (model := Counting()).load_state_dict(load_weights(run.download(tmp_path / "model")))
    assert model.seen["batches"] == STEPS
    torch.testing.assert_close(model.seen["mean"], plain_ddp(WithExtraState, ranks=1)[0]["_extra_state"]["mean"])


def test_extra_state_keeps_its_types_and_needs_no_pickle():
    nest = {1: (None, "é", b"\0", {2.5}), "inner": [np.float32(3), float("inf"), True, torch.Size([2])]}
    state = {"a._extra_state": nest, "b._extra_state": torch.ones(2), "c._extra_state": [np.arange(3)]}
    found = extra_state.unflatten(flat := extra_state.flatten(state), torch.device("cpu"))
    assert repr(sorted(found.items())) == repr(sorted(state.items()))
    assert torch.equal(flat["b._extra_state"], torch.ones(2))
    with pytest.raises(BadCodeError, match="_extra_state holds a range"):
        extra_state.flatten({"_extra_state": [range(2)]})


@pytest.mark.parametrize("sync", [{}, {"method": "diloco", "bits": 8}], ids=["mean", "differences"])
def test_frozen_weights_keep_their_bits_and_have_a_file_of_their_own(tmp_path, sync):
    run = run_own(
        tmp_path, PartlyTrained, ranks=3, syncInterval=2, sync=sync, checkpoint={"every": 3}, evaluate={"every": 3}
    )
    torch.manual_seed(5)
    first = PartlyTrained(None).model().state_dict()
    for step in (3, 6, 9):
        weights = run.weights(step)
        assert {key for key in first if not torch.equal(first[key], weights[key])} == {"3.weight", "3.bias"}
    start = {"initFrom": {"job": "earlier", "checkpoint": 3}, "ranks": 2, "steps": 1}
    started = run_own(tmp_path / "started", PartlyTrained, init_from=run.points(3)[0].uri, **start)
    assert started.metric("val/loss")[0] == pytest.approx(run.metric("val/loss")[3])
    frozen = [file for step in (3, 6, 9) for file in run.manifests[step].files if "frozen" in file.name]
    assert frozen == frozen[:1] * 3
    assert (
        sum(file.size for file in run.manifests[3].files if file.holds == "model" and "frozen" not in file.name) < 2000
    )


def test_weights_that_change_without_a_gradient_are_never_stale(tmp_path):
    run = run_own(tmp_path, Teaching, checkpoint={"every": 1})
    torch.testing.assert_close(run.weights(), dict(plain_ddp(Teaching, ranks=1)[0]))
    assert len({float(run.weights(step)["teacher.weight"].sum()) for step in range(2, STEPS + 1)}) == STEPS - 1


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16, torch.int8])
def test_a_digest_notices_one_changed_number_and_a_swap(dtype):
    tensor = (torch.arange(2**21 + 3) % 100).to(dtype)
    changed, swapped = tensor.clone(), tensor.clone()
    changed[-1], swapped[[5, 2**20 + 5]] = 77, tensor[[2**20 + 5, 5]]
    assert len({int(digest(item)) for item in (tensor, tensor.clone(), changed, swapped, -tensor)}) == 4


class Merging(nn.Linear):
    """As LoRA's layers do, it rewrites its weights when its mode changes."""

    def train(self, mode=True):
        self.weight.data += 0.1 if mode else -0.1
        self.modes.append(mode)
        return super().train(mode)


def test_a_model_is_put_back_after_an_error_too():
    model = nn.Sequential(Merging(2, 2), nn.BatchNorm1d(2), nn.Dropout().eval())
    model[0].modes, model[0].generator = [], torch.Generator().manual_seed(1)
    model.register_buffer("cache", None)
    before = deepcopy(model.state_dict())

    def use():
        model(torch.randn(3, 2, generator=model[0].generator)).sum().backward()
        model.cache, model.is_ready = torch.ones(2), True
        raise KeyError(model.eval())

    with pytest.raises(KeyError), preserved(model):
        use()
    torch.testing.assert_close(model.state_dict(), before, rtol=0, atol=0)
    assert [layer.training for layer in model] == [True, True, False]
    assert (model[0].modes, model[0].weight.grad, hasattr(model, "is_ready")) == ([], None, False)
    assert torch.equal(model[0].generator.get_state(), torch.Generator().manual_seed(1).get_state())


def test_only_a_frozen_part_stays_in_evaluation_mode():
    def backbone():
        return nn.Sequential(nn.Linear(2, 2), nn.BatchNorm1d(2), nn.Dropout()).eval()

    model = nn.Sequential(backbone(), backbone().requires_grad_(False), backbone(), backbone().train())
    model[2][1].requires_grad_(False)
    model[3].requires_grad_(False)
    begin_training(model, lambda weights: weights.requires_grad)
    modes = [[layer.training for layer in part] for part in model]
    assert modes == [[True] * 3, [False] * 3, [True, False, True], [True] * 3]


@pytest.mark.parametrize(("batch_size", "ranks"), [(2, 1), (4, 2)])
def test_batch_norm_takes_a_last_share_of_one_sample(tmp_path, batch_size, ranks):
    order = Order(samples=101, batch_size=batch_size, seed=5)
    steps = order.steps_per_epoch
    assert len(np.array_split(order.batch(steps), ranks)[-1]) == 1
    fields = {"steps": steps, "optimizer": {"lr": 0.001}, "evaluate": {"every": 100}}
    run = run_own(tmp_path, Normed, batchSize=batch_size, ranks=ranks, **fields)
    assert run.weights()["1.num_batches_tracked"] == steps - 1
