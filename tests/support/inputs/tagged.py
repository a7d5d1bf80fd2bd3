"""Mosaics of the demo's handwritten digits. An image's tags are the digits in it."""

import gzip
from importlib.resources import files

import numpy as np

from support.inputs.datasets import encoded, write

NAMES = ["zero", "one", "two", "three"]


def write_tagged(folder, train=200, val=45):
    """Gives each image's tags. The two splits share no handwriting."""
    rows = np.loadtxt(
        gzip.decompress(files("oarlock.demo").joinpath("digits.csv.gz").read_bytes()).split(), delimiter=","
    )
    rows, random, tags = rows[rows[:, -1] < len(NAMES)], np.random.default_rng(0), {}
    for split, pool, count in (("train", rows[:560], train), ("val", rows[560:], val)):
        for name in (f"{split}/{number}.png" for number in range(count)):
            cells, digits = np.zeros((4, 64)), random.choice(pool, random.integers(1, 4))
            cells[: len(digits)] = 15 * digits[:, :-1]
            mosaic = random.permutation(cells).reshape(2, 2, 8, 8).transpose(0, 2, 1, 3).reshape(16, 16)
            write(folder, {name: encoded(mosaic.astype(np.uint8))})
            tags[name] = sorted({NAMES[int(digit)] for digit in digits[:, -1]})
        lines = [f"{name},{'|'.join(own)}\n" for name, own in tags.items() if name.startswith(split)]
        write(folder, {f"{split}.csv": "image,labels\n" + "".join(lines)})
    return tags
