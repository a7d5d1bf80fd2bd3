import json
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from oarlock_trainer.api import Predictor
from oarlock_trainer.data.images.ocr_and_box_augmentation import SceneView
from oarlock_trainer.tasks.vision.detection import _objects
from oarlock_trainer.tasks.vision.detection_loss import Found, grid_loss, read_grid
from oarlock_trainer.tasks.vision.mean_ap import count_matches, mean_average_precision
from support.coco import coco_map50
from support.inputs.annotated import index_of, write_scenes
from support.inputs.datasets import encoded, noise, write
from support.trainer.ranks import train


def test_the_metric_is_that_of_pycocotools():
    random, images = np.random.default_rng(0), []
    for _ in range(60):
        corners, labels = random.uniform(0, 100, (count := random.integers(0, 8), 2)), random.integers(0, 3, count)
        boxes = np.hstack([corners, corners + random.uniform(10, 40, (count, 2))])
        chosen = random.integers(0, count, 2 * count) if count else np.zeros(0, int)
        guesses = (boxes[chosen] + random.normal(0, 3, (len(chosen), 4))).astype(np.float32)
        classes = np.where(random.random(len(chosen)) < 0.8, labels[chosen], 3)
        found = Found(guesses, classes, -np.sort(-random.random(len(chosen), np.float32)))
        crowds = [[label, 0, 0, *random.uniform(30, 120, 2)] for label in random.integers(0, 3, random.integers(0, 3))]
        rows = (np.column_stack([labels, boxes]), [*crowds, [0] * 5])
        images.append((found, *(torch.tensor(each, dtype=torch.float32) for each in rows)))
    halves = count_matches(images[:25], 4), count_matches(images[25:], 4)
    ours = mean_average_precision({name: halves[0][name] + halves[1][name] for name in halves[0]})
    assert 0.2 < ours < 0.9
    assert ours == pytest.approx(coco_map50(images, 4), abs=0.002)
    assert ours > coco_map50([image[:2] for image in images], 4) + 0.01


def test_a_crowd_is_neither_an_object_nor_background():
    cells = torch.zeros(1, 4 + 2, 8, 8, requires_grad=True)
    objects = torch.tensor([[[1, 0, 0, 16, 16], [1, 0, 0, 32, 64], [0, 0, 0, 0, 0]]], dtype=torch.float32)
    loss, count = grid_loss(read_grid(cells, 64, 64), torch.tensor([1]), objects)
    loss.backward()
    assert count == grid_loss(read_grid(cells, 64, 64), torch.tensor([1]), objects[:, :1])[1]
    is_taught = torch.ones(2, 8, 8, dtype=torch.bool)
    is_taught[1, :, :4], is_taught[1, :2, :2] = False, True
    assert torch.equal(cells.grad[0, 4:] != 0, is_taught)


def test_a_crowd_reaches_the_task_after_the_counted_objects(tmp_path):
    rows = [{"image_id": 1, "category_id": 2, "bbox": [0, 0, 32, 16], "iscrowd": 1}]
    rows += [{"image_id": 1, "category_id": 1, "bbox": [8, 8, 8, 16]}]
    document = {"images": [{"id": 1, "file_name": "1.png"}], "annotations": rows}
    document["categories"] = [{"id": 1, "name": "cat"}, {"id": 2, "name": "dog"}]
    folder = write(tmp_path / "data", {"1.png": encoded(noise(0, 32, 32)), "a.json": json.dumps(document)})
    feed = SimpleNamespace(index=index_of(tmp_path / "work", folder, "detection"), view=SceneView(32, 32, 3))
    batch = _objects(feed, np.arange(1), 0)
    assert (batch["labels"].tolist(), batch["targets"].tolist()) == ([1], [[[0, 8, 8, 16, 24], [1, 0, 0, 32, 16]]])


@pytest.mark.full
def test_it_learns_to_find_squares_and_predict_gives_the_images_own_pixels(tmp_path):
    folder = write_scenes(tmp_path / "data", {"train": 60, "val": 12})
    spec = {
        "task": "detection",
        "model": {"name": "yolo", "args": {"width": 8}},
        "dataset": {"uri": str(folder), "imageSize": 96},
    }
    run = train(tmp_path, spec | {"steps": 450, "batchSize": 8, "evaluate": {"every": 1000}})
    assert run.metric("val/mAP50")[450] > 0.9, run.log
    [found] = Predictor(run.download(tmp_path / "model"))(folder / "images/val/1.png")["boxes"]
    label, x, y, width, height = map(float, (folder / "labels/val/1.txt").read_text().split())
    assert found["label"] == ("red", "blue")[int(label)]
    assert found["box"] == pytest.approx(
        [128 * (x - width / 2), 96 * (y - height / 2), 128 * (x + width / 2), 96 * (y + height / 2)], abs=6
    )
