"""What real tqdm bars write, read as a supervisor reads a rank's output."""

from functools import partial

import pytest
import tqdm

from oarlock_trainer.pod.command.watching.curves import Curves
from oarlock_trainer.pod.command.watching.progress_bars import Bars
from oarlock_trainer.pod.reports.log_lines import LineLog
from oarlock_trainer.pod.reports.secret_masking import Masker, Splitter


class Output:
    encoding = "utf-8"

    def __init__(self, command="python train.py"):
        self.now, self.lines = 0.0, []
        self._splitter, self._log = Splitter(Masker(["top-secret"])), LineLog(self.lines.append, lambda: self.now)
        self.bars = Bars(command.split(), lambda: self.now)
        self.bar = partial(tqdm.tqdm, file=self, mininterval=0, miniters=1)

    def write(self, text):
        for piece in self._splitter.split(text.encode()) if text else ():
            self._log.take(piece)
            self.bars.read(piece.text)
        self._log.look()

    def flush(self):
        pass

    def run(self, total, title=None, *, until=None, **options):
        """Each step takes a second. A bar that is cut short stays open."""
        self.last = bar = self.bar(total=total, desc=title, **options)
        for _ in range(until or total):
            self.now += 1
            bar.update()
        if until is None:
            bar.close()


@pytest.fixture
def output(monkeypatch, request):
    output = Output(*getattr(request, "param", ()))
    monkeypatch.setattr(tqdm.std, "time", lambda: output.now)
    monkeypatch.setattr(tqdm.tqdm, "monitor_interval", 0)
    yield output
    for bar in list(tqdm.tqdm._instances):
        bar.close()


def test_a_bar_is_logged_now_and_then_and_to_its_end(output):
    output.run(3600, until=1800)
    assert int(output.lines[-1].split("| ")[-1].partition("/")[0]) >= 1770
    assert output.bars.position() == (1800, 3600, 1800)
    output.last.update(1800)
    output.last.close()
    output.write("done\n")
    assert len(output.lines) < 120
    assert ("3600/3600" in output.lines[-2], output.lines[-1]) == (True, "done")


@pytest.mark.parametrize(
    ("output", "title", "heading"),
    [
        ((), "Epoch {}/5", ""),
        ((), "", "Epoch {} of 5\n"),
        (("python train.py --epochs 5",), "", ""),
    ],
    indirect=["output"],
)
def test_the_bars_of_epochs_add_up_and_other_bars_do_not_count(output, title, heading):
    output.run(500, "Downloading")
    output.run(300, unit="B", unit_scale=True)
    for epoch in (1, 2, 3):
        output.write(heading.format(epoch))
        output.run(20, title.format(epoch), until=10 if epoch == 3 else None)
        if epoch < 3:
            output.run(20, "Validation")
    assert output.bars.position() == (50, 100, 50)


def test_of_nested_bars_the_outer_one_counts_and_no_blank_lines_are_logged(output):
    outer = output.bar(total=10)
    for _ in range(3):
        output.run(20, "batches", leave=False)
        outer.update()
    assert output.bars.position() == (3, 10, pytest.approx(140, abs=1))
    assert all(line.strip() and "\x1b" not in line for line in output.lines)


def test_no_part_of_a_secret_shows_in_a_line_that_is_still_being_drawn(output):
    for text in ("\rtoken top-", "sec", "ret", " works\n"):
        output.now += 60
        output.write(text)
    assert output.lines[-1] == "token *** works"
    assert not [line for line in output.lines if "top" in line]


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (["Epoch: [0][1/9]\tLoss 6.9e+00 (6.9e+00)", "Epoch: [0][2/9]\tLoss nan (nan)"], ["train/loss"]),
        (["| lr 20.00 | loss  7.61 | ppl", "| lr 20.00 | loss   nan | ppl"], ["train/loss"]),
        (["3/9 [00:01<00:02, 3it/s, val_loss=0.5]", "4/9 [00:01<00:02, 3it/s, val_loss=nan]"], ["val/loss"]),
        (["loss: nan"] * 3, ["train/loss"]),
        (["loss=0.5", "loss=inf", "loss=0.4"], []),
        (["loss 0.5, val_loss nan, best loss inf"] * 5, []),
        (["avg_loss=0.5", "avg_loss=nan"], ["train/loss"]),
        (["Checked for loss nan: none"] * 5, []),
        (["loss: 1", "loss inference is on"], []),
    ],
)
def test_a_printed_loss_that_is_not_finite(lines, names):
    curves = Curves(str)
    for line in lines:
        curves.note_printed(line, lambda: 7)
    assert [item.name for item in curves.not_finite] == names
