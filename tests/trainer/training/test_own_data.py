"""A task that reads its data without `context.files` is not resumed on other data."""

import numpy as np
import pytest
import torch

from oarlock_trainer.data.loading.feed import ThreadFeed
from oarlock_trainer.device import Device
from oarlock_trainer.errors import BadDataError
from oarlock_trainer.training.checks.changed_samples import check_samples
from support.inputs.datasets import write
from support.trainer import ranks

TASK = """
from pathlib import Path
import torch
from oarlock_trainer.api import Score, Splits, Task

class Rows(Task):
    def samples(self):
        dataset = self.context.spec.dataset
        folder = Path(dataset.uri) if dataset else Path(__file__).parent
        return Splits([torch.tensor([float(word)]) for word in (folder / "rows.txt").read_text().split()])

    def model(self):
        return torch.nn.Linear(1, 1)

    def score(self, model, batch):
        return Score(model(batch).square().sum())
"""


@pytest.mark.parametrize(
    ("place", "rows", "complaint"),
    [
        ("data", "1 2 3 5", "rows.txt has changed"),
        ("code", "1 2 3", "began with 4 training"),
        ("code", "4 3 2 1", "gives other training samples"),
    ],
)
def test_a_resume_notices_other_rows(tmp_path, monkeypatch, place, rows, complaint):
    folder = write(tmp_path / place, {"rows.txt": "1 2 3 4"})
    spec = {"task": "own:Rows", "code": str(write(tmp_path / "code", {"own.py": TASK})), "batchSize": 2, "steps": 2}
    spec |= {"dataset": str(folder)} if place == "data" else {}
    first, pod_setup = ranks.train(tmp_path / "first", spec, indexes=tmp_path / "indexes"), ranks.pod_setup

    def after_the_first(*arguments, **options):
        setup = pod_setup(*arguments, **options)
        setup.plan.earlier_storage = [str(first.storage)]
        return setup

    def resume(name):
        return ranks.train(
            tmp_path / name, spec | {"steps": 3}, indexes=tmp_path / "indexes", resume_from=first.points(2)
        )

    monkeypatch.setattr(ranks, "pod_setup", after_the_first)
    write(folder, {"rows.txt": rows})
    failure = resume("changed").failure
    assert (failure.reason, complaint in failure.message) == ("BadData", True)
    write(folder, {"rows.txt": "1 2 3 4"})
    assert resume("put-back").failure is None


class Augmented:
    """Its inputs have noise that no seed reaches."""

    def __init__(self, targets):
        self.targets = targets

    def __len__(self):
        return len(self.targets)

    def batch(self, indices):
        return torch.from_numpy(np.random.default_rng().random((len(indices), 3))), self.targets[indices]


def test_noise_rounding_and_new_code_are_no_change_of_data_and_another_split_is(tmp_path):
    def check(name, targets, **fields):
        plan = ranks.pod_setup(tmp_path / name, {"task": "own:Rows", "steps": 1, **fields}).plan
        plan = plan.model_copy(update={"earlier_storage": [str(tmp_path / "first/storage")], "resume_from": [None]})
        said = []
        check_samples(plan, {"validation": ThreadFeed(Augmented(targets), Device("fp32"))}, said.append)
        return "".join(said)

    targets = torch.randn(100, 5, generator=torch.Generator().manual_seed(0))
    check("first", targets)
    assert not check("rounded", targets * (1 + 1e-6))
    assert not check("same samples", targets, code=str(tmp_path))
    assert "gives other validation samples" in check("new code", targets * 2, code=str(tmp_path))
    with pytest.raises(BadDataError, match="other validation samples"):
        check("shuffled", targets.roll(1, 0))
