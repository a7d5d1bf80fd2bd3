import gzip
import re

import numpy as np

from oarlock_trainer.datasets.images import ImageData, Pixels, from_arrays
from oarlock_trainer.datasets.source import Source


def read(source: Source) -> ImageData | None:
    pattern = r"(train|t10k|test)-(images|labels)[-.]idx[13]-ubyte(\.gz)?$"
    found = {(m[1] == "train", m[2]): key for key in source.keys if (m := re.search(pattern, key))}
    if len(found) < 4:
        return None
    train, validation = (
        from_arrays(_array(source, found[split, "images"])[..., None], _array(source, found[split, "labels"]))
        for split in (True, False)
    )
    return ImageData("MNIST idx", [str(label) for label in range(train.labels.max() + 1)], train, validation)


def _array(source: Source, key: str) -> Pixels:
    content = source.read(key)
    content = gzip.decompress(content) if key.endswith(".gz") else content
    return np.frombuffer(content, np.uint8, offset=4 + 4 * content[3]).reshape(
        np.frombuffer(content, ">u4", content[3], 4)
    )
