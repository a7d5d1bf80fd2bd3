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

from oarlock._internal.formatting import printable
from oarlock._internal.parallel import in_threads
from oarlock._internal.service import run_service
from oarlock.spec.fields.dataset import Dataset
from oarlock.wire.dataset import Inspection, Leak, LeakOfTest, SplitSummary, UnreadableSample
from oarlock.wire.plan import CacheSetup
from oarlock_trainer.data.images import decode
from oarlock_trainer.data.images.pixel_range import describe
from oarlock_trainer.data.index.annotations import class_counts, kind_of
from oarlock_trainer.data.index.index import SPLITS, Index, SplitName
from oarlock_trainer.data.indexing import Indexer
from oarlock_trainer.data.inspection.contact_sheet import write_sheet
from oarlock_trainer.data.loading.fetch_plan import Access
from oarlock_trainer.data.loading.image_statistics import find_pixel_range
from oarlock_trainer.data.loading.reader import Reader
from oarlock_trainer.data.storage.origin import UnreadableError
from oarlock_trainer.data.storage.strings import as_unicode

_MOST_LISTED = 1000
_CHUNK_BYTES = 16 * 2**20
_RUN_BYTES = 2 * 2**20
_LEAST_CHUNK = 32
_FETCH_THREADS = 8
_PROGRESS_SECONDS = 3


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


def inspect(spec: Dataset, scratch: Path, task: str = "classification", sheet: Path | None = None) -> Inspection:
    indexer = Indexer(
        str(scratch / "indexes"), scratch, say=lambda line: None if line.startswith("Index") else _tell(line), task=task
    )
    index, fingerprint, as_of = indexer.find_or_build(spec)
    count = len(index.labels)
    each = max(1, index.summary.bytes // index.rows("test").start) if index.summary.bytes else _CHUNK_BYTES
    run_length = max(1, _RUN_BYTES // each) if index.summary.in_containers else 1
    no_cache = CacheSetup(folder=str(scratch / "cache"), limit_bytes=0)
    packs = f"{indexer.storage}/{fingerprint}"
    access = Access(indexer.folder(fingerprint), packs, fingerprint, as_of, no_cache, None)
    scan = _Scan(replace(access, run_length=run_length, pixel_range=find_pixel_range(access, spec.pixel_range)), count)
    chunk = run_length * (_CHUNK_BYTES // _RUN_BYTES) if run_length > 1 else _LEAST_CHUNK
    chunks = (rows[at : at + chunk] for rows in map(index.rows, SPLITS) for at in range(0, len(rows), chunk))
    done, told_at = 0, time.monotonic()
    for finished in in_threads(scan.read, chunks, min(16, os.cpu_count() or 1)):
        done += finished
        if time.monotonic() - told_at >= _PROGRESS_SECONDS:
            told_at = time.monotonic()
            _tell(f"Read {done:,} of {count:,} samples.")
    if sheet:
        write_sheet(scan.access, sheet, unreadable=scan.unreadable, tell=_tell)
    return _summarise(spec, index, scan)


def _summarise(spec: Dataset, index: Index, scan: _Scan) -> Inspection:
    shapes = scan.shapes[scan.digests != 0]
    shorter = shapes[:, :2].min(1) if len(shapes) else np.zeros(1)
    sizes = Counter(f"{width}x{height}" for height, width, _ in shapes.tolist())
    (leak_count, leaks), (test_leak_count, test_leaks) = (_repeats(index, scan, split) for split in SPLITS[1:])
    pixels = [f"Pixels: {describe(found)}."] if isinstance(found := scan.access.pixel_range, tuple) else []
    return Inspection(
        uri=spec.uri,
        format=index.summary.format,
        labels_from=index.summary.labels_from,
        splits_from=index.summary.splits_from,
        counted=kind_of(index),
        notes=index.summary.notes + pixels,
        splits={split: _split(index, scan, index.rows(split)) for split in SPLITS},
        image_sizes=dict(sizes.most_common(5)),
        shorter_side={"least": int(shorter.min()), "median": int(np.median(shorter)), "most": int(shorter.max())},
        grey_images=int((shapes[:, 2] == 1).sum()),
        unreadable_count=len(scan.unreadable),
        unreadable=[
            UnreadableSample(name=index.name(row), why=as_unicode(why))
            for row, why in sorted(scan.unreadable.items())[:_MOST_LISTED]
        ],
        leak_count=leak_count,
        leaks=[Leak(validation=name, train=twin) for name, twin in leaks],
        test_leak_count=test_leak_count,
        test_leaks=[LeakOfTest(test=name, other=twin) for name, twin in test_leaks],
    )


def _repeats(index: Index, scan: _Scan, split: SplitName) -> tuple[int, list[tuple[str, str]]]:
    """How many of its samples an earlier split has too, and the names of the first pairs."""
    rows = index.rows(split)
    earlier, own = scan.digests[: rows.start], scan.digests[rows.start : rows.stop]
    leaked, order = np.flatnonzero(np.isin(own, earlier) & (own != 0)), np.argsort(earlier, kind="stable")
    twins = order[np.searchsorted(earlier, own[leaked[:_MOST_LISTED]], sorter=order)]
    pairs = zip(leaked.tolist(), twins.tolist(), strict=False)
    return len(leaked), [(index.name(rows[at]), index.name(twin)) for at, twin in pairs]


def _split(index: Index, scan: _Scan, rows: range) -> SplitSummary:
    by_class: Counter[str] = Counter()
    for name, count in zip(index.summary.classes, class_counts(index, rows).tolist(), strict=True):
        by_class[name] += count  # ImageNet has two classes called crane
    return SplitSummary(
        samples=len(rows),
        bytes=int(scan.stored[rows.start : rows.stop].sum()),
        by_class=by_class,
        without_labels=0 if kind_of(index) == "samples" else int((index.labels[rows.start : rows.stop] == 0).sum()),
    )


def _tell(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


def _main() -> None:
    warnings.filterwarnings("ignore", module="PIL")
    with TemporaryDirectory(prefix="oarlock-inspect-") as scratch:
        spec, task, sheet = sys.argv[1:]
        found = inspect(Dataset.model_validate_json(spec), Path(scratch), task, Path(sheet) if sheet else None)
        sys.stdout.buffer.write(found.model_dump_json().encode())


if __name__ == "__main__":
    try:
        run_service(_main)
    except SystemExit as failure:  # Python would wait for the fetches in line, and each may sit out an outage
        os._exit(int(failure.code or 0))
