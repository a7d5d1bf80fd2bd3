"""Keeps tokens and passwords out of specs, which every viewer of a project can read."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from oarlock.errors import FieldProblem, SpecError

MASK = "***"
_FIELDS = ("env", "command", "taskArgs", "model")
_SECRET_NAME = re.compile(
    r"(^|[-_.])(secret|(?-i:PASS)|(api|access|secret|private|license|account|wandb)[-_]?key)$|pass(word|wd|phrase)$",
    re.IGNORECASE,
)
_TOKEN_NAME = re.compile(r"(^|[-_.])token$", re.IGNORECASE)
_SHORTEST_TOKEN = 8
_OF_A_TOKENIZER = re.compile(
    r"(^|[-_.])(bos|eos|eot|pad|unk|mask|sep|cls|start|end|stop|special|placeholder|initializer|image|class|per)[-_]",
    re.IGNORECASE,
)
_KEY_NAME = re.compile(r"(^|[-_.])(key|pat|auth|credentials?)$", re.IGNORECASE)
_OF_NO_ACCOUNT = re.compile(r"cache|hash|public|object|run|experiment|idempotency", re.IGNORECASE)
_RANDOM = re.compile(r"(?=.*[0-9])(?=.*[A-Za-z0-9]{12})[\w+/=-]{20,}", re.ASCII)
_HARMLESS = re.compile(r"[-+\d.e]{0,9}|true|false|yes|no|on|off|none|null|[<\[].*[>\]]|(\.{0,2}|~)/[\w./-]*|\$.*", re.I)
_IN_A_LINE = re.compile(r"""(?<![\w.-])(--[\w.-]+[ =]|[\w.]+=)(["']?)((?!--)[^\s"';&]+)""")
_SECRET_VALUE = re.compile(
    r"(?<![\w-])(hf_[A-Za-z0-9]{30,}|gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|sk-[\w-]{32,}"
    r"|xox[abp]-[\w-]{20,}|wandb_v1_\w{30,}|AIza[\w-]{35}|eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]+)"
    r"|(?<=://)[^/\s:@]*:(?!\$)[^/\s@]+(?=@)|(?<=hooks\.slack\.com/services/)[\w/]+"
    r"|(?<=://)[\w-]{20,}(?=@)|(?:(?<=Bearer )|(?<=wandb login ))(?!-)[\w.+/=-]{20,}"
    r"|-----BEGIN [A-Z ]*PRIVATE KEY-----(?s:.*)"
)


def refuse_credentials(document: Mapping[str, Any]) -> None:
    """For a whole spec, or for the changes of a resume. The error does not repeat the value."""
    problems = []
    for field in _differing("", document, without_credentials(document)):
        section, _, name = field.partition(".")
        variable = name if section == "env" else "MY_TOKEN"
        fix = (
            f"Name a secret in its place: `secrets: {{{variable}: SECRET/KEY}}`, and read the variable in your code."
            f" On a laptop, export {variable} before you start Oarlock."
        )
        problems.append(FieldProblem(field, "holds a token or a password, which all who see the job could read", fix))
    if problems:
        raise SpecError(*problems)


def without_credentials(document: Mapping[str, Any]) -> dict[str, Any]:
    return {field: _masked(field, value) if field in _FIELDS else value for field, value in document.items()}


def _masked(name: str, value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _masked(key, item) for key, item in value.items()}
    if isinstance(value, list):  # as a command's words, where an option names the value that follows it
        options = ["", *(word if isinstance(word, str) and re.fullmatch(r"--[\w.-]+", word) else "" for word in value)]
        return [_masked(option, word) for option, word in zip(options, value, strict=False)]
    if not isinstance(value, str):
        return value
    if _is_secret(name, value):
        return MASK
    return _IN_A_LINE.sub(_masked_setting, _SECRET_VALUE.sub(MASK, value))


def _masked_setting(match: re.Match[str]) -> str:
    """As `--token VALUE` or `TOKEN=VALUE`, also inside a shell's command line."""
    lead, quote, value = match.groups()
    return lead + quote + MASK if _is_secret(lead[:-1], value) else match[0]


def _is_secret(name: str, value: str) -> bool:
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)
    is_key = _KEY_NAME.search(name) and not _OF_NO_ACCOUNT.search(name) and _RANDOM.fullmatch(value)
    is_token = _TOKEN_NAME.search(name) and not _OF_A_TOKENIZER.search(name) and len(value) >= _SHORTEST_TOKEN
    is_named_so = is_key or is_token or _SECRET_NAME.search(name)
    return bool(is_named_so) and not value.startswith("--") and not _HARMLESS.fullmatch(value.strip())


def _differing(field: str, given: Any, masked: Any) -> Iterator[str]:
    if isinstance(given, Mapping):
        for key, value in given.items():
            yield from _differing(f"{field}.{key}" if field else key, value, masked[key])
    elif given != masked:
        yield field
