import pytest
import torch

from support.trainer.ranks import train
from support.trainer.tasks import Regression

SPEC = {"nodes": 3, "minNodes": 1, "steps": 12, "batchSize": 17, "checkpoint": {"every": 4}}


class Cramped(Regression):
    """It has memory for a third of a batch."""

    def score(self, model, batch):
        if len(batch[0]) > 6:
            raise MemoryError
        return super().score(model, batch)


def test_a_job_learns_the_same_at_any_size_and_needs_no_more_memory(tmp_path):
    whole = train(tmp_path / "whole", SPEC, Cramped)
    shrunk = train(tmp_path / "shrunk", SPEC, Cramped, pods=1, resume_from=whole.points(4))
    grown = train(tmp_path / "grown", SPEC, Cramped, pods=2, resume_from=shrunk.points(8))
    torch.testing.assert_close(grown.weights(), whole.weights())


@pytest.mark.parametrize("sync", [{}, {"withinPod": True}])
def test_a_job_that_syncs_now_and_then_goes_on_in_one_pod(tmp_path, sync):
    spec = SPEC | {"nodes": 2, "ranks": 4 if sync else 2, "syncInterval": 3, "sync": sync}
    whole = train(tmp_path / "whole", spec, Regression)
    shrunk = train(tmp_path / "shrunk", spec, Regression, pods=1, resume_from=whole.points(4))
    assert (shrunk.failure, list(shrunk.manifests)) == (None, [8, 12])
