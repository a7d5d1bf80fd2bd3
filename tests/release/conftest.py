"""`make test-release` runs these tests. Each module installs Oarlock anew."""

import pytest

from support.cluster import cluster_values, installed


@pytest.fixture(scope="module")
def chart_options():
    return ()


@pytest.fixture(scope="module")
def namespace(chart_options):
    with installed(cluster_values(), *chart_options) as namespace:
        yield namespace


@pytest.fixture
def client(namespace):
    with namespace.connect() as client:
        yield client


@pytest.fixture(scope="module")
def digits_uri(namespace, digits):
    with namespace.connect() as client:
        return client.push_dataset(digits)
