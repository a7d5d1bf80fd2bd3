import re

import numpy as np

from oarlock_trainer.datasets.images import ImageData, Images, from_arrays
from oarlock_trainer.datasets.source import Source


def read(source: Source) -> ImageData | None:
    train = [key for key in source.keys if re.search(r"data_batch_\d\.bin$", key)]
    test = [key for key in source.keys if key.endswith("test_batch.bin")]
    if not train or not test:
        return None
    return ImageData("CIFAR binary", [str(label) for label in range(10)], _images(source, train), _images(source, test))


def _images(source: Source, keys: list[str]) -> Images:
    records = np.frombuffer(b"".join(map(source.read, keys)), np.uint8).reshape(-1, 3073)
    return from_arrays(np.ascontiguousarray(records[:, 1:].reshape(-1, 3, 32, 32).transpose(0, 2, 3, 1)), records[:, 0])
