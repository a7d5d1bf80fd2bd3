"""Slips that YAML and JSON would read as something else, or would report in a parser's words."""

import pytest

from oarlock.errors import UsageError
from oarlock.spec import load_spec, parse_spec
from oarlock.spec.files import changes_from, to_yaml
from oarlock.spec.resume_changes import change_spec, flat

JOB = "model: convnet\ndataset: s3://d/c\n"
OWN = "task: t:T\ndataset: s3://d/c\n"
JSON = '{"model": "convnet", "dataset": "s3://d/c", '
STEP = JOB + "schedule:\n  name: step\n  milestones: "


@pytest.fixture
def read(tmp_path):
    def read(text, *overrides):
        (tmp_path / "job").write_text(text, "utf-8")
        return load_spec(tmp_path / "job", overrides=overrides).model_dump(mode="json")

    return read


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OWN + "model: {name: n:b, args: {bias: no}}", "model.args.bias: would reach your code as the text 'no'"),
        (OWN + "taskArgs:\n  a:\n  - b: On", "taskArgs.a.0.b: would reach your code as the text 'On', not as true"),
        (OWN + "compile: &c off\ntaskArgs: {a: *c}", 'Write false, or quote it: "off"'),
        ("apiVersion: oarlock.dev/v1alpha1\nkind: OarlockJob\nspec: {taskArgs: {a: no}}", "spec.taskArgs.a: would"),
        (JOB + "env: {NCCL_SOCKET_IFNAME: eth0,eth1}", "line 3: `eth1` is read as a key with no value"),
        (OWN + "taskArgs: {rate: 0,5}", "A number takes no comma"),
        (OWN + "taskArgs: {hidden:48}", "`hidden:48` is read as a key with no value. Put a space after the colon"),
        (JOB + "steps: 10.000", "steps: 10.000 could mean 10 or 10000"),
        (JSON + '"steps": 10.000}', "steps: 10.000 could mean 10 or 10000"),
        (JOB + "checkpoint: {every: 1.000}", "checkpoint.every: 1.000 could mean 1 or 1000"),
        (JOB + "schedule: {warmup: 2.000 steps}", "schedule.warmup: 2.000 could mean 2 or 2000"),
        (JOB + "timeout: 36.000", "timeout: 36.000 could mean 36 or 36000"),
        (JOB + "evaluate: {every: 1M}", "minutes or millions of steps. Write 1m or 1000000"),
        (STEP + "[30, 60]\nepochs: 90", "Write [30 epochs, 60 epochs] or [30 steps, 60 steps]"),
        (STEP + "[5, 80%]", "schedule.milestones: could mean epochs or steps, in a run of 10 epochs"),
        (JOB + "epochs:3\n\nseed: 1", "line 3: a colon needs a space after it. Write `epochs: 3`"),
        ("model:convnet\n\ndataset: s3://d/c", "line 1: a colon needs a space after it"),
        (JOB + "checkpoint:\n  every:100", "write `every: 100`"),
        (JOB + "optimizer:\n  lr:0.1", "write `lr: 0.1`"),
        (JOB + "epochs 3\nseed: 1", "line 3: could not find expected ':'"),
        (JOB + "  epochs: 3", "line 3: a key cannot start here"),
        (JOB + "---\n" + JOB, "holds 2 documents"),
        ('model: mlp\ndataset: "C:\\Users\\me"', "line 2: a backslash starts an escape"),
        ('{\n\t"dataset": "C:\\Users\\me"\n}', "line 2: a backslash starts an escape"),
        ('model: mlp\ndataset: "D:\\temp\\new"', "(\\t). In double quotes a backslash starts an escape"),
        ("command: [python, t.py, ${OARLOCK_OUTPUT_DIR}]", "the braces of ${OARLOCK_OUTPUT_DIR} for a mapping"),
        ("dataset: {uri: s3://d/c, train: t.{0..9}.tar}", "the braces of {0..9} for a mapping"),
        ("dataset:\n  train: {0..9}.tar", "line 2: YAML takes the braces of {0..9}"),
        ('{\n "model": "mlp", // small\n "dataset": "s3://d/c"\n}', "line 2: // is no part of JSON"),
        (JSON + '"gpus": 1 /* one */}', "line 1: /* is no part of JSON"),
        (JOB + "\ufeffepochs: 3", "`\\ufeffepochs` holds an invisible character"),
        (JOB + "\ufeff# more\nepochs: 3", "line 3: it starts with an invisible character (\\ufeff)"),
        (JOB + "optimizer: {lr\u200b: 1}", "optimizer.lr\\u200b: is not a known field"),
        ("model: mlp\ndataset: s3://d/c\xa0", "dataset.uri: ends with an invisible character (\\xa0)"),
        ("model: mlp\ndataset: {uri: s3://d/c, train: \u200ba}", "dataset.train: starts with an invisible"),
        (JOB + "checkpoint:\nevery: 5", "`checkpoint: {every: ...}` or `evaluate: {every: ...}`"),
    ],
)
def test_a_slip_is_refused_with_its_cause(read, text, message):
    with pytest.raises(UsageError) as caught:
        read(text)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        (JOB + "compile: no", "compile", False),
        (JOB + "env: {A: off, B: , C: 1.000}", "env.C", "1.000"),
        (JOB + "env: {A: 'eth0,eth1', B: ''}", "env.A", "eth0,eth1"),
        (OWN + "taskArgs: {a: 'no', on: 1}", "taskArgs.a", "no"),
        (OWN + "taskArgs: {a: 1.000}", "taskArgs.a", 1.0),
        ('{"task": "t:T", "taskArgs": {"a": ["no", 1.000]}}', "taskArgs.a", ["no", 1.0]),
        (OWN + "taskArgs: {a: {b: null, c: {}, d: []}}", "taskArgs.a.b", None),
        ("model: {name: mlp, args: {hidden: []}}\ndataset: s3://d/c", "model.args.hidden", []),
        (JOB + "optimizer: {lr: 1.000}", "optimizer.lr", 1.0),
        (JOB + "steps: 1e3", "steps", 1000),
        (JOB + "steps: 10.0", "steps", 10),
        (STEP + "[30 steps, 60 epochs]\nepochs: 90", "schedule.milestones", ["30 steps", "60 epochs"]),
        (STEP + "[5, 4000]", "schedule.milestones", ["5 steps", "4000 steps"]),
        (STEP + "[3]\nsteps: 9", "schedule.milestones", ["3 steps"]),
        ("---\n" + JOB + "---\n# the end\n", "model.name", "convnet"),
        (JSON + '"$schema": "job.schema.json"}', "model.name", "convnet"),
        ("model: mlp\ndataset: s3://d/a\xa0b", "dataset.uri", "s3://d/a\xa0b"),
    ],
)
def test_what_is_clear_is_read_and_prints_as_itself(read, text, field, value):
    stored = read(text)
    assert repr(flat(stored)[field]) == repr(value)
    assert read(to_yaml(stored)) == stored


@pytest.mark.parametrize("override", ["taskArgs.a=no", "taskArgs={a: off}", "taskArgs={a:1}", "steps=10.000"])
def test_an_override_is_held_to_the_same_rules(read, override):
    with pytest.raises(UsageError, match=r"quote|could mean"):
        read(OWN, override)
    with pytest.raises(UsageError, match=r"quote|could mean"):
        change_spec(read(OWN), changes_from([override]))


def test_an_override_may_quote_a_word(read):
    assert read(OWN, 'taskArgs.a="no"', "taskArgs.b=1.000", "compile=no")["taskArgs"] == {"a": "no", "b": 1.0}


def test_milestones_in_steps_outlast_a_resume_with_more_epochs(read):
    stored = change_spec(read(STEP + "[30, 60]"), {"epochs": 90}).model_dump(mode="json")
    assert parse_spec(stored).schedule.milestones == ["30 steps", "60 steps"]
