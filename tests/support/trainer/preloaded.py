"""What the server that forks the tests' ranks imports, so that no rank has to."""

import gc
from importlib import import_module

gc.disable()
import_module("oarlock_trainer.training.warm").preload(["s3"])
for name in ("support.trainer.ranks", "support.trainer.tasks"):
    import_module(name)
gc.freeze()
gc.enable()
