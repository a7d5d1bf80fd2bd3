"""What the server that forks the tests' ranks imports, so that no rank has to."""

import gc
from importlib import import_module

gc.disable()
for name in (
    "torch._dynamo",
    "oarlock.store.folder",
    "oarlock.store.s3",
    "support.trainer.ranks",
    "support.trainer.tasks",
):
    import_module(name)
gc.freeze()
gc.enable()
