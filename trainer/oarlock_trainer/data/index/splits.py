"""Which split a file belongs to: by the prefixes that the spec gives, or else by the words in its path."""

import re
from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache

from oarlock.spec.fields.dataset import Dataset
from oarlock_trainer.data.storage.patterns import Selector
from oarlock_trainer.data.storage.tree import IMAGE_SUFFIXES
from oarlock_trainer.errors import BadDataError

LIST_SUFFIXES = (".csv", ".tsv", ".txt", ".jsonl")


class Split(IntEnum):
    TRAIN = 0
    VALIDATION = 1
    TEST = 2
    """Serves as validation when there is no other."""
    UNNAMED = 3
    """Serves as train when there is no other."""
    LEFT_OUT = 4


_WORDS = {
    **dict.fromkeys(("train", "training", "trainval"), Split.TRAIN),
    **dict.fromkeys(("val", "valid", "validation", "dev"), Split.VALIDATION),
    **dict.fromkeys(("test", "testing", "t10k"), Split.TEST),
}


@lru_cache(maxsize=4096)
def split_in(part: str) -> Split:
    """`ILSVRC2012_img_train`, `val.txt`, `seg_test`, `testset` and `trainLabels.csv` each name one."""
    words = re.findall(r"t10k|[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", part).lower())
    named = {_WORDS[stem] for word in words if (stem := word.removesuffix("set")) in _WORDS}
    return named.pop() if len(named) == 1 else Split.UNNAMED


def is_list(key: str) -> bool:
    return key.lower().endswith(LIST_SUFFIXES)


def named_splits(spec: Dataset) -> dict[Split, str]:
    """Each is a prefix or a list."""
    given = {Split.TRAIN: spec.train, Split.VALIDATION: spec.validation, Split.TEST: spec.test}
    return {split: key for split, key in given.items() if key}


def named_lists(spec: Dataset) -> list[str]:
    lists = list(filter(is_list, named_splits(spec).values()))
    return [spec.label_file, *lists] if spec.label_file else lists


def files_in_use(splits: dict[int, Split]) -> list[int]:
    return [entry for entry, split in splits.items() if split != Split.LEFT_OUT]


def several_datasets(one: str, other: str) -> BadDataError:
    return BadDataError(
        f"{one} and {other} belong to different datasets. Choose one: end `dataset.uri` with its folder or the start"
        " of its files' names, or set `dataset.train` and `dataset.validation`."
    )


class Splitter:
    def __init__(self, prefixes: Mapping[Split, str] = {}) -> None:
        longest_first = sorted(prefixes, key=lambda split: (len(prefixes[split]), split), reverse=True)
        self._selectors = {split: Selector(prefixes[split]) for split in longest_first}

    @classmethod
    def of(cls, spec: Dataset) -> "Splitter":
        return cls({split: key for split, key in named_splits(spec).items() if not is_list(key)})

    def __call__(self, name: str, declared: Split | None = None) -> Split:
        """By the spec, or else as `declared`, or else by the nearest part that names a split, but no image's name."""
        for split, selector in self._selectors.items():
            if selector(name):
                return split
        if declared is None:
            parts = name.split("/")[: -1 if name.lower().endswith(IMAGE_SUFFIXES) else None]
            declared = next((each for each in map(split_in, reversed(parts)) if each != Split.UNNAMED), Split.UNNAMED)
        is_overruled = (Split.TRAIN if declared == Split.UNNAMED else declared) in self._selectors
        return Split.LEFT_OUT if is_overruled else declared

    def needs(self, archive: str) -> bool:
        return self(archive) != Split.LEFT_OUT or any(each.reaches_into(archive) for each in self._selectors.values())
