"""Packs a folder of code. The same files always give the same bytes, so an upload is named by its checksum."""

import gzip
import io
import tarfile
from collections.abc import Collection
from hashlib import sha256
from pathlib import Path

from oarlock._internal.formatting import size
from oarlock.code.files import LARGEST_CODE_BYTES, CodeFiles
from oarlock.connection import Connection
from oarlock.errors import OarlockError
from oarlock.store.base import checked_key


def push_code(connection: Connection, folder: Path, project: str | None, *, without: Collection[Path] = ()) -> str:
    """Returns what `code` becomes in the spec."""
    archive = pack(folder, without=without)
    digest = sha256(archive).hexdigest()
    connection.call("PUT", f"/code/{digest}", params={"project": project}, content=archive, timeout=600)
    return f"sha256:{digest}"


def pack(folder: Path, *, without: Collection[Path] = ()) -> bytes:
    files, packed = CodeFiles(folder, without=without).by_name, io.BytesIO()
    with (
        gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as zipped,
        tarfile.open(None, "w", zipped) as tar,
    ):
        for name, path in files.items():
            content, member = path.read_bytes(), tarfile.TarInfo(name)
            member.size, member.mode = len(content), 0o755 if path.stat().st_mode & 0o100 else 0o644
            tar.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def unpack(archive: Path, folder: Path) -> None:
    """Only plain files, and only inside the folder. Debian 12's Python is 3.11.2, which has no `filter="data"`."""
    folder.mkdir(parents=True, exist_ok=True)
    total = 0
    try:
        with tarfile.open(archive, "r|gz") as tar:
            for member in tar:
                if (total := total + member.size) > LARGEST_CODE_BYTES:
                    raise OarlockError(f"The job's code unpacks to more than {size(LARGEST_CODE_BYTES)}.")
                if member.isfile() and (content := tar.extractfile(member)):
                    path = folder / checked_key(member.name.removeprefix("./"))
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content.read())
                    path.chmod(0o755 if member.mode & 0o100 else 0o644)
    except (tarfile.TarError, EOFError) as error:
        raise OarlockError(f"The job's code is not a .tar.gz archive ({error}).") from None
