import pytest
import torch
from safetensors.torch import load_file, save_file

from oarlock import OarlockError
from oarlock.checkpoints.averaging import merge_weights


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16, torch.float32, torch.float64])
def test_the_ranks_floats_become_their_mean(tmp_path, dtype):
    weights = torch.randn(2, 33, 7, generator=torch.Generator().manual_seed(0)).to(dtype)
    weights[0, 0, :2] = torch.tensor([torch.inf, torch.nan])
    shared = {"mask": torch.tensor([True]), "frozen": weights[0, 1].clone(), "none": torch.zeros(0, 3)}
    own = [{"weight": weights[rank].clone(), "steps": torch.tensor(5 + rank)} for rank in (0, 1)]
    for name, tensors in enumerate([shared, *own]):
        save_file(tensors, tmp_path / str(name))
    merge_weights(sorted(tmp_path.iterdir()), tmp_path / "merged")
    expected = shared | {"weight": weights.double().mean(0).to(dtype), "steps": torch.tensor(5)}
    torch.testing.assert_close(load_file(tmp_path / "merged"), expected, rtol=0, atol=0, equal_nan=True)


@pytest.mark.parametrize("content", [b"", b"no tensors here"])
def test_another_kind_of_file_is_named(tmp_path, content):
    (tmp_path / "odd").write_bytes(content)
    with pytest.raises(OarlockError, match="odd is not a safetensors file"):
        merge_weights([tmp_path / "odd"], tmp_path / "merged")
