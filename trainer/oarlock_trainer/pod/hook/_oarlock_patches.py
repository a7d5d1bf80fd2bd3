"""Tells the supervisor what neither a script's output nor its files show, by wrapping a few functions of its libraries.

Each is wrapped as its module is imported. With a version that a wrapper does not fit, the script runs as it would have.
"""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import wraps
from typing import Any

PIPE_VARIABLE = "OARLOCK_REPORT_PIPE"
PLACE_VARIABLE = "OARLOCK_PLACE"
"""The rank of the process that the supervisor started, and how many it started in this pod. Launchers change RANK."""
_FIRST_PYTHON_VARIABLE = "OARLOCK_FIRST_PYTHON"
_JOINED_VARIABLE = "OARLOCK_HAS_JOINED"
"""Set in a rank that has joined its gang. What it starts from then on are helpers, such as an inference engine's."""
_PROGRESS_SECONDS, _FLUSH_SECONDS, _AWAITING_THE_END_SECONDS = 0.5, 2, 600
_TRAINERS_TIMINGS = ("_runtime", "_per_second", "_preparation_time")

_progress_due = 0.0
_trainer: dict[str, Any] = {}


def install() -> None:
    if PLACE_VARIABLE in os.environ:
        os.environ.setdefault(_FIRST_PYTHON_VARIABLE, str(os.getpid()))
        sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name not in _PATCHES:
            return None
        others = [finder for finder in sys.meta_path[sys.meta_path.index(self) + 1 :] if hasattr(finder, "find_spec")]
        spec: Any = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        with suppress(AttributeError):
            run = spec.loader.exec_module

            def run_and_patch(module: Any) -> None:
                run(module)
                if module.__name__ == name:
                    with suppress(Exception):
                        _PATCHES[name](module)

            spec.loader.exec_module = run_and_patch
        return spec


def _before(owner: Any, name: str, listen: Callable[..., None]) -> None:
    function = getattr(owner, name)

    @wraps(function)
    def observed(*arguments: Any, **options: Any) -> Any:
        with suppress(Exception):
            listen(*arguments, **options)
        return function(*arguments, **options)

    setattr(owner, name, observed)


def _send(**message: Any) -> None:
    import json

    with suppress(OSError, KeyError):
        pipe = os.open(os.environ[PIPE_VARIABLE], os.O_WRONLY | os.O_NONBLOCK)
        try:
            os.set_blocking(pipe, True)
            os.write(pipe, json.dumps({**message, "time": time.time(), "pid": os.getpid()}).encode() + b"\n")
        finally:
            os.close(pipe)


def _rank() -> int:
    distributed = sys.modules.get("torch.distributed")
    if distributed and distributed.is_available() and distributed.is_initialized():
        return int(distributed.get_rank())
    return int(os.environ.get("RANK", 0)) or int(os.environ.get("LOCAL_RANK", 0))


def _send_progress(step: int, total: Callable[[], float], *, is_last: bool) -> None:
    global _progress_due
    if is_last or time.monotonic() >= _progress_due:
        _progress_due, steps = time.monotonic() + _PROGRESS_SECONDS, total()
        _send(kind="progress", step=step, total=int(steps) if 0 < steps < 2**62 else 0)


def _send_values(origin: str, values: Mapping[str, Any], step: int) -> None:
    for name, value in values.items():
        with suppress(TypeError, ValueError, RuntimeError):
            _send(kind="value", origin=origin, name=name[:200], step=step, value=float(value))


def _place() -> tuple[int, int]:
    rank, in_pod = os.environ[PLACE_VARIABLE].split()
    return int(rank), int(in_pod)


def _stop_at_own_ranks() -> None:
    """It waits to be ended. If it went on the job could succeed, and if it raised that could pass for the cause."""
    _send(kind="own ranks", rank=_place()[0])
    time.sleep(_AWAITING_THE_END_SECONDS)


def _check_group(
    backend: Any = None, init_method: Any = None, timeout: Any = None, world_size: int = -1, rank: int = -1, *_: Any,
    **__: Any,
) -> None:  # fmt: skip
    """A child may take its parent's rank. With one process in each pod, the children may be one gang across pods."""
    import re

    known = {"rank": os.environ.get("RANK"), "world_size": os.environ.get("WORLD_SIZE")}
    known.update(re.findall(r"[?&](rank|world_size)=(\d+)", init_method or ""))
    rank = rank if rank >= 0 else int(known["rank"] or 0)
    world_size = world_size if world_size >= 0 else int(known["world_size"] or 1)
    own, in_pod = _place()
    is_child = os.environ[_FIRST_PYTHON_VARIABLE] != str(os.getpid())
    if world_size == 1 or _JOINED_VARIABLE in os.environ:
        return
    if is_child and rank != own and (rank == 0 or in_pod > 1) and not _has_launcher_across_pods():
        _stop_at_own_ranks()
    os.environ[_JOINED_VARIABLE] = "1"
    _send(kind="milestone", name="joined")


def _patch_groups(module: Any) -> None:
    _before(module, "init_process_group", _check_group)
    _send(kind="milestone", name="torch")


def _hear_optimizer(*_: Any, **__: Any) -> None:
    _send(kind="milestone", name="optimizer")


def _has_launcher_across_pods() -> bool:
    """Under `launch: perPod`, torchrun's rendezvous may give rank 0 to any pod."""
    is_launched = "PET_NNODES" in os.environ and "TORCHELASTIC_RUN_ID" in os.environ
    return is_launched and int(os.environ["GROUP_WORLD_SIZE"]) > 1


def _check_spawn(fn: Any, args: Any = (), nprocs: int = 1, *_: Any, **__: Any) -> None:
    if nprocs > 1 and _place()[1] > 1 and _JOINED_VARIABLE not in os.environ:
        _stop_at_own_ranks()


def _patch_event_writer(module: Any) -> None:
    """Its folder may be anywhere, and tensorboardX would hold events back for two minutes."""
    from inspect import signature

    construct = module.EventFileWriter.__init__
    parameters = signature(construct)

    @wraps(construct)
    def observed(*arguments: Any, **options: Any) -> None:
        with suppress(Exception):
            call = parameters.bind(*arguments, **options)
            call.apply_defaults()
            call.arguments["flush_secs"] = min(call.arguments["flush_secs"], _FLUSH_SECONDS)
            arguments, options = call.args, call.kwargs
            _send(kind="events", folder=os.path.realpath(call.arguments["logdir"]), rank=_rank())
        construct(*arguments, **options)

    module.EventFileWriter.__init__ = observed


def _hear_lightning(trainer: Any, hook_name: str, *_: Any, **__: Any) -> None:
    def total() -> float:
        """`global_step` counts the steps of all optimizers."""
        steps = float(trainer.estimated_stepping_batches)
        return steps if steps == trainer.max_steps else steps * max(1, len(trainer.optimizers))

    if hook_name in ("on_train_batch_end", "on_train_end") and trainer.is_global_zero:
        _send_progress(trainer.global_step, total, is_last=hook_name == "on_train_end")


def _hear_csv_logger(logger: Any, metrics: Mapping[str, Any], step: int | None = None) -> None:
    """Lightning's default where TensorBoard is missing."""
    if step is not None and not _rank():
        _send_values(logger.log_dir, metrics, step)


def _prefer_tqdm(module: Any) -> None:
    """Lightning takes Rich's bar wherever Rich is installed, as it is with Oarlock. That writes nothing to a pipe."""
    module._RICH_AVAILABLE = False


def _correct_rank_zero(module: Any) -> None:
    """The ranks that Lightning starts inherit the RANK of the pod's process."""
    module.rank_zero_only.rank = module.rank_zero_only.rank or int(os.environ.get("LOCAL_RANK", 0))


def _patch_trainer(module: Any) -> None:
    """`Trainer` logs a mean of earlier losses in place of one that is not finite."""
    take_step = module.Trainer.training_step

    @wraps(take_step)
    def observed(*arguments: Any, **options: Any) -> Any:
        loss = take_step(*arguments, **options)
        with suppress(Exception):
            _trainer["loss"] = loss.detach()
        return loss

    module.Trainer.training_step = observed


def _hear_trainer(handler: Any, event: str, args: Any, state: Any, control: Any, logs: Any = None, **_: Any) -> None:
    if not state.is_world_process_zero:
        return
    if event == "on_train_end" or (event == "on_step_end" and time.monotonic() >= _progress_due):
        _send_progress(state.global_step, lambda: float(state.max_steps), is_last=True)
        _send_values("Trainer", _loss_if_not_finite(), state.global_step)
    elif event == "on_log":
        values = {name: value for name, value in logs.items() if not name.endswith(_TRAINERS_TIMINGS)}
        mean = values.pop("train_loss", None)  # of the whole run, and all there is of one under `logging_steps`
        if mean is not None and not any("loss" in entry for entry in state.log_history):
            values["loss"] = mean
        _send_values("Trainer", {**values, **_loss_if_not_finite()} if "loss" in values else values, state.global_step)


def _loss_if_not_finite() -> dict[str, float]:
    loss = float(_trainer.get("loss", 0))
    return {} if abs(loss) < float("inf") else {"loss": loss}


_PATCHES: dict[str, Callable[[Any], None]] = {
    "torch.distributed.distributed_c10d": _patch_groups,
    "torch.optim.optimizer": lambda module: _before(module.Optimizer, "__init__", _hear_optimizer),
    "torch.multiprocessing.spawn": lambda module: _before(module, "start_processes", _check_spawn),
    "tensorboard.summary.writer.event_file_writer": _patch_event_writer,
    "tensorboardX.event_file_writer": _patch_event_writer,
    "transformers.trainer": _patch_trainer,
    "transformers.trainer_callback": lambda module: _before(module.CallbackHandler, "call_event", _hear_trainer),
}
for _pytorch, _fabric in (("lightning.pytorch", "lightning.fabric"), ("pytorch_lightning", "lightning_fabric")):
    _PATCHES[f"{_pytorch}.trainer.call"] = lambda module: _before(module, "_call_callback_hooks", _hear_lightning)
    _PATCHES[f"{_pytorch}.trainer.connectors.callback_connector"] = _prefer_tqdm
    _PATCHES[f"{_fabric}.loggers.csv_logs"] = lambda module: _before(module.CSVLogger, "log_metrics", _hear_csv_logger)
    _PATCHES[f"{_fabric}.utilities.rank_zero"] = _correct_rank_zero
