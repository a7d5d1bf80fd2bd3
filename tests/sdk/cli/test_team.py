import shlex
import subprocess

import pytest

from oarlock import Client
from support.cli import Cli
from support.stage import SPEC

pytestmark = pytest.mark.full


def test_from_an_invitation_to_a_job_and_out_again(stage, remote, tmp_path):
    remote("admin", "project", "add", "vision", "--set", "gpus=8", "--set", "secrets=a,b", "--set", "namespace=team")
    printed = shlex.split(remote("admin", "user", "add", "ada@example.com", "--project", "vision").stdout)
    ada = Cli({"OARLOCK_HOME": str(tmp_path / "ada")})
    assert "as ada@example.com: member of vision" in ada(*printed[1:]).stdout
    assert (tmp_path / "ada/login.json").stat().st_mode & 0o077 == 0
    assert "has been used" in ada(*printed[1:], status=1).stderr
    assert ada("projects").stdout.splitlines()[1].split() == ["vision", "member", "0", "8", "-", "team", "a,b"]

    remote("admin", "member", "set", "default", "ada@example.com")
    manifest = (
        f"apiVersion: oarlock.dev/v1alpha1\nkind: OarlockJob\nmetadata: {{name: first, namespace: team}}\nspec: {SPEC}"
    )
    (tmp_path / "job.yaml").write_text(manifest)
    job = ada.json("submit", tmp_path / "job.yaml", "--set", "labels.example.com/sweep=1.10")
    assert (job["name"], job["project"]) == ("first", "vision")
    assert ada("list", "--label", "example.com/sweep=1.10").stdout.split()[-2:] == ["vision", "ada@example.com"]
    assert "administrator" in ada("admin", "user", "list", status=1).stderr

    token = ada.json("token", "add", "--note", "CI", "--lifetime", "1d")
    assert [item["id"] for item in ada.json("token", "list")] == [token["id"], token["madeWith"]]
    ada("logout")
    assert remote.json("token", "list", "--user", "ada@example.com") == []
    assert remote("admin", "audit", "--project", "vision").stdout.splitlines()[1].split()[2:4] == [
        "ada@example.com",
        "job.submit",
    ]


def test_jobs_and_sweeps_are_listed_by_owner(stage, remote):
    sweep = SPEC | {"sweep": {"parameters": {"seed": [1, 2]}, "rungs": []}}
    stage.client.submit(SPEC)
    stage.client.submit_sweep(sweep)
    with Client(stage.url, stage.user("ada", default="member")) as ada:
        job_id, sweep_id = ada.submit(SPEC).id, ada.submit_sweep(sweep).id
    for route, own in (("/jobs", job_id), ("/sweeps", sweep_id)):
        page = stage.http.get(route, params={"owner": "Ada", "trials": False}).json()
        assert [item["id"] for item in page["items"]] == [own]
        assert stage.http.get(route, params={"owner": "a\0"}).status_code == 422
    rows = remote("list", "--owner", "Ada").stdout.splitlines()
    assert [row.split()[0] for row in rows] == ["ID", sweep_id, job_id]
    assert remote("list", "--owner", "bob").stderr == "No job matches.\n"


def test_with_no_single_sign_on_login_asks_for_a_token(stage, tmp_path):
    ada, pipes = Cli({"OARLOCK_HOME": str(tmp_path)}), {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with ada.start("login", stage.url, start_new_session=True, **pipes) as login:
        assert "as ada: member of default" in login.communicate(stage.user("ada", default="member") + "\n")[0]


def test_a_second_login_says_how_to_end_the_first(stage, tmp_path):
    ada, team = Cli({"OARLOCK_HOME": str(tmp_path)}), stage.client.team
    assert not ada("login", stage.url, team.add_user("ada", {}).code).stderr
    [first] = team.tokens("ada")
    assert f"oarlock token revoke {first.id}" in ada("login", stage.url, team.invite("ada").code).stderr


def test_a_nodes_faults_are_listed_and_cleared(stage, remote):
    stage.has_gpus(2, 2)
    attempt = stage.start(gpus=1).run()
    attempt.finish(0, "GpuFailed")
    assert remote("nodes").stdout.splitlines()[1].split()[:5] == ["node-0", "2", "Ready", "1", "GpuFailed,"]
    assert remote("nodes", "node-0").stdout.splitlines()[1].split()[2:5] == ["GpuFailed", "NVML", attempt.job_id]
    assert "no node named" in remote("nodes", "node-9", status=2).stderr
    remote("admin", "node", "clear", "node-0")
    assert remote.json("nodes", "node-0") == []
