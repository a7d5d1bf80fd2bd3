import io
from contextlib import redirect_stdout

from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval


def coco_map50(images, classes):
    """For what was found in each image, and the rows of class and box of its objects and of its crowds."""

    def entry(image, label, box, **more):
        left, top, right, bottom = map(float, box)
        bbox = [left, top, right - left, bottom - top]
        return {
            "image_id": image,
            "category_id": int(label),
            "bbox": bbox,
            "area": bbox[2] * bbox[3],
            "iscrowd": 0,
            **more,
        }

    objects = [
        entry(at, row[0], row[1:], iscrowd=is_crowd)
        for at, (_, *kinds) in enumerate(images)
        for is_crowd, rows in enumerate(kinds)
        for row in rows
    ]
    guesses = [
        entry(at, label, box, score=float(score))
        for at, (found, *_) in enumerate(images)
        for box, label, score in zip(*found, strict=True)
    ]
    with redirect_stdout(io.StringIO()):
        truth = COCO()
        truth.dataset = {
            "info": {},
            "images": [{"id": at} for at in range(len(images))],
            "categories": [{"id": label} for label in range(classes)],
            "annotations": [item | {"id": number} for number, item in enumerate(objects, 1)],
        }
        truth.createIndex()
        evaluation = COCOeval(truth, truth.loadRes(guesses), "bbox")
        for step in (evaluation.evaluate, evaluation.accumulate, evaluation.summarize):
            step()
    return evaluation.stats[1]
