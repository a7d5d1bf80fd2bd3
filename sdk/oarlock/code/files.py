"""Which files of a folder are a job's code. Keys stay at home, and so does what git would not commit."""

import os
import re
import subprocess
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from oarlock._internal.formatting import size
from oarlock.code.exclusions import (
    IGNORE_FILE,
    Rules,
    fixed_reason,
    is_asked_for,
    read_rules,
    reason_to_exclude,
    verdict,
)
from oarlock.errors import UsageError

LARGEST_CODE_BYTES = 100 * 10**6
MOST_FILES = 20_000

_LARGEST_KEY_BYTES = 2**16
_PRIVATE_KEY = re.compile(rb"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.{0,200}?[A-Za-z0-9+/]{60}", re.DOTALL)


class CodeFiles:
    """Links are followed."""

    def __init__(self, folder: Path, *, without: Collection[Path] = ()) -> None:
        if not folder.is_dir():
            raise UsageError(f"code: {folder} is not a folder. A relative path counts from the job file's folder.")
        self._root = folder = folder.resolve()
        self.by_name: dict[str, Path] = {}
        self.keys: list[str] = []
        """The names that were left out since they may hold keys."""
        self.asked_for: set[str] = set()
        """The files and folders that a `!` line names."""
        sizes: Counter[str] = Counter()
        for path in self._walk(folder, _git_rules_above(folder), [], frozenset(item.resolve() for item in without)):
            self.by_name[name := path.relative_to(folder).as_posix()] = path
            sizes[name.partition("/")[0]] += path.stat().st_size
            if sizes.total() > LARGEST_CODE_BYTES or len(self.by_name) > MOST_FILES:
                largest = ", ".join(f"{name} ({size(count)})" for name, count in sizes.most_common(3))
                raise UsageError(
                    f"code: {folder} holds over {size(LARGEST_CODE_BYTES)} or {MOST_FILES:,} files, which is the limit."
                    f" List data and results in its .gitignore. The largest so far: {largest}."
                )
        if not self.by_name:
            raise UsageError(f"code: {folder} is empty, or its .gitignore or {IGNORE_FILE} leaves nothing.")

    def _walk(self, folder: Path, git: list[Rules], own: list[Rules], passed: frozenset[Path]) -> Iterator[Path]:
        lead = f"{folder.relative_to(self._root).as_posix()}/".removeprefix("./")
        git, own = [*git, *_git_rules_in(folder)], [*own, *read_rules(folder / IGNORE_FILE, lead)]
        passed |= {folder.resolve()}
        for path in sorted(folder.iterdir()):
            real = Path(os.path.realpath(path))
            if real in passed or not self._is_wanted(path, real, lead + path.name + "/" * path.is_dir(), git, own):
                continue
            if path.is_file():
                yield path
            elif path.is_dir():
                yield from self._walk(path, git, own, passed)

    def _is_wanted(self, path: Path, real: Path, name: str, git: list[Rules], own: list[Rules]) -> bool:
        if path.name == IGNORE_FILE:  # the pods apply that file to a script's output
            return True
        if is_asked_for(name, own):
            self.asked_for.add(name.removesuffix("/"))
            return True
        if verdict(name, own) is None and verdict(f"{path}{'/' * path.is_dir()}", git):
            return False
        beyond = real.relative_to(os.path.commonpath([real, self._root])).as_posix()
        why = reason_to_exclude(name, path, own) or fixed_reason(beyond + "/" * path.is_dir())
        if why == "key" or (not why and _holds_a_key(path)):
            self.keys.append(name)
            return False
        return not why


def _holds_a_key(path: Path) -> bool:
    """Whatever its name, as a cloud's service account file."""
    return path.is_file() and path.stat().st_size <= _LARGEST_KEY_BYTES and bool(_PRIVATE_KEY.search(path.read_bytes()))


def _git_rules_in(folder: Path) -> list[Rules]:
    files = [*(_exclude_files(folder) if (folder / ".git").exists() else ()), folder / ".gitignore"]
    return [rules for file in files for rules in read_rules(file, f"{folder}/".replace("//", "/"))]


def _exclude_files(repository: Path) -> list[Path]:
    """The user's own, and the repository's. Only git knows where those of a worktree or a submodule are."""
    usual = Path(os.environ.get("XDG_CONFIG_HOME") or "~/.config", "git/ignore").expanduser()
    return [
        repository / (_ask_git(repository, "config", "--path", "core.excludesFile") or usual),
        repository / (_ask_git(repository, "rev-parse", "--git-path", "info/exclude") or ".git/info/exclude"),
    ]


def _ask_git(repository: Path, *question: str) -> str:
    with suppress(OSError):  # it is not installed
        answer = subprocess.run(["git", "--git-dir=.git", *question], cwd=repository, capture_output=True, check=False)
        return os.fsdecode(answer.stdout).strip()
    return ""


def _git_rules_above(folder: Path) -> list[Rules]:
    """Those of the repository that the folder is in, unless they ignore the folder itself."""
    root = next((parent for parent in (folder, *folder.parents) if (parent / ".git").exists()), folder)
    inside = [parent for parent in reversed(folder.parents) if parent.is_relative_to(root)]
    rules = [rule for parent in inside for rule in _git_rules_in(parent)]
    return [] if verdict(f"{folder}/", rules) else rules
