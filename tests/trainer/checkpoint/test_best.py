"""The best evaluated steps are in storage, and frozen weights are there once."""

import json

import pytest
import torch
from torch.nn import functional

from oarlock.spec.fields.training import Checkpointing
from oarlock_trainer.checkpoint import best
from support.trainer import faulty_tasks as tasks
from support.trainer.ranks import train

SPEC = {
    "steps": 30,
    "batchSize": 16,
    "optimizer": {"lr": 0.01},
    "evaluate": {"every": 1},
    "checkpoint": {"metric": "val/loss"},
}


def best_steps(run, count=1):
    losses = run.metric("val/loss")
    return sorted(losses, key=losses.get)[:count]


def loss_of(weights):
    model, rows = tasks.Overfitting.model().eval(), tasks.Overfitting(None).samples().validation
    model.load_state_dict(weights)
    return functional.mse_loss(model(rows.inputs), rows.targets).item()


def with_checkpoints(**fields):
    return SPEC | {"checkpoint": SPEC["checkpoint"] | fields}


@pytest.mark.parametrize("ranks", [{}, {"ranks": 2}, {"ranks": 3, "syncInterval": 100}], ids=str)
def test_the_best_step_is_saved_as_it_was_scored_and_that_changes_nothing(tmp_path, ranks):
    run = train(tmp_path / "often", SPEC | ranks, tasks.Overfitting)
    [step] = best_steps(run)
    *_, kept, last = run.published
    assert (kept.step, kept.is_only_best, last.is_final) == (step, True, True)
    assert 2 < step < 30
    assert len(run.published) < step
    assert [(file.name, file.holds) for file in kept.files] == [("model.safetensors", "model")]
    assert loss_of(run.weights(step)) == pytest.approx(run.metric("val/loss")[step], rel=1e-5)
    never = train(tmp_path / "never", SPEC | ranks | {"evaluate": {"every": 30}}, tasks.Overfitting)
    torch.testing.assert_close(run.weights(), never.weights(), rtol=0, atol=0)


def test_each_checkpoint_comes_after_the_best_steps_before_it_and_no_step_has_two(tmp_path):
    run = train(tmp_path, with_checkpoints(every=4, keepBest=3), tasks.Overfitting)
    steps, losses = [manifest.step for manifest in run.published], run.metric("val/loss")
    assert steps == sorted(set(steps))
    for saved in run.manifests:
        assert set(sorted((step for step in losses if step <= saved), key=losses.get)[:3]) <= set(steps)


def test_a_resumed_job_saves_only_what_beats_its_best(tmp_path):
    first = train(tmp_path / "first", with_checkpoints(every=2), tasks.Overfitting)
    [step] = best_steps(first)
    resume = {"resume_from": first.points(step + step % 2)}
    resume["resume_from"][0].best_score = first.metric("val/loss")[step]
    assert [manifest.step for manifest in train(tmp_path / "rest", SPEC, tasks.Overfitting, **resume).published] == [30]


def test_a_failure_keeps_the_best_too(tmp_path, monkeypatch):
    monkeypatch.setenv("FAULT", json.dumps({"place": "score", "step": 29, "ranks": [1]}))
    run = train(tmp_path, SPEC | {"ranks": 2}, tasks.OverfitsAndFails)
    assert [manifest.step for manifest in run.published][-2:] == [*best_steps(run), 28]


class UploadsAtOnce(tasks.Overfitting):
    def samples(self):
        best._SHORTEST_GAP_SECONDS, best._UPLOAD_SHARE = 0, float("inf")
        return super().samples()


def test_a_running_job_uploads_its_best_without_waiting_for_a_checkpoint(tmp_path):
    run = train(tmp_path, SPEC | {"evaluate": {"every": 10}}, UploadsAtOnce)
    first = next(number for number, message in enumerate(run.messages) if message.manifest)
    assert (run.messages[first].manifest.step, run.messages[first].manifest.is_only_best) == (10, True)


@pytest.mark.parametrize(("mode", "steps"), [("max", {3, 5}), ("min", {1, 2})])
def test_the_direction_counts_and_neither_a_tie_nor_nan_takes_a_place(mode, steps):
    board = best.Leaderboard(Checkpointing(metric="val/x", mode=mode, keep_best=2), None)
    for step, score in enumerate([1, 1, 3, float("nan"), 2, 2, 1], 1):
        board.admits(step, {"val/x": score})
    assert board.steps == steps


def frozen_files(*runs):
    return [[file.stored for file in manifest.files if file.stored] for run in runs for manifest in run.published]


def test_frozen_weights_are_stored_once_for_all_of_a_jobs_attempts(tmp_path):
    spec = with_checkpoints(every=10) | {"ranks": 3, "syncInterval": 4}
    first = train(tmp_path / "first", spec, tasks.OnFrozenBase, job=tmp_path / "job")
    resume = {"resume_from": first.points(10), "number": 2}
    second = train(tmp_path / "second", spec, tasks.OnFrozenBase, job=tmp_path / "job", **resume)
    [stored] = (tmp_path / "job").glob("*/contents/*/*")
    assert {key for [key] in frozen_files(first, second)} == {str(stored.relative_to(tmp_path / "job"))}
    assert not list((tmp_path / "job").rglob("*frozen*"))
    torch.testing.assert_close(second.weights(), first.weights(), rtol=0, atol=0)
    other_job = train(tmp_path / "other", spec, tasks.OnFrozenBase, **resume)
    torch.testing.assert_close(other_job.weights(), first.weights(), rtol=0, atol=0)


def test_a_rank_that_saves_alone_does_not_store_frozen_weights_again(tmp_path, monkeypatch):
    monkeypatch.setenv("FAULT", json.dumps({"place": "score", "step": 9, "ranks": [1], "seconds": 1}))
    spec = with_checkpoints(every=5) | {"ranks": 2, "syncInterval": 100, "evaluate": {"every": 30}}
    run = train(tmp_path, spec, tasks.FailsOnFrozenBase)
    [stored] = tmp_path.glob("*/contents/*/*")
    assert (list(run.manifests), frozen_files(run)) == ([5, 8], [[str(stored.relative_to(tmp_path))]] * 2)
