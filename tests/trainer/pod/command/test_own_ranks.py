"""Which process groups the hook takes for a second set of ranks. `tests/jobs/test_launching.py` has real ones."""

import os

import pytest

from oarlock_trainer.pod.hook import _oarlock_patches as patches

TORCHRUN = {"PET_NNODES": "2", "TORCHELASTIC_RUN_ID": "run", "GROUP_WORLD_SIZE": "2"}


@pytest.mark.parametrize(
    ("place", "variables", "group", "is_stopped"),
    [
        pytest.param("1 2", {"RANK": "1", "WORLD_SIZE": "2"}, {}, False, id="a wrapper's child takes its rank"),
        pytest.param("0 2", {"RANK": "1", "WORLD_SIZE": "2"}, {}, True, id="a rank runs a launcher"),
        pytest.param("1 2", {}, {"rank": 0, "world_size": 1}, False, id="a group of one"),
        pytest.param("1 2", {"OARLOCK_HAS_JOINED": "1"}, {"rank": 0, "world_size": 2}, False, id="a rank's helpers"),
        pytest.param("1 1", {}, {"rank": 0, "world_size": 2}, True, id="each pod trains alone"),
        pytest.param("1 1", {}, {"rank": 2, "world_size": 4}, False, id="the pods' children are one gang"),
        pytest.param("1 1", TORCHRUN, {"rank": 0, "world_size": 4}, False, id="a rendezvous numbers the pods"),
        pytest.param("1 1", TORCHRUN | {"GROUP_WORLD_SIZE": "1"}, {"rank": 0, "world_size": 2}, True, id="standalone"),
    ],
)
def test_a_childs_process_group(monkeypatch, place, variables, group, is_stopped):
    stops = []
    monkeypatch.setattr(os, "environ", {"OARLOCK_PLACE": place, "OARLOCK_FIRST_PYTHON": "0", **variables})
    monkeypatch.setattr(patches, "_stop_at_own_ranks", lambda: stops.append(place))
    patches._check_group("gloo", **group)
    assert bool(stops) == is_stopped
