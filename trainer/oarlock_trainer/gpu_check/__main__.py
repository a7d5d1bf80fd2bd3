import argparse
import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from safetensors.torch import load_file
from torch.nn import functional

from oarlock._internal.formatting import duration, plural, size
from oarlock.spec.fields.model import Model
from oarlock.wire.plan import ResumePoint
from oarlock_trainer.device import open_device
from oarlock_trainer.gpu_check.jobs import Run, run_job, setup_for, write_dataset
from oarlock_trainer.models import ImageShape, build_model

_BUDGET_SECONDS = 450
_LEAST_ACCURACY = 0.9


class CheckFailedError(Exception):
    pass


class NotApplicableError(Exception):
    pass


class Checks:
    def __init__(self, folder: Path, gpus: int) -> None:
        self._folder, self._gpus, self._numbers = folder, gpus, count()
        self._deadline = time.monotonic() + _BUDGET_SECONDS
        self._dataset = write_dataset(folder, samples=20_480 if gpus else 2_048, side=32 if gpus else 8)
        self._base = {"model": "convnet", "dataset": str(self._dataset), "gpus": min(gpus, 1), "steps": 120}
        self._base |= {"augment": {"shift": 1}, "evaluate": {"every": 10**6}}

    def all(self) -> dict[str, Callable[[], str]]:
        """The slowest come last, where time may have run out."""
        return {
            "training and resuming": self.resume,
            "speed against a bare loop": self.speed,
            "fp16 with a loss scaler": self.fp16,
            "diloco in 8 bits, and a stop on SIGTERM": self.diloco,
            "DDP, and a stop on SIGTERM": self.ddp,
            "8-bit syncs behind the steps": self.auto,
            "compile, with micro-batches": lambda: self._learns({"compile": True, "microBatchSize": 64}),
        }

    def resume(self) -> str:
        whole = self._run({"checkpoint": {"every": 100}})
        rest = self._run({}, resume_from=whole.checkpoint(100))
        ours, theirs = load_file(rest.weights), load_file(whole.weights)
        gap = max(((ours[key] - theirs[key]).float().norm() / theirs[key].float().norm()).item() for key in theirs)
        if not gap < 0.01:
            raise CheckFailedError(f"the resumed weights are {gap:.1e} away from the unbroken run's")
        return f"{_accuracy(whole)}; resumed weights differ by {gap:.1e}. {whole.log.splitlines()[0]}"

    def speed(self) -> str:
        model, batch = (Model(name="resnet9"), 512) if self._gpus else (Model(name="convnet"), 128)
        bare = self._bare_rate(model, batch)
        steps = max(100, round((25 if self._gpus else 2) * bare / batch))
        run = self._run({"model": model.name, "batchSize": batch, "steps": steps, "checkpoint": {"every": "10s"}})
        first, *_, last = (point for point in run.points("train/loss") if point.step > steps // 5)
        ours = (last.step - first.step) * batch / (last.time - first.time).total_seconds()
        result = f"{model.name}, {ours:,.0f} samples/s, {ours / bare:.1%} of the bare loop's {bare:,.0f}"
        if not self._gpus:
            return result
        if not (memory := run.points("gpu/0/memory")):
            raise CheckFailedError(f"NVML gave no readings; {result}")
        busy = "".join(f", {point.value:.0%} busy" for point in run.points("gpu/0/utilisation")[-1:])
        return f"{result}; {size(memory[-1].value)} in use{busy}"

    def fp16(self) -> str:
        if not self._gpus:
            raise NotApplicableError("it needs a GPU")
        return self._learns({"precision": "fp16", "optimizer": "adamw"})

    def diloco(self) -> str:
        return self._stopped_and_resumed(
            {"syncInterval": 4, "sync": {"method": "diloco", "bits": 8, "overlapSteps": 2}}
        )

    def ddp(self) -> str:
        return self._stopped_and_resumed(self._spread())

    def _stopped_and_resumed(self, fields: dict[str, Any]) -> str:
        fields = fields | {"schedule": {"name": "constant", "warmup": 10}, "checkpoint": {"every": 50}}
        saved = self._run(fields | {"steps": 10**8}, stop_at_a_checkpoint=True).newest
        return f"stopped at step {saved.step}; " + _accuracy(self._run(fields | {"steps": saved.step + 70}, saved))

    def auto(self) -> str:
        run = self._run(self._spread() | {"syncInterval": "auto"})
        return f"{_accuracy(run)}. " + [event.message for report in run.reports for event in report.events][-1]

    def _spread(self) -> dict[str, Any]:
        if self._gpus == 1:
            return {"gpus": 2, "nodes": 2}  # which share it
        return {"gpus": self._gpus} if self._gpus else {"ranks": 2}

    def _learns(self, fields: dict[str, Any]) -> str:
        return _accuracy(self._run(fields))

    def _run(self, fields: dict[str, Any], resume_from: ResumePoint | None = None, **options: bool) -> Run:
        folder = self._folder / f"job-{next(self._numbers)}"
        setup = setup_for(folder, self._base | fields, resume_from=resume_from)
        run = run_job(folder, setup, seconds=self._deadline - time.monotonic(), **options)
        if run.failure and not (options and run.failure.reason == "Terminated"):
            raise CheckFailedError(f"{run.failure.message}\n{run.log}")
        return run

    def _bare_rate(self, spec: Model, batch: int) -> float:
        """Samples a second, on a batch that is already on the device, with the same precision and memory format."""
        device, side = open_device(gpus_in_pod=self._gpus, local_rank=0, precision="auto"), 32 if self._gpus else 8
        device.expect_fixed_shapes()
        model = device.place(build_model(spec, ImageShape(3, side, side), 10))
        optimizer, scaler = (
            torch.optim.SGD(model.parameters(), 0.01, 0.9, weight_decay=5e-4, fused=True),
            device.scaler(),
        )
        images = torch.randn(batch, side, side, 3, device=device.torch).permute(0, 3, 1, 2)
        labels = torch.randint(10, (batch,), device=device.torch)
        for seconds in (1, 5 if self._gpus else 1):  # the first round warms up
            started, steps = time.perf_counter(), 0
            while time.perf_counter() - started < seconds or steps < 10:
                with device.autocast():
                    loss = functional.cross_entropy(model(images), labels)
                scaler.scale(loss).backward()
                scaler.step(optimizer)
                scaler.update()
                optimizer.zero_grad()
                steps += 1
            device.wait()
        return steps * batch / (time.perf_counter() - started)


def _accuracy(run: Run) -> str:
    accuracy = run.points("val/accuracy")[-1].value
    if accuracy < _LEAST_ACCURACY:
        raise CheckFailedError(f"it reached only {accuracy:.1%} on an easy task\n{run.log}")
    return f"accuracy {accuracy:.1%}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m oarlock_trainer.gpu_check")
    parser.add_argument("--cpu", action="store_true", help="run the checks on the CPU, which shows nothing of a GPU")
    parser.add_argument("--only", metavar="WORD", default="", help="just the checks with this in their name")
    arguments = parser.parse_args()
    gpus = 0 if arguments.cpu else torch.cuda.device_count()
    if not gpus and not arguments.cpu:
        print(f"torch {torch.__version__} finds no GPU here, so there is nothing to check.", file=sys.stderr)
        return 2
    print(f"Checking {plural(gpus, 'GPU') if gpus else 'the CPU'}, with torch {torch.__version__}.", flush=True)
    failures = 0
    with TemporaryDirectory(prefix="oarlock-gpu-check-") as folder:
        chosen = {name: check for name, check in Checks(Path(folder), gpus).all().items() if arguments.only in name}
        for name, check in chosen.items():
            started = time.monotonic()
            try:
                verdict, detail = "ok", check()
            except NotApplicableError as error:
                verdict, detail = "skipped", str(error)
            except (CheckFailedError, TimeoutError) as error:
                verdict, detail, failures = "FAILED", str(error), failures + 1
            print(f"{verdict:8}{name} ({duration(time.monotonic() - started)}): {detail}", flush=True)
    return 1 if failures or not chosen else 0


if __name__ == "__main__":
    sys.exit(main())
