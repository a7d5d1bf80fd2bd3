import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oarlock.wire.sweep import Trial, TrialCurve
from oarlock_platform.web.pages.sweep_plots import Axis, curves_plot, parameter_plots


def trial(number, score, state="Completed", **values):
    empty = dict.fromkeys(("phase", "reason", "message", "total_steps"))
    return Trial(number=number, values=values, job_id="a", state=state, step=1, score=score, rung_scores=[], **empty)


@pytest.mark.parametrize(
    ("axis", "labels"),
    [
        (Axis(0, 1), "0 0.2 0.4 0.6 0.8 1"),
        (Axis(1e-4, 1, is_log=True), "0.0001 0.001 0.01 0.1 1"),
        (Axis(0.02, 0.5, is_log=True), "0.03 0.1 0.3"),
        (Axis(64, 256, is_log=True), "100 150 200 250"),
        (Axis(-3, -3), "-3"),
    ],
)
def test_ticks_are_round(axis, labels):
    assert " ".join(tick.label for tick in axis.ticks("{:g}".format)) == labels


def test_a_diverged_trial_does_not_flatten_the_others():
    trials = [trial(at, score, lr=0.01) for at, score in enumerate((0.93, 0.92, 0.91, 0.90, 0.10))]
    trials += [trial(5, None, "Failed", lr=1), trial(6, None, "Pending", lr=1)]
    parameters = {"lr": {"min": 1e-4, "max": 1, "scale": "log"}}
    [plot] = parameter_plots("max", parameters, trials, is_whole=False)
    assert {dot.trial.number: (dot.x, dot.y, dot.kind) for dot in plot.dots if dot.trial.number not in (1, 2)} == {
        0: (50, 4, "best"),
        3: (50, 96, "completed"),
        4: (50, 100, "completed outside"),
        5: (96, 100, "failed"),
    }
    [whole] = parameter_plots("max", parameters, trials, is_whole=True)
    assert not any("outside" in dot.kind for dot in whole.dots)


def test_curves_of_different_lengths_meet_at_the_rungs():
    curves = [
        TrialCurve(number=number, job_id="a", total_steps=total, steps=[total // 10], values=[1.0])
        for number, total in ((1, 100), (2, 400))
    ]
    plot = curves_plot("val/loss", "min", [trial(1, 1), trial(2, 1)], curves, [0.1], is_whole=False)
    assert [line.end[0] for line in plot.lines] == [plot.rungs[0]] * 2


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), max_size=6), st.sampled_from(["min", "max"]))
def test_any_scores_lie_within_the_plot(scores, mode):
    trials = [trial(at, score, size=[at % 2]) for at, score in enumerate(scores)]
    [plot] = parameter_plots(mode, {"size": [[0], [1]]}, trials, is_whole=False)
    assert len(plot.dots) == len(scores)
    assert all(0 <= dot.y <= 100 and math.floor(dot.x / 50) == dot.trial.number % 2 for dot in plot.dots)
    assert len(plot.up) <= 7


@pytest.mark.parametrize(("scores", "labels"), [((0.6, 0.8), ("60%", "80%")), ((60, 80), ("60", "80"))])
def test_an_accuracy_above_one_is_no_share(scores, labels):
    trials = [trial(at, score, seed=at) for at, score in enumerate(scores)]
    [plot] = parameter_plots("max", {"seed": [0, 1]}, trials, is_whole=True, is_share=True)
    assert (plot.up[0].label, plot.up[-1].label) == labels
