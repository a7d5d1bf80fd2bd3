"""Commands that start ranks of their own, such as torchrun, and what to write in their place."""

import json
import re
import shlex
from itertools import takewhile
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from oarlock.spec.base import refuse

if TYPE_CHECKING:
    from oarlock.spec.job import JobSpec

_LAUNCHERS = {"torchrun", "deepspeed", "mpirun", "mpiexec", "horovodrun", "srun"}
_LAUNCHER_PAIRS = {
    ("-m", "torch.distributed.run"),
    ("-m", "torch.distributed.launch"),
    ("-m", "accelerate.commands.launch"),
    ("accelerate", "launch"),
    ("fabric", "run"),
}
_WRAPPERS = {"env", "exec", "time", "nohup", "run", "&&", "||", ";", "|"}
SHELL_WORDS = {"&&", "||", ";", "|", ">", ">>", "<", "2>&1", "&"}


def check_launcher(spec: "JobSpec") -> None:
    words = spec.command or []
    if PurePosixPath(words[0]).name in ("sh", "bash", "zsh") and len(words) > 2 and re.fullmatch(r"-\w*c", words[1]):
        words = shell_words(words[2])
    if complaint := launcher_complaint(words):
        raise refuse(*complaint, field="command")


def launcher_complaint(words: list[str]) -> tuple[str, str] | None:
    if not (found := _launcher_in(words)):
        return None
    launcher, rest = found[0], list(takewhile(lambda word: word not in SHELL_WORDS, found[1]))
    return (
        f"starts its own launcher ({launcher}), and Oarlock already starts one process for each rank",
        f"Write `command: {json.dumps(_without_launcher(rest))}`, and give `gpus` and `nodes` in the job file.",
    )


def shell_words(script: str) -> list[str]:
    lexer = shlex.shlex(script.replace("\\\n", " ").replace("\n", "\n ; "), posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        return list(lexer)
    except ValueError:
        return script.split()


def _launcher_in(words: list[str]) -> tuple[str, list[str]] | None:
    """Only where a program can stand: `--strategy deepspeed` starts nothing."""
    names = [PurePosixPath(word).name for word in words]
    for at, name in enumerate(names):
        is_program = not at or names[at - 1] in _WRAPPERS or re.match(r"[A-Z_]+=", words[at - 1])
        if name in _LAUNCHERS and is_program:
            return name, words[at + 1 :]
        if tuple(names[at : at + 2]) in _LAUNCHER_PAIRS:
            return " ".join(names[at : at + 2]).removeprefix("-m "), words[at + 2 :]
    return None


def _without_launcher(rest: list[str]) -> list[str]:
    for at, word in enumerate(rest):
        if word in ("-m", "--module"):
            return ["python", "-m", *rest[at + 1 :]]
        if word.endswith(".py"):
            return ["python", *rest[at:]]
    return ["python", "train.py"]
