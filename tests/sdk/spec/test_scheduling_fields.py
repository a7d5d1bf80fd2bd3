import pytest

from oarlock import load_spec
from oarlock.errors import UsageError
from oarlock.spec import parse_spec
from oarlock.spec.resume_changes import change_spec
from support.servers import ROOT

BASE = "model: mlp\ndataset: s3://data/digits\n"
MANIFEST = "apiVersion: oarlock.dev/v1alpha1\nkind: OarlockJob\n"
LAUGHS = "a0: &a0 {x: 1}\n" + "".join(
    f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}, *a{n}, *a{n}, *a{n}, *a{n}]}}\n" for n in range(14)
)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (BASE + "tolerations: [{value: a}]", "tolerations.0.key: is required"),
        (BASE + "tolerations: [{key: a, efect: NoSchedule}]", "Did you mean `effect`"),
        (BASE + "tolerations: [{key: a, effect: Never}]", "NoSchedule"),
        (BASE + "nodeSelector: {a b: c}", "no key for a label"),
        (BASE + "labels: {a: b c}", "no value for a label"),
        (BASE + "project: My Team", "no name for a project"),
        (BASE + "timeout: soon", '"7d"'),
        (BASE + "preemptible: true", "does not apply"),
        (BASE + "minNodes: 2", "minNodes: needs `nodes`"),
        (BASE + "nodes: 2\nminNodes: 3", "must not be above nodes (2)"),
        ("command: python a.py\nnodes: 2\nminNodes: 1", "set `preemptible: true`"),
        (BASE + "taskArgs: &loop {a: *loop}", "32 deep"),
        (BASE + LAUGHS, "100,000 values"),
        (BASE + "#" * 2**20, "1 MiB"),
        ("apiVersion: batch/v1\nkind: Job", "must be oarlock.dev/v1alpha1"),
        (MANIFEST + "model: mlp", "go under `spec`"),
        (MANIFEST + "metadata: {name: a}", "spec: must be a mapping"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_named(tmp_path, text, words):
    (tmp_path / "job.yaml").write_text(text)
    with pytest.raises(UsageError) as refusal:
        load_spec(tmp_path / "job.yaml")
    assert words in str(refusal.value)


def test_a_manifest_gives_the_spec_that_a_plain_file_would():
    plain = {"name": "cifar10", "model": "convnet", "dataset": "s3://data/cifar10", "gpus": 1, "epochs": 30}
    assert load_spec(ROOT / "examples/kubernetes/oarlockjob.yaml", overrides=["gpus=1"]) == parse_spec(plain)


@pytest.mark.parametrize(
    ("changes", "size"),
    [({"gpus": 16}, (4, 2)), ({"gpus": 2}, (None, None)), ({"nodes": 1}, (1, None)), ({"nodes": None}, (None, None))],
)
def test_a_resume_drops_a_minimum_that_no_longer_applies(changes, size):
    spec = change_spec({"model": "mlp", "dataset": "s3://data/digits", "gpus": 8, "nodes": 4, "minNodes": 2}, changes)
    assert (spec.nodes, spec.min_nodes) == size
