"""S3 and the stores that imitate it. This is the only module that knows boto3 and its errors."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import boto3
from boto3.exceptions import S3UploadFailedError
from botocore import exceptions as boto
from botocore.config import Config
from botocore.response import StreamingBody

from oarlock.store.base import (
    CHUNK_BYTES,
    ObjectInfo,
    ObjectNotFoundError,
    Store,
    StoreError,
    StoreUnavailableError,
    checked_key,
)

if TYPE_CHECKING:
    from mypy_boto3_s3 import S3Client
    from mypy_boto3_s3.type_defs import ObjectTypeDef

_CONFIG = Config(
    connect_timeout=5,
    read_timeout=60,
    retries={"mode": "standard", "total_max_attempts": 3},
    max_pool_connections=64,
    tcp_keepalive=True,
)
# Many compatible stores refuse the checksums that boto3 sends by default.
_COMPATIBLE = Config(request_checksum_calculation="when_required", response_checksum_validation="when_required")
_WRONG_CREDENTIALS = {"InvalidAccessKeyId", "SignatureDoesNotMatch", "InvalidToken", "ExpiredToken"}
_PASSING = {"RequestTimeout", "SlowDown", "OperationAborted"}
_DELETE_BATCH = 1000

_client_lock = threading.Lock()


def _connect() -> "S3Client":
    session = boto3.Session()
    client = session.client("s3", config=_CONFIG)
    if ".amazonaws.com" in client.meta.endpoint_url:
        return client
    return session.client("s3", config=_CONFIG.merge(_COMPATIBLE))


class S3Store(Store):
    def __init__(self, bucket: str, prefix: str) -> None:
        self._bucket = bucket
        self._prefix = f"{prefix.strip('/')}/".lstrip("/")
        self._connected: S3Client | None = None

    @property
    def _client(self) -> "S3Client":
        with _client_lock:
            if self._connected is None:
                try:
                    self._connected = _connect()
                except ValueError as error:
                    raise StoreError(f"The S3 settings are wrong: {error}.") from error
            return self._connected

    def uri(self, key: str = "") -> str:
        return f"s3://{self._bucket}/{self._prefix}{key}".rstrip("/")

    def prepare(self, *, create: bool = False) -> None:
        with self._translated("use", ""):
            try:
                # Not HeadBucket, whose answer has no body to tell wrong keys from missing rights.
                self._client.list_objects_v2(Bucket=self._bucket, Prefix=self._prefix, MaxKeys=1)
            except boto.ClientError as error:
                if not create or _code(error) != "NoSuchBucket":
                    raise
                self._client.create_bucket(Bucket=self._bucket)

    def list(self, prefix: str = "") -> Iterator[ObjectInfo]:
        for item in self._list(f"{self._key(prefix)}/" if prefix else self._prefix):
            if not item["Key"].endswith("/"):  # a console's marker for a folder
                yield ObjectInfo(item["Key"].removeprefix(self._prefix), item["Size"], item["LastModified"].timestamp())

    def read(self, key: str) -> bytes:
        with self._translated("read", key):
            return self._client.get_object(Bucket=self._bucket, Key=self._prefix + key)["Body"].read()

    def stream(self, key: str) -> Iterator[bytes]:
        with self._translated("read", key):
            return self._chunks(key, self._client.get_object(Bucket=self._bucket, Key=self._prefix + key)["Body"])

    def write(self, key: str, content: bytes) -> None:
        with self._translated("write", key):
            self._client.put_object(Bucket=self._bucket, Key=self._key(key), Body=content)

    def upload(self, key: str, source: Path) -> None:
        with self._translated("write", key):
            try:
                self._client.upload_file(str(source), self._bucket, self._key(key))
            except S3UploadFailedError as error:
                raise error.__context__ or error from None

    def delete(self, prefix: str) -> None:
        keys = (item["Key"] for item in self._list(f"{self._key(prefix)}/"))
        while batch := [*islice(keys, _DELETE_BATCH)]:
            with self._translated("delete", prefix):
                answer = self._client.delete_objects(
                    Bucket=self._bucket, Delete={"Objects": [{"Key": key} for key in batch], "Quiet": True}
                )
            for failure in answer.get("Errors", []):
                raise StoreError(f"Cannot delete s3://{self._bucket}/{failure.get('Key')}: {failure.get('Message')}.")

    def _key(self, key: str) -> str:
        return self._prefix + checked_key(key)

    def _list(self, prefix: str) -> Iterator["ObjectTypeDef"]:
        with self._translated("list", prefix.removeprefix(self._prefix)):
            for page in self._client.get_paginator("list_objects_v2").paginate(Bucket=self._bucket, Prefix=prefix):
                yield from page.get("Contents", [])

    def _chunks(self, key: str, body: StreamingBody) -> Iterator[bytes]:
        with self._translated("read", key), closing(body):
            yield from body.iter_chunks(CHUNK_BYTES)

    @contextmanager
    def _translated(self, verb: str, key: str) -> Iterator[None]:
        action = f"Cannot {verb} {self.uri(key)}"
        try:
            yield
        except boto.ClientError as error:
            if _code(error) == "NoSuchKey":
                raise ObjectNotFoundError(f"{self.uri(key)} does not exist.") from error
            raise self._refusal(action, error) from error
        except (boto.NoCredentialsError, boto.PartialCredentialsError) as error:
            fix = "set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"
            raise StoreError(f"{action}: no S3 credentials were found, so {fix}.") from error
        except boto.SSLError as error:
            raise StoreUnavailableError(f"{action}: the TLS connection failed ({error.kwargs['error']}).") from error
        except (boto.ConnectionError, boto.HTTPClientError, boto.IncompleteReadError) as error:
            endpoint = self._client.meta.endpoint_url
            raise StoreUnavailableError(f"{action}: the store at {endpoint} does not answer.") from error
        except boto.BotoCoreError as error:
            raise StoreError(f"{action}: {' '.join(str(error).split())}") from error

    def _refusal(self, action: str, error: boto.ClientError) -> StoreError:
        code, status = _code(error), error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0)
        if code == "NoSuchBucket":
            return StoreError(f"{action}: the bucket {self._bucket!r} does not exist.")
        if code in _WRONG_CREDENTIALS:
            return StoreError(f"{action}: the store refused the credentials ({code}).")
        if status in (401, 403):
            return StoreError(f"{action}: access was denied, so check the credentials and their rights ({code}).")
        if status >= 500 or status == 429 or code in _PASSING:
            return StoreUnavailableError(f"{action}: the store is failing or overloaded ({code}).")
        return StoreError(f"{action}: {error.response.get('Error', {}).get('Message')} ({code}).")


def _code(error: boto.ClientError) -> str:
    return error.response.get("Error", {}).get("Code", "")
