"""A restore point goes from the GPU into memory that is not pinned, and comes back from there."""

import json
from contextlib import closing

import torch

from oarlock.wire.plan import ResumePoint
from oarlock_trainer.pod.point_memory import PointMemory
from support.trainer.gpu import train_on_gpu
from support.trainer.hurried_tasks import Hurried

SPEC = {"steps": 300, "batchSize": 16, "precision": "fp32", "optimizer": {"lr": 0.002}}


def test_a_job_goes_on_from_memory_bit_for_bit(tmp_path, monkeypatch):
    with closing(PointMemory()) as memory:
        monkeypatch.setenv("HURRY", json.dumps({"stored": True, "fault": "step"}))
        killed = train_on_gpu(tmp_path / "killed", SPEC, Hurried, memory=[memory])
        step = max(message.memory_step or 0 for message in killed.messages)
        point = ResumePoint(attempt=1, step=step, uri="", kind="memory")
        monkeypatch.setenv("HURRY", "{}")
        rest = train_on_gpu(tmp_path / "rest", SPEC, Hurried, memory=[memory], resume_from=[point], number=2)
    assert any(message.point_manifest for message in killed.messages)
    assert f"restore point of step {step}, in memory" in rest.log
    whole = train_on_gpu(tmp_path / "whole", SPEC, Hurried)
    torch.testing.assert_close(rest.weights(), whole.weights(), rtol=0, atol=0)
