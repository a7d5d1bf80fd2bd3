"""Whole jobs, through `oarlock up` on PostgreSQL and S3."""

import json

import pytest
import torch
from safetensors.torch import load_file

from oarlock.client.dataset_push import push_to_store
from oarlock.store import open_store
from oarlock.wire.manifest import Manifest
from oarlock.wire.report import Report
from oarlock_trainer.api import load_model
from support.trainer.plain_torch import accuracy, plain_convnet, read_idx


@pytest.fixture(scope="module")
def job(up, s3, digits):
    uri = push_to_store(digits, f"{s3.new_bucket()}/digits", lambda *_: None)
    spec = {"model": "convnet", "dataset": uri, "nodes": 2, "steps": 110, "batchSize": 64, "syncInterval": 7}
    job = up.run(spec | {"checkpoint": {"every": 25}, "evaluate": {"every": 50}})
    assert job.phase == "Succeeded", up.log(job)
    return job


def test_checkpoints_land_on_each_due_step_and_the_last(up, job):
    assert [checkpoint.step for checkpoint in up.client.checkpoints(job.id)] == [25, 50, 75, 100, 110]


def test_a_checkpoint_is_the_files_that_its_manifest_names(up, job):
    names = {}
    for checkpoint in up.client.checkpoints(job.id):
        store = open_store(checkpoint.uri)
        files = Manifest.model_validate_json(store.read("manifest.json")).files
        assert {item.key: item.size for item in store.list()}.items() > {file.name: file.size for file in files}.items()
        names[checkpoint.step] = {file.name.removesuffix(".safetensors") for file in files}
    assert names[25] == {"model-rank-0", "model-rank-1", "state-shared", "state-rank-0", "state-rank-1"}
    assert names[110] == {"model", "state-shared", "state-rank-0", "state-rank-1"}


@pytest.mark.parametrize("step", [50, 110])
def test_the_download_scores_in_plain_pytorch_what_the_job_reported(up, job, digits, tmp_path, step):
    up.cli("download", job.id, "--checkpoint", step, "--output", tmp_path)
    model = plain_convnet(channels=1, pools=1, classes=10)
    model.load_state_dict(load_file(tmp_path / "model.safetensors"))
    preprocessing = json.loads((tmp_path / "model.json").read_text())["preprocessing"]
    images, labels = (read_idx(digits / f"t10k-{name}-ubyte") for name in ("images-idx3", "labels-idx1"))
    reported = {point.step: point.value for point in up.client.metrics(job.id, name="val/accuracy")}
    assert accuracy(model, preprocessing, images, labels) == pytest.approx(reported[step], abs=1e-9)
    assert accuracy(load_model(tmp_path), preprocessing, images, labels) == pytest.approx(reported[step], abs=1e-9)
    assert reported[step] > 0.9


def test_normalisation_comes_from_the_training_data(up, job, digits, tmp_path):
    preprocessing = up.client.download(job.id, tmp_path).description["preprocessing"]
    pixels = read_idx(digits / "train-images-idx3-ubyte").to(torch.float64) / 255
    assert preprocessing["mean"] == pytest.approx([pixels.mean().item()], abs=1e-3)
    assert preprocessing["std"] == pytest.approx([pixels.std().item()], abs=1e-3)


def test_every_validation_sample_is_scored_once(up, job):
    points = up.client.metrics(job.id, name="val/samples")
    assert [(point.step, point.value) for point in points] == [(50, 355), (100, 355), (110, 355)]


def test_the_rate_warms_up_and_decays_by_default(up, job):
    rates = [point.value for point in up.client.metrics(job.id, name="train/lr")]
    assert rates[:6] == pytest.approx([0.1 * step / 6 for step in range(1, 7)])
    assert rates[6:] == sorted(rates[6:], reverse=True)
    assert 0 < rates[-1] < 1e-3


def test_storage_holds_the_same_metrics_as_the_api(up, job):
    store = open_store(job.attempts[0].storage)
    lines = [line for item in store.list("reports") for line in store.read(item.key).splitlines()]
    stored = [point for line in lines for point in Report.model_validate_json(line).metrics]
    served = up.client.metrics(job.id)
    assert len(served) > 300
    assert sorted((p.name, p.step, p.value) for p in stored) == sorted((p.name, p.step, p.value) for p in served)


def test_the_log_opens_with_devices_ranks_precision_and_size(up, job):
    lines = up.log(job).splitlines()
    assert lines[0].startswith("Devices: CPU")
    assert "gpus was left out" in lines[0]
    assert "2 ranks in 2 pods; precision fp32" in lines[0]
    assert "Dataset: 1,442 training and 355 validation samples." in lines[:6]
    assert lines[-1].startswith("step 110/110")


def test_the_ledger_adds_up_to_the_wall_time(job):
    assert sum(job.ledger.values()) == pytest.approx((job.ended_at - job.created_at).total_seconds(), rel=0.02)
    assert all(job.ledger[part] > 0 for part in ("starting", "compute", "sync", "checkpoint", "evaluate"))


def test_nothing_is_left_of_the_attempt(up, job):
    assert not list((up.home / "attempts").glob(f"{job.id}-*"))
