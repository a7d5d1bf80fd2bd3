"""Seeded properties of the parsers of job files, overrides and amounts."""

import json
import shlex
from contextlib import suppress
from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from oarlock.errors import UsageError
from oarlock.spec import JobSpec, load_spec, parse_spec
from oarlock.spec.fields.units import Span, byte_count, seconds
from oarlock.spec.files import complete_spec, to_yaml
from oarlock.spec.resume_changes import change_spec, flat

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
LEAST = {"model": "convnet", "dataset": "s3://data/cifar10"}
FIELDS = sorted({*flat(parse_spec(LEAST).model_dump()), *(field.alias for field in JobSpec.model_fields.values())})

words = st.text(st.characters(exclude_categories=("C", "Z")), min_size=1, max_size=12)
like_numbers = st.sampled_from(["007", "1.10", "1e3", "0x10", "1_000", "true", "2026-01-31", ".inf", "12:30", "0o7"])
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | like_numbers
values = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(words, inner), max_leaves=4)
specs = st.fixed_dictionaries(
    {"model": st.sampled_from(["mlp", {"name": "convnet", "args": {"width": 8}}]), "dataset": st.just("s3://a/b")},
    optional={
        "name": words | like_numbers,
        "gpus": st.integers(0, 8),
        "syncInterval": st.integers(1, 99) | st.just("auto"),
        "optimizer": st.fixed_dictionaries({"lr": st.floats(1e-9, 10)}),
        "checkpoint": st.fixed_dictionaries({"every": st.sampled_from([5, "2 epochs", "10m"])}),
        "env": st.dictionaries(st.sampled_from("ABC"), st.just("") | words | like_numbers),
    },
)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("jobs") / "job.yaml"


def as_yaml(document):
    YAML().dump(document, text := StringIO())
    return text.getvalue()


@seeded
@given(
    specs,
    st.sampled_from([as_yaml, json.dumps, lambda document: json.dumps(document, indent="\t", ensure_ascii=False)]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_how_a_job_file_is_saved_changes_nothing(file, document, write, encoding, newline):
    file.write_text(write(document), encoding, newline=newline)
    assert load_spec(file).model_dump() == parse_spec(document).model_dump()


@seeded
@given(specs)
def test_a_stored_spec_reads_back_as_itself(file, document):
    stored = parse_spec(document).model_dump(mode="json")
    file.write_text(to_yaml(stored), "utf-8")
    assert load_spec(file).model_dump(mode="json") == change_spec(stored, {}).model_dump(mode="json") == stored


@seeded
@given(like_numbers)
def test_a_name_that_looks_like_a_number_stays_as_written(file, text):
    file.write_text(f"name: {text}\nmodel: mlp\ndataset:\n  uri: s3://a\n  train: {text}\nenv:\n  A: {text}\n")
    overrides = [f"{field}={text}" for field in ("name", "dataset.train", "env.A")]
    for spec in (load_spec(file), complete_spec(dict(LEAST), overrides=overrides)):
        assert (spec.name, spec.dataset.train, spec.env) == (text, text, {"A": text})


def is_read_or_explained(read):
    with suppress(UsageError):
        stored = read().model_dump(mode="json")
        assert parse_spec(json.loads(json.dumps(stored, allow_nan=False))).model_dump(mode="json") == stored


@settings(seeded, max_examples=400)
@given(st.sampled_from(FIELDS), values)
def test_any_value_in_any_field_is_stored_or_explained(field, value):
    for key in reversed(field.split(".")):
        value = {key: value}
    is_read_or_explained(lambda: parse_spec(LEAST | value))
    is_read_or_explained(lambda: change_spec(LEAST, value))


@settings(seeded, max_examples=200)
@given(st.sampled_from(FIELDS), st.text("{}[]:,&*!|>'\"#%~?-\n\t 01ae.", max_size=10))
def test_any_text_in_a_file_or_an_override_is_read_or_explained(file, field, text):
    file.write_text(f"{as_yaml(LEAST)}{field.partition('.')[0]}: {text}")
    is_read_or_explained(lambda: load_spec(file))
    is_read_or_explained(lambda: complete_spec(dict(LEAST), overrides=[f"{field}={text}"]))


@seeded
@given(st.lists(st.text("ab '\"\\$*é", min_size=1), max_size=4))
def test_a_command_in_one_line_is_split_as_a_shell_would(arguments):
    command = ["python", "train.py", *arguments]
    assert parse_spec({"command": shlex.join(command)}).command == command


@seeded
@given(st.integers(0, 10**3), st.sampled_from(["", " "]))
def test_amounts_scale_by_their_units(count, gap):
    assert [seconds(f"{count}{gap}{unit}") for unit in ("", "s", "M", "hours")] == [count * k for k in (1, 1, 60, 3600)]
    assert [byte_count(f"{count}{gap}{unit}") for unit in ("k", "Mi", "GB")] == [count * k for k in (1e3, 2**20, 1e9)]
    assert Span.parse(f"{count}{gap}epochs").steps(steps_per_epoch=7, total_steps=70) == 7 * count
