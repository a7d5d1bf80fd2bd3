"""What cannot be read by range is written once, end to end, into packs beside the index."""

import hashlib
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from oarlock._internal.formatting import size as show_size
from oarlock_trainer.data.storage import size_limits
from oarlock_trainer.data.storage.origin import PACK
from oarlock_trainer.data.storage.tree import Entries, Tree
from oarlock_trainer.errors import BadDataError
from oarlock_trainer.runtime.activity import activity

_PACK_BYTES = 64 * 2**20


class Packer:
    """Repacks one source. Names follow from the source alone, so two jobs that index at once write the same bytes."""

    def __init__(self, tree: Tree, source: int) -> None:
        self._tree, self._source = tree, tree.name(source)
        self._allowed = max(size_limits.FREE_EXPANSION_BYTES, size_limits.MOST_EXPANSION * tree.size(source))
        self._written = self._pack = 0
        self._file: IO[bytes] | None = None
        self.entries = Entries()

    def add(self, name: str, chunks: Iterable[bytes], text: str = "") -> int:
        file = self._file or self._start_pack()
        offset = file.tell()
        for chunk in chunks:
            self.count(len(chunk))
            file.write(chunk)
        entry = self.entries.add_member(name, self._pack, offset, file.tell() - offset, text)
        if file.tell() >= _PACK_BYTES:
            self.finish()
        return entry

    def count(self, size: int) -> None:
        self._written += size
        if self._written > self._allowed or len(self.entries) > size_limits.MOST_MEMBERS:
            raise BadDataError(
                f"{self._source} unpacks to more than {show_size(self._allowed)} ({size_limits.MOST_EXPANSION} times"
                f" its size) or {size_limits.MOST_MEMBERS:,} members, which is the limit. If that is real, unpack it"
                " first."
            )

    def finish(self) -> Entries:
        if self._file:
            with self._file:
                self._file.flush()
                upload = partial(self._tree.origin.packs.upload, self.entries.names[self._pack], Path(self._file.name))
                activity.wait_for_storage(upload)
            self._file = None
        return self.entries

    def _start_pack(self) -> IO[bytes]:
        source = hashlib.sha256(self._source.encode(errors="replace")).hexdigest()[:16]
        self._pack = self.entries.add_file(f"packs/{source}-{len(self.entries)}", 0, PACK)
        self._file = NamedTemporaryFile(dir=self._tree.scratch)  # noqa: SIM115
        return self._file
