"""The breaking changes that CHANGELOG.md lists."""

import re
from typing import NamedTuple

from support.servers import ROOT

CHANGELOG = (ROOT / "CHANGELOG.md").read_text()


class ListedBreak(NamedTuple):
    text: str

    @property
    def has_upgrade_step(self):
        return bool(re.search(r"To upgrade: \w", self.text))

    @property
    def complaints(self):
        """What the release tests would say of it, from its `<!-- breaks: COMPLAINT -->` lines."""
        return re.findall(r"<!-- breaks: (.+?) -->", self.text)


def breaks_since(version, changelog=CHANGELOG):
    newer, heading, _ = changelog.partition(f"\n## {version}\n")
    assert heading, f"CHANGELOG.md has no section for {version}."
    sections = re.findall(r"(?ms)^### Breaking changes$(.*?)(?=^#{2,3} |\Z)", newer)
    return [ListedBreak(item) for text in sections for item in re.findall(r"(?ms)^- .*?(?=^\S|\Z)", text)]


def accepted_since(version, changelog=CHANGELOG):
    return {text for item in breaks_since(version, changelog) if item.has_upgrade_step for text in item.complaints}
