"""Syntax errors in a job file. The parser's own message stands, unless it names the wrong line or the wrong cause."""

import json
import re

from ruamel.yaml.constructor import DuplicateKeyError
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.parser import ParserError

from oarlock.spec.fields.base import visible

_BRACES = re.compile(r"\$\{[^{}]*\}|\{[^\s{}:]+\}")
_BACKSLASH = "a backslash starts an escape in double quotes. Write each as / or as \\\\"


def json_hint(error: json.JSONDecodeError) -> str | None:
    """None if the text may yet be YAML."""
    if not error.doc.lstrip().startswith("{"):
        return None
    if (mark := error.doc[error.pos : error.pos + 2]) in ("//", "/*"):
        return f"{mark} is no part of JSON, which has no comments. Remove the comment"
    if "\n\t" not in error.doc:
        return None
    return _BACKSLASH if "escape" in error.msg else f"this is not JSON. {error.msg}"


def yaml_hint(error: MarkedYAMLError, text: str) -> tuple[int, str]:
    """The number of the line to fix, and what is wrong with it."""
    lines = re.split(r"\r\n?|\n", text)
    problem, at = str(error.problem), min(error.problem_mark.line, len(lines) - 1)
    if isinstance(error, DuplicateKeyError):  # it goes on to quote both values, and shows any section as {}
        return at + 1, problem.partition(" with value")[0] + ". Keep one"
    if "'\\t'" in problem:
        return at + 1, "YAML does not allow a tab here. Use spaces"
    for number, line in enumerate(lines, 1):
        if re.match(r"[ \t]*//", line):
            return number, "// is no part of YAML or JSON. Remove the line, or start it with # in YAML"
        if re.match(r"(?: *|[^#]*:)\xa0", line):
            return number, "YAML does not take a no-break space for a space. Type it again"
    if "escape" in problem:
        return at + 1, _BACKSLASH
    for braces in _BRACES.finditer(lines[at]) if isinstance(error, ParserError) else ():
        if braces.start() <= error.problem_mark.column <= braces.end():
            return at + 1, f"YAML takes the braces of {braces[0]} for a mapping. Put the whole value in quotes"
    if problem == "could not find expected ':'":
        at = error.context_mark.line
        return at + 1, _why_no_key(lines[at]) or problem
    if problem == "mapping values are not allowed here":  # a line with no key runs on into this one
        above = max((index for index in range(at) if lines[index].partition("#")[0].strip()), default=at)
        if cause := _why_no_key(lines[above]):
            return above + 1, cause
        return at + 1, "a key cannot start here. Line it up with its neighbours, or quote a value that holds `: `"
    return at + 1, problem


def _why_no_key(line: str) -> str | None:
    if joined := re.match(r"\s*([\w./-]+):(?!//)(\S+)", line):
        return f"a colon needs a space after it. Write `{joined[1]}: {visible(joined[2])}`"
    if not (first := line.lstrip()[:1]).isprintable():
        return f"it starts with an invisible character ({visible(first)}). Remove it"
    return None
