"""Commands that start ranks of their own, such as torchrun, and what to write in their place."""

import json
import re
import shlex
from itertools import takewhile
from pathlib import PurePosixPath

from oarlock.spec.fields.base import refuse

_LAUNCHERS = {"torchrun", "deepspeed", "mpirun", "mpiexec", "horovodrun", "srun"}
_LAUNCHER_PAIRS = {
    ("-m", "torch.distributed.run"),
    ("-m", "torch.distributed.launch"),
    ("-m", "accelerate.commands.launch"),
    ("accelerate", "launch"),
    ("fabric", "run"),
}
_WRAPPERS = {"env", "exec", "time", "nohup", "run", "&&", "||", ";", "|"}
LOCAL_RANK_ARGUMENT = "--local_rank=$LOCAL_RANK"
SHELL_WORDS = {"&&", "||", ";", "|", ">", ">>", "<", "2>&1", "&"}


def check_launcher(command: list[str]) -> None:
    if complaint := launcher_complaint(command_words(command)):
        raise refuse(*complaint, field="command")


def command_words(words: list[str]) -> list[str]:
    if PurePosixPath(words[0]).name in ("sh", "bash", "zsh") and len(words) > 2 and re.fullmatch(r"-\w*c", words[1]):
        return shell_words(words[2])
    return words


def launcher_complaint(words: list[str]) -> tuple[str, str] | None:
    if not (found := _launcher_in(words)):
        return None
    launcher, rest = found[0], list(takewhile(lambda word: word not in SHELL_WORDS, found[1]))
    options, program, arguments = _parts(rest)
    if launcher == "deepspeed":
        passes_rank = "--no_local_rank" not in options
    else:
        passes_rank = launcher == "torch.distributed.launch" and {"--use_env", "--use-env"}.isdisjoint(options)
    command = [*program, *[LOCAL_RANK_ARGUMENT] * passes_rank, *arguments]
    return (
        f"starts its own launcher ({launcher}), and Oarlock already starts one process for each rank",
        f"Write `command: {json.dumps(command)}`, and give `gpus` and `nodes` in the job file."
        " Or set `launch: perPod` to keep the launcher.",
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


def _parts(rest: list[str]) -> tuple[list[str], list[str], list[str]]:
    """The launcher's options, what starts the script without it, and the script's arguments."""
    for at, word in enumerate(rest):
        if word in ("-m", "--module"):
            name_at = next((place for place in range(at, len(rest)) if _is_module(rest, place)), at + 1)
            return rest[:name_at], ["python", "-m", *rest[name_at : name_at + 1]], rest[name_at + 1 :]
        if word.endswith(".py"):
            return rest[:at], ["python", word], rest[at + 1 :]
    return rest, ["python", "train.py"], []


def _is_module(words: list[str], at: int) -> bool:
    """For launchers `-m` is a switch, so other options may follow it."""
    is_switch = words[at - 1] in ("-m", "--module", "--use_env", "--use-env", "--standalone")
    is_value = words[at - 1].startswith("-") and "=" not in words[at - 1] and not is_switch
    return not words[at].startswith("-") and not is_value
