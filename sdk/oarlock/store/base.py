"""The contract that both stores keep: an object appears whole or not at all, and an error is never an empty answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_random_exponential

from oarlock.errors import OarlockError

Result = TypeVar("Result")

CHUNK_BYTES = 2**20


class StoreError(OarlockError):
    """Trying again will not help, unless this is a `StoreUnavailableError`."""


class ObjectNotFoundError(StoreError):
    pass


class StoreUnavailableError(StoreError):
    """The store is unreachable or overloaded. The same call may work later."""


class ObjectInfo(NamedTuple):
    key: str
    size: int
    modified: float
    """In seconds since 1970."""


class Store(ABC):
    """Keys are relative to the store's root, with `/` between their parts. A prefix is a whole folder."""

    @abstractmethod
    def uri(self, key: str = "") -> str: ...

    @abstractmethod
    def prepare(self, *, create: bool = False) -> None:
        """Raise unless the store can be used. `create` allows making a missing bucket."""

    @abstractmethod
    def list(self, prefix: str = "") -> Iterator[ObjectInfo]:
        """Every object under the prefix, in no promised order."""

    @abstractmethod
    def read(self, key: str) -> bytes: ...

    @abstractmethod
    def stream(self, key: str) -> Iterator[bytes]:
        """The object in chunks. A missing object raises at the call, not at the first chunk."""

    @abstractmethod
    def write(self, key: str, content: bytes) -> None: ...

    @abstractmethod
    def upload(self, key: str, source: Path) -> None: ...

    @abstractmethod
    def delete(self, prefix: str) -> None:
        """Remove everything under the prefix, which may not be empty."""


def checked_key(key: str) -> str:
    if "\0" in key or any(part in ("", ".", "..") for part in key.split("/")):
        raise StoreError(f"{key!r} cannot name an object: it must be a relative path with no empty, . or .. part.")
    return key


def patiently(call: Callable[[], Result], *, seconds: float) -> Result:
    """Make a call to a store, riding out an outage of up to `seconds`."""
    retrying = Retrying(
        retry=retry_if_exception_type(StoreUnavailableError),
        wait=wait_random_exponential(multiplier=0.25, max=10),
        stop=stop_after_delay(seconds),
        reraise=True,
    )
    return retrying(call)
