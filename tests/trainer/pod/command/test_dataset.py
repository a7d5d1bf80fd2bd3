"""Whatever a script does in its data folder, other jobs get the true bytes."""

import os
import shutil
from contextlib import suppress

import pytest

from oarlock.store import open_store
from oarlock.wire.team import Project
from oarlock_trainer.data.storage import private_tree
from oarlock_trainer.pod.command.dataset import DataFolder
from support.inputs.datasets import write
from support.inputs.scripts import files_in
from support.trainer.attempts import Attempts

FILES = {"labels.csv": b"a,1", "train/a.bin": b"a" * 100, "train/b.bin": b"b" * 100, ".hidden/c.bin": b"c" * 100}


@pytest.fixture
def start(tmp_path, monkeypatch):
    """A pod's data folder, in which only labels.csv counts as small."""
    monkeypatch.setattr(private_tree, "_MOST_COPIED_BYTES", 10)
    attempts = Attempts(tmp_path, monkeypatch)

    def start(uri, **plan_fields):
        setup = attempts.start({"command": ["true"], "dataset": uri}, **plan_fields)
        return DataFolder(setup, uri, start.log.append)

    start.log = []
    return start


@pytest.fixture(params=["s3", "pushed"])
def uri(request, tmp_path):
    folder = write(tmp_path / "datasets/pushed-0123", FILES)
    if request.param == "pushed":
        return str(folder)
    for name, content in FILES.items():
        open_store(request.getfixturevalue("bucket")).write(name, content)
    return request.getfixturevalue("bucket")


def test_what_a_script_does_reaches_neither_running_jobs_nor_later_ones(start, uri):
    first, beside = start(uri), start(uri)
    write(first.path, {"train/cache.pt": "cache", "labels.csv": "a,2"})
    (first.path / "train/a.bin").rename(first.path / "moved")
    shutil.rmtree(first.path / ".hidden")
    with suppress(PermissionError), (first.path / "train/b.bin").open("r+b") as file:
        file.write(b"changed")
    assert files_in(first.path).keys() == {"labels.csv", "moved", "train/b.bin", "train/cache.pt"}
    assert files_in(beside.path) == files_in(start(uri).path) == FILES


def test_a_file_that_was_rewritten_in_place_is_fetched_again_and_the_rest_is_not_copied(start, uri, tmp_path):
    first = start(uri)
    inode = (first.path / "train/a.bin").stat().st_ino
    (first.path / "train/b.bin").chmod(0o644)
    shutil.copy2(first.path / "train/a.bin", first.path / "train/b.bin")
    (first.path / "train").chmod(0o500)
    first.close()
    assert not first.path.exists()
    later = start(uri)
    assert (files_in(later.path), (later.path / "train/a.bin").stat().st_ino) == (FILES, inode)
    assert start.log[-1].endswith("100 B to fetch.")
    assert files_in(tmp_path / "datasets/pushed-0123") == FILES


def test_jobs_that_are_not_root_share_read_only_files_within_their_project(start, uri, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    folders = [start(uri), start(uri), start(uri, project=Project(name="other"))]
    first, second, other = ((folder.path / "train/a.bin").stat() for folder in folders)
    assert (first.st_ino == second.st_ino, first.st_ino == other.st_ino, first.st_mode & 0o222) == (True, False, 0)


def test_a_tree_beside_the_cache_is_removed_once_its_pod_is_gone(start, uri, tmp_path, monkeypatch):
    monkeypatch.setattr(private_tree, "_can_link", lambda *_: False)
    living = start(uri)
    start(uri)._tree._lock.close()  # as a kill does
    assert len(list(tmp_path.glob("cache/trees/*/"))) == 2
    later = start(uri)
    assert set(tmp_path.glob("cache/trees/*/")) == {living.path, later.path}


def test_a_folder_of_the_users_is_given_as_it_is(start, tmp_path):
    folder = write(tmp_path / "mine", FILES)
    (data := start(str(folder))).close()
    assert (data.path, files_in(folder)) == (folder, FILES)
