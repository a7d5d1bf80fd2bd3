"""Runs a job's supervisor directly, with a folder for storage and no platform, and reads what it left."""

import os
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from oarlock.spec import parse_spec
from oarlock.store import layout
from oarlock.wire.manifest import WEIGHTS_FILE
from oarlock.wire.plan import CacheSetup, Placement, Plan, PodExit, PodSetup, PodVariable, ResumePoint
from oarlock.wire.reasons import Cause
from oarlock.wire.report import Point, Report

_LOOPBACK = "lo0" if sys.platform == "darwin" else "lo"


@dataclass(frozen=True)
class Run:
    storage: Path
    failure: Cause | None
    reports: list[Report]

    def points(self, name: str) -> list[Point]:
        return [point for report in self.reports for point in report.metrics if point.name == name]

    @property
    def log(self) -> str:
        return "\n".join(line.text for report in self.reports for line in report.logs)

    @property
    def newest(self) -> ResumePoint:
        step = max(saved.step for report in self.reports for saved in report.checkpoints)
        return self.checkpoint(step)

    @property
    def weights(self) -> Path:
        return Path(self.newest.uri, WEIGHTS_FILE)

    def checkpoint(self, step: int) -> ResumePoint:
        return ResumePoint(attempt=1, step=step, uri=str(self.storage / layout.checkpoint_prefix(step)))


def write_dataset(folder: Path, *, samples: int, side: int) -> Path:
    """Noise, with a faint pattern for each of 10 classes."""
    generator = np.random.default_rng(0)
    patterns = generator.integers(0, 96, (10, 4, 4, 3), np.uint8).repeat(side // 4, 1).repeat(side // 4, 2)
    arrays: dict[str, Any] = {}
    for split, count in (("train", samples), ("test", 1000)):
        arrays[f"y_{split}"] = labels = generator.integers(0, 10, count)
        arrays[f"x_{split}"] = generator.integers(0, 160, (count, side, side, 3), np.uint8) + patterns[labels]
    np.savez(path := folder / f"patterns-{side}.npz", **arrays)
    return path


def setup_for(folder: Path, fields: dict[str, Any], *, resume_from: ResumePoint | None = None) -> PodSetup:
    spec = parse_spec(fields)
    nodes = spec.nodes or 1
    with socket.create_server(("127.0.0.1", 0)) as first, socket.create_server(("127.0.0.1", 0)) as second:
        master_port, closed_port = first.getsockname()[1], second.getsockname()[1]
    plan = Plan(
        attempt_id="check-1",
        job_id="check",
        number=1,
        spec=spec,
        placement=Placement(
            nodes=nodes, ranks_per_node=spec.world_size // nodes, gpus_per_node=(spec.gpus or 0) // nodes
        ),
        storage=str(folder / "storage"),
        index_storage=str(folder.parent / "indexes"),
        resume_from=[resume_from] if resume_from else [],
    )
    return PodSetup(
        plan=plan,
        platform_url=f"http://127.0.0.1:{closed_port}",
        token="none",
        master_address="127.0.0.1",
        master_port=master_port,
        cache=CacheSetup(folder=str(folder.parent / "cache"), limit_bytes=2**31),
    )


def between_pods(pod: int) -> dict[str, str]:
    """NCCL takes each pod for a machine of its own, and so uses sockets and lets two of them share a GPU."""
    return {"GLOO_SOCKET_IFNAME": _LOOPBACK, "NCCL_SOCKET_IFNAME": _LOOPBACK, "NCCL_HOSTID": f"pod-{pod}"}


def start_pod(folder: Path, setup: PodSetup, pod: int = 0, prefix: tuple[str, ...] = ()) -> subprocess.Popen[bytes]:
    """`prefix` is a command to run it under."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"setup-{pod}.json").write_text(setup.model_dump_json())
    variables = {
        PodVariable.SETUP_FILE: str(folder / f"setup-{pod}.json"),
        PodVariable.INDEX: str(pod),
        PodVariable.WORK_DIR: str(folder / f"work-{pod}"),
        PodVariable.EXIT_FILE: str(folder / f"exit-{pod}.json"),
        **between_pods(pod),
    }
    command = [*prefix, sys.executable, "-P", "-m", "oarlock_trainer"]
    return subprocess.Popen(command, env=os.environ | variables, stdout=subprocess.DEVNULL)


def read_run(folder: Path) -> Run:
    files = sorted((folder / "storage").glob("reports/*/*.jsonl"))
    reports = [Report.model_validate_json(line) for file in files for line in file.read_bytes().splitlines()]
    return Run(folder / "storage", PodExit.model_validate_json((folder / "exit-0.json").read_bytes()).failure, reports)


def run_job(folder: Path, setup: PodSetup, *, seconds: float, stop_at_a_checkpoint: bool = False) -> Run:
    """Raises `TimeoutError` after `seconds`."""
    deadline = time.monotonic() + seconds
    pods = [start_pod(folder, setup, pod) for pod in range(setup.plan.placement.nodes)]
    try:
        while any(pod.poll() is None for pod in pods):
            if time.monotonic() > deadline:
                raise TimeoutError(f"it did not end within {seconds:.0f} seconds")
            if stop_at_a_checkpoint and any((folder / "storage").glob(f"checkpoints/*/{layout.MANIFEST}")):
                pods[-1].terminate()
            time.sleep(0.05)
    finally:
        for pod in pods:
            pod.kill()
            pod.wait()
    return read_run(folder)
