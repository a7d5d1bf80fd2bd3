import pytest

from support.inputs.datasets import encoded, noise, write
from support.servers import ROOT

pytestmark = pytest.mark.full


def test_from_a_folder_of_code_to_predictions(up, digits, tmp_path):
    file = ROOT / "examples/own-model/job.yaml"
    job = up.cli.json("run", file, "--set", f"dataset={digits}", "--set", "steps=3")
    up.cli("download", job["id"], "-o", tmp_path / "model")
    images = write(tmp_path / "images", {"a.png": encoded(noise(0)), "b.png": "no image"})
    done = up.cli("predict", tmp_path / "model", images, status=1)
    name, label, confidence = done.stdout.split()
    assert (name, label in "0123456789", confidence[-1]) == (str(images / "a.png"), True, "%")
    assert done.stderr == f"{images / 'b.png'} is unreadable: it is not an image.\n"
