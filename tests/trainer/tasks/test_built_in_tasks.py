"""What the built-in tasks take from a model and from a dataset, and what a class that derives from one keeps."""

from collections import namedtuple
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from torch import nn
from torch.nn import functional

from oarlock.spec import parse_spec
from oarlock_trainer.api import Classification, Detection, Predictor, Score
from oarlock_trainer.data.loading.sample_order import Order
from oarlock_trainer.tasks.vision.model_outputs import AuxiliaryHeads, main_output
from support.inputs.datasets import encoded, noise, write
from support.trainer.ranks import train

Inception = namedtuple("Inception", ["logits", "aux_logits"])
GoogLeNet = namedtuple("GoogLeNet", ["logits", "aux_logits2", "aux_logits1"])
OUTPUTS = {
    "a tensor": (lambda main, head: main, 1),
    "an object": (lambda main, head: SimpleNamespace(loss=None, logits=main, hidden=head), 1),
    "a mapping": (lambda main, head: {"out": main, "aux": head}, 1 + 0.4 * 10),
    "one head": (Inception, 1 + 0.4 * 10),
    "two heads": (lambda main, head: GoogLeNet(main, head, 2 * head), 1 + 0.3 * 30),
    "a tuple with a head": (lambda main, head: (main, head), 1 + 0.4 * 10),
    "a tuple with features and probabilities": (lambda main, head: (main, head.repeat(1, 2), main.softmax(1)), 1),
}


@pytest.mark.parametrize(("wrap", "loss"), OUTPUTS.values(), ids=OUTPUTS)
def test_scores_and_auxiliary_heads_are_found(wrap, loss):
    weights = torch.ones(1, 1, requires_grad=True)
    outputs = wrap(main := 1 * weights, 10 * weights)
    assert main_output(outputs) is main
    assert AuxiliaryHeads().add_losses(main.sum(), outputs, torch.sum).item() == pytest.approx(loss)


class TwoHeads(nn.Module):
    def __init__(self, num_classes):
        super().__init__()
        self.main, self.side = nn.Linear(64, num_classes), nn.Linear(64, num_classes)

    def forward(self, images):
        return Inception(self.main(images.flatten(1)), self.side(images.flatten(1)) if self.training else None)


def test_an_auxiliary_head_trains_and_the_model_predicts(tmp_path, digits):
    spec = {"model": f"{__name__}:TwoHeads", "dataset": str(digits), "steps": 30, "optimizer": {"weightDecay": 0}}
    run = train(tmp_path, spec)
    torch.manual_seed(0)
    assert not torch.allclose(run.weights()["side.weight"], TwoHeads(10).side.weight, atol=1e-2)
    assert run.metric("val/accuracy")[30] > 0.7
    assert Predictor(run.download(tmp_path / "model"))(encoded(noise(0)))["label"].isdigit()


def normed(num_classes):
    return nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.BatchNorm2d(3), nn.Flatten(), nn.Linear(3, num_classes))


@pytest.mark.parametrize(("ranks", "batch_size", "unreadable"), [(1, 8, [1, 6]), (2, 8, [1]), (2, 8, [4, 5, 6, 7])])
def test_an_unreadable_sample_changes_neither_the_divisor_nor_batch_norm(tmp_path, ranks, batch_size, unreadable):
    """`unreadable` are places in the one batch. Each image is of one colour, so that its input is known."""
    order, colours = (
        Order(samples=8, batch_size=8, seed=0).batch(1),
        np.random.default_rng(0).integers(256, size=(8, 3)),
    )
    images = [encoded(np.full((8, 8, 3), colour, np.uint8), "PNG") for colour in colours]
    files = {f"train/{'ab'[n // 4]}/{n}.png": b"junk" if n in order[unreadable] else images[n] for n in range(8)}
    data = write(tmp_path / "data", files | {"val/a/0.png": images[0]})
    recipe = {"optimizer": {"lr": 1, "momentum": 0, "weightDecay": 0}, "schedule": {"name": "constant", "warmup": 0}}
    spec = {"model": f"{__name__}:normed", "dataset": {"uri": str(data), "maxUnreadable": 0.5}, "steps": 1}
    run = train(tmp_path, spec | recipe | {"ranks": ranks, "batchSize": batch_size})
    found, seen = run.weights(), run.manifests[1].description["preprocessing"]
    inputs = torch.tensor((colours / 255 - seen["mean"]) / seen["std"]).float()[:, :, None, None]
    torch.manual_seed(0)
    model = normed(2)
    for share in reversed(np.array_split(order, ranks)):
        model[1].reset_running_stats()
        if rows := [row for row in share.tolist() if row not in order[unreadable]]:
            loss = functional.cross_entropy(model(inputs[rows]), torch.tensor(rows) // 4, reduction="sum")
            (loss / (8 - len(unreadable))).backward()
    torch.optim.SGD(model.parameters(), 1).step()
    torch.testing.assert_close(found, dict(model.state_dict()), rtol=1e-4, atol=1e-4)


class LossOfAnyLabel(Classification):
    def score(self, model, batch):
        return Score((model(self.normalise(batch[0])) * 0 + 1).mean(1).sum())


def test_a_batch_with_no_readable_sample_adds_to_no_metric(tmp_path):
    images = {f"{split}/{label}/0.png": encoded(noise(1), "PNG") for split in ("train", "val") for label in "ab"}
    dataset = {"uri": str(write(tmp_path / "data", images | {"val/b/0.png": b"junk"})), "maxUnreadable": 0.5}
    spec = {"dataset": dataset, "batchSize": 1, "steps": 1, "checkpoint": {"metric": "val/loss"}}
    assert train(tmp_path, spec, LossOfAnyLabel).metric("val/loss") == {1: 1}


class SameDetection(Detection):
    def describe(self):
        spec = self.context.spec
        recipe = [spec.batch_size, spec.optimizer.model_dump(), spec.checkpoint.metric, spec.checkpoint.mode]
        return super().describe() | {"recipe": recipe}


class DetectionWithItsOwnOptimizer(Detection):
    def optimizer(self, model):
        return torch.optim.RMSprop(model.parameters(), 1e-4)


@pytest.fixture
def scenes(tmp_path):
    files = {f"{n}.jpg": encoded(noise(n)) for n in range(20)} | {f"{n}.txt": "0 0.5 0.5 0.4 0.4" for n in range(20)}
    return {"dataset": {"uri": str(write(tmp_path / "scenes", files)), "imageSize": 32}, "steps": 2}


@pytest.mark.parametrize(
    "given",
    [{}, {"batchSize": 128, "optimizer": {"name": "sgd"}, "checkpoint": {"metric": "val/loss"}}],
    ids=["nothing given", "what a plain task has by default"],
)
def test_a_derived_task_trains_as_the_built_in_one(tmp_path, scenes, given):
    derived = train(tmp_path / "derived", scenes | given | {"task": f"{__name__}:SameDetection"})
    built_in = train(tmp_path / "built-in", spec := scenes | given | {"task": "detection"})
    assert derived.metric("train/loss") == pytest.approx(built_in.metric("train/loss"), rel=1e-3)
    assert derived.metric("train/lr") == built_in.metric("train/lr") != {}
    wanted = parse_spec(spec)
    recipe = [wanted.batch_size, wanted.optimizer.model_dump(), wanted.checkpoint.metric, wanted.checkpoint.mode]
    assert derived.manifests[2].description["recipe"] == recipe
    told = next(message.facts.task_defaults for message in derived.messages if message.facts)
    assert (told["batchSize"], told["checkpoint.metric"]) == (wanted.batch_size, wanted.checkpoint.metric)


def test_the_built_in_tasks_optimizer_is_not_held_against_a_derived_tasks_own(tmp_path, scenes):
    run = train(tmp_path, scenes | {"task": f"{__name__}:DetectionWithItsOwnOptimizer"})
    assert "of 16 samples (2 an epoch), RMSprop" in run.log


def test_what_was_left_out_stays_so_through_storage_and_a_stored_value_stays_too():
    stored = parse_spec({"task": "mine:Mine", "optimizer": {"lr": 0.5}}).model_dump(mode="json")
    spec = parse_spec(parse_spec(stored).model_dump(mode="json")).with_defaults_of("ocr")
    assert (spec.batch_size, spec.optimizer.name, spec.optimizer.lr, spec.optimizer.clip_norm) == (
        64,
        "adamw",
        0.5,
        100,
    )
    released = parse_spec({"model": "mlp", "dataset": "/data"}).model_dump(mode="json") | {"task": "mine:Mine"}
    resumed = parse_spec(released).with_defaults_of("ocr").model_dump(mode="json")
    assert all(resumed[field] == released[field] for field in ("batchSize", "optimizer", "checkpoint"))


class MeanOfImages(Classification):
    def score(self, model, batch):
        return Score(functional.cross_entropy(model(self.normalise(batch[0])), batch[1]))


def test_a_derived_tasks_mean_loss_is_refused(tmp_path, digits):
    run = train(tmp_path, {"task": f"{__name__}:MeanOfImages", "model": "convnet", "dataset": str(digits), "steps": 2})
    assert (run.failure.reason, "loss is a mean" in run.failure.message) == ("BadCode", True)
