"""What `prune` takes, and what it leaves."""

from datetime import timedelta
from pathlib import Path

import pytest

from oarlock import Client
from oarlock.errors import ApiError, UsageError
from oarlock.store import StoreError
from oarlock.wire.plan import CacheSetup
from oarlock_platform.db.tables import now
from oarlock_platform.storage import unused_items
from oarlock_trainer.data.storage.cache import Cache
from support.pruning import DAY, Lab, kinds
from support.snapshots import SCRIPT, publish, tree
from support.stage import point, progress, staged_in
from support.sweeps import Played, train

INDEX, OTHER_INDEX = "a" * 32, "b" * 32


def test_it_shows_what_it_then_frees_to_the_byte(lab):
    staying = lab.ended(dataset=lab.push("kept"), code="kept-code", index=INDEX)
    lab.delete(lab.ended(dataset=lab.push("gone"), code="gone-code", index=OTHER_INDEX))
    lab.age(601)
    before, shown = lab.stored(), lab.prune(yes=False)
    assert (lab.stored(), shown.is_done) == (before, False)
    assert kinds(shown.items) == ["checkpoints", "code", "datasets", "deleted-jobs", "indexes"]
    assert lab.prune(older_than="1h").items == []
    assert kinds(lab.prune(yes=False, only=["code", "indexes"]).items) == ["code", "indexes"]

    assert lab.prune().items == shown.items
    gone = before.keys() - lab.stored().keys()
    assert sum(before[key] for key in gone if not key.startswith("pushed/")) == shown.bytes
    assert (lab.steps(staying), len(lab.stored("pushed")), lab.prune().items) == ([20, 40], 3, [])
    lab.check_inputs(lab.stage.admitted(lab.client.resume(staying.job_id).id).plan)
    actions = [entry.action for entry in lab.client.team.audit(project=lab.project)]
    assert (actions.count("storage.prune"), actions.count("job.prune")) == (4, 1)


def test_only_a_job_that_is_named_loses_checkpoints_before_it_has_ended(lab):
    running, suspended = lab.start(), lab.ended()
    lab.client.resume(suspended.job_id)
    second = lab.stage.admitted(suspended.job_id)
    assert lab.prune(job=suspended.job_id).items == []  # it may yet fall back on any of them
    lab.client.suspend(suspended.job_id)
    second.settle()
    for step in (1, 2, 3):
        running.save(step)
    assert lab.prune().items == []
    assert [item.steps for item in lab.prune(job=suspended.job_id).items] == [[10, 30]]
    assert [item.steps for item in lab.prune(job=running.job_id).items] == [[1, 2]]


def test_a_job_keeps_as_many_of_its_best_as_it_asked_for(lab):
    attempt = lab.ended(steps=(10, 20, 30, 40, 50), best=10, checkpoint={"keepBest": 3, "keepLast": 5})
    lab.prune()
    assert lab.steps(attempt) == [10, 40, 50]


@pytest.mark.parametrize("is_named", [False, True])
def test_a_diverged_job_keeps_the_checkpoint_that_its_advice_names(lab, is_named):
    attempt = lab.start()
    losses = [point(step, 2 / step if step <= 20 else 1e4) for step in range(1, 41)]
    attempt.report(metrics=losses, progress=progress(40))
    for step in (10, 20, 30, 40):
        attempt.save(step)
    assert "--checkpoint 20" in attempt.fail("Diverged").advice
    lab.client.prune(attempt.job_id, yes=True) if is_named else lab.prune()
    assert lab.steps(attempt) == [20, 40]
    lab.client.resume(attempt.job_id, checkpoint=20)
    lab.check_inputs(lab.stage.admitted(attempt.job_id).plan)


def test_a_diverged_job_with_no_checkpoint_known_to_be_sound_is_pruned_only_by_name(lab):
    attempt = lab.start()
    for step in (10, 20, 30):
        attempt.save(step)
    attempt.fail("Diverged")
    assert f"`oarlock prune {attempt.job_id}`" in lab.prune().kept[0].why_kept
    assert lab.steps(attempt) == [10, 20, 30]
    lab.client.prune(attempt.job_id, yes=True)
    assert lab.steps(attempt) == [30]


@pytest.mark.parametrize(("ending", "kept"), [("fail", [2, 4]), ("succeed", [100])])
def test_a_script_keeps_each_attempts_last_output_until_it_has_succeeded(lab, ending, kept):
    first, manifest = lab.start(**SCRIPT), None
    for number in (1, 2):
        manifest = publish(first, number, {"code/w.pt": f"day {number}"}, after=manifest)
    (second := first.restart()).go_on()
    for number in (3, 4):
        manifest = publish(second, number, {"code/w.pt": f"minute {number}"}, after=manifest)
    getattr(second, ending)()
    lab.prune()
    assert [item.step for item in lab.client.checkpoints(first.job_id)] == kept


@pytest.mark.parametrize("how", ["initFrom", "evaluate", "sweep"])
def test_a_checkpoint_that_another_starts_from_outlives_its_job(lab, how):
    source = lab.ended()
    start = {"initFrom": {"job": source.job_id, "checkpoint": 10}, "project": lab.project}
    if how == "sweep":
        Played.submit(lab.stage, {"parameters": {"seed": [1, 2]}}, suspend=True, **start)
    elif how == "evaluate":
        lab.client.evaluate(source.job_id, checkpoint=10)
    else:
        (later := lab.start(**start)).save(5)  # a rerun of it would start there again
        later.fail()
    lab.prune()
    assert lab.steps(source) == [10, 20, 40]
    lab.delete(source)
    pruning = lab.prune()
    assert (pruning.items, "needed by" in pruning.kept[0].why_kept) == ([], True)


@pytest.mark.parametrize("purge", [False, True])
def test_a_rerun_keeps_the_code_the_data_and_the_records_of_a_deleted_job(lab, purge):
    source = lab.ended(dataset=lab.push("data"), code="code", index=INDEX)
    copy = lab.client.rerun(source.job_id, {"suspend": True})
    lab.delete(source, purge=purge)
    lab.age(2 * DAY)
    assert kinds(lab.prune().items) == ["deleted-jobs"] * (not purge)
    assert ([item.key for item in source.store.list()], lab.prune().items) == (["inputs/index.json"], [])
    attempt = lab.stage.admitted(lab.client.resume(copy.id).id)
    assert attempt.plan["earlierStorage"] == [source.plan["storage"]]
    lab.check_inputs(attempt.plan)
    attempt.fail()
    lab.delete(attempt)
    lab.prune()
    assert lab.stored() == {}


def test_a_sweep_that_is_pruned_after_every_trial_ends_with_its_best(lab, tmp_path):
    sweep = {"parameters": {"optimizer.lr": [0.1, 0.2, 0.3, 0.4]}, "parallel": 1}
    played = Played.submit(lab.stage, sweep, project=lab.project, dataset=lab.push("data"), suspend=True)
    lab.age(2 * DAY)
    assert lab.prune().items == []
    played.steer("resume")
    resumed = 0
    while played.trials("Running"):
        trial, attempt = played.next()
        lab.check_inputs(attempt.plan)
        resumed += bool(attempt.plan["resumeFrom"])
        train(attempt, lambda step, rate=trial.values["optimizer.lr"]: rate + step / 1000)
        lab.prune()
    lab.client.download_sweep(played.id, tmp_path / "best")
    assert (resumed > 0, (tmp_path / "best/model.safetensors").read_text()) == (True, "weights of step 100")


def test_a_trial_keeps_the_records_of_the_one_whose_data_it_took_and_all_goes_with_the_sweep(lab):
    played = Played.submit(lab.stage, {"parameters": {"seed": [1, 2]}, "parallel": 1}, project=lab.project)
    _, first = played.next()
    lab.pin(first, INDEX)
    train(first, lambda step: 0.5)
    _, second = played.next()
    lab.delete(first, purge=True)
    assert (lab.prune().items, second.plan["earlierStorage"]) == ([], [first.plan["storage"]])
    lab.check_inputs(second.plan)
    played.steer("cancel")
    second.settle()
    lab.client.delete_sweep(played.id)
    lab.prune()
    assert lab.stored() == {}


def test_an_index_stays_while_a_job_on_its_dataset_has_yet_to_pin_one(lab):
    lab.index(INDEX)
    lab.index(OTHER_INDEX, root="s3://data/other")
    attempt = lab.start()
    pruning = lab.prune()
    assert ([item.name for item in pruning.items], [item.name for item in pruning.kept]) == ([OTHER_INDEX], [INDEX])
    lab.pin(attempt, "c" * 32)
    assert [item.name for item in lab.prune().items] == [INDEX]


def test_an_index_stays_for_a_trial_that_its_sweep_may_start_at_any_moment(lab):
    lab.index(INDEX)
    played = Played.submit(lab.stage, {"parameters": {"seed": [1, 2]}, "parallel": 1}, project=lab.project)
    _, attempt = played.next()
    played.steer("suspend")
    attempt.settle()
    assert (lab.prune().items, len(lab.stored("indexes"))) == ([], 4)


def test_the_list_of_files_that_a_task_has_pinned_stays(lab):
    attempt = lab.ended(code="code", steps=[10])
    attempt.store.write("inputs/files.json", f'{{"fingerprint": "{INDEX}"}}'.encode())
    for fingerprint in (INDEX, OTHER_INDEX):
        lab.store.write(f"indexes/{fingerprint}/inputs/listing.npz", b"list")
    assert [item.name for item in lab.prune().items] == [OTHER_INDEX]


@pytest.mark.parametrize("written", ["{uri}/train", "{folder}", "{folder}/$NAME", "{folder}/data-*/train"])
def test_a_dataset_that_only_a_command_names_stays(lab, written):
    argument = written.format(uri=lab.push("data"), folder=lab.store.uri("datasets"))
    lab.submit(**SCRIPT | {"command": ["python", "train.py", f"--data={argument}"]}, suspend=True)
    lab.age(2 * DAY)
    assert lab.prune().items == []


def test_a_script_keeps_the_files_that_its_last_snapshot_shares(lab, tmp_path):
    attempt, manifest = lab.start(**SCRIPT, checkpoint={"keepLast": 5}), None
    for number in (1, 2, 3):
        manifest = publish(attempt, number, {"code/data": "data", "code/w.pt": f"w{number}"}, after=manifest)
    attempt.fail()
    before, freed = sum(lab.stored().values()), lab.prune().bytes
    assert 0 < freed == before - sum(lab.stored().values())
    lab.client.download(attempt.job_id, tmp_path / "out")
    assert tree(tmp_path / "out") == {"data": "data", "w.pt": "w3"}


def test_an_upload_waits_a_day_for_its_job(lab):
    uri = lab.push("data")
    assert "being uploaded" in lab.prune(older_than="0").kept[0].why_kept
    lab.age(601)
    assert "may yet come" in lab.prune().kept[0].why_kept
    assert kinds(lab.prune(older_than="0", yes=False).items) == ["datasets"]
    lab.age(DAY)
    assert kinds(lab.prune().items) == ["datasets"]
    assert "has been removed from storage" in lab.refusal(dataset=uri)
    lab.check_inputs(lab.start(dataset=lab.push("data")).plan)


def test_a_download_keeps_its_checkpoint_even_if_the_job_is_deleted(lab):
    attempt = lab.ended()
    lab.client.download(attempt.job_id, lab.folder / "out", checkpoint=10)
    lab.prune()
    assert lab.steps(attempt) == [10, 20, 40]
    lab.delete(attempt)
    assert "being downloaded" in lab.prune().kept[0].why_kept
    lab.age(601)
    lab.prune()
    assert lab.stored() == {}


def test_what_another_database_stored_is_left_alone(lab):
    lab.store.write("jobs/bcdfghjkmn/attempt-1/checkpoints/step-1/manifest.json", b"{}")
    lab.index(INDEX)
    lab.push("data")
    lab.age(2 * DAY)
    pruning = lab.prune(older_than="0")
    assert (pruning.items, kinds(pruning.kept)) == ([], ["datasets", "deleted-jobs", "indexes"])


def test_what_another_platform_has_uploaded_for_its_first_job_is_left_alone(lab, monkeypatch):
    monkeypatch.setattr(unused_items, "now", lambda: now() + timedelta(days=2))
    lab.store.write(f"datasets/data-{'0' * 16}/a", b"theirs")
    lab.store.write(f"code/{'0' * 64}.tar.gz", b"theirs")
    assert (kinds(lab.prune().kept), len(lab.stored())) == (["code", "datasets"], 2)


def test_a_teams_own_files_in_a_projects_storage_are_left_alone(stage, tmp_path):
    lab = Lab(stage, tmp_path, storage=stage.platform.store.uri("team"))
    theirs = ["notes.txt", "datasets/imagenet/a.jpg", f"datasets/run-{'0' * 16}/a", "jobs/slurm.sh"]
    theirs += ["jobs/bcdfghjkmn/a", f"code/{'0' * 64}.tar.gz", f"indexes/{INDEX}/index.json", "pushed/a"]
    for key in theirs:
        lab.store.write(key, b"theirs")
    lab.delete(lab.ended(dataset=lab.push("data"), code="code", index=OTHER_INDEX))
    lab.age(2 * DAY)
    pruning = lab.prune(older_than="0")
    assert (sorted(lab.stored()), pruning.kept) == (sorted(theirs), [])


def test_a_project_that_was_given_other_storage_is_pruned_in_both(lab):
    lab.delete(lab.ended())
    lab.client.team.change_project(lab.project, {"storage": lab.stage.platform.store.uri("moved")})
    attempt = lab.ended()
    assert kinds(lab.prune(yes=False).items) == kinds(lab.prune().items) == ["checkpoints", "deleted-jobs"]
    assert lab.steps(attempt) == [20, 40]


def test_only_members_prune_and_only_their_own_projects(lab, tmp_path):
    other = Lab(lab.stage, tmp_path)
    ours, theirs = lab.ended(), other.ended()
    roles = {lab.project: "member", other.project: "viewer"}
    with Client(lab.stage.url, lab.stage.user("ann", **roles)) as member:
        for options in ({"project": other.project}, {"job": theirs.job_id}):
            with pytest.raises(ApiError, match="needs the role member"):
                member.prune(yes=True, **options)
        assert [item.name for item in member.prune(yes=True).items] == [ours.job_id]
    token = lab.stage.user("bob", **{other.project: "viewer"})
    with Client(lab.stage.url, token) as viewer, pytest.raises(ApiError, match="needs the role member"):
        viewer.prune(yes=True)
    assert other.steps(theirs) == [10, 20, 30, 40]


def test_a_file_that_cannot_be_removed_holds_up_nothing_else(lab, monkeypatch):
    stuck, free = lab.ended(steps=[1]), lab.ended(steps=[1])
    lab.delete(stuck, free)
    remove = type(lab.store).remove

    def refuse(store, keys):
        if any(stuck.job_id in key for key in keys):
            raise StoreError("Access denied.")
        remove(store, keys)

    with monkeypatch.context() as patch:
        patch.setattr(type(lab.store), "remove", refuse)
        pruning = lab.client.prune(yes=True, project=lab.project)
    assert ([item.name for item in pruning.items], pruning.problems) == ([free.job_id], ["Access denied."])
    assert [item.name for item in lab.prune().items] == [stuck.job_id]


def test_mistakes_are_refused(lab):
    with pytest.raises(UsageError, match="30d"):
        lab.prune(older_than="30")
    with pytest.raises(UsageError, match="deleted-jobs"):
        lab.prune(only="jobs")
    with pytest.raises(ApiError, match="only checkpoints"):
        lab.prune(job=lab.submit(suspend=True), only="code")
    with pytest.raises(ApiError, match="no project"):
        lab.prune(project="nowhere")


def test_on_one_machine_links_are_not_followed_and_idle_caches_go(tmp_path, monkeypatch):
    monkeypatch.setenv("OARLOCK_HOME", str(tmp_path))
    with staged_in(tmp_path, local_paths=True) as stage:
        lab = Lab(stage, tmp_path)
        mine, attempt = lab.files("mine"), lab.ended()
        Path(attempt.store.uri("link")).symlink_to(mine)
        lab.delete(attempt)
        lab.store.write("datasets/readme", b"")
        Path(lab.store.uri(f"datasets/mine-{'0' * 16}")).symlink_to(mine)
        cache = Cache(CacheSetup(folder=str(tmp_path / "cache"), limit_bytes=2**20))
        busy = cache.shelf("busy", 2**20)
        for shelf in (busy, cache.shelf("idle", 2**20)):
            shelf.put("a/b", b"cached")
        del shelf
        assert [item.name for item in lab.prune(project=None, older_than="0").items] == [attempt.job_id, "idle"]
    assert (len(list(mine.iterdir())), busy.read("a/b", 0, -1), cache.room("new")) == (3, b"cached", 2**20 - 4096)
