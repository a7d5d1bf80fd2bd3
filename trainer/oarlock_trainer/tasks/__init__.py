"""The built-in tasks, by the name that a spec gives."""

from oarlock_trainer.tasks.classification import Classification

TASKS = {"classification": Classification}
