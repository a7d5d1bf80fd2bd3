"""Small datasets for OCR and detection."""

import lmdb
import numpy as np
from PIL import Image, ImageDraw

from oarlock.spec.fields.dataset import Dataset
from oarlock_trainer.data.indexing import Indexer
from support.inputs.datasets import encoded, write

BITS = np.array([[(number * 37 + 11) >> bit & 1 for bit in range(8)] for number in range(64)], np.uint8)


def barcode(text):
    """Each character is a column of eight squares."""
    columns = [column for character in text for column in (BITS[ord(character) % 64],) * 3 + (np.zeros(8, np.uint8),)]
    return encoded((np.stack(columns, 1) * 255).repeat(2, 0).repeat(2, 1))


def texts_of(alphabet, count, seed=0):
    random = np.random.default_rng(seed)
    return ["".join(random.choice(list(alphabet), random.integers(2, 5))) for _ in range(count)]


def write_lmdb(folder, texts, *, first=1):
    folder.mkdir(parents=True)
    with lmdb.open(str(folder), map_size=2**28) as database, database.begin(write=True) as records:
        for number, text in enumerate(texts, first):
            records.put(b"image-%09d" % number, barcode(text))
            records.put(b"label-%09d" % number, text.encode())
        records.put(b"num-samples", b"%d" % len(texts))
    return folder


def write_scenes(folder, counts):
    """Red and blue squares on black, in darknet's layout."""
    random, files = np.random.default_rng(0), {"classes.txt": "red\nblue\n"}
    for split, count in counts.items():
        for number in range(count):
            picture, rows = Image.new("RGB", (128, 96)), []
            for half in (0, 1)[: number % 3]:
                label, side = random.integers(2), random.integers(20, 40)
                left, top = 64 * half + random.integers(64 - side), random.integers(96 - side)
                ImageDraw.Draw(picture).rectangle((left, top, left + side - 1, top + side - 1), ("red", "blue")[label])
                rows.append(f"{label} {(left + side / 2) / 128} {(top + side / 2) / 96} {side / 128} {side / 96}\n")
            files |= {f"images/{split}/{number}.png": encoded(picture), f"labels/{split}/{number}.txt": "".join(rows)}
    return write(folder, files)


def index_of(scratch, uri, task, **fields):
    scratch.mkdir(exist_ok=True)
    indexer = Indexer(str(scratch / "indexes"), scratch, lambda _: None, task=task)
    return indexer.find_or_build(Dataset.model_validate({"uri": str(uri), "holdOut": 0, **fields})).table


def boxes_in(index, split):
    return {
        index.name(row).rpartition("/")[2]: index.target(row).astype(float).reshape(-1, 5).round(3).tolist()
        for row in index.rows(split)
    }


def annotation(*objects, size="<size><width>100</width><height>50</height></size>"):
    items = "".join(
        f"<object><name>{name}</name><bndbox><xmin>{a}</xmin><ymin>{b}</ymin><xmax>{c}</xmax><ymax>{d}</ymax></bndbox></object>"
        for name, a, b, c, d in objects
    )
    return f'<?xml version="1.0" encoding="utf-8"?><annotation>{size}{items}</annotation>'
