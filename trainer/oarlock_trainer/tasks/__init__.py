"""The built-in tasks, by the name that a spec gives."""

from oarlock_trainer.tasks.vision.classification import Classification
from oarlock_trainer.tasks.vision.detection import Detection
from oarlock_trainer.tasks.vision.image_task import ImageTask
from oarlock_trainer.tasks.vision.ocr import Ocr

__all__ = ["TASKS", "Classification", "Detection", "Ocr"]

TASKS: dict[str, type[ImageTask]] = {"classification": Classification, "ocr": Ocr, "detection": Detection}
