"""`oarlock dataset inspect`: reads every sample once, the way training would. Takes the spec and answers in JSON."""

import hashlib
import os
import sys
import threading
import time
import warnings
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from oarlock.parallel import in_threads
from oarlock.service import run_service
from oarlock.spec.dataset import Dataset
from oarlock.text import printable
from oarlock.wire.dataset import Inspection, Leak, SplitSummary, UnreadableSample
from oarlock.wire.plan import CacheSetup
from oarlock_trainer.datasets import decode
from oarlock_trainer.datasets.access import Access
from oarlock_trainer.datasets.formats.boxes import VALUES_IN_BOX
from oarlock_trainer.datasets.index import Index, SplitName
from oarlock_trainer.datasets.indexing import Indexer
from oarlock_trainer.datasets.origin import UnreadableError
from oarlock_trainer.datasets.pixel_range import describe
from oarlock_trainer.datasets.probe import find_pixel_range
from oarlock_trainer.datasets.reader import Reader
from oarlock_trainer.datasets.strings import as_unicode

_MOST_LISTED = 1000
_CHUNK_BYTES = 16 * 2**20
_RUN_BYTES = 2 * 2**20
_LEAST_CHUNK = 32
_FETCH_THREADS = 8
_PROGRESS_SECONDS = 3
_SPLITS: tuple[SplitName, ...] = ("train", "validation")


@dataclass
class _Scan:
    """Columns, filled by several threads at different rows."""

    access: Access
    count: int
    unreadable: dict[int, str] = field(default_factory=dict)
    _per_thread: threading.local = field(default_factory=threading.local)

    def __post_init__(self) -> None:
        self.shapes = np.zeros((self.count, 3), np.uint32)
        self.stored, self.digests = np.zeros(self.count, np.uint32), np.zeros(self.count, np.uint64)

    def read(self, rows: range) -> int:
        if not hasattr(self._per_thread, "reader"):
            self._per_thread.reader = Reader(self.access)
        reader: Reader = self._per_thread.reader
        records = reader.index.summary.records
        for ticket in reader.want(rows, threads=_FETCH_THREADS):
            try:
                data = reader.stored(ticket)
                values = decode.unpack(data, records) if records else decode.read_values(data)
                image = decode.to_pixels(values, self.access.pixel_range)
            except UnreadableError as error:
                self.unreadable[ticket.row] = str(error)
                continue
            # Of the pixels, so that a copy with another name, format or metadata is found too.
            digest = hashlib.sha256(np.ascontiguousarray(image).data).digest()
            self.shapes[ticket.row], self.stored[ticket.row] = image.shape, len(data)
            self.digests[ticket.row] = int.from_bytes(digest[:8]) or 1
        return len(rows)


def inspect(spec: Dataset, scratch: Path, task: str = "classification") -> Inspection:
    indexer = Indexer(
        str(scratch / "indexes"), scratch, say=lambda line: None if line.startswith("Index") else _tell(line), task=task
    )
    index, fingerprint, as_of = indexer.find_or_build(spec)
    count = index.summary.train + index.summary.validation
    each = max(1, index.summary.bytes // count) if index.summary.bytes else _CHUNK_BYTES
    run_length = max(1, _RUN_BYTES // each) if index.summary.in_containers else 1
    no_cache = CacheSetup(folder=str(scratch / "cache"), limit_bytes=0)
    packs = f"{indexer.storage}/{fingerprint}"
    access = Access(indexer.folder(fingerprint), packs, fingerprint, as_of, no_cache, None)
    scan = _Scan(replace(access, run_length=run_length, pixel_range=find_pixel_range(access, spec.pixel_range)), count)
    chunk = run_length * (_CHUNK_BYTES // _RUN_BYTES) if run_length > 1 else _LEAST_CHUNK
    chunks = (rows[at : at + chunk] for rows in map(index.rows, _SPLITS) for at in range(0, len(rows), chunk))
    done, told_at = 0, time.monotonic()
    for finished in in_threads(scan.read, chunks, min(16, os.cpu_count() or 1)):
        done += finished
        if time.monotonic() - told_at >= _PROGRESS_SECONDS:
            told_at = time.monotonic()
            _tell(f"Read {done:,} of {count:,} samples.")
    return _summarise(spec, index, scan)


def _summarise(spec: Dataset, index: Index, scan: _Scan) -> Inspection:
    shapes = scan.shapes[scan.digests != 0]
    shorter = shapes[:, :2].min(1) if len(shapes) else np.zeros(1)
    sizes = Counter(f"{width}x{height}" for height, width, _ in shapes.tolist())
    train, validation = np.split(scan.digests, [index.summary.train])
    leaked = np.flatnonzero(np.isin(validation, train) & (validation != 0))
    order = np.argsort(train, kind="stable")
    twins = order[np.searchsorted(train, validation[leaked[:_MOST_LISTED]], sorter=order)]
    pixels = [f"Pixels: {describe(found)}."] if isinstance(found := scan.access.pixel_range, tuple) else []
    return Inspection(
        uri=spec.uri,
        format=index.summary.format,
        notes=index.summary.notes + pixels,
        splits={split: _split(index, scan, index.rows(split)) for split in _SPLITS},
        image_sizes=dict(sizes.most_common(5)),
        shorter_side={"least": int(shorter.min()), "median": int(np.median(shorter)), "most": int(shorter.max())},
        grey_images=int((shapes[:, 2] == 1).sum()),
        unreadable_count=len(scan.unreadable),
        unreadable=[
            UnreadableSample(name=index.name(row), why=as_unicode(why))
            for row, why in sorted(scan.unreadable.items())[:_MOST_LISTED]
        ],
        leak_count=len(leaked),
        leaks=[
            Leak(validation=index.name(len(train) + row), train=index.name(twin))
            for row, twin in zip(leaked.tolist(), twins.tolist(), strict=False)
        ],
    )


def _split(index: Index, scan: _Scan, rows: range) -> SplitSummary:
    classes = index.summary.classes
    counts = _class_counts(index, rows)
    by_class: Counter[str] = Counter()
    for name, count in zip(classes, counts, strict=True):
        by_class[name] += count  # ImageNet has two classes called crane
    return SplitSummary(samples=len(rows), bytes=int(scan.stored[rows.start : rows.stop].sum()), by_class=by_class)


def _class_counts(index: Index, rows: range) -> list[int]:
    """Of samples, or else of characters or boxes."""
    classes = index.summary.classes
    if not index.targets.size:
        return list(np.bincount(index.labels[rows.start : rows.stop], minlength=len(classes)).tolist())
    is_text = index.targets.dtype.kind == "u"
    found = Counter(value for row in rows for value in index.target(row)[:: 1 if is_text else VALUES_IN_BOX].tolist())
    return [found[ord(name) if is_text else label] for label, name in enumerate(classes)]


def _tell(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


def _main() -> None:
    warnings.filterwarnings("ignore", module="PIL")
    with TemporaryDirectory(prefix="oarlock-inspect-") as scratch:
        sys.stdout.buffer.write(
            inspect(Dataset.model_validate_json(sys.argv[1]), Path(scratch), sys.argv[2]).model_dump_json().encode()
        )


if __name__ == "__main__":
    run_service(_main)
