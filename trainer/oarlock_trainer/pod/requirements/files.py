"""A requirements file and the files that it includes."""

import codecs
import hashlib
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

REQUIREMENTS_FILE = "requirements.txt"

_INCLUDE = re.compile(
    r"^[ \t]*(?:-[rc]|--(?:requirement|constraint)\b=?)[ \t]*(\"[^\"\n]+\"|'[^'\n]+'|\S+)", re.MULTILINE
)
_REPOSITORY = re.compile(r"\b(?:git|hg|svn|bzr)\+(\w+://[^/\s]*)(/[^@#\s]*)(?:@([^#\s;]+))?(#\S*)?")
_VARIABLE = re.compile(r"\$\{([A-Z0-9_]+)\}")


def included_files(folder: Path, variables: Mapping[str, str]) -> dict[Path, bytes]:
    """With their contents. One that is missing or on the web is left to pip."""
    found: dict[Path, bytes] = {}
    waiting = [(folder / REQUIREMENTS_FILE).resolve()]
    while waiting:
        with suppress(OSError):
            if (path := waiting.pop()) not in found:
                found[path] = path.read_bytes()
                names = _INCLUDE.findall(_expand(_decode(found[path]), variables).replace("\\\n", ""))
                waiting += [(path.parent / name.strip("\"'")).resolve() for name in names]
    return found


def repository_key(url: str, revision: str | None) -> str:
    """Tells a repository and branch from others. It is stored, so it is a digest and leaves out any credentials."""
    place = re.sub(r"^[\w+]+://(?:[^/]*@)?", "", url).rstrip("/")
    return hashlib.sha256(ascii((place, revision or "")).encode()).hexdigest()[:32]


def egg_key(name: str) -> str:
    """For an editable checkout, of which pip reports only the name."""
    return f"egg={canonical_name(name)}"


def canonical_name(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


@contextmanager
def at_commits(folder: Path, commits: Mapping[str, str], variables: Mapping[str, str]) -> Iterator[None]:
    """Inside, the code's files name these commits in place of branches. A constraint cannot do that."""
    originals = {}
    try:
        for path, content in included_files(folder, variables).items() if commits else ():
            pinned = _REPOSITORY.sub(partial(_at_commit, commits, variables), text := _decode(content))
            if pinned != text and path.is_relative_to(folder.resolve()):
                originals[path] = content
                path.write_bytes(pinned.encode(errors="surrogateescape"))
        yield
    finally:
        for path, content in originals.items():
            path.write_bytes(content)


def _at_commit(commits: Mapping[str, str], variables: Mapping[str, str], match: re.Match[str]) -> str:
    host, path, revision, fragment = match.groups("")
    commit = commits.get(repository_key(_expand(host + path, variables), _expand(revision, variables)))
    if not commit and (egg := re.search(r"egg=([\w.-]+)", fragment)):
        commit = commits.get(egg_key(egg[1]))
    return f"{match.string[match.start() : match.end(2)]}@{commit}{fragment}" if commit else match[0]


def _expand(text: str, variables: Mapping[str, str]) -> str:
    return _VARIABLE.sub(lambda match: variables.get(match[1]) or match[0], text)


def _decode(content: bytes) -> str:
    """PowerShell writes `pip freeze > requirements.txt` in UTF-16."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    return content.decode("utf-8-sig", "surrogateescape")
