import numpy as np

from oarlock_trainer.data.loading.feed import Request
from support.inputs.datasets import Loading, noise, write


def test_local_arrays_that_stay_on_the_device_need_no_worker(tmp_path):
    images = [noise(seed) for seed in range(12)]
    records = [bytes([number % 2]) + image.transpose(2, 0, 1).tobytes() for number, image in enumerate(images)]
    batches = {"data_batch_1.bin": records[:5], "data_batch_2.bin": records[5:10], "test_batch.bin": records[10:]}
    folder = write(tmp_path / "data", {name: b"".join(rows) for name, rows in batches.items()})
    data = Loading(tmp_path, {"dataset": str(folder), "augment": "none"}, resident_bytes=2**20).data
    try:
        for name in batches:
            (folder / name).unlink()
        [loaded] = data.train.stream([Request(np.array([9, 0, 4, 5]))])
    finally:
        data.close()
    assert loaded.batch[0].tolist() == [images[number].tolist() for number in (9, 0, 4, 5)]
    assert loaded.batch[1].tolist() == [1, 0, 0, 1]
