"""An exception leaves the last whole step saved. Real ranks fail, and are compared with a run that never did."""

import json

import pytest
import torch
from safetensors.torch import load_file

from support.trainer import faulty_tasks as tasks
from support.trainer.ranks import train
from support.trainer.tasks import BadInEvaluation, Noisy, Regression

SPEC = {"steps": 12, "batchSize": 16, "evaluate": {"every": 6}, "checkpoint": {"metric": "val/loss"}}
ONE, DDP, LOCAL = {"microBatchSize": 8}, {"ranks": 2}, {"ranks": 2, "syncInterval": 5}


def assert_identical(ours, theirs):
    torch.testing.assert_close(ours, theirs, rtol=0, atol=0)


@pytest.fixture
def fail(tmp_path, monkeypatch):
    def fail(name, spec, place, step, *, task=tasks.Faulty, resume_from=(), **more):
        monkeypatch.setenv("FAULT", json.dumps({"place": place, "step": step, **more}))
        return train(tmp_path / name, SPEC | spec, task, resume_from=resume_from)

    return fail


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    runs = {}

    def unbroken(spec):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("FAULT", json.dumps({"place": None, "step": 0}))
            if (key := str(spec)) not in runs:
                every_step = SPEC | spec | {"checkpoint": {"every": 1}}
                runs[key] = train(tmp_path_factory.mktemp("unbroken"), every_step, tasks.Faulty)
        return runs[key]

    return unbroken


@pytest.mark.parametrize(
    ("spec", "place", "step", "more", "saved"),
    [
        (ONE, "score", 9, {}, 8),
        (ONE, "backward", 9, {"error": "exit"}, 8),
        (ONE, "evaluation", 12, {}, 12),
        (DDP, "score", 9, {"ranks": [1]}, 8),
        (DDP, "backward", 7, {"ranks": [0]}, 6),
        (DDP, "summarise", 12, {}, 12),
        (LOCAL, "evaluation", 6, {}, 6),
        (LOCAL, "score", 9, {}, 8),
    ],
    ids=str,
)
def test_the_last_whole_step_is_saved_and_fixed_code_ends_bit_for_bit(fail, unbroken, spec, place, step, more, saved):
    failed, whole = fail("failed", spec, place, step, **more), unbroken(spec)
    assert failed.failure.message.endswith(("SystemExit: 0", f"KeyError: '{place}'")), failed.log
    assert [(step, manifest.is_final) for step, manifest in failed.manifests.items()] == [(saved, False)], failed.log
    assert_identical(failed.weights(saved), whole.weights(saved))
    resumed = fail("resumed", spec, None, 0, resume_from=failed.points(saved))
    assert_identical(resumed.weights(), whole.weights())
    assert resumed.manifests[12].is_final
    for name in ("train/loss", "val/loss"):
        assert failed.metric(name) | resumed.metric(name) == whole.metric(name)
    assert failed.manifests[saved].why_inexact is None
    assert "not exact" not in resumed.log


def test_ranks_that_have_run_ahead_add_nothing_and_the_log_says_that_it_is_not_exact(fail, unbroken):
    failed = fail("failed", LOCAL, "score", 9, ranks=[1], seconds=1)
    assert (failed.failure.message, list(failed.manifests)) == ("Rank 1 failed with KeyError: 'score'", [8])
    assert "will not be exact: it holds only rank 1's state" in failed.log
    whole = unbroken(LOCAL)
    assert_identical(failed.weights(8)["0.weight"], load_file(whole.path(8, "model-rank-1.safetensors"))["0.weight"])
    resumed = fail("resumed", LOCAL, None, 0, resume_from=failed.points(8))
    assert resumed.manifests[12].is_final
    assert "This resume is not exact" in resumed.log


def test_a_job_that_restarts_by_itself_saves_only_what_is_exact(fail):
    ahead = fail("ahead", LOCAL, "score", 9, ranks=[1], seconds=1, error="connection")
    assert (ahead.failure.reason, list(ahead.manifests)) == ("Crashed", [])
    assert list(fail("together", DDP, "score", 9, ranks=[1], error="connection").manifests) == [8]


def test_a_best_step_that_one_rank_saves_has_the_weights_that_were_scored(fail, unbroken):
    failed = fail("failed", LOCAL, "score", 7, ranks=[1], seconds=1)
    assert [(manifest.step, manifest.ranks) for manifest in failed.published] == [(6, 1)]
    torch.testing.assert_close(failed.weights(6), unbroken(LOCAL).weights(6))


def test_weights_that_an_optimizer_left_half_changed_are_never_saved(fail, unbroken):
    alone = fail("alone", ONE, "optimizer", 9)
    assert [(manifest.step, manifest.is_only_best) for manifest in alone.published] == [(6, True)]
    assert "were being changed when the error came" in alone.log
    with_peer = fail("with a peer", DDP, "optimizer", 9, ranks=[0])
    assert list(with_peer.manifests) == [9]
    assert_identical(with_peer.weights(9)["0.weight"], unbroken(DDP).weights(9)["0.weight"])


@pytest.mark.parametrize(("error", "reason"), [("memory", "OutOfMemory"), ("disk", "StorageError")])
def test_a_lack_of_room_keeps_its_reason(fail, error, reason):
    failed = fail("failed", ONE, "score", 3, error=error)
    assert (failed.failure.reason, list(failed.manifests)) == (reason, [2])


def test_an_error_in_one_ranks_close_comes_after_the_final_checkpoint(fail):
    assert fail("failed", DDP, "close", 12, ranks=[1]).manifests[12].is_final


def test_an_error_in_the_loader(tmp_path):
    failed = train(tmp_path / "failed", SPEC | {"steps": 20}, tasks.FailsInLoader)
    [step] = failed.manifests
    assert failed.failure.message.endswith("KeyError: 'row'")
    assert step == max(failed.metric("train/loss"))
    resumed = train(tmp_path / "resumed", SPEC | {"steps": 20}, Noisy, resume_from=failed.points(step))
    assert_identical(resumed.weights(), train(tmp_path / "whole", SPEC | {"steps": 20}, Noisy).weights())


def test_state_that_cannot_be_put_back_is_named(tmp_path):
    failed = train(tmp_path, SPEC, tasks.FailsWithExtraState)
    assert list(failed.manifests) == [5]
    assert "will not be exact: the unfinished step may have changed _extra_state" in failed.log


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_nan_in_validation_is_blamed_on_validation_and_the_weights_are_saved(tmp_path, ranks):
    spec = SPEC | {"ranks": ranks}
    failed = train(tmp_path / "failed", spec, BadInEvaluation)
    assert failed.failure.reason == "BadData"
    assert "validation samples" in failed.failure.message
    assert "lr" not in failed.failure.message
    assert [(manifest.step, manifest.is_finite, manifest.is_final) for manifest in failed.published] == [
        (12, True, False)
    ]
    resumed = train(tmp_path / "resumed", spec, Regression, resume_from=failed.points(12))
    assert (resumed.manifests[12].is_final, list(resumed.metric("val/loss"))) == (True, [12])
    assert_identical(resumed.weights(), failed.weights(12))


def test_a_validation_loss_that_overflows_with_the_weights_is_blamed_on_the_rate(tmp_path):
    spec = {"steps": 1, "optimizer": {"lr": 1e30}, "schedule": {"warmup": 0}}
    assert train(tmp_path, spec, Regression).failure.reason == "Diverged"


def test_a_checkpoint_that_finds_no_room_leaves_no_file(tmp_path):
    failed = train(tmp_path, SPEC | DDP | {"checkpoint": {"every": 4}, "evaluate": {"every": 12}}, tasks.FillsTheDisk)
    assert (failed.failure.reason, failed.failure.message.endswith("No space left on device.")) == (
        "StorageError",
        True,
    )
    listed = {failed.path_of(manifest.step, file) for manifest in failed.published for file in manifest.files}
    assert 4 in failed.manifests
    assert {path for path in failed.storage.rglob("*") if path.is_file()} == listed
