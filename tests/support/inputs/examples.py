"""The examples, cut down to a few steps on a few samples."""

import subprocess
import sys

from oarlock import load_spec
from support.inputs.annotated import texts_of, write_lmdb, write_scenes
from support.inputs.datasets import write
from support.servers import ROOT

EXAMPLES = ROOT / "examples"


def questions(folder, _):
    subprocess.run([sys.executable, EXAMPLES / "vqa/generate.py", folder, "2", "--channels", "8"], check=True)
    return folder


CASES = {
    "own-model/job.yaml": (lambda _, request: request.getfixturevalue("digits"), "val/accuracy"),
    "own-task/job.yaml": (lambda *_: EXAMPLES / "own-task/data", "val/error"),
    "language-model/job.yaml": (
        lambda folder, _: write(folder, {"a.txt": "To be, or not to be. " * 300}),
        "val/perplexity",
    ),
    "vqa/job.yaml": (questions, "val/plain-accuracy"),
    "ocr/job.yaml": (lambda folder, _: write_lmdb(folder, texts_of("一二三四", 60)), "val/cer"),
    "detection.yaml": (lambda folder, _: write_scenes(folder, {"train": 12, "val": 4}), "val/mAP50"),
}


def shortened(name, data):
    shorter = ["ranks=2", "steps=8", "batchSize=6", "evaluate.every=100", f"dataset={data}", "checkpoint.every=4"]
    shorter += {"detection.yaml": ["dataset.imageSize=64"], "language-model/job.yaml": ["syncInterval=3"]}.get(name, [])
    spec = load_spec(EXAMPLES / name, overrides=shorter).model_dump(mode="json")
    # With a constant rate, a run that cannot end before it is killed begins as the short one does.
    return spec | {"schedule": {"name": "constant", "warmup": 2}}
