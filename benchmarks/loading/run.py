"""Oarlock's data loading beside its peers'. docs/benchmarks.md gives the command and the method."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

import layouts

from oarlock.spec.fields.dataset import Dataset
from oarlock.store import open_store
from oarlock_trainer.data.indexing import Indexer
from support.inputs.datasets import upload
from support.proxy import proxying
from support.servers import ROOT, s3_server

HERE = Path(__file__).parent
PEERS_PYTHON = ROOT / ".tools/peers/bin/python"
BATCH, LATER_EPOCHS, SHORT_EPOCHS = 64, 3, 8
PEERS = {"ImageFolder": "folders", "WebDataset": "shards", "litdata": "chunks"}


class Bench:
    def __init__(self, work, s3, repeats):
        self.work, self.s3, self.repeats = work, s3, repeats
        self.cores = len(os.sched_getaffinity(0))

    def call(self, python, script, job, **variables):
        scratch = mkdtemp(dir=self.work)
        job = {"batch": BATCH, "cores": self.cores, "epochs": 1, "scratch": scratch, "cache": f"{scratch}/cache", **job}
        # litdata empties these two, which by default are shared folders.
        variables |= {"DATA_OPTIMIZER_CACHE_FOLDER": f"{scratch}/a", "DATA_OPTIMIZER_DATA_CACHE_FOLDER": f"{scratch}/b"}
        variables |= {"LITDATA_DISABLE_VERSION_CHECK": "1", "HOME": scratch}
        os.sync()  # so that one run's writing does not slow the next
        done = subprocess.run(
            [python, HERE / script, json.dumps(job, default=str)], env=os.environ | variables, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()[-3000:]
        shutil.rmtree(scratch)
        return None if job.get("loader") == "convert" else json.loads(done.stdout.splitlines()[-1])

    def ours(self, source, variables=None, **job):
        job = {"source": source, "indexes": self.work / "indexes", "normalise": True, **job}
        job["server"] = self.s3.service.process.pid
        return self.call(sys.executable, "ours.py", job, **variables or {})

    def ours_warm(self, source, **job):
        cache = self.work / "warm"
        self.ours(source, cache=cache)
        return partial(self.ours, source, cache=cache, firstEpoch=1, **job)

    def peer(self, name, kind, epochs=1, source=None):
        folder = self.work / kind / PEERS[name]
        if name == "litdata" and not (folder := folder.with_name(f"chunks-{epochs}")).exists():
            job = {"loader": "convert", "source": folder.with_name("folders"), "target": folder, "epochs": epochs}
            self.call(PEERS_PYTHON, "peers.py", job)
        source = source or (sorted(folder.iterdir()) if name == "WebDataset" else folder)
        return partial(
            self.call, PEERS_PYTHON, "peers.py", {"loader": name, "kind": kind, "epochs": epochs, "source": source}
        )

    def compare(self, title, ours, peers):
        """Repeats are interleaved, so that a slow minute falls on all alike."""
        rates = defaultdict(list)
        for _ in range(self.repeats):
            for name, run in (ours | peers).items():
                result = run()
                rates[name].append(result["images"] / result["seconds"])
        best = max(median(rates[name]) for name in peers)
        print(f"\n{title}")
        for name, values in rates.items():
            ratio = f"  {median(values) / best:.2f} times the best peer" if name in ours else ""
            print(
                f"  {name:44}{median(values):8,.0f} a second ({min(values):,.0f} to {max(values):,.0f}){ratio}",
                flush=True,
            )


def first_pass(bench):
    original = bench.work / "original"
    ours = {f"Oarlock, {name}": partial(bench.ours, original / name) for name in ("folders", "shards")}
    ours["Oarlock, shards, normalised on the GPU"] = partial(bench.ours, original / "shards", normalise=False)
    bench.compare("First pass, local disk", ours, {name: bench.peer(name, "original") for name in PEERS})


def first_pass_from_s3(bench):
    bench.peer("litdata", "original")
    bucket, client = bench.s3.new_bucket(), bench.s3.client()
    uris = {
        name: upload(bench.work / "original" / name, f"{bucket}/{name}") for name in ("folders", "shards", "chunks-1")
    }
    keys = (
        {"Bucket": bucket.removeprefix("s3://"), "Key": f"shards/{item.key}"}
        for item in open_store(uris["shards"]).list()
    )
    urls = [client.generate_presigned_url("get_object", key) for key in keys]
    peers = {
        name: bench.peer(name, "original", source=source)
        for name, source in (("WebDataset", urls), ("litdata", uris["chunks-1"]))
    }
    ours = {f"Oarlock, {name}": partial(bench.ours, uris[name]) for name in ("folders", "shards")}
    for name, run in ours.items():
        first, second = run()["startSeconds"], run()["startSeconds"]
        print(f"{name}: ready in {first:.1f} s with no index, and in {second:.1f} s with one")
    boto3_only = {"PYTHONPATH": os.pathsep.join([str(HERE / "boto3_only"), os.environ["PYTHONPATH"]])}
    ours["Oarlock, folders, through boto3 alone"] = partial(bench.ours, uris["folders"], boto3_only)
    bench.compare("First pass, S3 on the same cores", ours, peers)
    with proxying(bench.s3) as proxy:
        for name in ("folders", "shards"):
            counts = []
            for epochs in (1, 2):
                bench.ours(uris[name], {"AWS_ENDPOINT_URL": proxy.url}, epochs=epochs)
                counts.append(sum(not seen.is_listing for seen in proxy.take(uris[name])))
            print(f"  S3 reads, {name}: {counts[0]:,} in the first epoch, {counts[1] - counts[0]} in the second")


def cpu_of_first_pass(bench):
    bucket, local = bench.s3.new_bucket(), {name: bench.work / "original" / name for name in ("folders", "shards")}
    sources = {f"{name}, local disk": folder for name, folder in local.items()}
    sources |= {f"{name}, S3": upload(folder, f"{bucket}/{name}") for name, folder in local.items()}
    spent = defaultdict(lambda: defaultdict(list))
    for _ in range(bench.repeats):
        for name, source in sources.items():
            result = bench.ours(source)
            idle = bench.cores * result["seconds"] - sum(result["cpu"].values())
            for part, seconds in (result["cpu"] | {"idle or other": idle}).items():
                spent[name][part].append(1000 * seconds / result["images"])
    print("\nFirst pass, milliseconds of a core for each image")
    for name, parts in spent.items():
        print(f"  {name:22}" + ", ".join(f"{part} {median(values):.2f}" for part, values in parts.items()), flush=True)


def later_epochs(bench):
    source = bench.work / "original/shards"
    ours = {
        "Oarlock": bench.ours_warm(source, epochs=SHORT_EPOCHS),
        "Oarlock, normalised on the GPU": bench.ours_warm(source, epochs=SHORT_EPOCHS, normalise=False),
    }
    bench.compare(
        "Later epochs, the original files", ours, {name: bench.peer(name, "original", LATER_EPOCHS) for name in PEERS}
    )


def later_epochs_resized(bench):
    ours = {"Oarlock": bench.ours_warm(bench.work / "original/shards", epochs=SHORT_EPOCHS, normalise=False)}
    peers = {f"{name}, {kind}": bench.peer(name, kind, SHORT_EPOCHS) for name in PEERS for kind in ("pixels", "jpeg")}
    bench.compare("Later epochs, resized to 256, bytes out", ours, peers)


def latency(bench):
    layouts.large_objects(bench.work / "large", 2000)
    uri = upload(bench.work / "large", bench.s3.new_bucket())
    with proxying(bench.s3, latency_seconds=0.02) as proxy:
        os.environ["AWS_ENDPOINT_URL"] = proxy.url
        store = open_store(uri)
        keys = [item.key for item in store.list()][:150]

        def one_thread():
            started = time.perf_counter()
            return {"images": sum(bool(store.read(key)) for key in keys), "seconds": time.perf_counter() - started}

        ours = {"Oarlock": partial(bench.ours, uri, normalise=False)}
        bench.compare("800 kB objects behind 20 ms", ours, {"one thread, reading only": one_thread})
    os.environ.update(bench.s3.environment)


def scaling(bench):
    sizes, seconds, memory = (100_000, 1_000_000), defaultdict(list), {}
    for count in sizes:
        layouts.many_files(bench.work / f"many-{count}", count)
    for _ in range(bench.repeats):
        for count in sizes:
            indexer, started = (
                Indexer(mkdtemp(dir=bench.work), Path(mkdtemp(dir=bench.work)), lambda _: None),
                time.perf_counter(),
            )
            indexer.find_or_build(Dataset(uri=str(bench.work / f"many-{count}")))
            seconds[count].append(time.perf_counter() - started)
    print("\nTen times the samples")
    for count in sizes:
        # This job builds the index too. The memory is what it holds after enough batches to touch every page of it.
        memory[count] = bench.ours(bench.work / f"many-{count}", imageSize=32, steps=500)["memory"]
        times = f"{median(seconds[count]):.1f} s ({min(seconds[count]):.1f} to {max(seconds[count]):.1f})"
        print(f"  {count:9,}: indexed in {times}, trainer {memory[count] / 1e6:.0f} MB")
    slowdown = median(seconds[sizes[1]]) / median(seconds[sizes[0]])
    growth = (memory[sizes[1]] - memory[sizes[0]]) / (sizes[1] - sizes[0])
    print(f"  {slowdown:.1f} times the indexing time, {growth:.0f} bytes a sample")


PARTS = {
    part.__name__: part
    for part in (
        first_pass,
        first_pass_from_s3,
        cpu_of_first_pass,
        later_epochs,
        later_epochs_resized,
        latency,
        scaling,
    )
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder with JPEG photographs in it")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    with TemporaryDirectory(prefix="oarlock-benchmark-") as work, s3_server() as s3:
        os.environ.update(s3.environment, AWS_EC2_METADATA_DISABLED="true")
        images = layouts.originals(arguments.photos)
        for kind, convert in {"original": bytes, "jpeg": layouts.as_small_jpeg, "pixels": layouts.as_pixels}.items():
            layouts.lay_out(Path(work, kind), list(map(convert, images)))
        bench = Bench(Path(work), s3, arguments.repeats)
        print(f"{len(images):,} photographs, {bench.cores} cores, the median of {bench.repeats} runs and their range")
        for name in arguments.only:
            PARTS[name](bench)


if __name__ == "__main__":
    main()
