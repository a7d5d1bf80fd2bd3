"""Diverged, NotLearning, Overfitting, Plateau and ValidationLeak."""

from collections.abc import Sequence
from statistics import fmean, median

from oarlock._internal.formatting import metric
from oarlock.spec.fields.kinds import JobKind
from oarlock.wire.job import Finding
from oarlock.wire.reasons import FindingCode, Reason
from oarlock.wire.report import Chance
from oarlock_platform.telemetry.findings.record import Reading, Record

CURVES = ("train/loss", "train/accuracy", "train/f1_micro", "train/lr", "val/loss", "val/accuracy", "val/mAP")

_NEWEST = 3
_LEAST_STEPS_AT_RATE, _MOST_STEPS_AT_RATE = 150, 2000
_LEAST_FLAT_STEPS, _LEAST_POINTS = 600, 30
_NEAR_BEST = 0.25
_BLOW_UP, _LEAST_FALL, _NEAR_CHANCE, _OVERFIT_RISE, _LEAKED_SHARE = 3, 0.02, 0.03, 0.1, 0.01


def diverged(record: Record) -> Finding | None:
    if record.failure and record.failure.reason == Reason.DIVERGED:
        evidence = record.failure.message.partition(". ")[0].removesuffix(".") + "."
        figures = {"step": float(record.step)}
    elif losses := [item for item in record.facts.script.not_finite if "loss" in item.name.lower()]:
        first = min(losses, key=lambda item: (item.name != "train/loss", item.step))
        evidence = f"{first.name} is NaN or infinite" + (f", since step {first.step:,}." if first.step else ".")
        figures = {"step": first.step}
    elif found := _blow_up(record):
        best, now = found
        evidence = (
            f"The training loss was {best.value:.3g} at step {best.step:,},"
            f" and has stayed above {now.value:.3g} since step {now.step:,}."
        )
        figures = {"bestLoss": best.value, "loss": now.value, "step": now.step}
    else:
        return None
    finding = Finding(
        code=FindingCode.DIVERGED,
        evidence=evidence,
        advice="Lower the learning rate in your code, or clip the gradients.",
        figures=figures,
    )
    if record.spec.kind != JobKind.TRAINING:
        return finding
    if not record.facts.has_own_optimizer:
        lower = float(f"{record.spec.optimizer.lr / 10:.3g}")
        finding.advice, finding.changes = f"Set `optimizer.lr: {lower:g}`.", {"optimizer.lr": lower}
    if step := _checkpoint_before_rise(record):
        finding.advice += f" Then go back to the checkpoint of step {step:,}, from before the loss rose."
        finding.figures["checkpoint"] = step
    else:
        finding.advice += " Then start again, since no checkpoint is from before the loss rose."
    return finding


def _checkpoint_before_rise(record: Record) -> int | None:
    """The newest, up to the last time that the loss was near its best."""
    if not (loss := record.curves.get("train/loss", ())):
        return None
    best = min(_values(loss))
    near = best + _NEAR_BEST * max(loss[0].value - best, abs(best))
    sound = max(reading.step for reading in loss if reading.value <= near)
    sound = max(sound, record.sound_step or 0)  # as the curve grows, its stretches widen and blur the rise
    return max((step for step in record.resumable_steps if step <= sound), default=None)


def _blow_up(record: Record) -> tuple[Reading, Reading] | None:
    """The best loss and the present one, if that is far above the first, or is back where guessing would be."""
    loss, chance = record.curves.get("train/loss", ()), record.facts.chance.get("train")
    if len(loss) < 4 * _NEWEST or min(_values(loss)) <= 0:
        return None
    best, newest = min(_smoothed(loss), key=lambda reading: reading.value), loss[-2 * _NEWEST :]
    first, now = max(_values(loss[: _NEWEST - 1])), min(_values(newest))
    if record.is_language:  # one that has collapsed has a loss of 6 to 12, however large its vocabulary
        first = max(first * 2 / _BLOW_UP, 1)
    elif chance:
        first = max(first, chance.loss)
    elif _starts_trained(record):  # a new warm-up lifts a low loss for a while
        first *= 10
    has_collapsed = chance and best.value < chance.loss * 0.7 and now >= chance.loss * (1 - _NEAR_CHANCE)
    is_found = has_collapsed or record.exceeds(FindingCode.DIVERGED, now / first, _BLOW_UP)
    return (best, Reading(newest[0].step, now)) if is_found else None


def _starts_trained(record: Record) -> bool:
    return bool(record.spec.init_from or record.is_on_text or (record.spec.model and record.spec.model.pretrained))


def not_learning(record: Record) -> Finding | None:
    loss = record.curves.get("train/loss", ())
    if len(loss) < _LEAST_POINTS or not _has_had_its_chance(record):
        return None
    advice = "Check that the labels match the samples. If they do, try a learning rate ten times lower, then higher."
    for split, chance in record.facts.chance.items():
        if (accuracy := _accuracy_at_chance(record, split, chance)) is not None:
            evidence = (
                f"{split}/{chance.metric} is {accuracy:.1%} at step {record.step:,},"
                f" and guessing gives {chance.accuracy:.1%}."
            )
            figures = {chance.metric: accuracy, "chance": chance.accuracy}
            return Finding(code=FindingCode.NOT_LEARNING, evidence=evidence, advice=advice, figures=figures)
    # Weights that were trained before, and a script's loss of unknown kind, may rightly stay level.
    if record.facts.chance or record.spec.kind == JobKind.SCRIPT or _starts_trained(record):
        return None
    first, now = fmean(_values(loss[:_NEWEST])), fmean(_values(_last(loss, 0.25)))
    if first <= 0 or now < first * (1 - _LEAST_FALL):
        return None
    evidence = f"The training loss began at {first:.3g}, and is {now:.3g} at step {record.step:,}."
    figures = {"firstLoss": first, "loss": now}
    return Finding(code=FindingCode.NOT_LEARNING, evidence=evidence, advice=advice, figures=figures)


def _has_had_its_chance(record: Record) -> bool:
    """The warm-up has been over for a while."""
    rates = record.curves.get("train/lr", ())
    peak_step = max(rates, key=lambda reading: reading.value).step if rates else 0
    return record.step - peak_step >= min(max(_LEAST_STEPS_AT_RATE, record.total_steps / 20), _MOST_STEPS_AT_RATE)


def _accuracy_at_chance(record: Record, split: str, chance: Chance) -> float | None:
    """The loss must agree, since with one common class a good model's accuracy is close to chance too."""
    curves = [record.curves.get(f"{split}/{name}", ()) for name in (chance.metric, "loss")]
    if min(map(len, curves)) < _NEWEST:
        return None
    accuracy, loss = (fmean(_values(_last(curve, 0.2))) for curve in curves)
    margin = min(_NEAR_CHANCE, chance.accuracy, (1 - chance.accuracy) / 4)
    margin *= 2 if FindingCode.NOT_LEARNING in record.standing else 1
    return accuracy if accuracy <= chance.accuracy + margin and loss >= chance.loss * (1 - _NEAR_CHANCE) else None


def overfitting(record: Record) -> Finding | None:
    train, validation = (record.curves.get(f"{split}/loss", ()) for split in ("train", "val"))
    if len(train) < _LEAST_POINTS or len(validation) < 2 * _NEWEST:
        return None
    level = _smoothed(validation)
    best, now = min(level, key=lambda reading: reading.value), min(_values(validation[-_NEWEST:]))
    fit_then, fit_now = (_level_at(train, step) for step in (best.step, train[-1].step))
    if best.value <= 0 or not record.exceeds(FindingCode.OVERFITTING, now / best.value - 1, _OVERFIT_RISE):
        return None
    if fit_now > min(fit_then, now) * (1 - _OVERFIT_RISE) or _score_has_improved(record, best.step):
        return None
    how = ", as `earlyStop` does" * (not record.spec.early_stop)
    advice = f"Stop earlier{how}, or add data{'' if record.is_on_text else ', augmentation'} or weight decay."
    if record.best_step is not None:
        advice += f" `oarlock download {record.job_id} --checkpoint best` gives the best saved model."
    return Finding(
        code=FindingCode.OVERFITTING,
        evidence=f"Since step {best.step:,} the validation loss has risen from about {best.value:.3g} to {now:.3g},"
        f" while the training loss fell from {fit_then:.3g} to {fit_now:.3g}.",
        advice=advice,
        figures={"bestStep": best.step, "bestLoss": best.value, "loss": now, "trainLoss": fit_now},
    )


def _score_has_improved(record: Record, step: int) -> bool:
    """By over a hundredth since then, and it is near its best. A classifier's loss often rises with its accuracy."""
    wanted = record.spec.checkpoint
    if not (curve := record.curves.get(wanted.metric)):
        return False
    level = _smoothed(curve)
    then, now = min(level, key=lambda reading: abs(reading.step - step)).value, level[-1].value
    sign, margin = 1 if wanted.mode == "max" else -1, 0.01 * abs(then)
    return sign * (now - then) > margin and sign * now >= max(sign * value for value in _values(level)) - 2 * margin


def plateau(record: Record) -> Finding | None:
    loss, rates = record.curves.get("train/loss", ()), _values(record.curves.get("train/lr", ()))
    if len(loss) < _LEAST_POINTS or not rates or record.step < max(_LEAST_FLAT_STEPS, record.total_steps / 10):
        return None
    is_nearly_over = 0 < 0.9 * record.total_steps <= record.step  # until then, a script's rate may yet drop
    is_script = record.spec.kind == JobKind.SCRIPT
    never_decays = is_nearly_over if is_script else record.spec.schedule.name == "constant"
    if not never_decays or min(rates[len(rates) // 3 :]) < max(rates) * 0.99:
        return None
    third = len(loss) // 3
    first, before, now = (median(_values(part)) for part in (loss[:_NEWEST], loss[-2 * third : -third], loss[-third:]))
    is_solved = now < first / 50
    stands = FindingCode.PLATEAU in record.standing
    if is_solved or now < before * (1 - _LEAST_FALL * (3 if stands else 1)):
        return None
    # At a high rate the score is noisy, so it may keep the finding from being raised, but does not clear it.
    if not stands and _score_has_improved(record, loss[-third - third // 2].step):
        return None
    since = loss[-2 * third].step
    return Finding(
        code=FindingCode.PLATEAU,
        evidence=(
            f"The training loss has stayed near {metric('loss', now)} since step {since:,},"
            f" at a rate of {rates[-1]:.3g} that never decays."
        ),
        advice="Let the rate decay." if is_script else "Set `schedule.name: linear`, so that it does.",
        figures={"sinceStep": since, "loss": now, "earlierLoss": before, "rate": rates[-1]},
        changes={} if is_script else {"schedule.name": "linear"},
    )


def validation_leak(record: Record) -> Finding | None:
    leakage = record.leakage
    if not leakage or leakage.leaked < max(2, _LEAKED_SHARE * leakage.checked):
        return None
    return Finding(
        code=FindingCode.VALIDATION_LEAK,
        evidence=f"{leakage.leaked:,} of {leakage.checked:,} validation samples are also trained on, so the scores are"
        f" too good. {leakage.example.validation} is the same as {leakage.example.train}.",
        advice="Remove them from one split. `oarlock dataset inspect` lists them.",
        figures={"leaked": leakage.leaked, "checked": leakage.checked},
    )


def _values(curve: Sequence[Reading]) -> list[float]:
    return [reading.value for reading in curve]


def _last(curve: Sequence[Reading], share: float) -> Sequence[Reading]:
    return curve[-max(2, int(share * len(curve))) :]


def _smoothed(curve: Sequence[Reading]) -> list[Reading]:
    """So that one lucky evaluation is not taken for the best that the model could do."""
    return [Reading(reading.step, median(_values(curve[max(0, at - 1) : at + 2]))) for at, reading in enumerate(curve)]


def _level_at(curve: Sequence[Reading], step: int) -> float:
    return median(_values(sorted(curve, key=lambda reading: abs(reading.step - step))[: 3 * _NEWEST]))
