import os

import pytest
import torch

_FIRST_GPU = os.environ.get("CUDA_VISIBLE_DEVICES", "0").partition(",")[0]


@pytest.fixture(scope="session", autouse=True)
def _one_gpu(_isolated):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CUDA_VISIBLE_DEVICES", _FIRST_GPU)
        assert torch.cuda.is_available(), "These tests need an NVIDIA GPU."
        yield
