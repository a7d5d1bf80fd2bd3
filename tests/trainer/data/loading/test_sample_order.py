import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oarlock_trainer.data.loading.rank_shares import share_of, validation_share
from oarlock_trainer.data.loading.sample_order import Order, choose_run_length
from oarlock_trainer.runtime.randomness import permute

seeded = settings(derandomize=True, deadline=None, database=None)
orders = st.fixed_dictionaries(
    {
        "samples": st.integers(1, 600),
        "batch_size": st.integers(8, 70),
        "seed": st.integers(0, 2**31 - 1),
        "run_length": st.integers(1, 9),
    }
)


def steps_of(order, epoch):
    return range(epoch * order.steps_per_epoch + 1, (epoch + 1) * order.steps_per_epoch + 1)


@seeded
@given(orders, st.integers(0, 1000))
def test_every_sample_is_seen_once_an_epoch(given_order, epoch):
    order = Order(**given_order)
    batches = [order.batch(step) for step in steps_of(order, epoch)]
    assert sorted(np.concatenate(batches)) == list(range(given_order["samples"]))
    assert max(map(len, batches)) <= given_order["batch_size"]
    assert min(map(len, batches)) >= min(given_order["samples"], given_order["batch_size"] // 2)


@seeded
@given(orders, st.integers(1, 5000), st.integers(1, 8), st.integers(1, 70))
def test_a_step_sees_the_same_samples_on_any_number_of_ranks(given_order, step, ranks, at_once):
    shares = [share_of(Order(**given_order), step, rank=rank, ranks=ranks, at_once=at_once) for rank in range(ranks)]
    requests = [request for share in shares for request in share.requests]
    counted = np.concatenate([request.indices for request in requests if not request.is_filler])
    assert counted.tolist() == Order(**given_order).batch(step).tolist()
    assert all(share.requests for share in shares)
    assert all(0 < len(request.indices) <= at_once for request in requests)


@seeded
@given(st.integers(0, 300), st.integers(1, 9), st.integers(1, 40))
def test_validation_is_not_padded(samples, ranks, at_once):
    requests = [
        item for rank in range(ranks) for item in validation_share(samples, rank=rank, ranks=ranks, at_once=at_once)
    ]
    assert sorted(index for request in requests for index in request.indices) == list(range(samples))
    assert all(0 < len(request.indices) <= at_once for request in requests)


def test_an_epoch_is_whole_across_the_stretches_in_which_it_is_computed():
    order = Order(samples=30_011, batch_size=100, seed=1, run_length=3)
    assert sorted(np.concatenate([order.batch(step) for step in steps_of(order, 1)])) == list(range(30_011))


def test_version_1_of_the_order_never_changes():
    assert Order(samples=1000, batch_size=6, seed=7).batch(200).tolist() == [708, 379, 870, 750, 954, 983]
    assert Order(samples=1000, batch_size=6, seed=7, run_length=4).batch(200).tolist() == [196, 659, 211, 503, 269, 567]


def test_any_sample_is_as_likely_in_any_place():
    firsts = permute(np.zeros(70_000), 7, np.arange(70_000))
    assert np.bincount(firsts) == pytest.approx([10_000] * 7, rel=0.04)


def test_runs_mix_shards_that_are_sorted_by_class_as_well_as_a_full_shuffle():
    samples, batch_size, classes = 200_000, 256, 200
    length = choose_run_length(samples=samples, stored_bytes=samples * 110_000, batch_size=batch_size)
    assert length == 8

    def classes_in_batch(order):
        return np.mean([len(set(order.batch(step) * classes // samples)) for step in range(1, 200)])

    in_runs, shuffled = (Order(samples=samples, batch_size=batch_size, seed=0, run_length=n) for n in (length, 1))
    assert classes_in_batch(in_runs) == pytest.approx(classes_in_batch(shuffled), rel=0.03)
    assert np.mean(in_runs.batch(50) // length == in_runs.batch(51) // length) < 0.4
    assert not np.any(in_runs.batch(50) // length == in_runs.batch(80) // length)


@pytest.mark.parametrize("nodes", [2, 3, 8, 64])
def test_a_node_needs_little_more_than_its_share_of_the_runs(nodes):
    order = Order(samples=200_003, batch_size=256, seed=0, run_length=8)
    shares = (share_of(order, step, rank=nodes - 1, ranks=nodes, at_once=256) for step in steps_of(order, 0))
    own = np.concatenate([request.indices for share in shares for request in share.requests])
    assert len(set(own // 8)) * 8 <= 1.1 * len(own)
