"""Event files that torch's `SummaryWriter` wrote."""

import pytest
import torch
from torch.utils.tensorboard import SummaryWriter

from oarlock_trainer.pod.command.watching.curves import Curves
from oarlock_trainer.pod.command.watching.metric_names import metric_name
from oarlock_trainer.pod.command.watching.tensorboard_files import EventFiles


def points(files, curves=None):
    found = (curves or Curves(str)).points(files.read(is_last=True))
    return sorted((point.name, point.step, point.value) for point in found)


def write(folder, tag, steps):
    with SummaryWriter(folder) as writer:
        for step in steps:
            writer.add_scalar(tag, 0.5, step)


def test_scalars_of_every_style_are_read_and_nothing_else(tmp_path):
    files = EventFiles([tmp_path], 0)
    with SummaryWriter(tmp_path / "runs/first") as writer:
        writer.add_scalar("old", 1.5, 1)
        writer.add_histogram("weights", torch.randn(100), 1)
        writer.add_image("sample", torch.rand(3, 200, 200), 1)
        writer.add_text("note", "1", 1)
        writer.add_scalar("new", 2.5, 2**40, new_style=True)
        writer.add_scalar("double", 0.1, 3, new_style=True, double_precision=True)
        writer.add_scalars("loss", {"train": 1, "val": 2}, 4)
        writer.add_hparams({"lr": 0.1}, {"old": 9})
    assert points(files) == [
        ("train/double", 3, 0.1),
        ("train/loss", 4, 1),
        ("train/new", 2**40, 2.5),
        ("train/old", 1, 1.5),
        ("val/loss", 4, 2),
    ]


def test_a_file_is_read_as_it_grows_wherever_a_write_ends(tmp_path):
    write(tmp_path / "whole", "loss", range(3))
    [whole] = (tmp_path / "whole").iterdir()
    (tmp_path / "growing").mkdir()
    files, curves, found = EventFiles([tmp_path / "growing"], 0), Curves(str), []
    with (tmp_path / "growing" / whole.name).open("wb", buffering=0) as file:
        for byte in whole.read_bytes():
            file.write(bytes([byte]))
            found += points(files, curves)
    assert found == [("train/loss", step, 0.5) for step in range(3)]


def test_files_from_before_the_start_and_damaged_files_are_skipped(tmp_path):
    write(tmp_path, "loss", range(3))
    files = EventFiles([tmp_path], 0)
    (tmp_path / "events.out.tfevents.1.host").write_bytes(bytes(range(256)))
    write(tmp_path, "loss", [3])
    assert points(files) == [("train/loss", 3, 0.5)]


def test_a_folder_for_each_split_names_its_metrics(tmp_path):
    files = EventFiles([tmp_path], 0)
    for split in ("train", "validation"):
        write(tmp_path / split, "loss", [1])
    assert points(files) == [("train/loss", 1, 0.5), ("val/loss", 1, 0.5)]


@pytest.mark.parametrize(
    ("tag", "name"),
    [
        ("Loss/train", "train/loss"),
        ("train_loss_step", "train/loss"),
        ("train_loss_epoch", "train/loss_epoch"),
        ("val_loss_epoch", "val/loss"),
        ("eval/accuracy", "val/accuracy"),
        ("lr-AdamW", "train/lr"),
        ("train/learning_rate", "train/lr"),
        ("charts/reward", "charts/reward"),
        ("hp_metric", None),
    ],
)
def test_names(tag, name):
    assert metric_name(tag) == name
