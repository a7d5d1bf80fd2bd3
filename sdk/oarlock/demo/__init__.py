"""The demo's data and job.

`digits.csv.gz` is Optical Recognition of Handwritten Digits, by E. Alpaydin and C. Kaynak (1998), from the UCI Machine
Learning Repository, under CC BY 4.0. It is the file that scikit-learn carries, unchanged.
"""

import gzip
import struct
from pathlib import Path

from oarlock._internal.atomic_files import write_whole
from oarlock.spec import JobSpec, parse_spec

_SIDE = 8
_DARKEST = 16
_HELD_OUT_EVERY = 5


def lay_out_digits(folder: Path) -> None:
    """As MNIST's four idx files. Every fifth image of each digit is held out."""
    lines = gzip.decompress(Path(__file__).with_name("digits.csv.gz").read_bytes()).split()
    rows = [[int(value) for value in line.split(b",")] for line in lines]
    splits: dict[str, list[list[int]]] = {"train": [], "t10k": []}
    seen = [0] * 10
    for row in rows:
        seen[row[-1]] += 1
        splits["train" if seen[row[-1]] % _HELD_OUT_EVERY else "t10k"].append(row)
    for split, samples in splits.items():
        pixels = bytes(value * 255 // _DARKEST for row in samples for value in row[:-1])
        images = struct.pack(">4I", 0x803, len(samples), _SIDE, _SIDE) + pixels
        labels = struct.pack(">2I", 0x801, len(samples)) + bytes(row[-1] for row in samples)
        for name, content in ((f"{split}-images-idx3-ubyte", images), (f"{split}-labels-idx1-ubyte", labels)):
            if not (folder / name).exists() or (folder / name).read_bytes() != content:
                write_whole(folder / name, content)


def demo_spec(folder: Path) -> JobSpec:
    return parse_spec(
        {
            "name": "digits",
            "model": "convnet",
            "dataset": str(folder),
            "gpus": 0,
            "ranks": 2,
            "syncInterval": 5,
            "epochs": 8,
            "batchSize": 64,
            "checkpoint": {"every": "4 epochs"},
        }
    )
