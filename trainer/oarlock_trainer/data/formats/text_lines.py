"""Images of lines of text, whose texts are in a list or in the files' names."""

import posixpath
import re
import unicodedata
from array import array
from collections.abc import Iterator, Sequence
from functools import partial

from oarlock._internal.formatting import plural
from oarlock.spec.fields.dataset import Columns, Dataset, Format
from oarlock_trainer.data.index.draft import Draft
from oarlock_trainer.data.index.splits import Split, Splitter
from oarlock_trainer.data.label_lists import finding
from oarlock_trainer.data.label_lists.cells import is_path
from oarlock_trainer.data.label_lists.columns import Row, parse_list
from oarlock_trainer.data.label_lists.image_paths import all_images, entry_for
from oarlock_trainer.data.parsing.text import read_lines, whole
from oarlock_trainer.data.storage.tree import IMAGE_SUFFIXES, Tree
from oarlock_trainer.errors import BadDataError

_NAME = re.compile(r"(?:\d+_(?=.+_))?(.+)_\d+")
_BLANKS = ("blank", "<blank>", "[blank]", "[ctcblank]")


def new_draft(layout: Format, tree: Tree, spec: Dataset) -> Draft:
    draft = Draft(layout, targets=array("I"))
    if spec.alphabet:
        entry = next(entry for entry, name in enumerate(tree.entries.names) if name == spec.alphabet)
        lines = read_lines(tree, entry)
        kept = (line.strip() or line[:1] for line in lines if line.strip().lower() not in _BLANKS)
        draft.class_names = list(dict.fromkeys(character for line in kept for character in _composed(line)))
        if not draft.class_names:
            raise BadDataError(f"The alphabet {spec.alphabet} is empty.")
    return draft


def add_line(draft: Draft, split: Split, entry: int, text: str) -> None:
    draft.add_annotated(split, entry, [*map(ord, _composed(text).strip())])


def read_lists(tree: Tree, spec: Dataset) -> Draft | None:
    if not (images := all_images(tree)).size:
        return None
    draft, splitter = new_draft("list", tree, spec), Splitter.of(spec)
    usable, faults = finding.read_lists(tree, spec, images, partial(parse_texts, columns=spec.columns))
    if faults and not usable:
        raise BadDataError(faults[0])
    for each in usable:
        texts = _spelt_out(each.name, list(map(_word_of, each.paths, each.labels)), draft.class_names)
        for path, text, split, image in zip(each.paths, texts, each.splits, each.images.tolist(), strict=True):
            entry = entry_for(tree, each.name, path, image)
            add_line(draft, splitter(tree.name(entry), Split(split)), entry, text)
    finding.name_sources(draft, usable)
    draft.notes += [f"A list is not used: {fault}" for fault in faults[:1]]
    return draft


def read_names(tree: Tree, spec: Dataset) -> Draft | None:
    draft, splitter, unnamed = new_draft("names", tree, spec), Splitter.of(spec), 0
    draft.labels_from, texts = "the files' names", set()
    for entry, name in tree.ending(*IMAGE_SUFFIXES):
        if match := _NAME.fullmatch(_stem(name)):
            add_line(draft, splitter(posixpath.dirname(name) + "/"), entry, match[1])
            texts.add(match[1])
        else:
            unnamed += 1
    if unnamed:
        draft.notes.append(f"{plural(unnamed, 'image')} not named like text_1.jpg: not used.")
    # `img_1.jpg` is only numbered, and so is IIIT5K's `1009_2.png`, whose texts are in a .mat file.
    return (
        draft
        if spec.format == "names" or (len(texts) > 2 and not any(tree.ending(".mat")) and len(draft) > unnamed)
        else None
    )


def parse_texts(name: str, text: str, columns: Columns) -> Iterator[Row]:
    start = _start_of_pairs(text.split("\n", 7)[:7])
    return parse_list(name, text, columns, of_texts=True) if start is None else _pairs(name, text, start)


def _start_of_pairs(lines: list[str]) -> int | None:
    """Where a list begins that has each text on the line after its path: a path, a text, and a path or nothing."""
    start = next((at for at, line in enumerate(lines[:5]) if is_path(line.strip())), None)
    if start is None:
        return None
    path, text, following = [*lines, "", ""][start : start + 3]
    is_text = text and not any(suffix in text.lower() for suffix in IMAGE_SUFFIXES)
    return start if "\t" not in path and is_text and (not following or is_path(following.strip())) else None


def _pairs(name: str, text: str, start: int) -> Iterator[Row]:
    numbered = enumerate(whole(name, text).split("\n")[start:], start + 1)
    for number, path in ((number, line.strip()) for number, line in numbered if line.strip()):
        if not is_path(path):
            raise BadDataError(f"{name}, line {number}: expected a path, and found {path[:200]!r}.")
        if is_path((label := next(numbered, (0, ""))[1]).strip()):
            raise BadDataError(f"{name}, line {number + 1}: expected the text of {path}, and found a path.")
        yield Row(path.replace("\\", "/"), label)


def _spelt_out(name: str, texts: list[str], alphabet: Sequence[str] | None) -> list[str]:
    """Some lists give each character as its line in the alphabet's file, where line 0 is the blank."""
    if not all(re.fullmatch(r"[0-9]{1,5}( [0-9]{1,5}){3,}", text) for text in texts) or " " in (alphabet or ""):
        return texts
    characters = ["", *(alphabet or ())]
    try:
        return ["".join(characters[int(number)] for number in text.split()) for text in texts]
    except IndexError:
        raise BadDataError(
            f"{name} seems to give characters by number. Name their file in `dataset.alphabet`."
        ) from None


def _word_of(path: str, text: str) -> str:
    """MJSynth lists `115_Lube_45484.jpg 45484`: the number is the word's place in its lexicon."""
    match = re.fullmatch(rf"\d+_(.+)_{text}", _stem(path)) if text.isascii() and text.isdigit() else None
    return match[1] if match else text


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode())
