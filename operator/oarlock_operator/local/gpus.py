import os
import subprocess


def find_gpus() -> list[str]:
    """This machine's GPUs, as `CUDA_VISIBLE_DEVICES` names them, within that variable if it is set."""
    command = ["nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader"]
    try:
        uuids = subprocess.run(command, capture_output=True, text=True, check=True, timeout=30).stdout.split()
    except (OSError, subprocess.SubprocessError):
        return []
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    if visible is None:
        return uuids
    found = []
    for name in map(str.strip, visible.split(",")):
        # As CUDA does, stop at the first entry that names no device.
        if not (int(name) < len(uuids) if name.isdecimal() else name.startswith(("GPU-", "MIG-"))):
            break
        found.append(name)
    return list(dict.fromkeys(found))
