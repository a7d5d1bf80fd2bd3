from io import BytesIO

import numpy as np
from PIL import Image

from oarlock_trainer.datasets.images import ImageData, Images
from oarlock_trainer.datasets.source import Source


def read(source: Source) -> ImageData | None:
    paths = [key.split("/") for key in source.keys if key.lower().endswith((".jpg", ".jpeg", ".png"))]
    train = [path for path in paths if len(path) > 2 and path[0] == "train"]
    validation = [path for path in paths if len(path) > 2 and path[0] in ("val", "valid", "validation", "test")]
    if not train:
        return None
    classes = sorted({path[1] for path in train})

    def images(split: list[list[str]]) -> Images:
        labels = np.array([classes.index(path[1]) for path in split], np.int64)
        return Images(labels, (224, 224, 3), lambda index: Image.open(BytesIO(source.read("/".join(split[index])))))

    return ImageData("class folders", classes, images(train), images(validation))
