"""What passes through host memory: the model during an evaluation, the best weights, and the step before an error."""

import json

import pytest
import torch
from torch.nn import functional

from support.trainer import faulty_tasks as tasks
from support.trainer import gpu
from support.trainer.gpu import train_on_gpu
from support.trainer.models import ANCHORED, ANNEALING

SPEC = {
    "steps": 12,
    "batchSize": 16,
    "precision": "fp32",
    "optimizer": {"lr": 0.01},
    "evaluate": {"every": 1},
    "checkpoint": {"metric": "val/loss"},
}
SYNCS = {"one rank": (1, {}), "DDP": (2, {}), "between syncs": (2, {"syncInterval": 5})}
each_sync = pytest.mark.parametrize(("pods", "fields"), SYNCS.values(), ids=SYNCS)


def assert_identical(ours, theirs):
    torch.testing.assert_close(ours, theirs, rtol=0, atol=0)


@each_sync
def test_an_evaluation_keeps_no_second_model_on_the_gpu(tmp_path, pods, fields):
    run = train_on_gpu(tmp_path, SPEC | fields | {"steps": 3, "optimizer": {"lr": 1e-5}}, gpu.Heavy, pods=pods)
    assert run.failure is None, run.log


@pytest.mark.parametrize("task", ["WeightNormed", "Codebook"])
def test_the_model_comes_back_from_the_host_unchanged(tmp_path, task):
    spec = SPEC | {"task": f"support.trainer.models:{task}", "syncInterval": 5}
    often = train_on_gpu(tmp_path / "often", spec, pods=2)
    never = train_on_gpu(tmp_path / "never", spec | {"evaluate": {"every": 12}}, pods=2)
    assert_identical(often.weights(), never.weights())


@each_sync
@pytest.mark.parametrize("task", [tasks.Overfitting, tasks.OnFrozenBase])
def test_the_best_weights_are_those_that_were_scored(tmp_path, pods, fields, task):
    run = train_on_gpu(tmp_path, SPEC | fields | {"steps": 30}, task, pods=pods)
    losses, model, rows = run.metric("val/loss"), task.model().eval(), task(None).samples().validation
    best = min(losses, key=losses.get)
    assert best < 30
    model.load_state_dict(run.weights(best))
    assert functional.mse_loss(model(rows.inputs), rows.targets).item() == pytest.approx(losses[best], rel=5e-3)


@pytest.mark.parametrize("task", [ANNEALING, ANCHORED | {"taskArgs": {"place": "score"}}], ids=["moved", "made"])
def test_a_tasks_attributes_come_back_on_the_gpu(tmp_path, task):
    spec = task | {"precision": "fp32"}
    whole = train_on_gpu(tmp_path / "whole", spec)
    assert_identical(train_on_gpu(tmp_path / "rest", spec, resume_from=whole.points(6)).weights(), whole.weights())


@pytest.fixture
def fail(tmp_path, monkeypatch):
    def fail(name, fields, fault, **options):
        monkeypatch.setenv("FAULT", json.dumps({"place": None, "step": 0} | fault))
        return train_on_gpu(tmp_path / name, SPEC | {"evaluate": {"every": 6}} | fields, tasks.Faulty, **options)

    return fail


@each_sync
@pytest.mark.parametrize(("place", "step", "saved"), [("score", 9, 8), ("backward", 9, 8), ("evaluation", 6, 6)])
def test_after_an_exception_a_resume_ends_bit_for_bit(fail, pods, fields, place, step, saved):
    failed = fail("failed", fields, {"place": place, "step": step}, pods=pods)
    assert list(failed.manifests) == [saved], failed.log
    resumed = fail("resumed", fields, {}, pods=pods, resume_from=failed.points(saved))
    assert_identical(resumed.weights(), fail("whole", fields, {}, pods=pods).weights())


def test_a_rank_saves_though_its_peers_gpu_waits_in_a_collective(fail):
    failed = fail("failed", {}, {"place": "score", "step": 9, "ranks": [1], "seconds": 1}, pods=2)
    assert failed.failure.message == "Rank 1 failed with KeyError: 'score'"
    whole = fail("whole", {"checkpoint": {"every": 8}}, {}, pods=2)
    assert_identical(failed.weights(8)["0.weight"], whole.weights(8)["0.weight"])
    assert fail("resumed", {}, {}, pods=2, resume_from=failed.points(8)).manifests[12].is_final
