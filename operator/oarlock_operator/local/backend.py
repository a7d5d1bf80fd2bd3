"""Each attempt has a folder, and each of its pods is a process group that outlives the operator."""

import fcntl
import os
import socket
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from subprocess import Popen
from typing import NoReturn

from pydantic import ValidationError

from oarlock._internal.atomic_files import write_whole
from oarlock._internal.remove_folder import remove_folder
from oarlock.spec.fields.units import byte_count
from oarlock.wire.base import Wire
from oarlock.wire.capacity import Capacity, Node
from oarlock.wire.plan import CacheSetup, PodSetup, PodVariable
from oarlock.wire.reasons import root_cause
from oarlock.wire.work import Assignment, Observation, Sight
from oarlock_operator.backend import BackendError
from oarlock_operator.local.pod import LocalPod
from oarlock_operator.local.secrets import secret_variables

_LOOK_SECONDS = 0.2
_ASKED_TO_STOP = "asked-to-stop"
_LOOPBACK = "lo0" if sys.platform == "darwin" else "lo"
_PLATFORM_SECRETS = (
    "OARLOCK_TOKEN",
    "OARLOCK_ADMIN_TOKEN",
    "OARLOCK_OPERATOR_TOKEN",
    "OARLOCK_DATABASE_URL",
    "OARLOCK_METRICS_TOKEN",
    "OARLOCK_WEBHOOK_URLS",
    "OARLOCK_WEBHOOK_SECRET",
)


class _Deal(Wire):
    gpus_by_pod: list[list[str]] = []
    grace_seconds: float = 0


class LocalBackend:
    def __init__(
        self, folder: Path, *, platform_url: str, gpus: list[str], max_attempts: int, cache: CacheSetup
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._platform_url = platform_url
        self._gpus = gpus
        self._max_attempts = max_attempts
        self._cache = cache
        self._children: list[Popen[bytes]] = []

    def watch(self, wake: Callable[[], None]) -> None:
        def look() -> NoReturn:
            before = None
            while True:
                with suppress(OSError):  # a folder went away meanwhile
                    now = {item.name: [pod.is_alive for pod in self._pods(item)] for item in self._folder.iterdir()}
                    if now != before:
                        wake()
                    before = now
                time.sleep(_LOOK_SECONDS)

        threading.Thread(target=look, name="watch", daemon=True).start()

    def capacity(self) -> Capacity:
        return Capacity(
            nodes=[Node(name="local", gpus=len(self._gpus))], max_attempts=self._max_attempts, is_local=True
        )

    def observe(self, attempt_ids: Collection[str]) -> dict[str, Observation]:
        self._reap()
        with self._turn("observe the attempts"):
            return {attempt_id: self._observe(attempt_id) for attempt_id in attempt_ids}

    def launch(self, assignment: Assignment) -> None:
        folder = self._folder / assignment.plan.attempt_id
        with self._turn("start the trainer"):
            secrets = secret_variables(assignment.plan.spec.secrets, self._folder.with_name("secrets"))
            if not _read_deal(folder).gpus_by_pod:
                self._prepare(folder, assignment)
            environment = {name: value for name, value in os.environ.items() if name not in _PLATFORM_SECRETS}
            environment |= secrets | {PodVariable.SETUP_FILE: str(folder / "setup.json")}
            environment |= {"GLOO_SOCKET_IFNAME": _LOOPBACK, "NCCL_SOCKET_IFNAME": _LOOPBACK}
            for pod, gpus in zip(self._pods(folder), _read_deal(folder).gpus_by_pod, strict=True):
                if not pod.was_started:
                    self._children.append(pod.start(environment | {"CUDA_VISIBLE_DEVICES": ",".join(gpus)}))

    def remove(self, attempt_id: str) -> None:
        folder = self._folder / attempt_id
        with self._turn(f"remove attempt {attempt_id}"):
            if not folder.exists():
                return
            pods, asked = self._pods(folder), folder / _ASKED_TO_STOP
            if not asked.exists():
                asked.touch()
            for pod in pods:
                pod.ask_to_stop()  # on every pass: at the first, it may not have written its pid yet
            is_alive = any(pod.is_alive for pod in pods)
            if not is_alive or time.time() - asked.stat().st_mtime > _read_deal(folder).grace_seconds:
                self._reap()
                for pod in pods:
                    pod.kill()
            if not is_alive:
                remove_folder(folder)

    def _observe(self, attempt_id: str) -> Observation:
        folder = self._folder / attempt_id
        pods = self._pods(folder)
        if not pods or not all(pod.was_started for pod in pods) or (folder / _ASKED_TO_STOP).exists():
            return Observation(attempt_id=attempt_id, sight=Sight.PARTIAL if folder.exists() else Sight.ABSENT)
        exits = [pod.exit() for pod in pods if not pod.is_alive]
        if failure := root_cause(*(item.failure for item in exits)):
            return Observation(attempt_id=attempt_id, sight=Sight.FAILED, cause=failure)
        return Observation(attempt_id=attempt_id, sight=Sight.SUCCEEDED if len(exits) == len(pods) else Sight.RUNNING)

    def _prepare(self, folder: Path, assignment: Assignment) -> None:
        placement = assignment.plan.placement
        dealt = self._dealt_gpus()
        free = [gpu for gpu in self._gpus if gpu not in dealt]
        if len(free) < placement.gpus:
            raise BackendError(f"Cannot start the trainer: only {len(free)} of this machine's GPUs are free.")
        asked_bytes = byte_count(assignment.plan.spec.resources.cache or 0)
        master_port, supervisor_port = _free_ports()
        setup = PodSetup(
            plan=assignment.plan,
            platform_url=self._platform_url,
            token=assignment.token,
            master_address="127.0.0.1",
            master_port=master_port,
            supervisor_port=supervisor_port,
            cache=CacheSetup(folder=self._cache.folder, limit_bytes=max(self._cache.limit_bytes, asked_bytes)),
            enforce_memory=True,
        )
        write_whole(folder / "setup.json", setup.model_dump_json().encode(), private=True)
        each = placement.gpus_per_node
        gpus_by_pod = [free[pod * each : (pod + 1) * each] for pod in range(placement.nodes)]
        deal = _Deal(gpus_by_pod=gpus_by_pod, grace_seconds=assignment.plan.spec.grace_seconds)
        write_whole(folder / "deal.json", deal.model_dump_json().encode())

    def _dealt_gpus(self) -> set[str]:
        living = [item for item in self._folder.iterdir() if any(pod.is_alive for pod in self._pods(item))]
        return {gpu for item in living for gpus in _read_deal(item).gpus_by_pod for gpu in gpus}

    def _pods(self, folder: Path) -> list[LocalPod]:
        return [LocalPod(folder / f"pod-{index}", index) for index in range(len(_read_deal(folder).gpus_by_pod))]

    @contextmanager
    def _turn(self, action: str) -> Iterator[None]:
        """One operator at a time, or two could both find a pod unstarted."""
        try:
            with ExitStack() as stack:
                stack.callback(os.close, descriptor := os.open(self._folder, os.O_RDONLY))
                fcntl.flock(descriptor, fcntl.LOCK_EX)
                yield
        except OSError as error:
            raise BackendError(f"Cannot {action}: {error}.") from error

    def _reap(self) -> None:
        self._children = [child for child in self._children if child.poll() is None]


def _read_deal(folder: Path) -> _Deal:
    try:
        return _Deal.model_validate_json((folder / "deal.json").read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValidationError):  # a power cut can leave it empty
        return _Deal()


def _free_ports() -> tuple[int, int]:
    with socket.create_server(("127.0.0.1", 0)) as first, socket.create_server(("127.0.0.1", 0)) as second:
        return first.getsockname()[1], second.getsockname()[1]
