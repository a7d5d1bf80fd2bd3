import os
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from oarlock.wire.plan import CacheSetup
from oarlock_trainer.data.storage.cache import Cache
from support.waiting import wait_for

ENTRY = bytes(8192)
WRITER = """
import itertools, os, sys
from oarlock.wire.plan import CacheSetup
from oarlock_trainer.data.storage.cache import Cache
shelf = Cache(CacheSetup(folder=sys.argv[1], limit_bytes=int(sys.argv[2]))).shelf("shared", 2**40)
for number in itertools.count():
    with shelf.claim("0/page"):
        if not shelf.put(f"0/{os.getpid()}-{number}", bytes(8192)):
            break
"""


def cache_of(folder, entries):
    return Cache(CacheSetup(folder=str(folder), limit_bytes=entries * len(ENTRY)))


def fill(shelf, count):
    return [shelf.put(f"0/{number}", ENTRY) for number in range(count)].count(True)


def test_a_shelf_keeps_to_its_allowance_and_the_cache_to_its_limit(tmp_path):
    cache = cache_of(tmp_path, 10)
    first, second = cache.shelf("a", 4 * len(ENTRY)), cache.shelf("b", 2**30)
    assert (fill(first, 20), fill(second, 20)) == (4, 6)
    assert first.read("0/3", 100, 5) == bytes(5)
    assert first.read("0/4", 0, 5) == b""
    assert cache.room("a") == 4 * len(ENTRY)


def test_only_unused_shelves_are_evicted_and_the_oldest_first(tmp_path):
    cache = cache_of(tmp_path, 9)
    in_use = cache.shelf("in-use", 2**30)
    fill(in_use, 3)
    for age, name in enumerate(("old", "recent")):
        fill(cache.shelf(name, 2**30), 3)
        os.utime(tmp_path / f"{name}.used", (age, age))
    assert fill(cache.shelf("new", 2**30), 3) == 3
    assert sorted(path.name for path in tmp_path.iterdir() if path.is_dir()) == ["in-use", "new", "recent"]


def test_processes_that_write_at_once_share_one_limit(tmp_path):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, tmp_path, str(500 * len(ENTRY))]) for _ in range(3)]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert len(list(tmp_path.glob("shared/0/*"))) == 500


def test_a_killed_writer_leaves_whole_entries_and_no_lock(tmp_path):
    with subprocess.Popen([sys.executable, "-c", WRITER, tmp_path, str(2**30)]) as writer:
        wait_for(lambda: next(tmp_path.glob("shared/0/*"), None))
        writer.send_signal(signal.SIGKILL)
    cache = cache_of(tmp_path, 2**20)
    shelf, sizes = cache.shelf("shared", 2**40), [path.stat().st_size for path in tmp_path.glob("shared/0/*")]
    assert set(sizes) == {len(ENTRY)}
    assert sum(sizes) <= cache.held("shared") <= sum(sizes) + len(ENTRY)
    assert not list(tmp_path.glob("shared/partial/*"))
    with shelf.claim("0/page"):
        assert shelf.put("0/page", ENTRY)


def test_an_entry_is_downloaded_once_even_if_the_first_try_fails(tmp_path):
    shelf, tries = cache_of(tmp_path, 100).shelf("a", 2**30), Counter()
    (tmp_path / "a/partial/0-7").write_bytes(b"left by a process that was killed")

    def ask(number):
        def download():
            tries[number] += 1
            if tries[number] == 1:
                raise ConnectionError
            return bytes([number]) * 99

        with suppress(ConnectionError):
            assert shelf.put_once(f"0/{number}", download) is None

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(ask, sorted([*range(50)] * 6)))
    assert set(tries.values()) == {2}
    assert [shelf.read(f"0/{number}", 0, -1) for number in range(50)] == [bytes([number]) * 99 for number in range(50)]
    assert shelf.put_once("0/large", lambda: ENTRY * 200) == ENTRY * 200
    assert not list(tmp_path.glob("a/partial/*"))
