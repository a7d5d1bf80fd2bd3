"""What a download puts into a folder, and what it leaves alone."""

import io
import os
import shutil
from zipfile import ZipFile

import pytest

from oarlock.checkpoints.script_files import Name
from oarlock.connection import Connection
from oarlock.errors import OarlockError
from oarlock.store import layout, open_store
from support.inputs.datasets import write
from support.snapshots import MODIFIED, SCRIPT, Special, link, publish, tree
from support.stage import ODD_TEXT

ODD_NAMES = [ODD_TEXT, "a#1%2F?.pt", "two\nlines", " ", "-rf", "x" * 255, os.fsdecode(b"caf\xe9"), "manifest.json"]


def script_with(stage, files):
    publish(attempt := stage.start(**SCRIPT), 1, files)
    return attempt


def model_with_code(stage, folder, files):
    stage.observe()
    job = stage.client.submit({"task": "net:Task", "code": str(write(folder, files))})
    (attempt := stage.admitted(job.id)).save(10, description={"code": job.spec["code"]})
    return attempt


def test_names_modes_times_and_empty_folders_are_kept(stage, tmp_path):
    odd = {f"odd/{name}": f"file {number}" for number, name in enumerate(ODD_NAMES)} | {"empty": ""}
    more = {"code/run.sh": Special("program", "true"), "output/logs": Special("folder")}
    attempt = script_with(stage, {f"output/{name}": text for name, text in odd.items()} | more)
    stage.client.download(attempt.job_id, tmp_path)
    assert tree(tmp_path) == odd | {"run.sh": "true"}
    assert [os.access(tmp_path / name, os.X_OK) for name in ("run.sh", "empty")] == [True, False]
    assert ((tmp_path / "logs").is_dir(), (tmp_path / "run.sh").stat().st_mtime) == (True, MODIFIED)
    archive = ZipFile(io.BytesIO(stage.http.get(f"/jobs/{attempt.job_id}/checkpoints/1/archive").content))
    assert sorted(archive.read(name).decode() for name in archive.namelist()) == sorted([*odd.values(), "true", ""])


def test_a_damaged_file_among_others_is_named_and_the_folder_stays_as_it_was(stage, tmp_path):
    files = {f"output/{name}": f"file {number}" for number, name in enumerate(ODD_NAMES)} | {"output/z.pt": "last"}
    manifest = publish(attempt := stage.start(**SCRIPT), 1, files)
    open_store(layout.job_uri(attempt.plan["storage"])).write(manifest.files[-1].stored, b"lost")
    with pytest.raises(OarlockError, match=r"z\.pt does not match its checksum"):
        stage.client.download(attempt.job_id, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_links_stay_links_and_none_leads_out(stage, tmp_path, caplog):
    inside = {"latest": link("step-2"), "step-2/up": link(".."), "dangling": link("step-3"), "step-2/w.pt": "weights"}
    outside = {"absolute": link("/etc"), "climbing": link("../../x"), "data": link("$OARLOCK_DATA_DIR/a")}
    tricky = {"chained": link("step-2/up/../x"), "across": link("../code/notes")}
    files = {f"output/{name}": item for name, item in (inside | outside | tricky).items()} | {"code/notes": "n"}
    attempt = script_with(stage, files)
    stage.client.download(attempt.job_id, tmp_path)
    assert tree(tmp_path) == inside | {"chained": link("step-2/x"), "across": link("notes"), "notes": "n"}
    assert all(name in caplog.text for name in outside)
    archive = ZipFile(io.BytesIO(stage.http.get(f"/jobs/{attempt.job_id}/checkpoints/1/archive").content))
    assert set(archive.namelist()) == set(tree(tmp_path))


@pytest.mark.parametrize(
    ("files", "complaint"),
    [({"output/a": link("b"), "output/a/x": "x"}, "behind a link"), ({"elsewhere/x": "x"}, "outside")],
)
def test_a_snapshot_that_no_script_could_have_made_is_refused(stage, tmp_path, files, complaint):
    with pytest.raises(OarlockError, match=complaint):
        stage.client.download(script_with(stage, files).job_id, tmp_path)
    assert tree(tmp_path) == {}


def test_files_of_one_name_from_two_folders_or_pods_all_arrive(stage, tmp_path):
    files = {"output/w.pt": "output", "code/w.pt": "beside", Name("output/w.pt", 1): "pod 1", "output/pod-1": "own"}
    stage.client.download(script_with(stage, files).job_id, tmp_path)
    assert tree(tmp_path) == {"w.pt": "output", "working-folder/w.pt": "beside", "pod-1_/w.pt": "pod 1", "pod-1": "own"}


def test_many_small_files_take_few_requests(stage, tmp_path, monkeypatch):
    attempt = script_with(stage, {f"output/{number}": str(number % 2) * (number % 100 < 2) for number in range(1200)})
    routes, stream = [], Connection.stream
    monkeypatch.setattr(Connection, "stream", lambda *call, **more: routes.append(call[2]) or stream(*call, **more))
    stage.client.download(attempt.job_id, tmp_path)
    assert (len(tree(tmp_path)), tree(tmp_path)["1101"]) == (1200, "1")
    assert len(routes) < 10


def test_a_later_snapshot_replaces_the_earlier_one_and_spares_the_users_files(stage, tmp_path):
    attempt = script_with(stage, {"output/step-1/w.pt": "1", "output/latest": link("step-1"), "output/log": "a"})
    stage.client.download(attempt.job_id, write(tmp_path, {"notes": "mine"}))
    publish(attempt, 2, {"output/step-2/w.pt": "2", "output/latest/w.pt": "2", "output/log": "ab"})
    stage.client.download(attempt.job_id, tmp_path)
    assert tree(tmp_path) == {"notes": "mine", "step-2/w.pt": "2", "latest/w.pt": "2", "log": "ab"}
    assert not (tmp_path / "step-1").exists()
    stage.client.download(attempt.job_id, tmp_path, checkpoint=1)
    assert tree(tmp_path) == {"notes": "mine", "step-1/w.pt": "1", "latest": link("step-1"), "log": "a"}


@pytest.mark.parametrize("first_kind", ["script", "model"])
@pytest.mark.parametrize("second_kind", ["script", "model"])
def test_two_jobs_never_share_a_folder(stage, tmp_path, first_kind, second_kind):
    first, second = (
        script_with(stage, {f"output/{name}": name})
        if kind == "script"
        else model_with_code(stage, tmp_path / name, {name: name})
        for name, kind in (("a.py", first_kind), ("b.py", second_kind))
    )
    stage.client.download(first.job_id, tmp_path / "out")
    folder = (tmp_path / "out").rename(tmp_path / "renamed")
    before = tree(folder)
    with pytest.raises(OarlockError, match=f"download of job {first.job_id}.*--force"):
        stage.client.download(second.job_id, folder)
    assert tree(folder) == before
    stage.client.download(second.job_id, folder, force=True)
    stage.client.download(second.job_id, tmp_path / "alone")
    assert tree(folder) == tree(tmp_path / "alone")


def test_a_copy_of_a_model_is_known_by_its_description(stage, tmp_path):
    first, second = (model_with_code(stage, tmp_path / name, {name: name}) for name in ("a.py", "b.py"))
    stage.client.download(first.job_id, tmp_path / "out")
    again, other = (shutil.copytree(tmp_path / "out", tmp_path / name) for name in ("again", "other"))
    stage.client.download(first.job_id, again)
    with pytest.raises(OarlockError, match=first.job_id):
        stage.client.download(second.job_id, other)
    stage.client.download(second.job_id, other, force=True)
    assert tree(other / "model-code") == {"b.py": "b.py"}


@pytest.mark.parametrize("is_downloaded", [False, True], ids=["the user's own", "changed since"])
@pytest.mark.parametrize("name", ["model.safetensors", "model-code/net.py"])
def test_a_file_that_no_download_left_is_replaced_only_by_force(stage, tmp_path, name, is_downloaded):
    attempt, folder = model_with_code(stage, tmp_path / "code", {"net.py": "net"}), tmp_path / "out"
    if is_downloaded:
        stage.client.download(attempt.job_id, folder)
    with pytest.raises(OarlockError, match=f"{name} exists.*--force"):
        stage.client.download(attempt.job_id, write(folder, {name: "tuned further"}))
    assert tree(folder)[name] == "tuned further"
    stage.client.download(attempt.job_id, folder, force=True)
    assert tree(folder)[name] != "tuned further"


def test_a_script_may_leave_another_jobs_model_in_its_output(stage, tmp_path):
    files = {"output/model.json": '{"job": "abcdefghij", "step": 1}', "output/model.safetensors": "teacher"}
    attempt = script_with(stage, files | {"output/old.pt": "1"})
    stage.client.download(attempt.job_id, tmp_path)
    publish(attempt, 2, files)
    stage.client.download(attempt.job_id, tmp_path)
    assert set(tree(tmp_path)) == {"model.json", "model.safetensors"}


def test_nothing_is_written_through_the_users_link(stage, tmp_path):
    attempt, elsewhere = script_with(stage, {"output/runs/w.pt": "new"}), write(tmp_path / "runs", {"w.pt": "mine"})
    (folder := tmp_path / "out").mkdir()
    (folder / "runs").symlink_to(elsewhere)
    with pytest.raises(OarlockError, match="--force"):
        stage.client.download(attempt.job_id, folder)
    stage.client.download(attempt.job_id, folder, force=True)
    assert (tree(folder), tree(elsewhere)) == ({"runs/w.pt": "new"}, {"w.pt": "mine"})
