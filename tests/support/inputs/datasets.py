"""Small datasets to write in any layout, and ways to read them back as a job would."""

import io
import tarfile
import zipfile
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
from PIL import Image

from oarlock.client.dataset_push import push_to_store
from oarlock.spec.fields.dataset import Dataset
from oarlock.wire.plan import CacheSetup
from oarlock_trainer.data.index.index import Summary
from oarlock_trainer.data.indexing import Indexer
from oarlock_trainer.data.loading.fetch_plan import Access
from oarlock_trainer.data.loading.image_statistics import find_pixel_range
from oarlock_trainer.data.loading.rank_shares import share_of
from oarlock_trainer.data.loading.reader import Reader
from oarlock_trainer.data.loading.sample_order import Order
from oarlock_trainer.data.storage.origin import UnreadableError
from oarlock_trainer.device import Device
from oarlock_trainer.distributed.gang import Gang
from oarlock_trainer.task import Context
from oarlock_trainer.tasks.vision.image_dataset import open_images
from support.trainer.ranks import pod_setup


def noise(seed, height=32, width=32):
    return np.random.default_rng(seed).integers(0, 256, (height, width, 3), np.uint8)


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    (image if isinstance(image, Image.Image) else Image.fromarray(image)).save(file, kind, **options)
    return file.getvalue()


def tar(members, mode="w", **options):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode=mode, **options) as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return file.getvalue()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def upload(folder, uri):
    return push_to_store(folder, uri, lambda *_: None)


@dataclass
class Contents:
    summary: Summary
    train: set
    """Pairs of a class's name and an image's pixels."""
    validation: set
    test: set
    unreadable: dict


def label_of(index, row):
    """A class's name, or a tuple of tags."""
    classes = index.summary.classes
    if index.summary.is_multi_label:
        return tuple(classes[number] for number in index.target(row))
    return classes[index.labels[row]]


def read_back(scratch, uri, **fields):
    indexer = Indexer(str(scratch / "indexes"), Path(mkdtemp(dir=scratch)), say=lambda _: None)
    index, fingerprint, as_of = indexer.find_or_build(Dataset.model_validate({"uri": str(uri), **fields}))
    no_cache = CacheSetup(folder=str(scratch / "no-cache"), limit_bytes=0)
    access = Access(indexer.folder(fingerprint), f"{indexer.storage}/{fingerprint}", fingerprint, as_of, no_cache, None)
    access = replace(access, pixel_range=find_pixel_range(access, fields.get("pixelRange")))
    found = Contents(index.summary, set(), set(), set(), {})
    with closing(Reader(access)) as reader:
        for split in ("train", "validation", "test"):
            for ticket in reader.want(index.rows(split), threads=4):
                try:
                    getattr(found, split).add((label_of(index, ticket.row), reader.image(ticket).tobytes()))
                except UnreadableError as error:
                    found.unreadable[index.name(ticket.row)] = str(error)
    return found


class Loading:
    """One rank's feeds, with real workers."""

    def __init__(self, folder, spec, *, cores=1, resident_bytes=0, **options):
        self.log, self.pins = [], []
        setup, device = pod_setup(folder, spec, **options), Device("fp32")
        device.cores_for_loading, device.resident_bytes = lambda: cores, lambda: resident_bytes
        folder.mkdir(parents=True, exist_ok=True)
        scratch = Path(mkdtemp(dir=folder))
        self.context = Context(
            setup.plan, Gang(device), device, scratch, setup.cache, self.log.append, self.pins.append
        )
        self.data = open_images(self.context)
        self.log += self.context.notes
        feed, spec = self.data.train, self.context.spec
        self.order = Order(samples=len(feed), batch_size=spec.batch_size, seed=spec.seed, run_length=feed.run_length)

    def stream(self, first_epoch, epochs=1, *, rank=0, ranks=1):
        steps = range(first_epoch * self.order.steps_per_epoch, (first_epoch + epochs) * self.order.steps_per_epoch)
        shares = (
            share_of(self.order, step + 1, rank=rank, ranks=ranks, at_once=self.context.at_once) for step in steps
        )
        return self.data.train.stream(request for share in shares for request in share.requests)

    def pixels(self, *arguments, **options):
        return np.concatenate([loaded.batch[0].numpy().copy() for loaded in self.stream(*arguments, **options)])


@contextmanager
def loading(*arguments, **options):
    opened = Loading(*arguments, **options)
    with closing(opened.data):
        yield opened
