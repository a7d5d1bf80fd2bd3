"""`evaluate`, `predict` and ONNX Runtime on folders of real images. docs/benchmarks.md gives the command."""

import argparse
import csv
import gzip
import os
import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from sklearn import metrics

from oarlock_trainer.api import Predictor
from support.cli import oarlock_up
from support.inputs.datasets import encoded, write
from support.trainer.image_models import manual_program

FASHION_MNIST = Path("/usr/share/datasets/fashion-mnist")


def fashion_mnist(work):
    images, labels = (
        np.frombuffer(gzip.decompress((FASHION_MNIST / f"t10k-{name}-ubyte.gz").read_bytes()), np.uint8, offset=offset)
        for name, offset in (("images-idx3", 16), ("labels-idx1", 8))
    )
    first = images.reshape(-1, 28, 28)[:1001]
    files = {f"{labels[at]}/{at}.png": encoded(Image.fromarray(image)) for at, image in enumerate(first)}
    spec = {"model": {"name": "convnet", "args": {"width": 8}}, "dataset": str(FASHION_MNIST), "steps": 125}
    return spec, write(work / "fashion", files), ["--ranks", 3]


def photographs(work, photos):
    for folder in sorted(photos.iterdir())[:300]:
        shutil.copytree(folder, work / "photos" / folder.name)
    dataset = {"uri": str(work / "photos"), "holdOut": 0, "accept": "manyClasses"}
    model = {"name": "timm/resnet18.a1_in1k", "pretrained": True}
    return {"model": model, "dataset": dataset, "steps": 20, "batchSize": 30}, work / "photos", []


def compare(up, spec, folder, options):
    job = up.client.wait(up.client.submit(spec | {"gpus": 0}))
    assert job.phase == "Succeeded", up.log(job)
    scores = up.cli.json("evaluate", job.id, "--dataset", folder, "--predictions", "rows.csv", *options)["metrics"]
    with Path("rows.csv").open(newline="") as file:
        rows = {folder / row["sample"]: row for row in csv.DictReader(file)}
    up.client.download(job.id, "model")
    up.cli("export", "model", "--output", "model.onnx")
    paths = sorted(folder.glob("*/*"))
    shutil.copy(paths[0], "cat.jpg")  # the manual's program ends by reading it
    program, answers = manual_program(runs_the_file=True), list(map(Predictor("model"), paths))
    pixels = np.stack([program["prepare"](path, program["about"]) for path in paths])
    _, chances = program["session"].run(None, {"pixels": pixels})
    labels, truth = program["predict"](paths), [path.parent.name for path in paths]
    by_path = zip(paths, answers, labels, strict=True)
    agreed = sum(rows[path]["prediction"] == answer["label"] == label for path, answer, label in by_path)
    confidences = np.abs(chances.max(1) - [answer["confidence"] for answer in answers]).max()
    macro = metrics.precision_recall_fscore_support(truth, labels, average="macro", zero_division=0)
    theirs = dict(zip(("precision_macro", "recall_macro", "f1_macro"), macro, strict=False))
    theirs["accuracy"] = metrics.accuracy_score(truth, labels)
    difference = max(abs(scores[f"test/{name}"] - value) for name, value in theirs.items())
    print(
        f"{spec['model']['name']}: all three agree on {agreed:,} of {len(paths):,}, with confidences within"
        f" {confidences:.0e}. The accuracy is {theirs['accuracy']:.2%}. Scores differ by {difference:.0e} at most.",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=os.path.abspath, help="a folder of class folders")
    photos = Path(parser.parse_args().photos)
    os.environ |= {"AWS_EC2_METADATA_DISABLED": "true", "HF_HUB_DISABLE_TELEMETRY": "1"}
    with TemporaryDirectory() as work, oarlock_up(Path(work, "home")) as up:
        for case in (fashion_mnist(Path(work)), photographs(Path(work), photos)):
            with TemporaryDirectory(dir=work) as here, chdir(here):
                compare(up, *case)


if __name__ == "__main__":
    main()
