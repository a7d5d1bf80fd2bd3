"""Write a placeholder for an image of buildah's, as an archive for `ctr images import`: placeholder.py STORE IMAGE

It has the image's name and settings, but each of its layers holds only the file `.layer`, with the id of the real one.
`load_images` in images.sh then replaces the unpacked layers with links to the real ones, so no node copies an image.
"""

import hashlib
import io
import json
import sys
import tarfile
from base64 import b64encode
from pathlib import Path


def archive(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as tar:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def layer_ids(store: Path, top: str) -> list[str]:
    """The lowest comes first."""
    parents = {
        item["id"]: item.get("parent") for item in json.loads((store / "overlay-layers/layers.json").read_text())
    }
    ids = [top]
    while parent := parents[ids[0]]:
        ids.insert(0, parent)
    return ids


def placeholder(store: Path, name: str) -> bytes:
    images = json.loads((store / "overlay-images/images.json").read_text())
    [image] = (item for item in images if name in item.get("names", ()))
    config_file = "=" + b64encode(f"sha256:{image['id']}".encode()).decode()
    config = json.loads((store / "overlay-images" / image["id"] / config_file).read_text())
    layers = {f"{layer}.tar": archive({".layer": layer.encode()}) for layer in layer_ids(store, image["layer"])}
    config["rootfs"]["diff_ids"] = [f"sha256:{hashlib.sha256(layer).hexdigest()}" for layer in layers.values()]
    config.pop("history", None)
    manifest = [{"Config": "config.json", "RepoTags": [name], "Layers": list(layers)}]
    return archive(
        {"manifest.json": json.dumps(manifest).encode(), "config.json": json.dumps(config).encode(), **layers}
    )


if __name__ == "__main__":
    sys.stdout.buffer.write(placeholder(Path(sys.argv[1]), sys.argv[2]))
