"""Which of a script's files go into a snapshot, and when."""

import hashlib
import itertools
import pickle
import shutil
from contextlib import suppress
from functools import partial

import pytest
import torch

from oarlock.checkpoints.script_files import Name
from oarlock_trainer.pod.command.changes import file_kinds, selection
from oarlock_trainer.pod.command.snapshots.contents import Entry
from oarlock_trainer.pod.command.snapshots.joining import join, unfinished_save
from support.trainer.playback import Playback


@pytest.fixture
def playback(tmp_path, monkeypatch):
    return Playback(tmp_path, monkeypatch)


def together(*scripts):
    def both(run):
        due = {script(run): 0.0 for script in scripts}
        main, now = next(iter(due)), 0.0
        while True:
            script = min(due, key=due.get)
            yield due[script] - now
            now = due[script]
            if (pause := next(script, None)) is not None:
                due[script] = now + pause
            elif script is main:
                return
            else:
                del due[script]

    return both


def saving(*, every=30, count=4, pause=0.0, writing=0.0, names=("model.pt", "optimizer.pt")):
    def script(run):
        for step in range(1, count + 1):
            yield every
            for name in names:
                yield from run.save_slowly(name, step, writing)
                yield pause
        yield every

    return script


def steps_in(snapshots, names=("model.pt", "optimizer.pt")):
    """Each must hold all of one save, or nothing of any."""
    found = [{snapshot.files.get(name) for name in names} for snapshot in snapshots]
    assert all(len(steps) == 1 for steps in found), found
    return sorted({int(step) for (step,) in found if step is not None})


def rewriting(name, every=0.5):
    def script(run):
        for tick in itertools.count():
            run.write(name, f"tick {tick}")
            yield every

    return script


def appending(name, line=b"1 0.5\n", every=0.5):
    def script(run):
        while True:
            run.append(name, line)
            yield every

    return script


def holding_open(name, line):
    def script(run):
        with run.opened(name):
            yield from appending(name, line)(run)

    return script


def streaming(pattern):
    def script(run):
        for tick in itertools.count():
            run.write(pattern.format(tick=tick, id=hashlib.md5(bytes(tick)).hexdigest()), tick)
            yield 2

    return script


NEVER_RESTING = {
    "a status file": rewriting("status"),
    "a status file, seldom": rewriting("now.json", every=4),
    "one named like a save": rewriting("trainer_state.json"),
    "a list of losses": appending("loss.txt"),
    "a list named like a save": appending("model_weights_norm.txt"),
    "binary records": appending("records.dat", b"\0\1\2"),
    "an open text": holding_open("output", b"a line\n"),
    "an open database": holding_open("mlflow.db", b"\0\1\2"),
    "an open history": holding_open("history.h5", b"\0\1\2"),
    "a stream of samples": streaming("samples/{tick}.png"),
    "a replay buffer": streaming("replay/{id}-500.npz"),
    "a folder for each episode": streaming("episode_{tick}/result.json"),
}


@pytest.mark.parametrize("other", NEVER_RESTING.values(), ids=NEVER_RESTING)
def test_a_file_that_never_rests_holds_up_no_save(playback, other):
    snapshots = playback.play(together(saving(pause=1, writing=1), other))
    assert steps_in(snapshots) == [1, 2, 3, 4]
    assert len(playback.snapshots[-1].files) > 2
    assert (len(snapshots[-1].files) > 2) == (
        other not in map(NEVER_RESTING.get, ("an open database", "an open history"))
    )


@pytest.mark.parametrize("names", [("model.pt", "optimizer.pt"), ("a", "b"), ("w.npy", "m.npy", "step.txt")])
@pytest.mark.parametrize(("pause", "writing"), [(0, 0), (3, 0), (0, 12), (2, 2)])
def test_weights_never_come_with_an_older_optimizer(playback, names, pause, writing):
    snapshots = playback.play(saving(pause=pause, writing=writing, names=names))
    assert steps_in(snapshots, names) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "names",
    [
        ("model.pt", "meta.json"),
        ("w.npy", "m.npy"),
        ("net_1.pt", "net_2.pt"),
        ("pretrained/g.pt", "pretrained/d.pt"),
        ("best_lr/g.pt", "best_lr/d.pt"),
    ],
)
def test_a_pause_within_a_save_is_learned_from_the_first(playback, names):
    snapshots = playback.play(saving(every=30, count=3, pause=8, names=names))
    assert steps_in((snapshot for snapshot in snapshots if len(snapshot.files) == 2), names) == [1, 2, 3]


@pytest.mark.parametrize(("names", "late"), [(("model.pt", "optimizer.pt"), 2), (("g.pt", "d.pt"), 3)])
def test_a_file_that_is_late_for_once_is_waited_for(playback, names, late):
    def script(run):
        for step in range(1, 5):
            yield 30
            run.write(names[0], step)
            yield 12 * (step == late)
            run.write(names[1], step)
        yield 10

    assert steps_in(playback.play(script), names) == [1, 2, 3, 4]


def test_data_that_is_half_prepared_is_not_restored(playback):
    def script(run):
        with run.opened("tokens.jsonl"):
            for number in range(60):
                run.append("tokens.jsonl", "[1, 2]\n")
                run.write(f"images/{number}.jpg", number)
                yield 0.5

    assert [snapshot.files for snapshot in playback.play(script) if snapshot.files] == []
    assert len(playback.snapshots[-1].files) == 61


def test_a_save_that_an_error_has_closed_is_known_by_its_content(tmp_path):
    def is_cut_off(name, save, value):
        with suppress(AttributeError), (tmp_path / name).open("wb") as file:
            save(value, file)
        return file_kinds.is_cut_off(tmp_path / name)

    whole = {"weights": torch.ones(30_000), "bytes": bytes(100_000)}
    old_torch = partial(torch.save, _use_new_zipfile_serialization=False)
    for name, save in (("a.pt", torch.save), ("a.pkl", pickle.dump)):
        assert not is_cut_off(name, save, whole)
        assert is_cut_off(name, save, whole | {"schedule": lambda: 0})
    assert not is_cut_off("a.pth", old_torch, whole)


@pytest.mark.parametrize(("every", "pause", "writing"), [(1, 0, 0), (2, 0.3, 0.2), (0.1, 0, 0), (3, 1, 0)])
def test_saves_that_follow_too_fast_to_settle_are_still_taken_whole(playback, every, pause, writing):
    count = int(60 / (every + 2 * (pause + writing)))
    steps = steps_in(playback.play(saving(every=every, count=count, pause=pause, writing=writing)))
    assert steps[-1] > 0.7 * count


def test_a_save_that_is_cut_off_is_for_download_and_keeps_the_whole_file_beside_it(playback):
    def script(run):
        yield from saving(count=1)(run)
        run.write("model.pt", 2)
        with run.opened("optimizer.pt"):
            run.append("optimizer.pt", "half")
            yield 60
            return

    assert steps_in(playback.play(script)) == [1]
    last = playback.snapshots[-1]
    assert (last.is_restorable, last.files["model.pt"], last.files["optimizer.pt"]) == (False, b"2", b"1")
    assert last.files["optimizer.pt.incomplete"] == b"half"


def test_numbered_saves_that_replace_each_other(playback):
    def script(run):
        for step in range(1, 5):
            yield 30
            for name in ("model.pt", "optimizer.pt"):
                yield from run.save_slowly(f"step-{step}/{name}", step, 2)
            shutil.rmtree(run.working / f"step-{step - 1}", ignore_errors=True)
        yield 30

    assert [sorted(snapshot.files) for snapshot in playback.play(script)] == [
        [f"step-{step}/model.pt", f"step-{step}/optimizer.pt"] for step in range(1, 5)
    ]


@pytest.mark.parametrize("folder", ["data", "imagenette2"])
def test_a_download_delays_no_save_and_is_stored_once_and_whole(playback, folder, monkeypatch):
    monkeypatch.setattr(selection, "_BULK_FILES", 50)

    def script(run):
        for number in range(60):
            run.write(f"{folder}/{number}.jpg", f"picture {number}")
        yield from saving(count=2)(run)
        run.background[0].result()
        yield from saving(count=1)(run)

    snapshots = playback.play(script)
    assert [len(snapshot.files) for snapshot in snapshots[:2]] == [2, 2]
    assert {len(snapshot.files) for snapshot in snapshots[2:]} == {62}
    assert len(list(playback.store.list())) == 60 + 3
    assert playback.data_seen == (sum(len(f"picture {number}") for number in range(60)), folder)


def test_a_save_that_never_ends_is_named(playback):
    playback.play(saving(count=1, writing=1000, names=["model.pt"]))
    (event,) = (event for news in playback.news for event in news.events)
    assert event.reason == "OutputUnsettled"
    assert "since model.pt is part of a save" in event.message


def entry(text):
    return Entry("file", 1, text, 0.0)


def test_pods_that_differ_each_keep_their_version():
    restored = {Name("code/old"): entry("old"), Name("code/gone"): entry("gone")}
    first = {"code/same": entry("same"), "code/rng": entry("0")}
    second = {"code/same": entry("same"), "code/rng": entry("1"), "code/gone": None}
    assert join(restored, {0: first, 1: second}) == {
        Name("code/old"): entry("old"),
        Name("code/rng"): entry("0"),
        Name("code/same"): entry("same"),
        Name("code/rng", 1): entry("1"),
    }


@pytest.mark.parametrize(
    ("names", "missing"),
    [
        (
            ["checkpoint-9/trainer_state.json", "checkpoint-9/training_args.bin", "checkpoint-10/model.safetensors"],
            "checkpoint-10/trainer_state.json",
        ),
        (["checkpoint-9/rng_state_1.pth", "checkpoint-10/trainer_state.json", "checkpoint-10/training_args.bin"], None),
        (["checkpoint-10/model.safetensors"], None),
        (["a/__0_0.distcp"], "a/.metadata"),
        (["a/__0_0.distcp", "a/.metadata"], None),
    ],
)
def test_a_known_layout_must_have_its_last_file(names, missing):
    files = {Name(f"output/{name}"): entry("a") for name in names}
    assert unfinished_save(files, {}) == (missing and f"output/{missing}")
