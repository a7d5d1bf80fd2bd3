"""The test split, and the samples that are held out."""

import random
import uuid

import numpy as np
import pytest

from oarlock_trainer.data.index import hold_out
from support.inputs.datasets import encoded, noise, read_back, write


def folders(**counts):
    names = [f"{split}/{'ab'[n % 2]}/{n}.png" for split, count in counts.items() for n in range(count)]
    return {name: encoded(noise(number, 4, 4)) for number, name in enumerate(names)}


@pytest.mark.parametrize(
    ("counts", "fields", "sizes"),
    [
        ({"train": 20, "val": 4, "test": 6}, {}, (20, 4, 6)),
        ({"train": 20, "test": 6}, {}, (20, 6, 0)),
        ({"train": 20, "test": 6}, {"test": "test", "holdOut": 0.2}, (16, 4, 6)),
        ({"train": 20, "val": 4, "test": 6}, {"validation": "test"}, (20, 6, 0)),
        ({"train": 20, "val": 4, "2026": 6}, {"test": "2026"}, (20, 4, 6)),
    ],
)
def test_a_test_split_is_kept_apart_unless_it_must_serve_as_validation(tmp_path, counts, fields, sizes):
    found = read_back(tmp_path, write(tmp_path / "data", folders(**counts)), **fields)
    assert (len(found.train), len(found.validation), len(found.test)) == sizes
    assert len(found.train | found.validation | found.test) == sum(sizes)
    assert found.summary.test == sizes[2]


def test_a_test_list_with_a_class_of_its_own_stops_no_training(tmp_path):
    files = folders(train=6, val=2, test=2) | {"test/c/0.png": encoded(noise(99))}
    summary = read_back(tmp_path, write(tmp_path / "data", files)).summary
    assert (summary.classes, summary.test) == (["a", "b"], 2)
    assert "1 sample with a label that is no training class: not used." in summary.notes


@pytest.mark.parametrize(("listed_twice", "sizes"), [(4, (16, 4)), (20, (18, 2))])
def test_no_image_is_both_trained_on_and_scored(tmp_path, listed_twice, sizes):
    rows = [f"{number}.png,{number % 2}\n" for number in range(20)]
    files = {f"{number}.png": encoded(noise(number, 4, 4)) for number in range(20)}
    files |= {"train.csv": "".join(rows), "val.csv": "".join(rows[:listed_twice])}
    found = read_back(tmp_path, write(tmp_path / "data", files))
    assert (len(found.train), len(found.validation)) == sizes
    assert not found.train & found.validation


def test_a_held_out_sample_stays_held_out_when_files_come_and_go(tmp_path):
    files = folders(all=80)
    before = read_back(tmp_path, write(tmp_path / "before", files))
    kept = {name: content for name, content in files.items() if not name.endswith("7.png")}
    added = {f"all/{'abc'[n % 3]}/{prefix}{n}.png": encoded(noise(n + 100, 4, 4)) for n, prefix in enumerate("0z" * 5)}
    after = read_back(tmp_path, write(tmp_path / "after", kept | added))
    assert before.validation & after.validation
    assert not before.validation & after.train
    assert not before.train & after.validation


NAMINGS = {
    "numbered": lambda n: f"cats/IMG_{n:04}.jpg",
    "random": lambda n: f"cats/{uuid.UUID(int=random.Random(n).getrandbits(128))}.jpg",
    "all alike, in folders": lambda n: f"patient-{n}/scans/t1.png",
    "every tenth number": lambda n: f"video/frame-{10 * n}.png",
}


@pytest.mark.parametrize("name_of", NAMINGS.values(), ids=NAMINGS)
def test_about_the_share_is_held_out_however_files_are_named(name_of):
    places = hold_out.places_of(map(name_of, range(3000)), np.zeros(3000, np.uint32))
    assert 250 < hold_out.choose(places, np.arange(3000) % 10, 0.1).sum() < 350


def test_a_sample_keeps_its_place_in_another_shard():
    names = ["a-000.tar/x/7.jpg", "a-003.tar/x/7.png", "p-00001-of-00002.parquet[7]", "p-00001-of-00003.parquet[7]"]
    places = hold_out.places_of(names, np.zeros(4, np.uint32))
    assert places[0] == places[1] != places[2] == places[3]
