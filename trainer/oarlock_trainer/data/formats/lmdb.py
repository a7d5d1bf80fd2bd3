"""LMDB as CRNN's tools write it: `num-samples`, and `image-%09d` with `label-%09d`, counted from 1."""

import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from oarlock._internal.formatting import plural
from oarlock.spec.fields.dataset import Dataset
from oarlock_trainer.data.formats import text_lines
from oarlock_trainer.data.index.draft import Draft
from oarlock_trainer.data.index.splits import Splitter, files_in_use
from oarlock_trainer.data.storage.packs import Packer
from oarlock_trainer.data.storage.tree import Tree
from oarlock_trainer.errors import BadDataError
from oarlock_trainer.runtime.activity import activity

_PIECE_BYTES = 16 * 2**20


def read(tree: Tree, spec: Dataset) -> Draft | None:
    splitter = Splitter.of(spec)
    splits = {entry: splitter(name) for entry, name in tree.ending(".mdb", ".lmdb") if not name.endswith("lock.mdb")}
    draft = text_lines.new_draft("lmdb", tree, spec)
    for entry in files_in_use(splits):
        packer, name = Packer(tree, entry), posixpath.dirname(tree.name(entry)) or tree.name(entry)
        with _opened(tree, entry) as records:
            texts = {
                packer.add(f"{name}[{number}]", [image]): text
                for number, image, text in _samples(records, tree.name(entry), draft.notes)
            }
        added = tree.entries.extend(packer.finish())
        for member, text in texts.items():
            text_lines.add_line(draft, splits[entry], added[member], text)
    return draft


def _samples(records: Any, name: str, notes: list[str]) -> Iterator[tuple[int, bytes, str]]:
    declared = (records.get(b"num-samples") or b"").strip()
    if not declared.isdigit():
        raise BadDataError(f"{name} has no `num-samples`, so it is not a dataset of text lines.")
    first = 0 if records.get(b"image-%09d" % 0) is not None else 1
    count, absent = min(int(declared), records.stat()["entries"]), 0
    for number in range(first, first + count):
        image, label = (records.get(b"%s-%09d" % (kind, number)) for kind in (b"image", b"label"))
        activity.note()
        if image is None or label is None:
            absent += 1
            continue
        try:
            yield number, image, label.decode()
        except UnicodeDecodeError:
            raise BadDataError(
                f"{name}: label-{number:09d} is not UTF-8. Write the database anew, with UTF-8."
            ) from None
    if absent := absent + int(declared) - count:
        notes.append(f"{name} lacks {plural(absent, 'sample')} that its num-samples counts.")


@contextmanager
def _opened(tree: Tree, entry: int) -> Iterator[Any]:
    import lmdb  # only this format needs it

    name = tree.name(entry)
    with _as_file(tree, entry) as path:
        try:
            with lmdb.open(str(path), subdir=False, readonly=True, lock=False, readahead=False) as database:
                # Reading a page past the end of the file would kill the process.
                if (database.info()["last_pgno"] + 1) * database.stat()["psize"] > tree.size(entry):
                    raise BadDataError(f"{name} is cut short. Copy it again.")
                with database.begin() as records:
                    yield records
        except lmdb.Error as error:
            raise BadDataError(f"{name} is damaged, or is not LMDB ({str(error).rpartition(': ')[2]}).") from None


@contextmanager
def _as_file(tree: Tree, entry: int) -> Iterator[Path]:
    if not tree.origin.is_remote and tree.entries.files[entry] == entry:
        yield Path(tree.origin.root, tree.name(entry))
        return
    with NamedTemporaryFile(dir=tree.scratch) as copy:
        for start in range(0, tree.size(entry), _PIECE_BYTES):
            copy.write(tree.read(entry, start, _PIECE_BYTES))
        copy.flush()
        yield Path(copy.name)
