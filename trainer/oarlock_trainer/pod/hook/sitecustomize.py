"""Python imports this as a rank starts, since the folder is first on its PYTHONPATH.

It may be another Python than Oarlock's, so the modules here use only the standard library, and only what 3.8 has.
"""

import os
import sys
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec


def _run_the_hidden_one() -> None:
    here = os.path.dirname(__file__)  # noqa: PTH120
    found = PathFinder.find_spec("sitecustomize", [folder for folder in sys.path if folder != here])
    if found and found.loader:
        sys.modules["sitecustomize"] = module = module_from_spec(found)
        found.loader.exec_module(module)


import_module("_oarlock_ending").install()
import_module("_oarlock_stacks").install()
import_module("_oarlock_patches").install()
_run_the_hidden_one()
