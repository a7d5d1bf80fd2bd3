"""What `oarlock download` gives, as one zip file for a browser. It is streamed, and never held whole.

Merging an adapter needs torch, so a job with LoRA gives what `--adapter` does.
"""

import re
import stat
import time
from collections.abc import Iterable, Iterator
from functools import partial
from io import RawIOBase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zipfile import ZipFile, ZipInfo

from fastapi.responses import StreamingResponse

from oarlock._internal.atomic_files import write_chunks
from oarlock._internal.formatting import size
from oarlock.checkpoints.adapters import as_adapter
from oarlock.checkpoints.model_folder import BASE_FOLDER, ModelFolder
from oarlock.checkpoints.script_files import DownloadPlan
from oarlock.store import Store, layout
from oarlock.store.base import CHUNK_BYTES
from oarlock.wire.manifest import CODE_ARCHIVE, DESCRIPTION_FILE, WEIGHTS_FILE, CheckpointFile
from oarlock_platform.artifacts.contents import Contents, checked
from oarlock_platform.errors import TooLargeError

_LARGEST_MERGE_BYTES = 250_000_000
_LARGEST_CONFIG_BYTES = 50_000_000
_VERIFYING_SECONDS = 10
"""Only before its first byte can a response still say what is wrong. Proxies do not wait long for that byte."""
_PADDING_BYTES = 2**17
"""Readers look for a zip file's directory in about its last 64 KiB."""
_MODES = {
    "file": stat.S_IFREG | 0o644,
    "program": stat.S_IFREG | 0o755,
    "link": stat.S_IFLNK | 0o777,
    "folder": stat.S_IFDIR | 0o755,
}


class _Entry(NamedTuple):
    name: str
    chunks: Iterable[bytes]
    kind: str = "file"


def archive_response(store: Store, job_id: str, contents: Contents) -> StreamingResponse:
    manifest = contents.manifest
    is_output = all(file.holds == "output" for file in manifest.files)
    entries = _output(contents) if is_output else _model(store, job_id, contents)
    sent = [file for file in manifest.files if file.holds in ("output", "model", "asset")]
    contents.verify(sent, _VERIFYING_SECONDS)
    headers = {"Content-Disposition": f'attachment; filename="{job_id}-{manifest.step}.zip"'}
    chunks = _unreadable_if_broken_off(gathered(_zipped(entries)))
    return StreamingResponse(chunks, media_type="application/zip", headers=headers)


def _unreadable_if_broken_off(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """curl keeps what has arrived, and a proxy may hide the break.

    That part has no directory of its own. But `torch.save` writes zip files, and a reader would open one of those if
    it lay near the end.
    """
    try:
        yield from chunks
    except Exception:
        yield bytes(_PADDING_BYTES)
        raise


def gathered(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Each chunk of a response costs a switch of threads, which would outweigh a small file."""
    held = bytearray()
    for chunk in chunks:
        held += chunk
        if len(held) >= CHUNK_BYTES:
            yield bytes(held)
            held.clear()
    yield bytes(held)


def _output(contents: Contents) -> Iterator[_Entry]:
    files = contents.manifest.files
    plan = DownloadPlan(files)
    for file, chunks in zip(files, contents.streams(files), strict=True):
        name = _as_text(plan.place_of(file)) + "/" * (file.kind == "folder")
        if file.kind != "link":
            yield _Entry(name, chunks, file.kind)
        elif target := plan.target_of(file, b"".join(chunks)):
            yield _Entry(name, [_as_text(target).encode()], file.kind)


def _as_text(path: str) -> str:
    """A zip file's names are UTF-8, and some programs take a backslash in one for a separator."""
    return re.sub(r"[\\\udc80-\udcff]", lambda odd: f"%{ord(odd[0]) & 0xFF:02X}", path)


def _model(store: Store, job_id: str, contents: Contents) -> list[_Entry]:
    manifest = contents.manifest
    files = [file for file in manifest.files if file.holds == "model"]
    if len(files) > 1 and sum(file.size for file in files) > _LARGEST_MERGE_BYTES:
        raise TooLargeError(
            f"The checkpoint has more than {size(_LARGEST_MERGE_BYTES)} of weights in files that must be merged."
            f" Use: oarlock download {job_id} --checkpoint {manifest.step}"
        )
    model, weights = ModelFolder(manifest), _merged(contents, files)
    entries = [
        _Entry(model.weights_file, as_adapter(weights) if model.is_adapter else weights),
        _Entry(DESCRIPTION_FILE, [model.description(job_id, model.places)]),
        *(_Entry(_as_text(place), _asset(contents, model, at)) for at, place in model.assets.items()),
    ]
    if digest := re.fullmatch(r"sha256:([0-9a-f]{64})", str(manifest.description.get("code"))):
        entries.insert(0, _Entry(CODE_ARCHIVE, _code(store, digest[1])))
    return entries


def _code(store: Store, digest: str) -> Iterator[bytes]:
    """It is small, so all of it is verified before the response begins."""
    key = layout.code(digest)
    read = partial(checked, partial(store.stream, key), digest, partial(store.uri, key))
    for _ in read():
        pass
    return read()


def _asset(contents: Contents, model: ModelFolder, at: int) -> Iterator[bytes]:
    file, place = contents.manifest.files[at], model.assets[at]
    chunks = next(contents.streams([file]))
    if not model.is_rewritten(place):
        yield from chunks
    elif file.size > _LARGEST_CONFIG_BYTES:
        raise TooLargeError(f"The checkpoint's {place} is larger than {size(_LARGEST_CONFIG_BYTES)}.")
    else:
        yield model.rewritten(place, b"".join(chunks), base_folder=BASE_FOLDER)


def _zipped(entries: Iterable[_Entry]) -> Iterator[bytes]:
    sink = _Sink()
    with ZipFile(sink, "w") as archive:
        for name, chunks, kind in entries:
            info = ZipInfo(name, time.gmtime()[:6])
            info.external_attr = _MODES[kind] << 16
            with archive.open(info, "w", force_zip64=True) as file:
                for chunk in chunks:
                    file.write(chunk)
                    yield sink.take()
    yield sink.take()


class _Sink(RawIOBase):
    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def write(self, data: Any) -> int:
        self._chunks.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        chunks, self._chunks = self._chunks, []
        return b"".join(chunks)


def _merged(contents: Contents, files: list[CheckpointFile]) -> Iterator[bytes]:
    if len(files) == 1:
        yield from next(contents.streams(files))
        return
    from oarlock.checkpoints.averaging import merge_weights  # numpy is slow to import

    with TemporaryDirectory() as folder:
        parts = [Path(folder, str(number)) for number in range(len(files))]
        for part, chunks in zip(parts, contents.streams(files), strict=True):
            write_chunks(part, chunks)
        merge_weights(parts, merged := Path(folder, WEIGHTS_FILE))
        with merged.open("rb") as source:
            yield from iter(partial(source.read, CHUNK_BYTES), b"")
