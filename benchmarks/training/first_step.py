"""One rank of a plain DDP script under torchrun. It reads the digits from S3, takes one step, and prints when."""

import sys
import time

import boto3
import numpy as np
import torch

from oarlock.spec.fields.model import ConvnetArgs
from oarlock_trainer.models.small import ImageShape, convnet

torch.distributed.init_process_group("gloo")
bucket, _, prefix = sys.argv[1].removeprefix("s3://").partition("/")
s3 = boto3.client("s3")
images, labels = (
    torch.tensor(np.frombuffer(s3.get_object(Bucket=bucket, Key=f"{prefix}/{name}")["Body"].read()[at:], "u1"))
    for name, at in (("train-images-idx3-ubyte", 16), ("train-labels-idx1-ubyte", 8))
)
share = 128 // torch.distributed.get_world_size()
model = torch.nn.parallel.DistributedDataParallel(convnet(ImageShape(1, 8, 8), 10, ConvnetArgs()))
optimizer = torch.optim.SGD(model.parameters(), 0.05, 0.9)
torch.nn.functional.cross_entropy(model(images.view(-1, 1, 8, 8)[:share] / 255), labels[:share].long()).backward()
optimizer.step()
sys.stdout.write(f"stepped at {time.time()}\n")
sys.stdout.flush()
torch.distributed.barrier()
torch.distributed.destroy_process_group()
