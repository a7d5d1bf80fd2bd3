from contextlib import suppress

import pytest

from oarlock.errors import ApiError
from oarlock.store import ObjectNotFoundError, layout, open_store
from support.snapshots import SCRIPT, publish, tree
from support.stage import point, progress
from support.waiting import wait_for

SCORES = {10: 0.5, 20: 0.9, 30: 0.2, 40: 0.8, 50: 0.3, 60: 0.4}
CASES = {
    "all, by default": ({}, (), [10, 20, 30, 40, 50, 60]),
    "the last, and the best": ({"keepLast": 3}, (), [20, 40, 50, 60]),
    "never fewer than two": ({"keepLast": 1}, (), [20, 50, 60]),
    "the best too": ({"keepLast": 2, "keepBest": 1}, (), [20, 50, 60]),
    "the best alone": ({"keepBest": 2}, (), [20, 40, 50, 60]),
    "the lowest loss": ({"keepBest": 1, "metric": "val/loss"}, (), [30, 50, 60]),
    "the lowest error": ({"keepBest": 1, "metric": "val/mse"}, (), [30, 50, 60]),
    "two finite ones": ({"keepLast": 1}, (40, 50, 60), [20, 30, 60]),
}


def stored_steps(attempt):
    return sorted({layout.parse_checkpoint_file(item.key) for item in attempt.store.list()})


@pytest.mark.parametrize(("wanted", "not_finite", "kept"), CASES.values(), ids=CASES)
def test_what_is_kept(stage, wanted, not_finite, kept):
    attempt = stage.start(checkpoint=wanted)
    for step, score in SCORES.items():
        attempt.report(metrics=[point(step, score, f"val/{name}") for name in ("accuracy", "loss", "mse")])
        attempt.save(step, is_finite=step not in not_finite)
    attempt.fail()
    assert [item.step for item in stage.client.checkpoints(attempt.job_id)] == kept
    wait_for(lambda: stored_steps(attempt) == kept)


def test_what_an_attempt_is_to_start_from_stays_until_it_has_its_own(stage):
    first = stage.start(checkpoint={"keepLast": 1})
    for step in (10, 20, 30):
        first.save(step)
    first.store.write(layout.checkpoint_file(40, "model.safetensors"), b"no manifest followed")
    second = first.restart()
    assert [item["step"] for item in second.plan["resumeFrom"]] == [30, 20]
    wait_for(lambda: stored_steps(first) == [20, 30])
    second.go_on()
    second.save(40)
    wait_for(lambda: stored_steps(first) == [30])


@pytest.mark.parametrize("is_heard_late", [False, True])
def test_a_save_that_lands_after_a_resume_leaves_the_chosen_checkpoint(stage, is_heard_late):
    first = stage.start(checkpoint={"keepLast": 3})
    for step in (10, 20, 30):
        first.save(step)
    second = first.restart()
    if not is_heard_late:
        second.go_on()
    stage.client.suspend(first.job_id)
    stage.client.resume(first.job_id, checkpoint=10)
    second.go_on()
    second.save(34)
    second.settle()
    third = stage.admitted(first.job_id)
    assert [item["step"] for item in third.plan["resumeFrom"]] == [10]
    third.go_on()
    for step in (20, 30, 40):
        third.save(step)
    assert [item.step for item in stage.client.checkpoints(first.job_id)] == [20, 30, 40]


def listed(stage, attempt):
    found = stage.client.checkpoints(attempt.job_id, with_set_aside=True)
    return [(item.step, "aside") if item.is_set_aside else item.step for item in found]


def scored(attempt, step, score, **fields):
    attempt.report(metrics=[point(step, score, "val/accuracy")])
    attempt.save(step, {"model.safetensors": f"step {step} of attempt {attempt.plan['number']}".encode()}, **fields)


def weights(stage, attempt, folder, /, **which):
    stage.client.download(attempt.job_id, folder, **which)
    return (folder / "model.safetensors").read_text()


def test_weights_that_are_kept_for_their_score_go_when_beaten_and_are_never_resumed_from(stage, tmp_path):
    first = stage.start()
    scored(first, 5, 0.6, is_only_best=True)
    scored(first, 7, 0.9, is_only_best=True)
    scored(first, 10, 0.5)
    assert listed(stage, first) == [7, 10]
    assert weights(stage, first, tmp_path, checkpoint="best") == "step 7 of attempt 1"
    first.fail()
    with pytest.raises(ApiError, match="holds only weights"):
        stage.client.resume(first.job_id, checkpoint=7)
    plan = stage.admitted(stage.client.resume(first.job_id).id).plan
    assert [(item["step"], item["bestScore"]) for item in plan["resumeFrom"]] == [(10, 0.9)]


def test_a_resume_from_before_the_best_step_does_not_destroy_it(stage, tmp_path):
    scored(first := stage.start(), 10, 0.5)
    scored(first, 15, 0.9, is_only_best=True)
    first.fail("Diverged")
    second = stage.admitted(stage.client.resume(first.job_id, {"optimizer": {"lr": 0.01}}).id)
    second.go_on()
    scored(second, 20, 0.6)
    assert weights(stage, first, tmp_path, checkpoint=15) == "step 15 of attempt 1"


def test_going_back_destroys_nothing_newer_and_can_be_undone(stage, tmp_path):
    first = stage.start(checkpoint={"keepLast": 3})
    for step in (10, 20, 30):
        scored(first, step, step / 100)
    first.fail()
    second = stage.admitted(stage.client.resume(first.job_id, checkpoint=10).id)
    second.go_on()
    for step in (20, 22, 24, 26):
        scored(second, step, step / 1000)
    second.fail()
    assert listed(stage, first) == [10, (20, "aside"), 22, 24, 26, (30, "aside")]
    assert [item.step for item in stage.client.checkpoints(first.job_id)] == [10, 22, 24, 26]
    assert weights(stage, first, tmp_path) == "step 26 of attempt 2"
    assert weights(stage, first, tmp_path, checkpoint=20) == "step 20 of attempt 1"
    third = stage.admitted(stage.client.resume(first.job_id, checkpoint=30).id)
    assert [item["step"] for item in third.plan["resumeFrom"]] == [30, 10]
    third.go_on()
    scored(third, 40, 0.4)
    assert weights(stage, first, tmp_path, checkpoint=26) == "step 26 of attempt 2"


def test_an_attempt_tells_two_checkpoints_of_one_step_apart(stage, tmp_path):
    scored(first := stage.start(), 10, 0.1)
    first.fail()
    second = stage.admitted(stage.client.resume(first.job_id, checkpoint=0).id)
    second.go_on()
    scored(second, 10, 0.2)
    second.fail()
    assert weights(stage, first, tmp_path, checkpoint=10) == "step 10 of attempt 2"
    assert weights(stage, first, tmp_path, checkpoint=10, attempt=1) == "step 10 of attempt 1"
    third = stage.admitted(stage.client.resume(first.job_id, checkpoint=10, attempt=1).id)
    assert [item["attempt"] for item in third.plan["resumeFrom"]] == [1]


def test_a_job_that_trains_on_after_its_loss_blew_up_keeps_the_checkpoint_from_before(stage):
    attempt = stage.start(checkpoint={"keepLast": 2})
    attempt.save(20)
    losses = [point(step, 2 / step if step <= 20 else 1e4) for step in range(1, 31)]
    attempt.review(metrics=losses, progress=progress(30))
    for step in (30, 40, 50, 60):
        attempt.save(step)
    assert listed(stage, attempt) == [20, 50, 60]
    attempt.fail()
    stage.client.resume(attempt.job_id, {"optimizer": {"lr": 0.01}})
    assert listed(stage, attempt) == [20, 50, 60]


def test_a_job_that_goes_back_further_forgets_which_checkpoint_was_sound(stage):
    first = stage.start()
    losses = [point(step, 2 / step if step <= 20 else 1e4) for step in range(1, 31)]
    first.report(metrics=losses, progress=progress(30))
    for step in (10, 20):
        first.save(step)
    first.fail("Diverged")
    second = stage.admitted(stage.client.resume(first.job_id, checkpoint=10).id)
    second.go_on()
    second.report(metrics=[point(step, 1e4) for step in range(11, 31)], progress=progress(30))
    second.save(20)
    assert "--checkpoint 10" in second.fail("Diverged").advice


def test_prune_keeps_the_newest_the_best_and_what_another_job_starts_from(stage):
    attempt = stage.start()
    for step, score in SCORES.items():
        scored(attempt, step, score, is_finite=step != 60)
    attempt.fail()
    stage.submit(initFrom={"job": attempt.job_id, "checkpoint": 30}, suspend=True)
    assert [item.steps for item in stage.client.prune(attempt.job_id, keep=2, yes=True).items] == [[10]]
    assert [item.steps for item in stage.client.prune(attempt.job_id, yes=True).items] == [[40]]
    assert stored_steps(attempt) == listed(stage, attempt) == [20, 30, 50, 60]
    assert stage.client.events(attempt.job_id)[-1].reason == "Pruned"
    assert stage.http.get("/audit").json()["items"][0]["action"] == "job.prune"


def test_a_resume_with_keep_last_makes_room_before_it_saves(stage):
    attempt = stage.start(maxRestarts=0)
    for step in SCORES:
        attempt.save(step)
    job = attempt.fail("StorageError", "Cannot write a checkpoint: No space left on device.")
    assert f"`oarlock prune {job.id} --yes`" in job.advice
    stage.client.resume(job.id, {"checkpoint": {"keepLast": 2}})
    wait_for(lambda: stored_steps(attempt) == [50, 60])


def contents(attempt):
    store = open_store(layout.job_uri(attempt.plan["storage"]))
    with suppress(ObjectNotFoundError):  # it is being swept
        return sorted(store.read(item.key).decode() for item in store.list() if f"/{layout.CONTENTS}/" in item.key)


def test_shared_content_goes_only_with_the_last_snapshot_that_lists_it(stage, tmp_path):
    attempt, manifest = stage.start(**SCRIPT, checkpoint={"keepLast": 2}), None
    for number in range(1, 6):
        files = {"code/data": "data", "code/w.pt": f"w{number}"} | ({"code/early": "early"} if number < 4 else {})
        manifest = publish(attempt, number, files, after=manifest)
        if number == 4:
            wait_for(lambda: contents(attempt) == ["data", "early", "w3", "w4"])
    wait_for(lambda: contents(attempt) == ["data", "w4", "w5"])
    stage.client.download(attempt.job_id, tmp_path, checkpoint=4)
    assert tree(tmp_path) == {"data": "data", "w.pt": "w4"}


def test_each_attempts_last_output_outlives_a_script_that_starts_over(stage, tmp_path):
    first = stage.start(**SCRIPT, checkpoint={"keepLast": 1})
    manifest = publish(first, 1, {"code/data": "data", "code/w.pt": "early"})
    whole = publish(first, 2, {"code/data": "data", "code/w.pt": "trained"}, after=manifest)
    publish(first, 3, {"code/data": "data", "code/w.pt": "trai"}, after=whole, is_finite=False, is_reported=False)
    first.store.write(f"{layout.CONTENTS}/4/{'0' * 64}", b"no manifest followed")
    second, manifest = first.restart(), whole
    assert (second.plan["resumeFrom"][0]["step"], second.plan["lastSnapshot"]) == (2, 3)
    second.go_on()
    for number in (4, 5, 6, 7):
        manifest = publish(second, number, {"code/data": "data", "code/w.pt": f"w{number}"}, after=manifest)
    assert listed(stage, first) == [2, 3, 6, 7]
    wait_for(lambda: contents(first) == ["data", "trai", "trained", "w6", "w7"])
    stage.client.download(first.job_id, tmp_path, attempt=1)
    assert tree(tmp_path) == {"data": "data", "w.pt": "trai"}
    stage.age_transfers(601)
    stage.client.prune(first.job_id, yes=True)
    wait_for(lambda: contents(first) == ["data", "w7"])


def test_a_script_that_goes_back_keeps_its_newer_snapshots_and_their_contents(stage, tmp_path):
    first, manifests = stage.start(**SCRIPT), [None]
    for number in (1, 2, 3):
        manifests.append(publish(first, number, {"code/data": "data", "code/w.pt": f"w{number}"}, after=manifests[-1]))
    first.fail()
    second, manifest = stage.admitted(stage.client.resume(first.job_id, checkpoint=1).id), manifests[1]
    second.go_on()
    for number in (4, 5, 6, 7):
        manifest = publish(second, number, {"code/w.pt": f"w{number}"}, after=manifest)
    assert listed(stage, first) == [(2, "aside"), (3, "aside"), 5, 6, 7]
    wait_for(lambda: contents(first) == ["data", "w2", "w3", "w5", "w6", "w7"])
    stage.client.download(first.job_id, tmp_path, checkpoint=2)
    assert tree(tmp_path) == {"data": "data", "w.pt": "w2"}
