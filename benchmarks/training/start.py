"""Submission to the first step on a cluster, beside a bare Indexed Job that runs torchrun in the same image."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from oarlock.demo import lay_out_digits
from support.cluster import installed
from support.waiting import wait_for

SCRIPT = """
import sys, time, boto3, numpy, torch
from oarlock.spec.fields.model import ConvnetArgs
from oarlock_trainer.models.small import ImageShape, convnet
torch.distributed.init_process_group("gloo")
bucket, _, prefix = sys.argv[1].removeprefix("s3://").partition("/")
s3 = boto3.client("s3")
images, labels = (
    torch.tensor(numpy.frombuffer(s3.get_object(Bucket=bucket, Key=f"{prefix}/{name}")["Body"].read()[at:], "u1"))
    for name, at in (("train-images-idx3-ubyte", 16), ("train-labels-idx1-ubyte", 8))
)
model = torch.nn.parallel.DistributedDataParallel(convnet(ImageShape(1, 8, 8), 10, ConvnetArgs()))
optimizer = torch.optim.SGD(model.parameters(), 0.05, 0.9)
torch.nn.functional.cross_entropy(model(images.view(-1, 1, 8, 8)[:64] / 255), labels[:64].long()).backward()
optimizer.step()
print("stepped at", time.time(), flush=True)
torch.distributed.barrier()
"""


def ours(client, uri):
    submitted = time.time()
    job = client.submit({"model": "convnet", "dataset": uri, "gpus": 0, "nodes": 2, "steps": 2})
    assert client.wait(job.id, timeout_seconds=300).phase == "Succeeded"
    return client.metrics(job.id, name="train/loss")[0].time.timestamp() - submitted


def bare_objects(name, uri, settings):
    launch = f"--nnodes=2 --node-rank=$(JOB_COMPLETION_INDEX) --master-addr={name}-0.{name} --master-port=29500"
    variables = {"HOME": "/tmp", "USER": "bare", "OMP_NUM_THREADS": "1", **json.loads(settings["OARLOCK_TRAINER_ENV"])}
    index = {"fieldRef": {"fieldPath": "metadata.annotations['batch.kubernetes.io/job-completion-index']"}}
    container = {
        "name": "torchrun",
        "image": settings["OARLOCK_TRAINER_IMAGE"],
        "command": [
            "python",
            "-m",
            "torch.distributed.run",
            *launch.split(),
            "--no-python",
            "python",
            "-c",
            SCRIPT,
            uri,
        ],
        "env": [
            {"name": "JOB_COMPLETION_INDEX", "valueFrom": index},
            *({"name": key, "value": value} for key, value in variables.items()),
        ],
        "envFrom": [{"secretRef": {"name": settings["OARLOCK_STORAGE_SECRET"]}}],
        "securityContext": {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}},
    }
    security = {"runAsNonRoot": True, "runAsUser": 10001, "seccompProfile": {"type": "RuntimeDefault"}}
    pod = {"subdomain": name, "restartPolicy": "Never", "securityContext": security, "containers": [container]}
    service = {"clusterIP": "None", "publishNotReadyAddresses": True, "selector": {"job-name": name}}
    job = {
        "completionMode": "Indexed",
        "completions": 2,
        "parallelism": 2,
        "backoffLimit": 0,
        "template": {"spec": pod},
    }
    return [
        {"apiVersion": "v1", "kind": "Service", "metadata": {"name": name}, "spec": service},
        {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": name}, "spec": job},
    ]


def bare(namespace, name, uri):
    items = bare_objects(name, uri, namespace.operator_settings())
    document, submitted = json.dumps({"apiVersion": "v1", "kind": "List", "items": items}), time.time()
    create = ["kubectl", "--namespace", namespace.name, "create", "--validate=false", "-f", "-"]
    subprocess.run(create, input=document.encode(), check=True, stdout=subprocess.DEVNULL)
    namespace.kubectl("wait", "--for=condition=Complete", f"job/{name}", "--timeout=120s")  # polling would take CPU
    log = wait_for(lambda: namespace.kubectl("logs", f"job/{name}"))
    return float(log.partition("stepped at")[2].split()[0]) - submitted


def main(repeats):
    with installed(os.environ["OARLOCK_TEST_VALUES"]) as namespace, namespace.connect() as client:
        with TemporaryDirectory() as folder:
            lay_out_digits(digits := Path(folder, "digits"))
            uri = client.push_dataset(digits)
        ours(client, uri)  # builds the index, and reads the image from disk
        pairs = [(ours(client, uri), bare(namespace, f"bare{number}", uri)) for number in range(repeats)]
    columns = list(zip(*pairs, strict=True))
    for name, seconds in zip(("Oarlock", "bare Indexed Job"), columns, strict=True):
        print(f"{name}: {median(seconds):.1f} s ({min(seconds):.1f} to {max(seconds):.1f})")
    print(f"{median(columns[0]) / median(columns[1]):.2f} times as long")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
