"""The examples, the built-in tasks and the model zoos."""

import pytest

from oarlock_trainer.api import Predictor
from support.inputs.annotated import barcode, texts_of, write_lmdb, write_scenes
from support.inputs.examples import CASES, shortened
from support.inputs.tagged import write_tagged
from support.trainer.gpu import train_on_gpu


@pytest.mark.parametrize("name", CASES)
def test_an_example_loses_a_rank_and_goes_on(tmp_path, request, name):
    make_data, metric = CASES[name]
    spec = shortened(name, make_data(tmp_path / "data", request))
    killed = train_on_gpu(tmp_path / "killed", spec | {"steps": 10**6}, pods=2, killed_after=4)
    assert killed.failure.reason == "PeerLost", killed.log
    start = {"resume_from": killed.points(4), "pin": killed.pin, "indexes": tmp_path / "killed/indexes"}
    resumed = train_on_gpu(tmp_path / "resumed", spec, pods=2, **start)
    assert (resumed.failure, list(resumed.metric(metric))) == (None, [8]), resumed.log
    assert "Warning" not in killed.log + resumed.log


@pytest.mark.parametrize("precision", ["bf16", "fp16"])
def test_it_learns_to_read(tmp_path, precision):
    write_lmdb(tmp_path / "data/train", texts_of("丁三下不", 300))
    write_lmdb(tmp_path / "data/val", texts := texts_of("丁三下不", 40, 1))
    spec = {
        "task": "ocr",
        "model": {"name": "crnn", "args": {"width": 4, "hidden": 16}},
        "dataset": {"uri": str(tmp_path / "data"), "imageSize": 16},
        "augment": "none",
        "optimizer": {"lr": 0.02},
    }
    run = train_on_gpu(tmp_path, spec | {"steps": 300, "batchSize": 16, "precision": precision})
    predictor = Predictor(run.download(tmp_path / "model"), device="cuda")
    right = sum(predictor(barcode(text))["text"] == text for text in texts)
    assert right / 40 == run.metric("val/accuracy")[300] >= 0.9


@pytest.mark.parametrize("precision", ["bf16", "fp16"])
def test_two_ranks_learn_tags(tmp_path, precision):
    tags = write_tagged(tmp_path / "data")
    spec = {"dataset": {"uri": str(tmp_path / "data"), "multiLabel": True}, "augment": "none", "precision": precision}
    run = train_on_gpu(tmp_path, spec | {"model": "convnet", "steps": 150, "batchSize": 32}, pods=2)
    assert min(run.metric(f"val/{name}")[150] for name in ("mAP", "f1_micro", "f1_macro")) > 0.8, run.log
    predictor = Predictor(run.download(tmp_path / "model"), device="cuda")
    assert predictor(tmp_path / "data/val/0.png")["top"][0]["label"] in tags["val/0.png"]


def test_it_learns_to_find_squares(tmp_path):
    folder = write_scenes(tmp_path / "data", {"train": 60, "val": 12})
    spec = {
        "task": "detection",
        "model": {"name": "yolo", "args": {"width": 8}},
        "dataset": {"uri": str(folder), "imageSize": 96},
    }
    run = train_on_gpu(tmp_path, spec | {"steps": 450, "batchSize": 8, "evaluate": {"every": 1000}})
    predictor = Predictor(run.download(tmp_path / "model"), device="cuda")
    assert run.metric("val/mAP50")[450] > 0.9, run.log
    assert len(predictor(folder / "images/val/1.png")["boxes"]) == 1


@pytest.mark.parametrize(
    "fields",
    [
        {"model": "torchvision/resnet18"},
        {"model": "timm/vit_tiny_patch16_224", "optimizer": {"name": "adamw", "lr": 3e-4}},
        {"model": "convnet", "compile": True, "microBatchSize": 32},
    ],
    ids=["torchvision", "timm", "compiled"],
)
def test_two_ranks_learn_digits(tmp_path, digits, fields):
    spec = {"dataset": {"uri": str(digits), "imageSize": 32}, "steps": 100, "augment": "none"} | fields
    run = train_on_gpu(tmp_path, spec, pods=2)
    assert run.failure is None, run.log
    assert run.metric("val/accuracy")[100] > 0.5
    assert "Warning" not in run.log
