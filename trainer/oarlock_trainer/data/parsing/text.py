"""The one place where a dataset's bytes become text."""

import io
import json

from oarlock_trainer.data.storage.tree import Tree
from oarlock_trainer.errors import BadDataError


def decode_text(content: bytes) -> str:
    """For a first look at any file. Pass it through `whole` before using what it says."""
    text = content.decode(json.detect_encoding(content), "replace")
    return io.StringIO(text, newline=None).read().replace("\ufeff", "").rstrip("\x1a\0")


def whole(name: str, text: str) -> str:
    """Nothing tells Windows' code pages apart, and a wrong guess would teach a model other characters."""
    if (at := text.find("\ufffd")) >= 0:
        line = text.count("\n", 0, at) + 1
        raise BadDataError(f"{name}, line {line}: this is not UTF-8 or UTF-16. Save the file as UTF-8.")
    return text


def read_text(tree: Tree, entry: int) -> str:
    return whole(tree.name(entry), decode_text(tree.read(entry)))


def read_lines(tree: Tree, entry: int) -> list[str]:
    """`str.splitlines` would also split at characters that a label may hold."""
    return [line.removesuffix("\n") for line in io.StringIO(read_text(tree, entry))]
