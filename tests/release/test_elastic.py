import pytest
from safetensors.torch import load

from support.inputs.datasets import write
from support.nodes import ENDLESS, ONE_POD_A_NODE, further_nodes, needs_own_cluster, submitted

pytestmark = [needs_own_cluster, pytest.mark.timeout(1200)]

BATCH_SIZE = 16
# Each use of a sample adds exactly 1/16 to a weight of its own, on any number of ranks.
TALLY = """
import time
import torch
from oarlock_trainer.api import Score, Splits, Task

class Tally(Task):
    def samples(self):
        return Splits(torch.utils.data.TensorDataset(torch.arange(4096)))

    def model(self):
        return torch.nn.Embedding.from_pretrained(torch.zeros(4096, 1), freeze=False)

    def score(self, model, batch):
        time.sleep(self.pause)
        return Score(-model(batch[0]).sum())

    def __init__(self, context, pause):
        super().__init__(context)
        self.pause = pause
"""


@pytest.fixture(scope="module")
def chart_options():
    return ONE_POD_A_NODE


def test_a_job_shrinks_with_no_spare_node_grows_again_and_sees_each_sample_once(namespace, client, tmp_path):
    spec = ENDLESS | {"task": "tally:Tally", "code": str(write(tmp_path, {"tally.py": TALLY})), "batchSize": BATCH_SIZE}
    spec |= {"optimizer": {"lr": 1, "momentum": 0, "weightDecay": 0}, "maxRestarts": 0}
    elastic = spec | {"nodes": 2, "minNodes": 1, "taskArgs": {"pause": 0.05}}
    with further_nodes(2), submitted(namespace, client, elastic) as job:
        job.await_training(1)
        before, survivor, lost = job.pods(), job.node_of(0), job.node_of(1)
        job.await_stored_restore_point()
        lost.cut_power()

        whole, shrunk = job.await_training(2)
        assert (whole.reason, whole.placement.nodes, shrunk.placement.nodes) == ("Lost", 2, 1)
        assert shrunk.first_step > 0
        assert job.pods() == {survivor: before[survivor]}

        lost.boot()
        _, shrunk, grown = job.await_training(3, seconds=700)
        assert (grown.placement.nodes, grown.first_step) == (2, shrunk.last_step)
        assert set(job.pods()) == {survivor, lost}
        assert job.pods()[survivor] == before[survivor]

        steps = job.suspend().step
        namespace.await_nothing_left(job.id)
        [uses] = (BATCH_SIZE * tensor for tensor in load(job.weights()).values())
        assert uses.sum() == steps * BATCH_SIZE
        assert uses.max() - uses.min() <= 1
        job.assert_equals_unbroken(spec | {"taskArgs": {"pause": 0}})
