"""The cells of a table that are not games: printed values, places, ratings, titles and sex."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from tiewise.model.participant import Sex
from tiewise.readers.text import number

_WHOLE = re.compile(r"([0-9]{1,9})(?:[.,]0*)?")
# After each sign stand its bytes as other code pages have them: too few letters may tell which is right.
_FRACTIONS = {
    **dict.fromkeys(("1/4", "1⁄4", "¼", "Ľ", "ј", "╝"), Fraction(1, 4)),
    **dict.fromkeys(("1/2", "1⁄2", "½", "˝", "Ѕ", "╜"), Fraction(1, 2)),
    **dict.fromkeys(("3/4", "3⁄4", "¾", "ľ", "ѕ", "╛"), Fraction(3, 4)),
}
# A fraction in digits needs a space before it, as `11/2` may be anything.
_WITH_A_FRACTION = re.compile(rf"(?:([0-9]{{1,6}})(?: |(?![0-9])))?({'|'.join(_FRACTIONS)})")
_DECIMALS = re.compile(r"[.,]([0-9]+)$")
_PLACE = re.compile(
    r"[=t]?([0-9]{1,4}|[ivxl]{1,7})(?:[.,]0*|st|nd|rd|th|-?о?е)?=?"
    r"(?: ?[-–—/] ?(?:[0-9]{1,4}|[ivxl]{1,7})(?:\.|st|nd|rd|th)?)?"
    r"(?: ?(?:место|м\.?|place))?"
)
# Roman numerals are often typed with the Cyrillic letters that look like them.
_LATIN = str.maketrans("іх", "ix")
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}
# `1980*`, `2380 R`, `1641P17`, `1200/5`, `1850-42`, `(1980)`, `2 105`.
_RATING = re.compile(
    r"[(*]?(0|[0-9]{3,4}|[12] [0-9]{3})(?:[.,]0*)?(?: ?(?:[*)]|[^\W\d]{1,2}[0-9]{0,2}|[/-][0-9]{1,3}))?"
)
_UNRATED = re.compile(r"[-–—*]*|un(r\.?|rated)?|nr|n/a|nan|new|none|б/р|бр|нет", re.IGNORECASE)
_SEXES: dict[str, Sex] = {
    **dict.fromkeys(("m", "male", "man", "boy", "м", "муж", "мужской", "мальчик", "♂"), "m"),
    **dict.fromkeys(("f", "w", "female", "woman", "girl", "ж", "жен", "женский", "д", "девочка", "♀"), "f"),
}
_WORD = re.compile(r"[^\W\d_]")
# A bye in place of a name. One in a crosstable's cell is among the `byes` of its notation.
_BYE = (
    r"bye(?: ?[0-9])?|pab|spielfrei|freilos|exempt|exe|vrij|descansa|libre|no opponent|[-–—]{1,3}|"
    r"пропуск|свобод(?:ен|на|ный)|выходной|отдых|нет(?: пары)?"
)
# By pattern, the points of a bye where the list does not give them.
_BYES = {
    re.compile(r"(?:half|½|1/2)(?:[ -]point)? bye|hpb", re.IGNORECASE): "½",
    re.compile(r"(?:zero|0)(?:[ -]point)? bye|zpb|not paired|absent|без пары", re.IGNORECASE): "0",
    # With a capital, the last two are family names.
    re.compile(rf"(?:full[ -]point )?(?:{_BYE})|(?-i:free|FREE|бай|БАЙ)", re.IGNORECASE): "1",
}
_FIDE_TITLES = ("GM", "IM", "FM", "CM")
CHESS_TITLES = frozenset({"NM", *(kind + title for kind in ("", "W", "A") for title in _FIDE_TITLES)})
_NATIONAL_TITLES = {"MK", "I", "II", "III", "МГ", "ММ", "МФ", "МС", "КМС", "g", "m", "f", "gf", "mf", "ff"}
TITLES = CHESS_TITLES | _NATIONAL_TITLES


def whole_in(text: str) -> int | None:
    """The whole number in `12`, `12.` or, as a data frame saves it, `12.0`."""
    match = _WHOLE.fullmatch(text)
    return int(match[1]) if match else None


@lru_cache(maxsize=4096)
def value_in(text: str) -> Fraction | None:
    """The points or the tie-break value in `12.5`, `12,5`, `12½`, `12 1/2` or `5¾`.

    It is for a column of values only: under a round, `12 1/2` is a draw with no. 12.
    """
    if match := _WITH_A_FRACTION.fullmatch(text):
        return int(match[1] or 0) + _FRACTIONS[match[2]]
    return number(text)


def decimals_in(text: str) -> int:
    """How many decimal places a value shows. A half stands for one, and a quarter for two."""
    if match := _WITH_A_FRACTION.fullmatch(text):
        return 1 if _FRACTIONS[match[2]] == Fraction(1, 2) else 2
    match = _DECIMALS.search(text)
    return len(match[1]) if match else 0


def is_a_fraction(text: str) -> bool:
    """Whether the text is a half or a quarter alone, which may belong to the number before it."""
    return text in _FRACTIONS


def joined_values(words: Sequence[str]) -> list[str]:
    """The words with each value such as `12 1/2` as one again."""
    values: list[str] = []
    for word in words:
        if values and values[-1].isdigit() and is_a_fraction(word):
            values[-1] += f" {word}"
        else:
            values.append(word)
    return values


def is_blank(text: str) -> bool:
    """Whether a cell is empty, or has the dash or the dots that people write for no value."""
    return not text.strip("-–—−.… ")


def place_in(text: str) -> int | None:
    """The place in `4`, `4.`, `4th`, `IV`, `=4` or `4-6`, all of which are 4."""
    match = _PLACE.fullmatch(text.lower().translate(_LATIN))
    if not match:
        return None
    if match[1].isdigit():
        return int(match[1]) or None
    values = [_ROMAN[letter] for letter in match[1]]
    following = [*values[1:], 0]
    return sum(-value if value < after else value for value, after in zip(values, following, strict=True))


def rating_in(text: str) -> int | None:
    """The rating in a cell: 0 for an unrated player, and None for what is no rating."""
    if match := _RATING.fullmatch(text):
        return int(match[1].replace(" ", ""))
    return 0 if _UNRATED.fullmatch(text) else None


def sex_in(text: str) -> Sex | None:
    return _SEXES.get(text.lower().rstrip("."))


def has_a_word(text: str) -> bool:
    return bool(_WORD.search(text))


def is_federation(text: str) -> bool:
    """Whether the text has the form of a federation's code, such as `NOR`."""
    return len(text) == 3 and text.isascii() and text.isalpha() and text.isupper()


def bye_points(text: str) -> str | None:
    """The usual points of the bye that stands in an opponent's place. None if this is a name."""
    word = text.strip("()*[] ")
    return next((points for pattern, points in _BYES.items() if pattern.fullmatch(word)), None)


def is_a_bye_name(text: str) -> bool:
    return bye_points(text) is not None
