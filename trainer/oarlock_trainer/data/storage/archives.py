"""Adds the members of archives to the tree, as `archive/member`. Of a plain tar, only the headers are read."""

import bz2
import gzip
import lzma
import re
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO, Any

from oarlock._internal.atomic_files import is_clutter
from oarlock._internal.parallel import in_threads
from oarlock.store import StoreError
from oarlock_trainer.data.storage.packs import Packer
from oarlock_trainer.data.storage.tree import SAMPLE_SUFFIXES, Entries, Tree
from oarlock_trainer.errors import BadDataError

SUFFIXES = (".tar", ".tgz", ".gz", ".bz2", ".xz", ".zip", ".npz")
ARCHIVE = re.compile(r"(?:\.tar)?\.(?:tar|tgz|gz|bz2|xz|zip|npz)$", re.IGNORECASE)

_LONGEST_LABEL_BYTES = 256
_LONGEST_JSON_BYTES = 16_384
_CHUNK_BYTES = 2**20
_THREADS = 16
_UTF8_FLAG = 0x800
_DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open, b"\xfd7": lzma.open}
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, struct.error, UnicodeError)


def expand(tree: Tree, archives: list[int]) -> Iterator[int]:
    """Yields how many are done."""
    for done, members in enumerate(in_threads(partial(_members, tree), archives, _THREADS), 1):
        tree.entries.extend(members)
        yield done


def _members(tree: Tree, archive: int) -> Entries:
    name, packer = tree.name(archive), Packer(tree, archive)
    head = tree.read(archive, 0, tarfile.BLOCKSIZE)
    # By content, since a browser may have unpacked a .gz and kept its name.
    decompress = None if head[257:262] == b"ustar" else _DECOMPRESSORS.get(head[:2])
    is_tar = name.lower().endswith(".tgz") or ".tar" in name.lower()[-8:]
    try:
        if name.lower().endswith((".zip", ".npz")):
            _unzip(tree, archive, packer)
        elif decompress and is_tar:
            _repack_tar(name, decompress(tree.open(archive)), packer)
        elif is_tar:
            _scan_tar(tree, archive, packer)
        else:
            source = decompress(tree.open(archive)) if decompress else tree.open(archive)
            packer.add(name.rpartition(".")[0], _chunks(source))
    except (*_DAMAGE, OSError, RuntimeError) as error:  # zipfile raises the last for a password or an unknown method
        if getattr(error, "errno", None):
            raise StoreError(f"Cannot repack {name} on this machine's disk: {error}.") from None
        raise BadDataError(f"The archive {name} is damaged, cut short or unreadable ({error}).") from None
    return packer.finish()


def _scan_tar(tree: Tree, archive: int, packer: Packer) -> None:
    file, base = ~tree.entries.files[archive], tree.entries.offsets[archive]
    source = tree.open(archive, keep=True)
    with tarfile.open(fileobj=source, mode="r:") as tar:
        for member, name in _tar_files(tar, tree.name(archive)):
            text = source.read(member.size).decode(errors="replace") if _is_label(name, member.size) else ""
            packer.entries.add_member(name, file, base + member.offset_data, member.size, text)
            packer.count(0)  # for the limit on members
        # tarfile takes a damaged header for the end. Zeros, or nothing at all, are the real end.
        source.seek(tar.offset)
        if source.read(tarfile.BLOCKSIZE).strip(b"\0"):
            raise tarfile.ReadError(f"no header at byte {tar.offset:,}")


def _repack_tar(archive: str, source: IO[bytes], packer: Packer) -> None:
    with tarfile.open(fileobj=_Metered(source, packer), mode="r|") as tar:  # type: ignore[call-overload]
        for member, name in _tar_files(tar, archive):
            content = tar.extractfile(member)
            packer.count(-member.size)  # `add` counts it again
            if _is_label(name, member.size):
                packer.add(name, [label := content.read()], label.decode(errors="replace"))
            else:
                packer.add(name, _chunks(content))
    for chunk in _chunks(source):  # the checksum comes at the very end
        packer.count(len(chunk))


class _Metered:
    """Counts what is unpacked and skipped, too."""

    def __init__(self, source: IO[bytes], packer: Packer) -> None:
        self._source, self._packer = source, packer

    def read(self, size: int) -> bytes:
        data = self._source.read(size)
        self._packer.count(len(data))
        return data


def _tar_files(tar: tarfile.TarFile, archive: str) -> Iterator[tuple[tarfile.TarInfo, str]]:
    """Regular files only: a link could point anywhere."""
    while member := tar.next():
        tar.members.clear()  # type: ignore[attr-defined]
        if member.isreg() and not member.issparse() and (name := _member_name(archive, member.name)):
            yield member, name


def _unzip(tree: Tree, archive: int, packer: Packer) -> None:
    with zipfile.ZipFile(tree.open(archive)) as zipped:
        for member in sorted(zipped.infolist(), key=lambda item: item.header_offset):
            name = _member_name(tree.name(archive), _zip_name(member))
            if member.is_dir() or not name:
                continue
            is_plain = member.compress_type == zipfile.ZIP_STORED and not member.flag_bits & 1
            if is_plain and member.file_size >= _CHUNK_BYTES:
                lengths = struct.unpack("<2H", tree.read(archive, member.header_offset + 26, 4))
                offset = tree.entries.offsets[archive] + member.header_offset + 30 + sum(lengths)
                packer.entries.add_member(name, ~tree.entries.files[archive], offset, member.file_size)
            else:
                with zipped.open(member) as content:
                    packer.add(name, _chunks(content))


def _zip_name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without setting the flag that says so."""
    with suppress(UnicodeError):
        if not member.flag_bits & _UTF8_FLAG:
            return member.filename.encode("cp437").decode()
    return member.filename


def _member_name(archive: str, member: str) -> str | None:
    name = "/".join(part for part in member.replace("\\", "/").split("/") if part not in ("", ".", ".."))
    return None if not name or is_clutter(name) else f"{archive}/{name}"


def _is_label(name: str, size: int) -> bool:
    longest = _LONGEST_JSON_BYTES if name.lower().endswith(".json") else _LONGEST_LABEL_BYTES
    return size <= longest and not name.lower().endswith(SAMPLE_SUFFIXES)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, _CHUNK_BYTES), b"")
