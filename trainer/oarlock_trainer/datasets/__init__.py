"""Image datasets in the layouts that people keep them in. Nothing here imports torch."""

from pathlib import Path

from oarlock.spec.dataset import Dataset
from oarlock_trainer.datasets import cifar, folders, mnist
from oarlock_trainer.datasets.images import ImageData, Images
from oarlock_trainer.datasets.source import Source
from oarlock_trainer.errors import BadDataError

__all__ = ["ImageData", "Images", "open_images"]

_FORMATS = {"mnist": mnist.read, "cifar": cifar.read, "folders": folders.read}


def open_images(spec: Dataset, scratch: Path, *, colour: bool) -> ImageData:
    source = Source(spec.uri, scratch / "data")
    if not source.keys:
        raise BadDataError(f"The dataset {spec.uri} is empty or does not exist.")
    tried = list(_FORMATS) if spec.format == "auto" else [spec.format]
    for name in tried:
        if data := _FORMATS[name](source):
            return data.shaped(spec.image_size, colour=colour)
    raise BadDataError(f"The files in {spec.uri}, such as {source.keys[0]}, are not laid out as {' or '.join(tried)}.")
