import io
import os
import pickle

import numpy as np
import pytest

from oarlock.store import open_store
from oarlock.wire.plan import CacheSetup
from oarlock_trainer.api import Files
from oarlock_trainer.errors import BadDataError


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def test_a_file_is_fetched_once_and_again_when_it_has_changed(tmp_path, bucket):
    store, cache = open_store(bucket), CacheSetup(folder=str(tmp_path), limit_bytes=2**20)
    for name in ("a/é.txt", "a.txt", "a-b/c.bin"):
        store.write(name, name.encode())
    files = Files(bucket, cache, 2**20)
    assert files.names("*.txt") == ["a.txt", "a/é.txt"]
    assert [files.read(name).decode() for name in files.names()] == files.names()
    store.write("a.txt", b"newer")
    assert pickle.loads(pickle.dumps(files)).read("a.txt") == b"a.txt"
    assert Files(bucket, cache, 2**20).read("a.txt") == b"newer"
    with pytest.raises(FileNotFoundError, match="has no file 'a'"):
        files.read("a")


class Harmful:
    def __reduce__(self):
        return os.getcwd, ()


def test_arrays_may_hold_plain_containers_and_nothing_else(tmp_path):
    entries, numbers = [{"tokens": ["a"], "box": np.arange(2.0)}], np.arange(6).reshape(2, 3).T
    for name, array in {"imdb": np.array(entries), "numbers": numbers, "harmful": np.array([Harmful()])}.items():
        (tmp_path / f"{name}.npy").write_bytes(npy(array))
    files = Files(str(tmp_path), CacheSetup(folder=str(tmp_path / ".cache"), limit_bytes=0), 0)
    assert (files.array("imdb.npy")[0]["tokens"], files.array("imdb.npy")[0]["box"].tolist()) == (["a"], [0, 1])
    assert files.array("numbers.npy").tolist() == numbers.tolist()
    with pytest.raises(BadDataError, match="getcwd"):
        files.array("harmful.npy")
