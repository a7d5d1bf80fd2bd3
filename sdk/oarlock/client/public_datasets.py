"""Well-known public datasets, fetched from their publishers and checked against the published checksums."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import httpx
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_random_exponential

from oarlock._internal.atomic_files import replacing
from oarlock.client.dataset_push import OnProgress
from oarlock.errors import OarlockError, UsageError


class PublicDataset(NamedTuple):
    url: str
    md5_by_file: Mapping[str, str]
    credit: str


CATALOGUE = {
    "mnist": PublicDataset(
        "https://ossci-datasets.s3.amazonaws.com/mnist",
        {
            "train-images-idx3-ubyte.gz": "f68b3c2dcbeaaa9fbdd348bbdeb94873",
            "train-labels-idx1-ubyte.gz": "d53e105ee54ea40749a09fcbcd1e9432",
            "t10k-images-idx3-ubyte.gz": "9fb629c4189551a2d022fa330f9573f3",
            "t10k-labels-idx1-ubyte.gz": "ec29112dd5afa0611ce80d1b7f02629c",
        },
        "MNIST, by Yann LeCun, Corinna Cortes and Christopher Burges",
    ),
    "fashion-mnist": PublicDataset(
        "http://fashion-mnist.s3-website.eu-central-1.amazonaws.com",
        {
            "train-images-idx3-ubyte.gz": "8d4fb7e6c68d591d4c3dfef9ec88bf0d",
            "train-labels-idx1-ubyte.gz": "25c81989df183df01b3e8a0aad5dffbe",
            "t10k-images-idx3-ubyte.gz": "bef4ecab320f06d8554ea6380940ec79",
            "t10k-labels-idx1-ubyte.gz": "bb300cfdad3c16e7a12a480ee83cd310",
        },
        "Fashion-MNIST, by Han Xiao, Kashif Rasul and Roland Vollgraf",
    ),
    "cifar10": PublicDataset(
        "https://www.cs.toronto.edu/~kriz",
        {"cifar-10-python.tar.gz": "c58f30108f718f92721af3b95e74349a"},
        "CIFAR-10, by Alex Krizhevsky",
    ),
}


def find_dataset(name: str) -> PublicDataset:
    if name not in CATALOGUE:
        raise UsageError(f"There is no dataset {name!r} to fetch. Choose from: {', '.join(CATALOGUE)}.")
    return CATALOGUE[name]


def fetch_dataset(dataset: PublicDataset, folder: Path, on_progress: OnProgress, *, mirror: str | None = None) -> None:
    """A file that is already there and whole is kept. One that fails its checksum never takes its name."""
    retrying = Retrying(
        retry=retry_if_exception_type((httpx.ReadError, httpx.ReadTimeout, httpx.RemoteProtocolError)),
        stop=stop_after_attempt(3),
        wait=wait_random_exponential(),
        reraise=True,
    )
    for name, md5 in dataset.md5_by_file.items():
        url, path = f"{(mirror or dataset.url).rstrip('/')}/{name}", folder / name
        try:
            if not path.exists() or _md5_of(path) != md5:
                retrying(_download, url, path, md5, on_progress)
        except httpx.HTTPStatusError as error:
            raise OarlockError(f"Cannot fetch {url}: it answered {error.response.status_code}. Try --mirror.") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise OarlockError(f"Cannot fetch {url}: {str(error).rstrip('.') or 'no answer'}. Try --mirror.") from None


def _download(url: str, path: Path, md5: str, on_progress: OnProgress) -> None:
    headers = {"Accept-Encoding": "identity"}
    with (
        httpx.stream("GET", url, headers=headers, follow_redirects=True, timeout=30) as response,
        replacing(path) as partial,
    ):
        response.raise_for_status()
        with partial.open("wb") as file:
            for chunk in response.iter_raw():  # raw, since some servers call a .gz file an encoding
                file.write(chunk)
                on_progress(file.tell(), int(response.headers.get("content-length", file.tell() + 1)))
        if (found := _md5_of(partial)) != md5:
            raise OarlockError(f"{url} is not the published file: its MD5 is {found}, and should be {md5}.")


def _md5_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()
