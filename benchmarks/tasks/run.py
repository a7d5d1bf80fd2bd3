"""Full runs of the examples for OCR, detection and question answering. docs/benchmarks.md gives the commands."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from oarlock import load_spec
from oarlock_trainer.api import Predictor
from oarlock_trainer.data.parsing.text import decode_text
from oarlock_trainer.tasks.vision.detection_loss import find_objects, read_grid
from support.cli import oarlock_up
from support.coco import coco_map50
from support.inputs.annotated import index_of
from support.inputs.datasets import upload
from support.servers import ROOT, s3_server

EXAMPLES, FONTS = ROOT / "examples", Path("/usr/share/fonts/truetype")


def run(up, file, *changes):
    job = up.client.wait(up.client.submit(load_spec(EXAMPLES / file, overrides=["gpus=0", *changes])).id)
    assert job.phase == "Succeeded", up.log(job)
    scores = ", ".join(f"{name} {value:.4g}" for name, value in job.metrics.items() if name.startswith("val/"))
    print(f"{job.name}: {scores}, in {(job.ended_at - job.created_at).total_seconds():.0f} s", flush=True)
    return job


def generate(script, *arguments):
    subprocess.run([sys.executable, EXAMPLES / script, *map(str, arguments)], check=True)


def detection(up, options, work):
    job = run(up, "detection.yaml", f"dataset.uri={options.bccd}")
    up.client.download(job.id, work / "detector")
    print(f"pycocotools on the downloaded model: {scored_by_coco(work / 'detector', job.spec['dataset'], work):.4f}")


def scored_by_coco(model, dataset, work):
    predictor, images = Predictor(model), []
    index = index_of(
        work / "index", dataset["uri"], "detection", train=dataset["train"], validation=dataset["validation"]
    )
    for row in index.rows("validation"):
        outputs, _ = predictor.outputs(Path(dataset["uri"], index.name(row)))
        height, width = (8 * cells for cells in outputs.shape[1:])
        [found] = find_objects(read_grid(outputs[None], height, width), least_confidence=0.01)
        images.append((found, torch.tensor(index.target(row).reshape(-1, 5) * [1, width, height, width, height])))
    return coco_map50(images, len(predictor.names))


def chinese(up, options, work):
    """The second job is scored on the first one's held-out lines."""
    font = FONTS / "wqy/wqy-microhei.ttc"
    generate("ocr/render.py", work / "lines/old", font)
    first = run(up, "ocr/job.yaml", f"dataset={work / 'lines/old'}")
    generate("ocr/render.py", work / "lines/new", font, "--characters", 3440, "--lines", 10_000, "--seed", 1)
    dataset = f"dataset={{uri: {work / 'lines'}, train: new/train, validation: old/val}}"
    second = run(up, "ocr/job.yaml", dataset, f"initFrom={first.id}", "name=more", "epochs=1", "optimizer.lr=0.001")
    print(f"At step 0: {up.client.metrics(second.id, name='val/accuracy')[0].value:.4f}", flush=True)


def iiit5k(up, options, work):
    fonts = [font for font in sorted(FONTS.glob("dejavu/*.ttf")) if "Math" not in font.name]
    generate("ocr/render.py", work / "words", *fonts, "--words", "/usr/share/dict/american-english")
    shared = ["model=crnn", "dataset.imageWidth=128"]
    first = run(up, "ocr/job.yaml", f"dataset={work / 'words'}", "name=rendered", "epochs=1", *shared)
    second = run(
        up, "ocr/job.yaml", f"dataset={options.iiit5k}", "name=iiit5k", f"initFrom={first.id}", "epochs=10", *shared
    )
    print(f"At step 0: {up.client.metrics(second.id, name='val/accuracy')[0].value:.4f}")
    up.client.download(second.id, work / "reader")
    predictor, plain = Predictor(work / "reader"), lambda text: re.sub(r"[^a-z0-9]", "", text.lower())
    rows = [line.split(" ", 1) for line in decode_text((options.iiit5k / "test.txt").read_bytes()).splitlines()]
    right = sum(plain(predictor(options.iiit5k / path)["text"]) == plain(text) for path, text in rows)
    print(f"On letters and digits, in any case: {right / len(rows):.4f}", flush=True)


def questions(up, options, work):
    """From S3. The second job finds the files in the cache."""
    generate("vqa/generate.py", work / "scenes")
    dataset = f"dataset={upload(work / 'scenes', options.bucket)}"
    for job in (run(up, "vqa/job.yaml", dataset), run(up, "vqa/job.yaml", dataset, "name=cached", "steps=300")):
        stepping = sum(job.ledger[part] for part in ("data", "compute", "sync"))
        print(f"{job.name}: waited for data {job.ledger['data'] / stepping:.1%} of the time in steps", flush=True)


def main():
    parts = {part.__name__: part for part in (detection, chinese, iiit5k, questions)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--bccd", type=os.path.abspath, help="the folder that holds Annotations/")
    parser.add_argument("--iiit5k", type=Path, help="the folder that holds train.txt and test.txt")
    options = parser.parse_args()
    for part, folder in (("detection", "bccd"), ("iiit5k", "iiit5k")):
        if part in options.parts and not getattr(options, folder):
            parser.error(f"{part} needs --{folder}")
    with TemporaryDirectory() as work, s3_server() as s3:
        os.environ |= s3.environment | {"AWS_EC2_METADATA_DISABLED": "true"}
        options.bucket = s3.new_bucket()
        with oarlock_up(Path(work, "home")) as up:
            for name in options.parts:
                parts[name](up, options, Path(work))


if __name__ == "__main__":
    main()
