import json
import shutil

import pytest

from oarlock.spec.fields.dataset import Dataset
from oarlock_trainer.data.index.index import INDEX_VERSION
from oarlock_trainer.data.indexing import Indexer
from oarlock_trainer.errors import BadDataError
from support.inputs.datasets import write


def test_a_pinned_index_that_is_newer_or_gone_is_explained(tmp_path):
    data = write(tmp_path / "data", {"ant/0.png": b"", "bee/1.png": b""})
    first, later = (Indexer(str(tmp_path / "indexes"), tmp_path / name, lambda _: None) for name in ("first", "later"))
    fingerprint = first.find_or_build(Dataset(uri=str(data))).fingerprint
    stored = tmp_path / "indexes" / fingerprint
    write(stored, {"index.json": json.dumps({"version": INDEX_VERSION + 1})})
    with pytest.raises(BadDataError, match="from a newer Oarlock"):
        later.open(fingerprint)
    shutil.rmtree(stored)
    with pytest.raises(BadDataError, match="has been deleted"):
        later.open(fingerprint)
