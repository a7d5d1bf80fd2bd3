"""The rules on given records. `benchmarks/findings` plants each fault in a real job."""

import math
import random

import pytest

from oarlock.spec import parse_spec
from oarlock.spec.resume_changes import change_spec
from oarlock.wire.plan import Placement
from oarlock.wire.reasons import Cause
from oarlock.wire.report import Facts, Leakage
from oarlock_platform.telemetry.findings.record import RankRecord, Reading, Record
from oarlock_platform.telemetry.findings.rules import judge
from support.stage import SPEC

STEPS = 2000
CHANCE = {split: {"accuracy": 0.1, "loss": math.log(10)} for split in ("train", "val")}
GB = 10**9


def record(*ranks, spec=None, facts=None, gpus=0, **fields):
    times = [{"steps": 500, **seconds} for seconds in ranks or [{"compute": 100}]]
    return Record(
        parse_spec(SPEC | {"ranks": len(times)} | (spec or {})),
        Placement(nodes=len(times), ranks_per_node=1, gpus_per_node=gpus),
        facts=Facts.model_validate({"stepsPerEpoch": 100, "weightBytes": 45_000_000, **(facts or {})}),
        ranks=[
            RankRecord(rank, f"node-{rank}", seconds | {"steps": STEPS}, seconds) for rank, seconds in enumerate(times)
        ],
        **{"step": STEPS, "total_steps": STEPS, **fields},
    )


def codes(given):
    return [finding.code for finding in judge(given)]


def only(given, code):
    [finding] = judge(given)
    assert finding.code == code
    return finding


def curves(**shapes):
    """Each is a function of the share of the job that is done. They get 2% of noise, but for the rate."""
    draw, found = random.Random(0), {}
    for name, shape in shapes.items():
        steps = range(100, STEPS + 1, 100) if name.startswith("val") else range(1, STEPS + 1, 10)
        noise = 0 if name == "train_lr" else 0.02
        found[name.replace("_", "/")] = [Reading(step, shape(step / STEPS) * draw.gauss(1, noise)) for step in steps]
    return found


def falling(floor):
    return lambda done: floor + (2.3 - floor) * math.exp(-30 * done)


def test_sync_bound_gives_the_share_the_size_the_change_and_the_gain():
    given = record(*[{"compute": 39, "sync": 61}] * 2)
    finding = only(given, "SyncBound")
    assert str(finding) == (
        "61% of each step goes to syncing 45 MB of weights. Set `syncInterval: auto`."
        " It would run about 2.4 times as fast."
    )
    assert change_spec(given.spec.model_dump(mode="json"), finding.changes).sync_interval == "auto"


@pytest.mark.parametrize(
    ("spec", "advice"),
    [({"syncInterval": "auto"}, "fewer `nodes`"), ({"syncInterval": 9, "sync": {"warmupSteps": 5000}}, "step 5,000")],
)
def test_sync_bound_does_not_advise_what_would_not_help(spec, advice):
    finding = only(record(*[{"compute": 39, "sync": 61}] * 2, spec=spec), "SyncBound")
    assert advice in finding.advice
    assert (finding.changes, finding.gain) == ({}, None)


def test_a_finding_that_stands_clears_only_well_below_its_threshold():
    ranks = [{"compute": 78, "sync": 22}] * 2
    assert codes(record(*ranks)) == []
    assert codes(record(*ranks, standing={"SyncBound"})) == ["SyncBound"]
    assert codes(record(*[{"compute": 85, "sync": 15}] * 2, standing={"SyncBound"})) == []


def test_a_few_seconds_or_a_rank_that_has_not_reported_are_no_evidence():
    assert codes(record(*[{"compute": 2, "sync": 6}] * 2)) == []
    assert codes(record({"compute": 39, "sync": 61}, {})) == []


@pytest.mark.parametrize(
    ("slow", "hint"), [({"compute": 98, "sync": 2}, "device"), ({"compute": 40, "data": 58, "fetch": 50}, "storage")]
)
def test_a_straggler_is_named_and_the_wait_for_it_is_not_the_networks(slow, hint):
    waiting = {"compute": 40, "sync": 60}
    finding = only(record(waiting, waiting, slow, waiting), "Straggler")
    assert finding.evidence.startswith("Rank 2, on node-2, needs 196.0 ms for a step, and the others 80.0 ms.")
    assert hint in finding.advice


def test_a_rank_with_a_larger_share_of_the_batch_is_no_straggler():
    assert codes(record({"compute": 98, "sync": 2}, {"compute": 50, "sync": 50}, spec={"batchSize": 3})) == []


@pytest.mark.parametrize(
    ("effort", "facts", "code", "changes", "advice"),
    [
        (
            {"fetch": 90},
            {"cache": {"room": GB, "stored": 9 * GB, "decoded": 0}},
            "StorageBound",
            {"resources.cache": "11Gi"},
            "1 GB",
        ),
        ({"fetch": 90}, {"cache": {"room": GB, "stored": 0, "decoded": 0}}, "StorageBound", {}, "faster disk"),
        (
            {"fetch": 90},
            {"cache": {"room": GB, "stored": 9, "decoded": 0}, "stepsPerEpoch": 9999},
            "StorageBound",
            {},
            "still filling",
        ),
        (
            {"fetch": 90},
            {"cache": {"room": 1, "stored": 9, "decoded": 0, "isResident": True}},
            "StorageBound",
            {},
            "first",
        ),
        ({"fetch": 90}, {}, "StorageBound", {}, "context.files"),
        ({"decode": 90}, {"decodeSize": 256}, "DecodeBound", {"dataset.decodeSize": 256}, "new job"),
        (
            {"decode": 90},
            {"cache": {"room": 9, "stored": 0, "decoded": GB}},
            "DecodeBound",
            {"resources.cache": "1145Mi"},
            "decoded",
        ),
        ({"decode": 90}, {}, "DecodeBound", {}, "resources.cpu"),
    ],
)
def test_a_wait_for_data_is_put_down_to_what_the_loaders_did(effort, facts, code, changes, advice):
    rank = {"compute": 60, "data": 40, "fetch": 5, "decode": 5} | effort
    finding = only(record(rank, rank, facts=facts), code)
    assert (finding.changes, finding.figures["share"]) == (changes, 0.4)
    assert advice in finding.advice


def test_slow_reads_that_hit_each_rank_in_turn_are_not_put_down_to_the_network():
    rank = {"compute": 34, "data": 8, "sync": 58, "fetch": 50, "decode": 9}
    assert only(record(*[rank] * 8), "StorageBound").figures["share"] == pytest.approx(0.64)


def test_cadences_are_advised_that_would_take_a_few_percent():
    saving = only(record({"compute": 100, "checkpoint": 100}, checkpoints=200), "CheckpointBound")
    assert (saving.changes, saving.gain) == ({"checkpoint.every": 500}, None)
    scoring = only(record({"compute": 100, "evaluate": 200}, evaluations=200), "EvaluationBound")
    assert (scoring.changes, scoring.gain) == ({"evaluate.every": 500}, 2.9)


def test_with_keep_best_the_checkpoints_must_become_rarer_too():
    spec = {"checkpoint": {"every": 10, "keepBest": 1}}
    finding = only(record({"compute": 100, "evaluate": 200}, evaluations=200, spec=spec), "EvaluationBound")
    assert finding.changes == {"evaluate.every": 500, "checkpoint.every": 500}


def test_one_long_evaluation_says_nothing_of_the_cadence():
    assert codes(record({"compute": 20, "evaluate": 200}, evaluations=1)) == []


@pytest.mark.parametrize(
    ("rank", "readings", "expected"),
    [
        ({"compute": 100}, [0.2] * 6, ["GpuUnderused"]),
        ({"compute": 100}, [0.2] * 2, []),
        ({"compute": 100}, [0.9, 0.1, 0.9, 0.9, 0.9, 0.9], []),
        ({"compute": 20, "data": 80, "decode": 90}, [0.2] * 6, ["DecodeBound"]),
    ],
)
def test_an_idle_gpu_is_a_finding_when_nothing_else_explains_it(rank, readings, expected):
    assert codes(record(rank, gpus=1, gpu_utilisation=[readings], gpu_memory=3e9)) == expected


LEARNING = {
    "healthy": ([], {}, {"train_loss": lambda done: 2.3 - 2 * done, "val_loss": lambda done: 2.3 - 1.8 * done}),
    "at chance": (["NotLearning"], {}, {"train_loss": lambda _: 2.31, "train_accuracy": lambda _: 0.1}),
    "still warming up": (
        [],
        {},
        {"train_loss": lambda _: 2.3, "train_accuracy": lambda _: 0.1, "train_lr": lambda done: done},
    ),
    "memorising noise": (
        ["NotLearning"],
        {},
        {"train_loss": falling(0.1), "val_loss": lambda done: 2.3 + 3 * done, "val_accuracy": lambda _: 0.1},
    ),
    "flat at one rate": (
        ["Plateau"],
        {"schedule": "constant"},
        {"train_loss": falling(0.8), "train_lr": lambda _: 0.1},
    ),
    "flat, and the rate will drop": ([], {"schedule": "step"}, {"train_loss": falling(0.8), "train_lr": lambda _: 0.1}),
    "falling at one rate": (
        [],
        {"schedule": "constant"},
        {"train_loss": lambda done: 2 - done, "train_lr": lambda _: 0.1},
    ),
    "solved at one rate": ([], {"schedule": "constant"}, {"train_loss": falling(0.001), "train_lr": lambda _: 0.1}),
    "overfitting": (
        ["Overfitting"],
        {},
        {"train_loss": lambda done: 2 * math.exp(-4 * done), "val_loss": lambda done: 1 + 2 * (done - 0.3) ** 2},
    ),
    "the loss rises, and so does the accuracy": (
        [],
        {},
        {
            "train_loss": lambda done: 2 * math.exp(-4 * done),
            "val_loss": lambda done: 1 + 2 * (done - 0.3) ** 2,
            "val_accuracy": lambda done: 0.6 + 0.3 * done,
        },
    ),
    "the accuracy has passed its best too": (
        ["Overfitting"],
        {},
        {
            "train_loss": lambda done: 2 * math.exp(-4 * done),
            "val_loss": lambda done: 1 + done,
            "val_accuracy": lambda done: 0.6 if done < 0.15 else 0.8 if done < 0.5 else 0.7,
        },
    ),
    "blown up": (["Diverged"], {}, {"train_loss": lambda done: 2 if done < 0.5 else 1e6}),
    "back at chance, late": (["Diverged"], {}, {"train_loss": lambda done: 2.4 if done > 0.95 else 2.3 - 2 * done}),
    "lifted by a new warm-up": ([], {"initFrom": "earlier"}, {"train_loss": lambda done: 0.02 + done / 5}),
    "one spike": ([], {}, {"train_loss": lambda done: 1e6 if done > 0.99 else 2 - done}),
}


@pytest.mark.parametrize("case", LEARNING)
def test_curves(case):
    expected, spec, shapes = LEARNING[case]
    assert codes(record(spec=spec, facts={"chance": CHANCE}, curves=curves(**shapes))) == expected


def test_with_one_common_class_a_good_loss_clears_an_accuracy_near_chance():
    shapes = curves(train_loss=lambda _: 0.01, train_accuracy=lambda _: 0.99)
    assert codes(record(facts={"chance": {"train": {"accuracy": 0.99, "loss": 0.056}}}, curves=shapes)) == []


@pytest.mark.parametrize(("loss", "f1", "expected"), [(13.5, 0.0, ["NotLearning"]), (9, 0.0, []), (13.5, 0.6, [])])
def test_tags_are_at_chance_only_if_both_loss_and_score_are(loss, f1, expected):
    facts = {"chance": {"train": {"metric": "f1_micro", "accuracy": 0.03, "loss": 13.6}}}
    shapes = curves(train_loss=lambda _: loss, train_f1=lambda _: f1)
    shapes["train/f1_micro"] = shapes.pop("train/f1")
    assert codes(record(facts=facts, curves=shapes)) == expected


def test_with_no_known_chance_a_level_loss_counts_only_from_fresh_weights():
    level = curves(train_loss=lambda _: 4.0)
    assert codes(record(curves=level)) == ["NotLearning"]
    assert codes(record(curves=level, spec={"initFrom": "earlier"})) == []


def test_a_job_that_failed_with_nan_is_told_a_lower_rate():
    failure = Cause(reason="Diverged", message="Training diverged: train/loss is nan at step 3. Resume it.")
    finding = only(record(failure=failure), "Diverged")
    assert (finding.evidence, finding.changes) == (
        "Training diverged: train/loss is nan at step 3.",
        {"optimizer.lr": 0.01},
    )


def test_a_checkpoint_that_was_found_sound_stays_so_when_the_curve_blurs():
    blurred = {"curves": curves(train_loss=lambda done: 2 if done < 0.1 else 1e6), "resumable_steps": [10**9]}
    assert "checkpoint" not in only(record(**blurred), "Diverged").figures
    assert only(record(**blurred, sound_step=10**9), "Diverged").figures["checkpoint"] == 10**9


@pytest.mark.parametrize(("leaked", "expected"), [(5, []), (50, ["ValidationLeak"])])
def test_a_leak_counts_from_one_in_a_hundred(leaked, expected):
    assert (
        codes(record(leakage=Leakage(leaked=leaked, checked=1000, example={"validation": "a", "train": "b"})))
        == expected
    )


def script_record(spec=None, **facts):
    return record(spec={"command": ["true"], "model": None, "dataset": None, **(spec or {})}, facts={"script": facts})


def test_of_a_scripts_metrics_only_a_loss_that_is_not_finite_has_diverged():
    norm, val, train = ({"name": name, "step": 30} for name in ("train/grad_norm", "val/loss", "train/loss"))
    assert codes(script_record(notFinite=[norm])) == []
    assert only(script_record(notFinite=[norm, val, train]), "Diverged").evidence.startswith("train/loss is NaN")


def test_a_silent_script_is_told_of_the_timeout_that_it_lacks():
    facts = {"silentSeconds": 300, "silentAt": "Rank 0 is in load (train.py:3)."}
    finding = only(script_record(**facts), "Silent")
    assert finding.evidence.endswith("Rank 0 is in load (train.py:3).")
    assert "Set `stallTimeout`" in finding.advice
    assert "stallTimeout" not in only(script_record({"stallTimeout": "1h"}, **facts), "Silent").advice


def test_only_a_large_download_is_a_finding():
    assert codes(script_record(dataBytes=170_000_000, dataFolder="data")) == []
    finding = only(script_record(dataBytes=6 * GB, dataFolder="data"), "DataInOutput")
    assert "6 GB of data into data," in finding.evidence
