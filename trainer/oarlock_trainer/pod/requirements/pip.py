"""Runs pip in a pod's virtualenv, and tells what it resolved."""

import json
import re
import site
import subprocess
import sysconfig
import venv
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from oarlock.wire.base import Wire
from oarlock_trainer.errors import BadCodeError, InstallError
from oarlock_trainer.pod.reports.secret_masking import Masker
from oarlock_trainer.pod.requirements.files import (
    REQUIREMENTS_FILE,
    at_commits,
    canonical_name,
    egg_key,
    repository_key,
)

_PROTECTED = ("torch", "torchvision", "oarlock")
_SATISFIED = re.compile(r"Requirement already satisfied: ([\w.-]+).* \(([\w.!+-]+)\)$")


class Package(Wire):
    """It is stored, so it holds no URL: one may carry credentials."""

    version: str | None = None
    """None for a folder, which the job's code or the image pins, and for a repository, which its commit does."""
    commit: str | None = None
    repository: str | None = None
    sha256: str | None = None
    """Of an archive that a requirement names by its URL."""

    def __str__(self) -> str:
        return self.commit or (f"sha256:{self.sha256[:12]}" if self.sha256 else self.version) or "a folder"


class Resolution(Wire):
    packages: dict[str, Package] = {}
    from_image: list[str] = []
    """Those of the packages that needed no installing."""
    uses_code: bool = False
    """A package came from the job's code, so new code may need other versions."""


def image_versions(names: Iterable[str]) -> dict[str, str]:
    """Of those that Oarlock's own Python has."""
    found = {}
    for name in names:
        with suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found


def protected_versions() -> dict[str, str]:
    return image_versions(_PROTECTED)


@dataclass
class Pip:
    folder: Path
    """The job's code."""
    scratch: Path
    variables: dict[str, str]
    masker: Masker
    say: Callable[[str], None]

    @property
    def python(self) -> str:
        return str(self.scratch / "virtualenv/bin/python")

    def install(self, pins: Mapping[str, Package]) -> Resolution:
        """Into a new virtualenv."""
        _make_virtualenv(self.scratch / "virtualenv")
        versions = {name: pin.version for name, pin in pins.items() if pin.version} | protected_versions()
        constraints = self.scratch / "pins.txt"
        constraints.write_text("".join(f"{name}=={version}\n" for name, version in versions.items()))
        commits = {pin.repository: pin.commit for pin in pins.values() if pin.repository and pin.commit}
        with at_commits(self.folder, commits, self.variables):
            present, installed = self._run("--requirement", REQUIREMENTS_FILE, "--constraint", str(constraints))
        packages = present | {name: self._describe(name, item) for name, item in installed.items()}
        for name, item in installed.items():
            if name in pins and pins[name].commit and packages[name].commit:
                if packages[name].commit != pins[name].commit:
                    self._go_to_commit(name, item["download_info"], pins[name])
                packages[name] = pins[name]
        return Resolution(
            packages={name: packages[name] for name in sorted(packages) if name not in _PROTECTED},
            from_image=sorted(present.keys() - installed.keys() - set(_PROTECTED)),
            uses_code=any(self._is_from_code(item["download_info"]["url"]) for item in installed.values()),
        )

    def _go_to_commit(self, name: str, source: dict[str, Any], pin: Package) -> None:
        """For a repository that another package names, and no file of the job's."""
        if "vcs_info" not in source:
            raise InstallError(f"{REQUIREMENTS_FILE} cannot be installed: {name} is no longer at {pin}.")
        folder = f"#subdirectory={source['subdirectory']}" if "subdirectory" in source else ""
        url = f"{source['vcs_info']['vcs']}+{source['url']}@{pin.commit}{folder}"
        self._run("--no-deps", "--force-reinstall", f"{name} @ {url}")

    def _run(self, *arguments: str) -> tuple[dict[str, Package], dict[str, Any]]:
        """The packages that the image already had, and pip's report on each that it installed."""
        report = self.scratch / "pip-report.json"
        command = [self.python, "-P", "-m", "pip", "install", "--no-input", "--disable-pip-version-check"]
        command += ["--progress-bar", "off", "--report", str(report), *arguments]
        present, last_lines = {}, deque[str](maxlen=40)
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, cwd=self.folder, env=self.variables, **streams) as pip:  # type: ignore[call-overload]
            for line in self.masker.lines(pip.stdout):
                if match := _SATISFIED.match(line):
                    present[canonical_name(match[1])] = Package(version=match[2])
                elif not line.startswith("Requirement already satisfied"):
                    self.say(line)
                    last_lines.append(line)
        self._check(pip.returncode, list(last_lines))
        installed = json.loads(report.read_bytes())["install"] if report.exists() else []
        report.unlink(missing_ok=True)
        return present, {canonical_name(item["metadata"]["name"]): item for item in installed}

    def _check(self, status: int, last_lines: list[str]) -> None:
        output = "\n".join(last_lines)
        for name, version in protected_versions().items():
            is_replaced = any(self.scratch.glob(f"virtualenv/lib/*/site-packages/{name}-*.dist-info"))
            if is_replaced or (status and re.search(rf"\(constraint\) {name}[<>=~!]", output)):
                raise BadCodeError(
                    f"{REQUIREMENTS_FILE} would replace {name} {version}, which the job must run with."
                    f" Loosen or remove what asks for another {name}, or give an `image` that has it."
                )
        if status:
            complaint = next((line for line in last_lines if line.startswith("ERROR")), output.rpartition("\n")[2])
            raise InstallError(f"{REQUIREMENTS_FILE} cannot be installed: {complaint.removeprefix('ERROR: ')}")

    def _describe(self, name: str, item: dict[str, Any]) -> Package:
        source = item["download_info"]
        if vcs := source.get("vcs_info"):
            key = repository_key(source["url"], vcs.get("requested_revision"))
            return Package(commit=vcs["commit_id"], repository=key)
        if "dir_info" in source:
            is_checkout = _path_of(source["url"]).is_relative_to((self.scratch / "virtualenv/src").resolve())
            commit = self._commit_of(_path_of(source["url"])) if is_checkout else None
            return Package(commit=commit, repository=egg_key(name)) if commit else Package()
        is_download = item.get("is_direct") and not self._is_from_code(source["url"])
        digest = source["archive_info"].get("hashes", {}).get("sha256") if is_download else None
        return Package(version=item["metadata"]["version"], sha256=digest)

    def _commit_of(self, checkout: Path) -> str:
        with suppress(OSError):
            command = ["git", "rev-parse", "HEAD"]
            answer = subprocess.run(command, cwd=checkout, env=self.variables, capture_output=True, check=False)
            return answer.stdout.decode().strip() if answer.returncode == 0 else ""
        return ""

    def _is_from_code(self, url: str) -> bool:
        return url.startswith("file:") and _path_of(url).is_relative_to(self.folder.resolve())


def _path_of(url: str) -> Path:
    return Path(unquote(urlsplit(url).path)).resolve()


def _make_virtualenv(folder: Path) -> None:
    """It sees all that Oarlock's own Python has, so pip adds only what is missing, and needs no root."""
    venv.create(folder, clear=True, symlinks=True, with_pip=find_spec("pip") is None)
    ours = [*site.getsitepackages(), *([site.getusersitepackages()] if site.ENABLE_USER_SITE else [])]
    packages = sysconfig.get_path("purelib", "venv", {"base": str(folder), "platbase": str(folder)})
    Path(packages, "zz-oarlock.pth").write_text("".join(f"import site; site.addsitedir({path!a})\n" for path in ours))
