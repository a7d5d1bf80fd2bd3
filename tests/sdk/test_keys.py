"""Keys stay on the user's machine, and tokens stay out of specs."""

import subprocess

import pytest

from oarlock.code.files import CodeFiles
from oarlock.errors import SpecError, UsageError
from oarlock.spec.credentials import refuse_credentials, without_credentials
from support.inputs.datasets import write

KEYS = [
    *(".ssh/config", ".aws/credentials", ".netrc", "certs/server.PEM", "deploy/id_ed25519", ".kube/config"),
    *(".env", "wandb.env", ".docker/config.json", ".cache/huggingface/token", ".git-credentials", "kaggle.json"),
]
# Put together here, so that no scanner takes this file for a leak.
PRIVATE_KEY = "-----BEGIN " + "PRIVATE KEY-----\\n" + "A1b2" * 16
HF_TOKEN, OPAQUE = "hf_" + "aB3" * 12, "9f3c" * 10


@pytest.fixture(autouse=True)
def _no_git_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


def uploaded(folder, names, files=None):
    write(folder, dict.fromkeys(names, "1") | (files or {}))
    return {name for name in CodeFiles(folder).by_name if not name.endswith("ignore")}


def git(folder, *arguments):
    identity = ["-c", "user.name=Ada", "-c", "user.email=ada@example.com"]
    subprocess.run(["git", "-C", folder, *identity, *arguments], check=True, capture_output=True)


def test_keys_are_left_out_and_named_by_their_name_their_content_or_where_a_link_leads(tmp_path):
    code = ["train.py", "core/net.py", "tokenizer.json", "env.py", "keys.py"]
    folder = write(tmp_path / "code", {"account.json": f'{{"private_key": "{PRIVATE_KEY}"}}'})
    (folder / "settings").symlink_to(write(tmp_path / "home", {".aws/config": "1"}) / ".aws")
    assert uploaded(folder, [*code, *KEYS, "core.123", "__pycache__/a.pyc"]) == set(code)
    named = CodeFiles(folder).keys
    assert [key for key in [*KEYS, "account.json", "settings/"] if not key.startswith(tuple(named))] == []


@pytest.mark.parametrize("place", ["repository", "repository/src", "worktree"])
def test_what_git_excludes_is_left_out(tmp_path, place):
    write(tmp_path, {"repository/a": "", "config/git/ignore": "*.swp\n"})
    git(repository := tmp_path / "repository", "init")
    git(repository, "commit", "--allow-empty", "--message", "Start")
    git(repository, "worktree", "add", tmp_path / "worktree")
    write(repository, {".git/info/exclude": "private.yaml\n"})
    assert uploaded(tmp_path / place, ["a", "private.yaml", "conf/private.yaml", "a.swp"]) == {"a"}


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("", {"a.py", "notes/é.txt"}),
        ("\ufeff# mine\r\nnotes/é.txt \r\n", {"a.py"}),
        ("!weights.pt", {"a.py", "notes/é.txt", "weights.pt"}),
        ("!certs/ca.pem", {"a.py", "notes/é.txt", "certs/ca.pem"}),
        ("!*.pem", {"a.py", "notes/é.txt", "certs/ca.pem", "certs/key.pem"}),
        ("*\n!*/\n!*.py\n!certs/**", {"a.py"}),
    ],
    ids=["empty", "from Windows", "ignored by git", "one key", "a kind of key", "no key by accident"],
)
def test_oarlockignore_leaves_out_and_brings_back(tmp_path, rules, expected):
    names = ["a.py", "notes/é.txt", "weights.pt", "certs/ca.pem", "certs/key.pem"]
    assert uploaded(tmp_path, names, {".gitignore": "*.pt", ".oarlockignore": rules}) == expected


def test_an_inner_oarlockignore_applies_to_its_own_folder(tmp_path):
    assert uploaded(tmp_path, ["a.txt", "pkg/a.txt"], {"pkg/.oarlockignore": "/a.txt"}) == {"a.txt"}


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_an_oarlockignore_that_would_match_nothing_is_refused(tmp_path, encoding):
    with pytest.raises(UsageError, match=r"\.oarlockignore: it is not UTF-8"):
        uploaded(tmp_path, ["privé"], {".oarlockignore": "privé\r\n".encode(encoding)})


@pytest.mark.parametrize(
    ("document", "field", "secret"),
    [
        *(
            ({"env": {name: OPAQUE}}, f"env.{name}", OPAQUE)
            for name in ("HF_TOKEN", "WANDB_API_KEY", "AWS_SECRET_ACCESS_KEY", "PGPASSWORD", "KAGGLE_KEY", "GH_PAT")
        ),
        ({"env": {"ANY": HF_TOKEN}}, "env.ANY", HF_TOKEN),
        ({"env": {"PIP_INDEX_URL": "https://ada:hunter2@example.com/simple"}}, "env.PIP_INDEX_URL", "hunter2"),
        ({"env": {"PIP_INDEX_URL": f"https://{OPAQUE}@example.com/simple"}}, "env.PIP_INDEX_URL", OPAQUE),
        ({"env": {"ACCOUNT": PRIVATE_KEY}}, "env.ACCOUNT", "A1b2"),
        ({"command": ["python", "t.py", "--hub_token", OPAQUE]}, "command", OPAQUE),
        ({"command": ["python", "t.py", f"logger.api_key={OPAQUE}"]}, "command", OPAQUE),
        ({"command": ["sh", "-c", f"WANDB_API_KEY={OPAQUE} python t.py"]}, "command", OPAQUE),
        ({"command": ["sh", "-c", f"wandb login {OPAQUE} && python t.py"]}, "command", OPAQUE),
        ({"command": ["sh", "-c", f"curl -H 'Authorization: Bearer {OPAQUE}' -O URL"]}, "command", OPAQUE),
        ({"taskArgs": {"hub": {"accessToken": OPAQUE}}}, "taskArgs.hub.accessToken", OPAQUE),
        ({"model": {"name": "net:build", "args": {"token": OPAQUE}}}, "model.args.token", OPAQUE),
    ],
)
def test_a_token_in_a_spec_is_refused_and_never_shown(document, field, secret):
    with pytest.raises(SpecError, match="secrets:") as caught:
        refuse_credentials(document)
    assert [problem.field for problem in caught.value.problems] == [field]
    assert secret not in f"{caught.value}{without_credentials(document)}"


@pytest.mark.parametrize(
    "document",
    [
        {"env": {"TOKENIZERS_PARALLELISM": "false", "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1", "HF_TOKEN": ""}},
        {"env": {"HF_TOKEN_PATH": "/run/token", "SSH_KEY": "/keys/deploy_2024_for_the_cluster", "REVISION": OPAQUE}},
        {"command": ["python", "t.py", "--pad_token", "<|endoftext|>", "--eos-token", "end_of_turn", "--token"]},
        {"command": ["python", "t.py", "--use_auth_token", "--max_tokens", "100000000", "--key", "image"]},
        {"command": ["sh", "-c", 'wandb login $WANDB_API_KEY; python t.py --token "$HF_TOKEN"']},
        {"command": ["sh", "-c", "pip install git+ssh://git@example.com/a https://ada:$PASSWORD@example.com/b"]},
        {"taskArgs": {"padToken": "endoftext", "label_key": "annotations_2017_with_crowds", "cache_key": OPAQUE}},
    ],
)
def test_what_only_looks_like_a_token_is_left_as_it_is(document):
    assert without_credentials(document) == document
