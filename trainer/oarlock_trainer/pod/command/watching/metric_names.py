"""From the names that scripts give their numbers to those that charts and findings go by, such as `val/loss`."""

import re
from functools import lru_cache
from pathlib import Path

LONGEST_NAME = 200
_SPLITS = {
    **dict.fromkeys(("train", "training", "trn"), "train"),
    **dict.fromkeys(("val", "valid", "validation", "eval", "evaluation", "dev"), "val"),
    **dict.fromkeys(("test", "testing"), "test"),
}
_ANY_SPLIT = "|".join(_SPLITS)
_WITH_SPLIT = re.compile(rf"({_ANY_SPLIT})[/_. -]+(.+)|(.+?)[/_. -]+({_ANY_SPLIT})", re.IGNORECASE)
_RATE = re.compile(r"(.*/)?(lr|learning[_ -]?rate)|lr-[^/-]+", re.IGNORECASE)
_BOOKKEEPING = re.compile(  # of Lightning and of `Trainer`
    r".*(hp_metric|total_flos)|(train/train_|eval/|test/)(runtime|(samples|steps)_per_second|model_preparation_time)"
)


@lru_cache(maxsize=4096)
def metric_name(tag: str) -> str | None:
    """None for a number that is not worth a chart."""
    if not tag.strip() or _BOOKKEEPING.fullmatch(tag):
        return None
    # Lightning adds both endings to a value that it logs by step and by epoch.
    stem, by = found.groups() if (found := re.fullmatch(r"(.+)(_step|_epoch)", tag)) else (tag, "")
    if _RATE.fullmatch(tag):
        return "train/lr"
    if found := _WITH_SPLIT.fullmatch(stem):
        split, quantity = _SPLITS[(found[1] or found[4]).lower()], found[2] or found[3]
    elif "/" in tag:
        return tag[:LONGEST_NAME]
    else:
        split, quantity = "train", stem
    if quantity.lower() not in ("loss", "accuracy", "acc"):
        return f"{split}/{quantity}{by}"[:LONGEST_NAME]
    return f"{split}/{quantity.lower()}{'' if by == ('_step' if split == 'train' else '_epoch') else by}"


def qualified(tag: str, folder: Path) -> str:
    """With what only its folder tells: `add_scalars` writes one for each line, and many scripts one for each split."""
    if folder.name.startswith(prefix := f"{tag.replace('/', '_')}_"):
        return f"{tag}/{folder.name.removeprefix(prefix)}"
    if str(folder.parent).endswith(f"/{tag}"):  # as tensorboardX lays them out
        return f"{tag}/{folder.name}"
    is_split = folder.name.lower() in _SPLITS and not _WITH_SPLIT.fullmatch(tag)
    if is_split and any((folder.parent / name).is_dir() for name in ("train", "training", "Train")):
        return f"{folder.name}/{tag}"
    return tag
