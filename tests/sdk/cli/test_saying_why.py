import csv
import io

import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from oarlock.cli.shared.progress import follow
from support.cli import TOKEN, Cli
from support.stage import ODD_TEXT, ledger, line, point, progress, staged_in


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    with staged_in(tmp_path_factory.mktemp("platform")) as stage:
        yield stage


@pytest.fixture(scope="module")
def oarlock(stage):
    return Cli({"OARLOCK_URL": stage.url, "OARLOCK_TOKEN": TOKEN})


@pytest.fixture(scope="module")
def job_id(stage):
    attempt = stage.start(ranks=2, name="=1+1")
    points = [point(1, 0.5), point(2, 0.25), point(2, -1, "=1+1"), point(2, 3, ODD_TEXT)]
    ledgers = [ledger(rank, compute=234, sync=366) | {"node": ODD_TEXT} for rank in (0, 1)]
    attempt.review(metrics=points, ledgers=ledgers, logs=[line("one"), line("two") | {"rank": 1}])
    return attempt.job_id


def test_status_gives_the_findings_and_the_ledger(oarlock, job_id):
    shown = oarlock("status", job_id, "--by-rank").stdout
    assert "\x1b" not in shown
    words = " ".join(shown.split())
    assert "SyncBound: 61% of each step" in words
    assert "Set `syncInterval: auto`. It would run about 2.4 times as fast." in words
    assert "61% ##################" in words
    assert "RANK NODE" in words


def test_csv_keeps_names_as_text_and_numbers_as_numbers(oarlock, job_id):
    rows = list(csv.DictReader(io.StringIO(oarlock("metrics", job_id, "--csv").stdout)))
    assert [(row["name"], row["step"], row["value"]) for row in rows] == [
        ("train/loss", "1", "0.5"),
        ("train/loss", "2", "0.25"),
        ("'=1+1", "2", "-1.0"),
        (ODD_TEXT.replace("\x1b", "\\x1b"), "2", "3.0"),
    ]


def test_tensorboard_reads_the_export_and_a_second_one_replaces_it(oarlock, job_id, tmp_path):
    for _ in range(2):
        oarlock("metrics", job_id, "--tensorboard", tmp_path)
    events = EventAccumulator(str(tmp_path / job_id)).Reload()
    assert [(event.step, event.value) for event in events.Scalars("train/loss")] == [(1, 0.5), (2, 0.25)]


def test_two_formats_are_refused(oarlock, job_id):
    assert "Choose one" in oarlock("metrics", job_id, "--csv", "--json", status=2).stderr


def test_logs_of_one_rank(oarlock, job_id):
    assert oarlock("logs", job_id, "--rank", 1, "--search", "TW").stdout.split()[2:] == ["[rank", "1]", "two"]


@pytest.mark.parametrize(("step", "is_shown"), [(0, False), (5, True)])
def test_points_that_outrun_the_step_count_do_not_pass_for_step_0(stage, capsys, step, is_shown):
    attempt = stage.start()
    attempt.report(progress=progress(step), metrics=[point(5, 0.25)])
    follow([attempt.job])
    shown = capsys.readouterr().err
    assert shown.startswith(f"step {step}/100")
    assert ("train/loss 0.25" in shown) == is_shown
