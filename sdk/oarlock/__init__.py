"""Oarlock's SDK: the job spec, wire models, object store, client and CLI."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from oarlock.client import Client
    from oarlock.errors import OarlockError
    from oarlock.spec import JobSpec, load_spec

__version__ = "0.1.0"
__all__ = ["Client", "JobSpec", "OarlockError", "__version__", "load_spec"]

_MODULES = {"Client": "client", "JobSpec": "spec", "OarlockError": "errors", "load_spec": "spec"}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `oarlock --help` does not pay for pydantic and httpx.
    if name not in _MODULES:
        raise AttributeError(f"module 'oarlock' has no attribute {name!r}")
    return getattr(import_module(f"oarlock.{_MODULES[name]}"), name)
