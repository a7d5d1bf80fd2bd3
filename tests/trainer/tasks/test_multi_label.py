"""Images with several tags."""

import numpy as np
import pytest
import torch
from torch import nn
from torch.nn import functional

from oarlock_trainer.api import Classification, Predictor, Score
from oarlock_trainer.tasks.vision.multi_label import count_scores, macro_metrics, micro_f1
from support.cli import Cli
from support.inputs.datasets import encoded, noise, write
from support.inputs.tagged import NAMES, write_tagged
from support.trainer.ranks import train

STEPS = 150


@pytest.fixture(scope="module")
def mosaics(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mosaics")
    return folder, write_tagged(folder)


def spec_for(folder, **fields):
    model = {"name": "convnet", "args": {"width": 16}}
    return {"model": model, "dataset": {"uri": str(folder), "multiLabel": True}, "augment": "none"} | fields


@pytest.fixture(scope="module")
def trained(tmp_path_factory, mosaics):
    spec = spec_for(mosaics[0], steps=STEPS, batchSize=32, evaluate={"every": 50}, checkpoint={"keepBest": 1})
    run = train(folder := tmp_path_factory.mktemp("trained"), spec)
    return run, run.download(folder / "model")


def by_definition(logits, has):
    """scikit-learn's `f1_score` and `average_precision_score`, over the tags that occur."""
    said, occur = logits >= 0, has.any(0)
    f1 = 2 * (said & has).sum(0)[occur] / (said.sum(0) + has.sum(0))[occur]
    precisions = [
        np.mean([truth[scores >= score].mean() for score in scores[truth]])
        for scores, truth in zip(logits.T[occur], has.T[occur], strict=True)
    ]
    micro = 2 * (said & has).sum() / (said.sum() + has.sum())
    return {"f1_micro": micro, "f1_macro": f1.mean(), "mAP": np.mean(precisions)}


@pytest.mark.parametrize(
    "reshape", [np.round, lambda logits: logits, lambda logits: logits + 25], ids=["ties", "plain", "sure"]
)
def test_metrics_follow_their_definitions(reshape):
    random = np.random.default_rng(0)
    has = random.random((300, 5)) < [0.9, 0.3, 0.02, 0, 1]
    logits = reshape(3 * (random.normal(size=has.shape) + has - 0.5))
    tensors = torch.tensor(logits), torch.tensor(has).float()
    counts = sum(count_scores(*(item[at : at + 70] for item in tensors)) for at in range(0, 300, 70))
    micro = micro_f1(*tensors)
    found = macro_metrics(counts) | {"f1_micro": float(micro.total / micro.count)}
    assert found == pytest.approx(by_definition(logits, has), abs=1e-3)


def test_it_learns_the_digits_in_a_mosaic_and_the_download_scores_the_same(mosaics, trained):
    (folder, tags), (run, model) = mosaics, trained
    predictor, images = Predictor(model), [name for name in tags if name.startswith("val")]
    logits = np.stack([predictor.outputs(folder / name)[0].numpy() for name in images])
    wanted = by_definition(logits, np.array([[tag in tags[name] for tag in predictor.names] for name in images]))
    assert {name: run.metric(f"val/{name}")[STEPS] for name in wanted} == pytest.approx(wanted, abs=1e-3)
    assert min(wanted.values()) > 0.85
    assert "Labels come from train.csv and val.csv." in run.log
    facts = next(message.facts for message in run.messages if message.facts)
    assert facts.task_defaults == {"checkpoint.metric": "val/mAP"}
    assert run.metric("val/loss")[STEPS] < facts.chance["val"].loss / 2 < facts.chance["val"].loss < 4 * np.log(2)


def test_predict_gives_every_likely_tag(mosaics, trained):
    (folder, tags), model = mosaics, trained[1]
    image, own = next((folder / name, own) for name, own in tags.items() if len(own) == 3)
    answer = Predictor(model)(image)
    assert sorted(tag["label"] for tag in answer["tags"]) == own
    assert [tag["confidence"] > 0.5 for tag in answer["top"]] == [True, True, True, False]
    assert sorted(line.split()[1] for line in Cli({})("predict", model, image).stdout.splitlines()) == own


def linear(num_classes):
    return nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(3, num_classes))


def test_a_step_on_three_ranks_is_plain_torchs_with_smoothing_and_unreadable_images(tmp_path):
    colours = np.random.default_rng(0).integers(256, size=(6, 3))
    has = torch.tensor([[1, 0, 0], [1, 1, 0], [0, 1, 1], [1, 1, 1], [0, 0, 1], [1, 0, 1]])
    files = {f"{n}.png": encoded(np.full((8, 8, 3), colour, np.uint8)) for n, colour in enumerate(colours)}
    rows = [f"{n}.png,{'|'.join(np.array(list('abc'))[row.numpy() > 0])}\n" for n, row in enumerate(has)]
    data = write(tmp_path / "data", files | {"5.png": b"junk", "train.csv": "image,labels\n" + "".join(rows)})
    spec = {
        "model": f"{__name__}:linear",
        "dataset": {"uri": str(data), "multiLabel": True, "holdOut": 0, "maxUnreadable": 0.5},
        "optimizer": {"lr": 1, "momentum": 0, "weightDecay": 0},
        "schedule": {"name": "constant", "warmup": 0},
        "checkpoint": {"metric": "val/mAP"},  # as a second attempt has it, and there is no validation split
    }
    run = train(tmp_path, spec | {"ranks": 3, "batchSize": 6, "microBatchSize": 1, "steps": 1, "labelSmoothing": 0.2})
    found, seen = run.weights(), run.manifests[1].description["preprocessing"]
    inputs = torch.tensor((colours / 255 - seen["mean"]) / seen["std"]).float()[:5, :, None, None]
    torch.manual_seed(0)
    model = linear(3)
    loss = functional.binary_cross_entropy_with_logits(model(inputs), 0.8 * has[:5] + 0.1, reduction="sum") / 5
    loss.backward()
    torch.optim.SGD(model.parameters(), 1).step()
    torch.testing.assert_close(found, dict(model.state_dict()), rtol=1e-4, atol=1e-4)
    assert run.metric("train/loss") == {1: pytest.approx(loss.item(), rel=1e-4)}


def test_a_built_in_model_starts_at_the_tags_frequencies(tmp_path, mosaics):
    run = train(tmp_path, spec_for(mosaics[0], steps=1, optimizer={"lr": 1e-9}))
    own = [tags for name, tags in mosaics[1].items() if name.startswith("train")]
    shares = [np.mean([tag in tags for tags in own]) for tag in sorted(NAMES)]
    (bias,) = (tensor for tensor in run.weights().values() if tensor.shape == (len(NAMES),))
    assert (bias / 4).sigmoid().tolist() == pytest.approx(shares, abs=0.005)


def test_weights_pass_between_tags_and_classes(tmp_path, mosaics, trained):
    folder, tags = mosaics
    single = {
        f"{name.partition('/')[0]}/{own[0]}/{name.partition('/')[2]}": (folder / name).read_bytes()
        for name, own in tags.items()
        if len(own) == 1
    }
    spec = spec_for(folder, steps=1, batchSize=16, optimizer={"lr": 1e-9})
    classes = train(
        tmp_path / "classes", spec | {"dataset": str(write(tmp_path / "data", single)), "initFrom": str(trained[1])}
    )
    assert classes.metric("val/accuracy")[0] > 0.85, classes.log
    model = classes.download(tmp_path / "model")
    assert "label" in Predictor(model)(encoded(noise(0)))
    again = train(tmp_path / "tags", spec | {"initFrom": str(model), "ranks": 2})
    assert again.metric("val/mAP")[0] == pytest.approx(trained[0].metric("val/mAP")[STEPS], abs=0.02), again.log
    assert "each tag starts at its own frequency" in again.log


class Squared(Classification):
    def score(self, model, batch):
        return Score((model(self.normalise(batch[0])).sigmoid() - batch[1]).square().sum())


class Renamed(Classification):
    pass


@pytest.mark.parametrize(("task", "metric"), [("Squared", "val/loss"), ("Renamed", "val/mAP")])
def test_a_derived_task_gets_rows_of_tags_and_a_metric_that_it_has(tmp_path, mosaics, task, metric):
    run = train(tmp_path, spec_for(mosaics[0], steps=2, task=f"{__name__}:{task}"))
    assert 2 in run.metric(metric), run.log
    assert next(item.facts for item in run.messages if item.facts).task_defaults["checkpoint.metric"] == metric


def test_accuracy_is_refused_as_the_metric_of_tags(tmp_path, mosaics):
    run = train(tmp_path, spec_for(mosaics[0], steps=1, checkpoint={"metric": "val/accuracy"}))
    assert (run.failure.reason, "no val/accuracy" in run.failure.message) == ("BadSpec", True), run.failure
