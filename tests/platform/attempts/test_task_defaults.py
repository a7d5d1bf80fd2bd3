"""The platform never imports an own task, so it learns the task's defaults from the first attempt."""

from support.stage import point

OWN = {"task": "mine:Mine", "model": None, "optimizer": {"lr": 0.5}}
CHOSEN = {
    "batchSize": 16,
    "optimizer.name": "adamw",
    "optimizer.lr": 0.004,
    "checkpoint.metric": "val/mAP50",
    "checkpoint.mode": "max",
}


def test_they_are_stored_choose_the_best_checkpoint_and_reach_the_next_attempt(stage):
    attempt = stage.start(**OWN, checkpoint={"keepBest": 1})
    assert "batchSize" not in attempt.job.spec
    attempt.report(facts={"taskDefaults": CHOSEN | {"seed": 7}})
    for step, score in ((1, 0.2), (2, 0.9), (3, 0.4), (4, 0.3), (5, 0.1)):
        attempt.report(metrics=[point(step, score, "val/mAP50"), point(step, 1 / step, "val/loss")])
        attempt.save(step)
    assert {checkpoint.step for checkpoint in stage.client.checkpoints(attempt.job_id)} == {2, 4, 5}
    spec = attempt.restart().plan["spec"]
    assert (spec["batchSize"], spec["optimizer"]["name"], spec["optimizer"]["lr"], spec["seed"]) == (
        16,
        "adamw",
        0.5,
        0,
    )


def test_defaults_that_make_no_valid_spec_are_not_stored(stage):
    attempt = stage.start(**OWN)
    before = attempt.job.spec
    attempt.report(facts={"taskDefaults": {"batchSize": -1}})
    assert attempt.job.spec == before


def test_a_classifier_whose_dataset_has_tags_goes_by_their_metric_unless_one_was_given(stage):
    for given, metric, kept in (({}, "val/mAP", 2), ({"metric": "val/loss"}, "val/loss", 1)):
        attempt = stage.reset().start(checkpoint={"keepBest": 1} | given)
        attempt.report(facts={"taskDefaults": {"checkpoint.metric": "val/mAP"}})
        for step, score in ((1, 0.2), (2, 0.9), (3, 0.4), (4, 0.3), (5, 0.1)):
            attempt.report(metrics=[point(step, score, "val/mAP"), point(step, step, "val/loss")])
            attempt.save(step)
        assert {checkpoint.step for checkpoint in stage.client.checkpoints(attempt.job_id)} == {kept, 4, 5}
        assert attempt.job.key_metric == attempt.restart().plan["spec"]["checkpoint"]["metric"] == metric
