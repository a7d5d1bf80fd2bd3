"""One timed run of a peer's loader. It runs in the peers' virtualenv, takes a JSON job and prints a JSON result."""

import io
import json
import sys
import time
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch.utils.data import DataLoader, RandomSampler
from torchvision import datasets, transforms
from torchvision.io import ImageReadMode, decode_jpeg
from torchvision.transforms import v2

STOCK = transforms.Compose(
    [
        transforms.RandomResizedCrop(224),
        transforms.RandomHorizontalFlip(),
        transforms.ToTensor(),
        transforms.Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225]),
    ]
)
# torchvision's advice for speed: v2, on uint8 tensors with channels last, bilinear, and normalisation left to the GPU.
TUNED = v2.Compose([v2.RandomResizedCrop(224, antialias=False), v2.RandomHorizontalFlip()])


def from_original(data):
    return STOCK(Image.open(io.BytesIO(data)).convert("RGB"))


def from_small_jpeg(data):
    return TUNED(decode_jpeg(torch.frombuffer(data, dtype=torch.uint8), ImageReadMode.RGB))


def from_pixels(data):
    height, width = np.frombuffer(data, np.uint16, 2).tolist()
    return TUNED(torch.frombuffer(data, dtype=torch.uint8, offset=4).view(height, width, 3).permute(2, 0, 1))


PREPARE = {"original": from_original, "jpeg": from_small_jpeg, "pixels": from_pixels}


def image_folder(job):
    dataset = datasets.DatasetFolder(
        job["source"], lambda path: Path(path).read_bytes(), transform=PREPARE[job["kind"]], is_valid_file=bool
    )
    # One long pass, so that the ends of so short an epoch do not count against it.
    sampler = RandomSampler(dataset, num_samples=len(dataset) * job["epochs"])
    return DataLoader(dataset, job["batch"], sampler=sampler, num_workers=job["cores"])


def web_dataset(job):
    import webdataset

    samples = webdataset.WebDataset(job["source"] * job["epochs"], shardshuffle=100).shuffle(100, initial=100)
    batches = samples.to_tuple("jpg", "cls").map_tuple(PREPARE[job["kind"]], int).batched(job["batch"])
    return DataLoader(batches, batch_size=None, num_workers=job["cores"])


def lit_data(job):
    import litdata
    from litdata.streaming import downloader

    downloader._OBSTORE_CLIENT_OPTIONS["allow_http"] = True  # for the S3 server on loopback; it has no setting for this
    prepare = PREPARE[job["kind"]]
    dataset = litdata.StreamingDataset(
        job["source"],
        cache_dir=job["scratch"],
        shuffle=True,
        transform=lambda item: (prepare(item["image"]), item["label"]),
    )
    return litdata.StreamingDataLoader(dataset, batch_size=job["batch"], num_workers=job["cores"])


def lit_sample(item):
    return {"image": Path(item[0]).read_bytes(), "label": item[1]}


def convert_for_litdata(job):
    import litdata

    paths = sorted(Path(job["source"]).glob("*/*"))
    items = [(str(path), label) for label, path in enumerate(paths)] * job["epochs"]
    chunk_size = max(1, len(paths) // 10)  # as many as there are tar shards
    litdata.optimize(lit_sample, items, job["target"], chunk_size=chunk_size, num_workers=1, reorder_files=False)


def main():
    job = json.loads(sys.argv[1])
    if job["loader"] == "convert":
        return convert_for_litdata(job)
    torch.set_num_threads(1)
    loader = {"ImageFolder": image_folder, "WebDataset": web_dataset, "litdata": lit_data}[job["loader"]](job)
    started, images = time.perf_counter(), 0
    for batch, _ in loader:
        assert batch.shape[1:] == (3, 224, 224)
        images, ended = images + len(batch), time.perf_counter()
    return print(json.dumps({"images": images, "seconds": ended - started}))


if __name__ == "__main__":
    main()
