"""From labels as they were written to classes. Classes come from the training split."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from oarlock_trainer.errors import BadDataError

_MOST_MISSING_NUMBERS = 1000
_COLOUR_CODE = r"\x1b\[[0-9;]*m"
_INVISIBLE = re.compile(rf"{_COLOUR_CODE}|[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def clean_label(text: str) -> str:
    """What cannot be seen makes no new class."""
    if text.isascii() and text.isprintable():
        return text.strip()
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", re.sub(r"\s", " ", text))).strip()


def name_classes(texts: Collection[str], given: Sequence[str] | None) -> tuple[list[str], dict[str, int]]:
    """The classes' names, and the class of each label that has one. `texts` are the training labels."""
    numbers = [whole_number(text) for text in texts]
    if given is not None and set(texts) <= set(given) and None in numbers:
        return list(given), {name: position for position, name in enumerate(given)}
    values = sorted({number for number in numbers if number is not None})
    if None in numbers:
        names = sorted(texts)
        return names, {name: position for position, name in enumerate(names)}
    if given is not None:
        first = 1 if values[0] > 0 and values[-1] == len(given) else 0
        if values[0] < 0 or values[-1] >= first + len(given):
            raise BadDataError(
                f"Expected labels from 0 to {len(given) - 1}, for the {len(given)} classes that the dataset names,"
                f" and found {values[0]} to {values[-1]}."
            )
        return list(given), {str(first + position): position for position in range(len(given))}
    if values[0] in (0, 1) and values[-1] - len(values) <= min(_MOST_MISSING_NUMBERS, 10 * len(values)):
        values = list(range(values[0], values[-1] + 1))  # a number with no sample keeps its place
    return [str(value) for value in values], {str(value): position for position, value in enumerate(values)}


def class_of(text: str, classes: dict[str, int]) -> int:
    """-1 if there is none."""
    return classes.get(text, classes.get(str(whole_number(text)), -1))


def with_other_spellings(classes: dict[str, int], texts: Iterable[str]) -> dict[str, int]:
    """Validation may say `Cat` for `cat`, unless train has both, as a set of letters does."""

    def fold(text: str) -> str:
        return unicodedata.normalize("NFC", text).casefold()

    counts = Counter(map(fold, classes))
    folded = {fold(name): number for name, number in classes.items() if counts[fold(name)] == 1}
    return {text: folded[fold(text)] for text in texts if fold(text) in folded} | classes


def lookalikes(names: Iterable[str]) -> list[str]:
    """A note on classes that may be one class, typed in two ways. `A` and `a` are two letters."""
    first: dict[str, str] = {}
    for name in names:
        key = " ".join(unicodedata.normalize("NFKC", name).casefold().rstrip(".").split())
        if len(key) > 1 and (other := first.setdefault(key, name)) != name:
            return [f"{other!r} and {name!r} count as two classes. If they are one, spell it in one way."]
    return []


def numbers_among_words(names: Sequence[str]) -> list[str]:
    """A note, since one stray word changes every number's class. Digits and letters do belong together."""
    number = next((name for name in names if whole_number(name) is not None), None)
    word = next((name for name in names if whole_number(name) is None), None)
    if number is None or word is None or (len(names) > 11 and all(len(name) == 1 for name in names)):
        return []
    return [f"The labels mix numbers and words, such as {number!r} and {word!r}, so all are sorted as names."]


def whole_number(text: str) -> int | None:
    """Spreadsheets write 3 as 3.0 or 3,00, and NumPy as 3.000000e+00. `3,000` and `3.000` may be thousands."""
    if re.fullmatch(r"[-+]?\d(?:\.\d+)?[eE]\+0\d", text) and float(text).is_integer():
        return int(float(text))
    match = re.fullmatch(r"([-+]?\d{1,18})(?:[.,](?:0{1,2}|0{4,}))?", text)
    return int(match[1]) if match else None
