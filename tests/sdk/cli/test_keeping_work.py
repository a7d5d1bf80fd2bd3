"""What the commands say and do about keys, edited code, and checkpoints that are in the way."""

import io
import json
import tarfile

import pytest

from support.cli import Cli
from support.inputs.datasets import write
from support.stage import point

pytestmark = pytest.mark.full


def code_of(stage, job_id):
    digest = stage.client.job(job_id).spec["code"].removeprefix("sha256:")
    with tarfile.open(fileobj=io.BytesIO(stage.http.get(f"/code/{digest}").content)) as archive:
        return {member.name: archive.extractfile(member).read().decode() for member in archive}


@pytest.fixture
def project(tmp_path):
    write(tmp_path, {"job.json": json.dumps({"task": "net:Task", "code": "code"})})
    return write(tmp_path / "code", {"net.py": "broken"})


def test_submit_names_the_keys_that_stay_behind_and_refuses_a_token(stage, remote, project):
    write(project, {".ssh/id_rsa": "key", ".netrc": "key"})
    done = remote("submit", project.parent / "job.json")
    assert "Not uploaded, since they may hold keys: .netrc, .ssh/." in done.stderr
    assert code_of(stage, done.stdout.strip()) == {"net.py": "broken"}
    refused = remote("submit", project.parent / "job.json", "--set", "env.WANDB_API_KEY=9f3c9f3c9f3c", status=2)
    assert "secrets: {WANDB_API_KEY: SECRET/KEY}" in refused.stderr
    assert "9f3c" not in refused.stderr


def test_a_download_among_the_code_is_named_and_still_uploaded(stage, remote, project):
    stage.client.download(stage.start().succeed(), project / "model")
    done = remote("submit", project.parent / "job.json")
    assert "that Oarlock downloaded or exported: model/. It is uploaded" in done.stderr
    assert f"`/model/` to {project / '.gitignore'}" in done.stderr
    assert code_of(stage, done.stdout.strip()).keys() == {"net.py", "model/model.json", "model/model.safetensors"}


def failed(stage, project, reason):
    stage.observe()
    return stage.admitted(stage.client.submit({"task": "net:Task", "code": str(project)}).id).fail(reason).id


def test_a_plain_resume_after_bad_code_sends_the_fix_or_refuses(stage, remote, project, tmp_path):
    job_id = failed(stage, project, "BadCode")
    assert "would run that same code again" in remote("resume", job_id, status=1).stderr
    write(project, {"net.py": "fixed"})
    elsewhere = Cli(remote.environment | {"OARLOCK_HOME": str(tmp_path / "another-machine")})
    assert "--set code=." in elsewhere("resume", job_id, status=1).stderr
    assert "the job gets the new code" in remote("resume", job_id).stderr
    assert code_of(stage, job_id) == {"net.py": "fixed"}


def test_after_another_failure_an_edit_is_mentioned_and_not_sent(stage, remote, project):
    job_id = failed(stage, project, "OutOfMemory")
    write(project, {"net.py": "the next experiment"})
    assert "keeps the code that it had" in remote("resume", job_id).stderr
    assert code_of(stage, job_id) == {"net.py": "broken"}


def test_checkpoints_that_were_set_aside_are_listed_downloaded_and_pruned(stage, remote, tmp_path):
    first = stage.start()
    first.report(metrics=[point(10, 0.5, "val/accuracy")])
    for step in (10, 20):
        first.save(step)
    first.fail()
    stage.admitted(remote.json("resume", first.job_id, "--checkpoint", 10)["id"]).go_on()
    assert "Add --all to see 1 more checkpoint" in remote("checkpoints", first.job_id).stderr
    assert remote("checkpoints", first.job_id, "--all").stdout.splitlines()[-1].endswith("set aside")
    download = "download", first.job_id, "--checkpoint", 20, "-o", write(tmp_path, {"model.safetensors": "mine"})
    assert "--force" in remote(*download, status=1).stderr
    remote(*download, "--force")
    assert (tmp_path / "model.safetensors").read_text() == "weights of step 20"
    assert "being downloaded" in remote("prune", first.job_id, "--yes").stderr
    stage.age_transfers(601)
    assert "1 checkpoint, of step 20" in remote("prune", first.job_id, "--yes").stdout
    assert "set aside" not in remote("checkpoints", first.job_id, "--all").stdout
