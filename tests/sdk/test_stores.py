"""One contract, kept by the folder and by S3."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from oarlock.store import ObjectNotFoundError, StoreError, StoreUnavailableError, open_store


@pytest.fixture(params=["folder", "s3"])
def store(request, tmp_path):
    opened = open_store(
        str(tmp_path / "root") if request.param == "folder" else request.getfixturevalue("bucket") + "/root/"
    )
    opened.prepare()
    return opened


def test_objects_come_back_in_the_order_of_their_keys(store):
    keys = ["a b+c/é数.txt", "a-b", "a/b", "a/c/d", "ab", "z%20#?"]
    for key in reversed(keys):
        store.write(key, key.encode())
    assert [(item.key, item.size) for item in store.list()] == [(key, len(key.encode())) for key in keys]
    assert [store.read(key).decode() for key in keys] == keys
    assert [item.key for item in store.list("a")] == ["a/b", "a/c/d"]
    assert [getattr(item, "key", item) for item in store.children(starting="a")] == ["a b+c", "a-b", "a", "ab"]
    assert list(store.list("none")) == list(store.list("ab")) == []


@pytest.mark.parametrize(
    ("start", "length", "data"), [(2, 3, b"234"), (8, 9, b"89"), (7, None, b"789"), (10, 1, b""), (3, 0, b"")]
)
def test_ranges(store, start, length, data):
    store.write("digits", b"0123456789")
    content = store.read_range("digits", start, length)
    assert (content.data, content.version) == (data, next(store.list()).version)


def test_after_one_read_through_boto3_the_rest_go_direct_and_agree(bucket):
    store, keys, through_boto3 = open_store(bucket), ["plain", "a b+c/é数~(1)&x=%20#?.txt"], []
    for key in keys:
        store.write(key, key.encode())
    store._client.meta.events.register("before-send.s3.GetObject", lambda **_: through_boto3.append(1))
    first, again, odd = (store.read_range(key, 1, 4) for key in (keys[0], *keys))
    assert (first[:3], odd.data, len(through_boto3)) == (again[:3], b" b+c", 1)
    with pytest.raises(ObjectNotFoundError):
        store.read("none")


def test_the_version_follows_the_content(store):
    store.write("a", b"one")
    before = store.read_range("a").version
    store.write("a", b"other")
    assert store.read_range("a").version != before


def test_a_missing_object_is_an_error_at_the_call(store):
    store.write("folder/a", b"")
    for key in ("none", "folder"):
        for call in (store.read, store.stream):
            with pytest.raises(ObjectNotFoundError, match="does not exist"):
                call(key)


def test_a_large_file_goes_up_in_parts_and_comes_back_whole(store, tmp_path):
    (source := tmp_path / "large").write_bytes(content := os.urandom(17 * 2**20))
    store.upload("large", source)
    assert b"".join(store.stream("large")) == content


def test_delete_takes_over_a_thousand_objects_and_spares_a_longer_name(store):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda key: store.write(key, b""), [f"job/{number}" for number in range(1005)] + ["job-2/a"]))
    store.delete("job")
    store.delete("none")
    assert [item.key for item in store.list()] == ["job-2/a"]


@pytest.mark.parametrize("key", ["", "../a", "a/../../b", "/a"])
def test_nothing_outside_the_root_can_be_written_or_deleted(store, key):
    for call in (lambda: store.write(key, b""), lambda: store.delete(key)):
        with pytest.raises(StoreError, match="cannot name an object"):
            call()


@pytest.mark.parametrize(
    ("variables", "kind", "words"),
    [
        ({}, StoreError, "the bucket 'none' does not exist"),
        ({"AWS_SECRET_ACCESS_KEY": "wrong"}, StoreError, "refused the credentials"),
        ({"AWS_ACCESS_KEY_ID": "", "AWS_SECRET_ACCESS_KEY": ""}, StoreError, "no S3 credentials were found"),
        ({"AWS_ENDPOINT_URL": "127.0.0.1:1"}, StoreError, "The S3 settings are wrong"),
        ({"AWS_ENDPOINT_URL": "http://127.0.0.1:1"}, StoreUnavailableError, "at http://127.0.0.1:1 does not answer"),
    ],
)
def test_an_s3_failure_is_named_and_never_reads_as_empty(s3, monkeypatch, variables, kind, words):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(StoreError, match=words) as caught:
        list(open_store("s3://none/data").list())
    assert caught.type is kind


@pytest.mark.parametrize("size", [0, 1000, 40 * 2**20 + 3])
def test_an_upload_from_memory(store, size):
    content, calls = os.urandom(size), []
    store.upload_from_memory("large", memoryview(content), lambda: calls.append(1))
    assert store.read("large") == content
    assert bool(calls) == bool(size)


def test_unfinished_uploads_are_discarded_under_the_prefix_only(s3, bucket):
    client, name = s3.client(), bucket.removeprefix("s3://")
    for key in ("attempt-1/a/b", "attempt-10/c"):
        client.create_multipart_upload(Bucket=name, Key=key)
    open_store(f"{bucket}/attempt-1").discard_unfinished()
    assert [item["Key"] for item in client.list_multipart_uploads(Bucket=name)["Uploads"]] == ["attempt-10/c"]
