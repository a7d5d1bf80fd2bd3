import hashlib
import http.server
import os
import re
import threading
from functools import partial
from unittest.mock import patch

import numpy as np
import pytest
from boto3.s3.transfer import TransferConfig
from PIL import Image

from oarlock.client.public_datasets import PublicDataset, fetch_dataset
from oarlock.errors import OarlockError
from oarlock.store import open_store
from oarlock_trainer.data.inspection.contact_sheet import choose_rows
from oarlock_trainer.data.inspection.fonts import Fonts
from support.cli import Cli
from support.inputs.annotated import index_of
from support.inputs.datasets import encoded, noise, upload, write
from support.inputs.tagged import write_tagged
from support.proxy import proxying

cli = Cli({})
FILES = {
    f"train/{name}/{n}.png": encoded(noise(count + n, 20, 30))
    for name, count in (("ant", 30), ("bee", 4))
    for n in range(count)
}
FILES |= {
    "val/ant/copy.bmp": encoded(noise(33, 20, 30), "BMP"),
    "val/bee/\x1b[2J.png": b"junk",
    "val/bee/own.png": encoded(noise(0, 9, 9)[..., 0]),
}


def test_inspect_finds_balance_sizes_unreadable_files_and_leaks(tmp_path, bucket):
    found = cli.json("dataset", "inspect", upload(write(tmp_path, FILES), bucket))
    assert (found["format"], found["splits"]["train"]["byClass"]) == ("folders", {"ant": 30, "bee": 4})
    assert (found["imageSizes"], found["greyImages"]) == ({"30x20": 35, "9x9": 1}, 1)
    assert found["unreadable"] == [{"name": "val/bee/\x1b[2J.png", "why": "it is not an image"}]
    assert found["leaks"] == [{"validation": "val/ant/copy.bmp", "train": "train/ant/3.png"}]


def test_inspect_takes_a_job_file_and_prints_names_as_text(tmp_path):
    write(tmp_path / "data", FILES)
    write(tmp_path, {"job.yaml": "model: mlp\ndataset: data\n"})
    shown = cli("dataset", "inspect", "job.yaml", "--set", "format=folders", cwd=tmp_path).stdout
    assert "val/bee/\\x1b[2J.png  it is not an image" in shown
    assert "34 samples" in shown


def test_inspect_counts_the_test_split_and_its_leaks_and_names_its_sources(tmp_path):
    more = {"test/ant/a.png": FILES["train/ant/0.png"], "test/bee/b.png": FILES["val/bee/own.png"]}
    write(tmp_path, FILES | more | {"test/bee/c.png": encoded(noise(99)), "test/bee/d.png": b""})
    found = cli.json("dataset", "inspect", tmp_path)
    assert (found["splits"]["test"]["byClass"], found["unreadableCount"]) == ({"ant": 1, "bee": 3}, 2)
    assert [tuple(leak.values()) for leak in found["testLeaks"]] == [
        ("test/ant/a.png", "train/ant/0.png"),
        ("test/bee/b.png", "val/bee/own.png"),
    ]
    assert (found["labelsFrom"], found["splitsFrom"]) == ("the folders' names", "the words in the paths")


@pytest.mark.parametrize("given", ["data", "job.yaml"])
def test_inspect_takes_the_settings_that_settle_a_doubt_and_counts_tags(tmp_path, given):
    tags = write_tagged(tmp_path / "data", train=30, val=10)
    write(tmp_path, {"job.yaml": "model: mlp\ndataset: data\n"})
    settings = ("--set", "multiLabel=true", "--set", "accept=unusedFiles", "--set", "exclude=*7.png")
    shown = cli("dataset", "inspect", given, *settings, cwd=tmp_path).stdout
    kept = [own for name, own in tags.items() if name.startswith("train") and not name.endswith("7.png")]
    assert re.search(
        rf"Labels from +train.csv and val.csv\n.*\nTrain +27 samples, .*, {sum(map(len, kept))} tags\n", shown
    )
    assert re.search(rf"\nzero +{sum('zero' in own for own in kept)} ", shown)


def test_inspect_counts_boxes_and_draws_them(tmp_path):
    grey = encoded(np.full((52, 62, 3), 90, np.uint8))
    write(tmp_path / "data", {"0.png": grey, "0.txt": "0 0.75 0.75 0.3 0.3"})
    options = ("--task", "detection", "--set", "holdOut=0", "--sheet", sheet := tmp_path / "sheet.png")
    assert re.search("Train +1 sample, .*, 1 box\n", cli("dataset", "inspect", tmp_path / "data", *options).stdout)
    pixels = np.asarray(Image.open(sheet))
    photo, box = (np.argwhere((pixels == colour).all(2)) for colour in ((90, 90, 90), (255, 77, 77)))
    corners = (np.array([box.min(0), box.max(0)]) - photo.min(0)) / np.ptp(photo, axis=0)
    assert corners.flatten() == pytest.approx([0.6, 0.6, 0.9, 0.9], abs=0.01)


def test_a_sheet_has_every_class_however_rare_and_no_unreadable_sample(tmp_path):
    image, counts = encoded(noise(0, 4, 4)), {"common": 100} | {f"rare{n}": 2 for n in range(24)}
    write(tmp_path / "data", {f"{name}/{n}.png": image for name, count in counts.items() for n in range(count)})
    index = index_of(write(tmp_path / "scratch", {"keep": ""}), tmp_path / "data", "classification")
    rows = choose_rows(index, index.rows("train"), unreadable=range(100, 148, 2))
    assert (set(index.labels[rows]), len(rows)) == (set(range(25)), 30)
    assert all(row < 100 or row % 2 for row in rows)


def test_a_character_that_no_font_has_is_spelled_out():
    fonts = Fonts(13)
    assert (fonts.suiting("a b\U000e0fff\n")[1], fonts.missing) == ("a b\\U000e0fff\\n", {"\U000e0fff"})


def test_inspect_explains_a_failure_in_a_line(tmp_path, s3):
    assert cli("dataset", "inspect", tmp_path / "none", status=1).stderr.endswith("none is empty, or does not exist.\n")
    assert "the bucket 'none' does not exist" in cli("dataset", "inspect", "s3://none/data", status=1).stderr
    assert ".png file" in cli("dataset", "inspect", tmp_path, "--sheet", tmp_path / "no/a.png", status=2).stderr
    assert "Did you mean `labelFile`" in cli("dataset", "inspect", tmp_path, "--set", "labelfile=a", status=2).stderr


def test_a_push_sends_only_what_is_missing_or_changed(tmp_path, s3, bucket):
    write(tmp_path, {"a.bin": b"1", "b.bin": b"2", "c.bin": b"3", ".DS_Store": b"x"})
    os.utime(tmp_path / "b.bin", (1e9, 1e9))  # changed, though it is older and as large
    os.utime(tmp_path / "a.bin", (4e9, 4e9))
    open_store(bucket).write("a.bin", b"1")
    open_store(bucket).write("b.bin", b"0")
    with proxying(s3) as proxy:
        done = Cli({"AWS_ENDPOINT_URL": proxy.url})("dataset", "push", tmp_path, bucket)
    assert sorted(seen.path[-5:] for seen in proxy.seen if seen.method == "PUT") == ["b.bin", "c.bin"]
    assert (done.stdout.strip(), done.stderr.splitlines()[-1]) == (bucket, "Uploading: 3 B of 3 B")


@pytest.mark.parametrize("part_mebibytes", [8, 6], ids=["by its ETag", "by its checksum"])
def test_a_push_knows_a_file_that_went_up_in_parts(tmp_path, bucket, part_mebibytes):
    path, store = write(tmp_path, {"big": (content := os.urandom(9 * 2**20))}) / "big", open_store(bucket)
    with patch("oarlock.store.s3._TRANSFER", TransferConfig(2**20, multipart_chunksize=part_mebibytes * 2**20)):
        store.upload("big", path, sha256=hashlib.sha256(content).hexdigest() if part_mebibytes == 6 else None)
    before = list(store.list())
    upload(tmp_path, bucket)
    assert list(store.list()) == before
    path.write_bytes(content[::-1])
    assert open_store(upload(tmp_path, bucket)).read("big") == content[::-1]


@pytest.fixture
def mirror(tmp_path):
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=write(tmp_path / "mirror", {"a.gz": b"pixels"}))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_fetch_keeps_a_file_only_if_its_checksum_matches(tmp_path, mirror):
    progress, folder = [], tmp_path / "data"
    with pytest.raises(OarlockError, match="is not the published file"):
        fetch_dataset(PublicDataset(mirror, {"a.gz": "0" * 32}, ""), folder, lambda *_: None)
    assert list(folder.iterdir()) == []
    for _ in range(2):
        fetch_dataset(
            PublicDataset(mirror, {"a.gz": hashlib.md5(b"pixels").hexdigest()}, ""),
            folder,
            lambda *at: progress.append(at),
        )
    assert ((folder / "a.gz").read_bytes(), progress) == (b"pixels", [(6, 6)])


def test_fetch_explains_a_failure_in_a_line(tmp_path, mirror):
    assert "Choose from: mnist, fashion-mnist, cifar10" in cli("dataset", "fetch", "imagenet", status=2).stderr
    failed = cli("dataset", "fetch", "cifar10", tmp_path / "data", "--mirror", mirror, status=1)
    assert failed.stderr == f"Cannot fetch {mirror}/cifar-10-python.tar.gz: it answered 404. Try --mirror.\n"
