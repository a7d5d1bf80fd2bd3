"""The trainer on one GPU, beside plain PyTorch. docs/benchmarks.md gives the command and the method."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

import torch

from oarlock import load_spec
from oarlock_trainer.gpu_check.jobs import run_job, setup_for, write_dataset

HERE = Path(__file__).parent
SECONDS, PHOTOS, PHOTO_BATCH = 5, 25_600, 256
STEPS = {
    "convnet": ("convnet", 128, False),
    "resnet9": ("resnet9", 512, False),
    "compiled": ("resnet9", 512, True),
}
RARELY = {"evaluate": {"every": 10**6}, "checkpoint": {"every": "10s"}}


def printed_by(script, *arguments):
    done = subprocess.run([sys.executable, script, *arguments], stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def peer(**job):
    return printed_by(HERE / "peer.py", json.dumps({"seconds": SECONDS} | job))


def ours(work, fields):
    folder = Path(mkdtemp(dir=work))
    setup = setup_for(folder, fields | {"gpus": 1})
    setup.cache.limit_bytes = 16 * 2**30
    run = run_job(folder, setup, seconds=600)
    assert run.failure is None, run.log
    return run


def rate(run, batch, after, until):
    first, *_, last = (point for point in run.points("train/loss") if after < point.step <= until)
    return (last.step - first.step) * batch / (last.time - first.time).total_seconds()


def waited(run):
    seconds = [ledger.seconds for report in run.reports for ledger in report.ledgers][-1]
    return f"{seconds['data'] / (seconds['data'] + seconds['compute']):.1%} waiting for data"


def steps(options, work):
    data = {"dataset": str(write_dataset(work, samples=51_200, side=32)), "augment": {"shift": 4, "flip": True}}
    for name, batch, is_compiled in map(STEPS.get, options.cases * options.repeats):
        bare = peer(name=name, side=32, classes=10, batch=batch, is_compiled=is_compiled)
        count = round(1.25 * SECONDS * bare / batch)
        run = ours(work, {"model": name, "batchSize": batch, "steps": count, "compile": is_compiled} | data | RARELY)
        speed, title = rate(run, batch, count / 5, count), f"{name}{', compiled' * is_compiled}, batch {batch}"
        print(f"{title}: {speed:,.0f} samples/s, {speed / bare:.1%} of a bare loop's {bare:,.0f}; {waited(run)}")


def photos(options, work):
    for number, source in enumerate(islice(cycle(sorted(options.photos.glob("*/*"))), PHOTOS)):
        (folder := work / "photos/train" / f"{number % 100}").mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / f"{number}.jpg")
    shutil.copytree(work / "photos/train/0", work / "photos/val/0")
    os.sync()
    data = {"dataset": {"uri": str(work / "photos"), "imageSize": 224}, "batchSize": PHOTO_BATCH, "epochs": 3}
    data |= {"augment": {"crop": "resized", "minArea": 0.08, "flip": True}, "optimizer": {"lr": 0.01}}
    for name in options.models * options.repeats:
        job, epoch = {"name": f"torchvision/{name}", "side": 224, "classes": 100}, PHOTOS // PHOTO_BATCH
        bare = peer(**job, batch=PHOTO_BATCH)
        stock = peer(**job, batch=PHOTO_BATCH, photos=str(work / "photos/train"), seconds=2 * SECONDS)
        shutil.rmtree(work / "cache", ignore_errors=True)
        run = ours(work, {"model": job["name"]} | data | RARELY)
        first, later = rate(run, PHOTO_BATCH, 2, epoch), rate(run, PHOTO_BATCH, epoch, 3 * epoch)
        print(
            f"{name}, images/s: {first:,.0f} in the first epoch and {later:,.0f} later; {waited(run)}."
            f" DataLoader {stock:,.0f}; with no loading {bare:,.0f}"
        )


def checkpoints(options, work):
    for way in ["Oarlock", "KeptBuffers", "TorchSave"] * options.repeats:
        with TemporaryDirectory(dir=work) as folder:
            found = printed_by(HERE.parent / "recovery/checkpoints.py", way, folder, "gpu")
        pauses = [round(1000 * seconds) for seconds in found["pause"]]
        print(f"{way}: 1.2 GB pause the GPU for {median(pauses):,.0f} ms ({min(pauses):,} to {max(pauses):,})")


def recipe(options, work):
    for seed in range(options.repeats):
        changes, started = [f"dataset={options.cifar10}", f"seed={seed}"], time.monotonic()
        spec = load_spec(HERE.parents[1] / "examples/cifar10-94.yaml", overrides=changes)
        run = ours(work, spec.model_dump(mode="json"))
        print(f"seed {seed}: {run.points('val/accuracy')[-1].value:.2%} in {time.monotonic() - started:.0f} s")


def main():
    parts = {part.__name__: part for part in (steps, photos, checkpoints, recipe)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--photos", type=Path, help="class folders of JPEG photographs")
    parser.add_argument("--cifar10", type=os.path.abspath, help="CIFAR-10's binary batches")
    parser.add_argument("--cases", nargs="+", choices=STEPS, default=list(STEPS))
    parser.add_argument("--models", nargs="+", default=["resnet50", "resnet18"])
    parser.add_argument("--repeats", type=int, default=1)
    options = parser.parse_args()
    for part, folder in (("photos", "photos"), ("recipe", "cifar10")):
        if part in options.only and not getattr(options, folder):
            parser.error(f"{part} needs --{folder}")
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
    print(f"{torch.cuda.get_device_name()}, {len(os.sched_getaffinity(0))} cores, torch {torch.__version__}")
    for name in options.only:
        with TemporaryDirectory() as work:
            parts[name](options, Path(work))


if __name__ == "__main__":
    main()
