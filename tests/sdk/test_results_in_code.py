"""Which of a job's files are Oarlock's own downloads and exports."""

import json

import onnx
import pytest

from oarlock.client.download_folder import DownloadFolder
from oarlock.client.results_in_code import results_in
from oarlock.code.files import CodeFiles
from support.inputs.datasets import write

JOB = "bcdfghjkmn"
DESCRIPTION = json.dumps({"job": JOB, "step": 1, "code": "sha256:0"})
MODEL = {"model/model.json": DESCRIPTION, "model/model.safetensors": "weights", "model/model-code/net.py": "old"}


def results(folder, **options):
    return results_in(folder, CodeFiles(folder, **options))


@pytest.mark.parametrize(
    ("more", "named"),
    [
        ({}, ["model/"]),
        ({"model/mine.py": ""}, ["model/model-code/", "model/model.json", "model/model.safetensors"]),
        ({"model/model.json": '{"layers": 3}'}, []),
        ({".gitignore": "/model/"}, []),
        ({".oarlockignore": "!model/"}, []),
    ],
)
def test_a_model(tmp_path, more, named):
    assert list(results(write(tmp_path, {"net.py": "", **MODEL, **more}))) == named


def test_the_weights_that_a_job_names_are_not_its_code(tmp_path):
    assert results(write(tmp_path, {"net.py": "", **MODEL}), without=[tmp_path / "model"]) == {}


def test_a_scripts_output_until_it_is_edited(tmp_path):
    code, output = write(tmp_path / "code", {"net.py": ""}), {"runs/last.pt": "weights", "notes.txt": "old"}
    DownloadFolder(code, JOB, force=False).fill(write(tmp_path / "staging", output), output)
    assert results(code) == {"notes.txt": 3, "runs/": 7}
    assert results(write(code, {"notes.txt": "edited"})) == {"runs/": 7}


def test_an_export_and_no_other_onnx_file(tmp_path):
    for name, metadata in (("ours.onnx", {"job": json.dumps(JOB)}), ("theirs.onnx", {"job": "resize"})):
        onnx.helper.set_model_props(model := onnx.ModelProto(), metadata)
        onnx.save(model, tmp_path / name)
    assert list(results(tmp_path)) == ["ours.onnx"]
