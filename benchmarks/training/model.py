"""The model of a step's time that docs/sync.md uses for larger clusters, checked against short runs on a link."""

from runs import ours

from oarlock.spec.fields.model import ConvnetArgs
from oarlock_trainer.models.small import ImageShape, convnet

PAYLOAD_SHARE = 1448 / 1514  # of an Ethernet frame
BACKWARD_SHARE, MOST_WEIGHTS_IN_ONE_BUCKET = 2 / 3, 25 * 2**20 / 4  # DDP sends full buckets during the backward pass
CASES = ((20, 1, 32, 0), (100, 1, 32, 0), (10, 10, 32, 0), (10, 10, 8, 0), (10, 10, 32, 5), (10, 10, 8, 5))
LARGER = {"ResNet-50": (25.6e6, 0.1), "a transformer of 1 billion weights": (1e9, 1.0)}


def step_seconds(compute, weights, *, pods, mbits, interval, bits=32, overlap=0):
    exchange = 2 * (pods - 1) / pods * weights * bits / (mbits * 1e6 * PAYLOAD_SHARE)
    hidden = BACKWARD_SHARE if interval == 1 and weights > MOST_WEIGHTS_IN_ONE_BUCKET else overlap
    return compute + max(0, exchange - hidden * compute) / interval


def model(options, work):
    weights = sum(tensor.numel() for tensor in convnet(ImageShape(3, 32, 32), 10, ConvnetArgs()).parameters())
    print("| Mbit/s | Interval | Bits | Overlap | Model, ms | Measured, ms |\n|---|---|---|---|---|---|")
    for mbits, interval, bits, overlap in CASES:
        sync = {"sync": {"bits": bits, "overlapSteps": overlap}} if interval > 1 else {}
        spec = {"dataset": options.cifar10, "steps": 40 if interval == 1 else 111, "syncInterval": interval, **sync}
        run = ours(work, spec, mbits)
        link = {"pods": 2, "mbits": mbits, "interval": interval, "bits": bits, "overlap": overlap}
        expected = step_seconds(run.compute_seconds, weights, **link)
        measured = (run.times[max(run.times) // 10 * 10 - 1] - run.times[9]) / (max(run.times) // 10 * 10 - 10)
        print(
            f"| {mbits} | {interval} | {bits} | {overlap} | {1000 * expected:.0f} | {1000 * measured:.0f} |", flush=True
        )
    for name, (weights, compute) in LARGER.items():
        for mbits in (1000, 10_000, 100_000):
            speeds = [
                compute
                / step_seconds(compute, weights, pods=16, mbits=mbits, interval=interval, bits=bits, overlap=overlap)
                for interval, bits, overlap in ((1, 32, 0), (50, 32, 0), (16, 16, 16))
            ]
            print(f"| {name} | {mbits // 1000} Gbit/s | {' | '.join(f'{speed:.0%}' for speed in speeds)} |")
