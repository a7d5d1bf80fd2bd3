"""Fetch a checkpoint's model through the API."""

import hashlib
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from oarlock.connection import Connection
from oarlock.errors import OarlockError
from oarlock.files import write_whole
from oarlock.wire.manifest import DESCRIPTION_FILE, WEIGHTS_FILE, CheckpointFile, Manifest


def download_model(connection: Connection, job_id: str, checkpoint: str | int, folder: Path) -> Manifest:
    """What the folder holds is replaced only once every file has arrived whole."""
    manifest = connection.fetch(Manifest, "GET", f"/jobs/{job_id}/checkpoints/{checkpoint}")
    route = f"/jobs/{job_id}/checkpoints/{manifest.step}/files"
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".download-", dir=folder) as name:
        staging = Path(name)
        parts = [_fetch(connection, route, file, staging) for file in manifest.files if file.holds == "model"]
        if parts != [staging / WEIGHTS_FILE]:
            from oarlock.weights import merge_weights  # numpy is slow to import

            merge_weights(parts, staging / WEIGHTS_FILE)
        (staging / WEIGHTS_FILE).replace(folder / WEIGHTS_FILE)
    description = {"job": job_id, "step": manifest.step, **manifest.description}
    write_whole(folder / DESCRIPTION_FILE, f"{json.dumps(description, indent=2, ensure_ascii=False)}\n".encode())
    return manifest


def _fetch(connection: Connection, route: str, file: CheckpointFile, folder: Path) -> Path:
    path, digest = folder / file.name, hashlib.sha256()
    with connection.stream("GET", f"{route}/{file.name}") as response, path.open("wb") as target:
        for chunk in response.iter_bytes():
            digest.update(chunk)
            target.write(chunk)
    if digest.hexdigest() != file.sha256:
        raise OarlockError(f"{file.name} does not match its checksum: it is damaged, so try another checkpoint.")
    return path
