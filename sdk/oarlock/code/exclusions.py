"""What is left out of a job's code and of a script's output alike: a fixed list, and what `.oarlockignore` names."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from pathspec import GitIgnoreSpec

from oarlock.errors import UsageError

IGNORE_FILE = ".oarlockignore"

_CACHES = """
    /core /core.[0-9]* !/core*/ .git __pycache__ .mypy_cache .ruff_cache .pytest_cache .ipynb_checkpoints .ds_store
"""
_KEYS = """
    .env.* *.env .envrc .ssh .aws .azure .gcloud .gnupg .kube .kaggle .oarlock .huggingface **/.config/gcloud
    **/.config/gh **/.docker/config.json **/huggingface/token **/huggingface/stored_tokens .netrc _netrc
    .git-credentials .pypirc .npmrc
    .pgpass .s3cfg .boto .vault-token .comet.config .*_history kaggle.json rclone.conf kubeconfig
    *.kubeconfig *.tfstate *.tfstate.backup *.pem *.p12 *.pfx *.ppk *.jks id_rsa* id_dsa* id_ecdsa* id_ed25519*
"""
_VIRTUALENV_MARKS = ("pyvenv.cfg", "conda-meta")

Why = Literal["cache", "key", "ignored"]
_FIXED: dict[Why, GitIgnoreSpec] = {
    "cache": GitIgnoreSpec.from_lines(_CACHES.split()),
    "key": GitIgnoreSpec.from_lines(_KEYS.split()),
}


class Rules(NamedTuple):
    """Those of one file in .gitignore's syntax."""

    folder: str
    """What the paths that they apply to start with: nothing, or a folder and a slash."""
    patterns: GitIgnoreSpec


def read_rules(file: Path, folder: str) -> list[Rules]:
    if not file.is_file():
        return []
    errors = "strict" if file.name == IGNORE_FILE else "surrogateescape"  # git compares bytes
    try:
        return [Rules(folder, GitIgnoreSpec.from_lines(file.read_text("utf-8-sig", errors).splitlines()))]
    except UnicodeDecodeError:
        raise UsageError(f"Cannot read {file}: it is not UTF-8. Save it as UTF-8.") from None
    except ValueError as error:
        raise UsageError(f"Cannot read {file}: {error}") from None


def verdict(path: str, rules: list[Rules]) -> bool | None:
    """Whether they name the path, which for a folder ends in a slash. The last that say anything decide."""
    line = _deciding_line(path, rules)
    return None if line is None else not line.startswith("!")


def is_asked_for(path: str, rules: list[Rules]) -> bool:
    """Whether a `!` line is meant for this very key or cache. `!*.json` and `!src/` are not, although they match."""
    line = _deciding_line(path, rules) or ""
    name = line[1:].strip().strip("/")
    is_exact = name.rpartition("/")[2] == path.rstrip("/").rpartition("/")[2]
    return line.startswith("!") and (is_exact or fixed_reason(name) is not None)


def _deciding_line(path: str, rules: list[Rules]) -> str | None:
    for folder, spec in reversed(rules):
        if path.startswith(folder) and (at := spec.check_file(path.removeprefix(folder)).index) is not None:
            return str(spec.patterns[at].pattern)
    return None


def fixed_reason(path: str) -> Why | None:
    return next((why for why, patterns in _FIXED.items() if patterns.match_file(path.lower())), None)


def reason_to_exclude(path: str, on_disk: str | Path, own_rules: list[Rules]) -> Why | None:
    """A `!` line in the user's own rules brings back what the fixed list names."""
    if verdict(path, own_rules):
        return "ignored"
    if is_asked_for(path, own_rules):
        return None
    if path.endswith("/") and any(os.path.lexists(f"{on_disk}/{mark}") for mark in _VIRTUALENV_MARKS):
        return "cache"
    return fixed_reason(path)


def rules_of_code(folder: Path, files: Iterable[str]) -> list[Rules]:
    """From the `.oarlockignore` files among these, the outermost first."""
    found = sorted((path for path in files if path.rpartition("/")[2] == IGNORE_FILE), key=len)
    return [rules for path in found for rules in read_rules(folder / path, path.removesuffix(IGNORE_FILE))]
