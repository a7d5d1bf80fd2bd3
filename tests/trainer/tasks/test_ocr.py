import pytest

from oarlock_trainer.api import Predictor
from oarlock_trainer.tasks.vision.ocr import collapse
from support.inputs.annotated import barcode, texts_of, write_lmdb
from support.inputs.datasets import write
from support.trainer.ranks import train

RECIPE = {
    "task": "ocr",
    "model": {"name": "crnn", "args": {"width": 4, "hidden": 16}},
    "augment": "none",
    "batchSize": 16,
}


def run_on(folder, texts, validation, *, dataset=None, options=None, **fields):
    write_lmdb(folder / "data/train", texts)
    write_lmdb(folder / "data/val", validation)
    data = {"uri": str(folder / "data"), "imageSize": 16, **(dataset or {})}
    return train(folder, RECIPE | {"dataset": data, "steps": 1, "evaluate": {"every": 1000}} | fields, **options or {})


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    recipe = {"steps": 150, "optimizer": {"lr": 0.02}}
    return run_on(tmp_path_factory.mktemp("ocr"), texts_of("丁三下不", 300), texts_of("丁三下不", 40, 1), **recipe)


def test_it_learns_to_read_and_predict_agrees(trained, tmp_path):
    predictor, texts = Predictor(trained.download(tmp_path / "model")), texts_of("丁三下不", 40, 1)
    right = sum(predictor(barcode(text))["text"] == text for text in texts)
    assert right / 40 == trained.metric("val/accuracy")[150] >= 0.9


def test_with_more_characters_the_old_lines_score_as_before(trained, tmp_path):
    [source] = trained.points(150)
    fields = {"initFrom": {"job": "old", "checkpoint": 150}, "options": {"init_from": source.uri}}
    run = run_on(tmp_path, texts_of("一丁万下", 50), texts_of("丁三下不", 40, 1), **fields)
    assert run.metric("val/accuracy")[0] == trained.metric("val/accuracy")[150]
    assert run.manifests[1].description["alphabet"] == list("丁三下不一万")
    assert "New (2): 一, 万." in run.log


def test_labels_that_cannot_be_learnt_are_reported_before_training(tmp_path):
    write(tmp_path / "data", {"chars.txt": "ab"})
    dataset = {"alphabet": "chars.txt", "imageWidth": 24}
    run = run_on(tmp_path, ["ab"] * 60 + ["aaaa", "ababab", "a?"], ["ab", "b!"], dataset=dataset)
    assert (
        "1 training label too long for the model's 6 frames (`dataset.imageWidth: 32` would fit all), as in train[61]"
        in run.log
    )
    assert "1 training label with characters outside the alphabet (such as '!?'), as in train[63]" in run.log
    assert run.metric("val/samples") == {1: 2}


def test_too_many_of_them_fail_the_job(tmp_path):
    failure = run_on(tmp_path, ["ab", "ababa"] * 10, ["ab"], dataset={"imageWidth": 16}).failure
    assert (failure.reason, failure.message[:50]) == ("BadData", "10 of the 20 training labels cannot be learnt, ove")


def test_a_blank_separates_repeats():
    assert collapse([0, 1, 1, 0, 1, 2, 2]) == [1, 1, 2]
