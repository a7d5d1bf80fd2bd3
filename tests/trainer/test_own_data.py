"""A task that reads its data without `context.files` is not resumed on other data."""

import pytest

from support import ranks
from support.datasets import write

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
    [("data", "1 2 3 5", "rows.txt has changed"), ("code", "1 2 3", "began with 4 training")],
)
def test_a_resume_notices_other_rows(tmp_path, monkeypatch, place, rows, complaint):
    folder = write(tmp_path / place, {"rows.txt": "1 2 3 4"})
    spec = {"task": "own:Rows", "code": str(write(tmp_path / "code", {"own.py": TASK})), "batchSize": 2, "steps": 2}
    spec |= {"dataset": str(folder)} if place == "data" else {}
    first, pod_setup = ranks.train(tmp_path / "first", spec, indexes=tmp_path / "indexes"), ranks.pod_setup

    def after_the_first(*arguments, **options):
        setup = pod_setup(*arguments, **options)
        setup.plan.earlier_storage = [str(first.folder / "storage")]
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
